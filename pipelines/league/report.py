"""The league's standings: each strategy by its worst opponent."""

import math
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass

from skulk_report import Cell, Report, Row, distinct, mean, where

MEAN, LOW, HIGH = "alert_pct_mean", "alert_pct_lo", "alert_pct_hi"


@dataclass(frozen=True)
class Side:
    column: str
    sign: int  # 1 if it wants a high alert share
    knowing: tuple[str, ...]  # its strategies that are told where unseen opponents are


GUARDS = Side("search", 1, ("cheat",))
HIDERS = Side("hide", -1, ("farthest", "restless", "wary"))


def title(side: Side, name: str, episodes: list[Row]) -> str:
    """With its revision, and a star if it knows more than it sees."""
    if name == "external":
        return "your entry"
    revision = where(episodes, **{side.column: name})[0].get(f"{side.column}_revision") or "1"
    return (
        name + (f"@{revision}" if revision != "1" else "") + (" *" if name in side.knowing else "")
    )


def load_matches(report: Report) -> list[Row]:
    """The levels are fixed, so an interval holds only the chance of the episodes on each."""
    levels: dict[tuple[str, str], list[Row]] = {}
    for row in report.rows("by-level.json"):
        levels.setdefault((row["search"], row["hide"]), []).append(row)
    matches = []
    for (search, hide), rows in levels.items():
        middle = sum(row[MEAN] for row in rows) / len(rows)
        match = {"search": search, "hide": hide, MEAN: middle, LOW: None, HIGH: None}
        if all(row[HIGH] is not None for row in rows):
            half = math.hypot(*(row[HIGH] - row[MEAN] for row in rows)) / len(rows)
            match |= {LOW: max(middle - half, 0), HIGH: min(middle + half, 100)}
        matches.append(match)
    return matches


def worst(side: Side, matches: list[Row]) -> Row:
    return min(matches, key=lambda row: side.sign * float(row[MEAN]))


def standings(side: Side, other: Side, matches: list[Row]) -> list[Row]:
    """Best first, by the worst of the opponents that know only what they see, if there are any."""
    rows = []
    for name in distinct(matches, side.column):
        own = where(matches, **{side.column: name})
        honest = [row for row in own if row[other.column] not in other.knowing] or own
        rows.append({"name": name, "worst": worst(side, honest), "of all": worst(side, own)})
    rows.sort(key=lambda row: -side.sign * float(row["worst"][MEAN]))
    ranked = [row for row in rows if row["name"] not in side.knowing]
    for row in rows:
        row["rank"] = ranked.index(row) + 1 if row in ranked else ""
    return rows


def add_standings(
    report: Report, side: Side, other: Side, name: Callable[[Side, str], str]
) -> None:
    rows = standings(side, other, load_matches(report))
    for row in rows:
        row["title"] = name(side, row["name"])
        row["by"] = name(other, row["worst"][other.column])
        row["of all by"] = name(other, row["of all"][other.column])
    report.table(
        rows,
        {
            "Rank": "rank",
            "Strategy": "title",
            "Worst honest opponent": "by",
            "Alert % against it": lambda row: mean("alert_pct")(row["worst"]),
            "Worst of all": "of all by",
            "Alert % against that": lambda row: mean("alert_pct")(row["of all"]),
        },
    )


def verdict(side: Side, other: Side, matches: list[Row], name: Callable[[Side, str], str]) -> str:
    ranked = [row for row in standings(side, other, matches) if row["rank"]]
    shown = [row for row in ranked if row["rank"] <= 3 or row["name"] == "external"]
    places = (
        f"{row['rank']}. {name(side, row['name'])} {row['worst'][MEAN]:.1f}%" for row in shown
    )
    return ", ".join(places) or "none is ranked"


