"""One table that compares the two road maps."""

import sys

from skulk_report import Report, compared, direction, mean, too_few


def main() -> None:
    report = Report(
        sys.argv[1],
        "Swapping the skeleton",
        "The same guards and hider, from the same starts, on skulk's skeleton (default) and on a "
        "road map made by an outside script (outside.csv). Brackets are 95% intervals.",
    )
    rows = report.rows("comparison.json")
    signs = [direction(row, "alert_pct") for row in rows if row["pairs"]]
    report.answer(
        f"Of {len(signs)} comparisons, guards on the outside road map do clearly better in "
        f"{signs.count(1)} and clearly worse in {signs.count(-1)}. "
        f"{too_few(rows, 'alert_pct')}".strip()
    )
    report.section("Comparison")
    names = {"Map": "map", "Guards' strategy": "search", "Skeleton": "skeleton"}
    report.table(
        rows, names | compared("alert_pct", "Alert %") | {"Overlap %": mean("overlap_pct")}
    )
    report.figure("chart.svg", "The share of time in which a guard sees the hider.")
    report.section("The two road maps")
    report.figure("ours.svg", "skulk's skeleton.")
    report.figure("theirs.svg", "The outside script's.")
    report.replay("Propagation on the outside road map, in the first episode.")
    report.write()


if __name__ == "__main__":
    main()
