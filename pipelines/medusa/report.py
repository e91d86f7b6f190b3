"""The tournament's standings."""

import sys

from skulk_report import Cell, Report, Row, compared, distinct, mean, number, where


def median(row: Row) -> str:
    return number("end_time_median")(row) or "over the limit"


def against(matches: list[Row], hider: str) -> Cell:
    def cell(row: Row) -> str:
        match = where(matches, search=row["search"], hide=hider)[0]
        return f"{median(match)} ({100 * match['finished_mean']:.0f}%)"

    return cell


def by_time(matches: list[Row], side: str) -> list[str]:
    """One side's strategies, from the shortest episodes to the longest."""
    totals = dict.fromkeys(distinct(matches, side), 0.0)
    for row in matches:
        totals[row[side]] += row["end_time_mean"]
    return sorted(totals, key=totals.__getitem__)


def main() -> None:
    report = Report(
        sys.argv[1],
        "Hide-and-seek tournament",
        "Every guard strategy against every hider, under Medusa's rules: a hider that is seen is "
        "out, and an episode ends with the last one. The strategies come from the program of "
        "Medusa's authors and their paper, Agent strategies for the hide-and-seek game (Tandon and "
        "Karlapalem, AAMAS 2018). Brackets are 95% intervals.",
    )
    matches = report.rows("matches.json")
    searches, hiders = by_time(matches, "search"), by_time(matches, "hide")[::-1]
    report.answer(f"Guards, from the quickest mean time to the slowest: {', '.join(searches)}.")
    report.answer(f"Hiders, from the longest lasting: {', '.join(hiders)}.")

    report.section(
        "Every match",
        "The Kaplan-Meier median of the seconds needed to find all hiders, and the share of "
        "episodes in which they were all found in time. Each level weighs the same.",
    )
    columns = {hider: against(matches, hider) for hider in hiders}
    report.table([{"search": name} for name in searches], {"Guards": "search", **columns})
    report.figure("grid.svg", "Mean seconds until the episode ends, at the latest by its limit.")
    report.figure("survival.svg", "The share of episodes in which some hider is still free.")

    report.section("Guards", "Over all hiders, and paired by episode with the first strategy.")
    report.table(
        report.rows("guards.json"),
        {
            "Map": "map",
            "Guards": "search",
            "Finished %": number("finished_mean", ".0f", 100),
            "Median s": median,
            **compared("end_time", "Mean s, up to the limit"),
        },
    )
    report.section("Hiders", "Over all guards.")
    report.table(
        report.rows("hiders.json"),
        {
            "Map": "map",
            "Hiders": "hide",
            "Caught": mean("caught"),
            "Median s": median,
            "Mean s": mean("end_time"),
        },
    )
    report.section("Levels")
    report.figure("levels.svg", "Strategic points, coverage points and contours.")
    report.replay("A commander's team against Bayesian hiders, in the first episode.")
    report.write()


if __name__ == "__main__":
    main()