def add_levels(report: Report, name: Callable[[Side, str], str]) -> None:
    rows = report.rows("by-level.json")

    def on(side: Side, other: Side, level: str) -> Cell:
        worsts = {
            row["name"]: row["worst"] for row in standings(side, other, where(rows, map=level))
        }

        def cell(row: Row) -> str:
            match = worsts[row["name"]]
            return f"{match[MEAN]:.1f} ({name(other, match[other.column])})"

        return cell

    for side, other, heading in ((GUARDS, HIDERS, "Guards"), (HIDERS, GUARDS, "Hider")):
        order = standings(side, other, load_matches(report))
        report.table(
            [row | {"title": name(side, row["name"])} for row in order],
            {heading: "title"} | {level: on(side, other, level) for level in distinct(rows, "map")},
        )


def add_protocol(report: Report, episodes: list[Row]) -> None:
    first = episodes[0]
    report.section(
        "Protocol",
        f"Each match is {len(distinct(episodes, 'episode'))} episodes of {first['duration']} s on "
        f"each level, from seed {first['seed']}, so all matches start from the same places. The "
        f"rules are \"{first['rules']}\", with {first['guards']} guards and {first['hiders']} "
        f"hiding. A guard sees {first['sight']} far (a percentage is of the level's longer side) "
        f"in a cone of {first['fov']} degrees, and walks at {first['speed']}; a hider is "
        f"{first['hider_speed']} times as fast. The score is the share of time in which a guard "
        "sees a hider, and each level weighs the same. episodes.csv, beside this page, has every "
        "episode and setting.",
    )
    for side, team in ((GUARDS, "the guards"), (HIDERS, "the hider")):
        for entry in where(episodes, **{side.column: "external"})[:1]:
            report.text(
                f"Your entry for {team} is \"{entry[side.column + '_command']}\", whose files "
                f"hash to {entry[side.column + '_files'] or 'nothing'}. It has a turn every "
                f"{entry['ask_every']} ticks of {entry['tick']} s, and is not told its opponent's "
                "name."
            )
    report.figure("levels.svg", "The levels.")


def main() -> None:
    changes = os.environ.get("LEAGUE_CHANGES", "").split()
    report = Report(
        sys.argv[1],
        "The skulk league",
        "Guards try to keep a hider in sight, and it tries to keep out of it. Every strategy "
        "meets every opponent, and is ranked by the one that it does worst against, so "
        "exploiting a weak opponent gains nothing. A star marks a strategy that is told where "
        "its unseen opponents are: it is shown for scale, and neither has a rank nor decides "
        "one. Brackets are 95% intervals.",
    )
    matches, episodes = load_matches(report), report.rows("episodes.csv")

    def name(side: Side, strategy: str) -> str:
        return title(side, strategy, episodes)

    report.answer(f"Guards, by their least alert share: {verdict(GUARDS, HIDERS, matches, name)}.")
    report.answer(f"Hiders, by their greatest: {verdict(HIDERS, GUARDS, matches, name)}.")
    if changes:
        report.answer(f"This is not the standard league, since it sets {', '.join(changes)}.")

    report.section("Guards", "Higher is better. Neighbours whose intervals overlap may be level.")
    add_standings(report, GUARDS, HIDERS, name)
    report.section("Hiders", "Lower is better.")
    add_standings(report, HIDERS, GUARDS, name)
    report.section("Every match")
    report.figure("grid.svg", "The alert share. Here, ± is the spread from one level to another.")
    report.section("Level by level", "The alert share against the worst honest opponent there.")
    add_levels(report, name)
    add_protocol(report, episodes)
    report.section(
        "What a rank does not show",
        "A worst opponent is only the worst of this field, and one picked as the worst looks a "
        "little worse than it is. The levels and seeds are public, so tune an entry on others. "
        "Medusa's strategies and sweep were made for other games and larger teams, and watchful "
        "has no rounds to walk here.",
    )
    report.section(
        "Citing it",
        "Give skulk's version, which is under Commands, the alert share with its interval, and "
        "the worst opponent with its revision. Name any variable that was set, other than GUARD "
        "and HIDER.",
    )
    report.replay("The first minute of one match.")
    report.write()


if __name__ == "__main__":
    main()
