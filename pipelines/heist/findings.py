"""What the study found on one version of a level, and between two, in the designer's names."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

from level import Point, guards, point, table
from skulk_report import Row, distinct, where


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def percent(share: float, tries: int = 0) -> str:
    """With Wilson's 95% interval, if it is of so many tries."""
    if not tries:
        return f"{share:.0%}"
    spread = 1.96**2 / tries
    middle, half = share + spread / 2, math.sqrt(spread * (share * (1 - share) + spread / 4))
    low, high = (abs(middle + sign * half) / (1 + spread) for sign in (-1, 1))
    return f"{share:.0%} ({low:.0%} to {high:.0%})"


def side(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return side(a, b, c) != side(a, b, d) and side(c, d, a) != side(c, d, b)


def holds(ring: list[Point], at: Point) -> bool:
    edges = zip(ring, ring[1:] + ring[:1])
    spanning = [(a, b) for a, b in edges if (a[1] <= at[1]) != (b[1] <= at[1])]
    return sum(side(a, b, at) == (a[1] < b[1]) for a, b in spanning) % 2 == 1


def margin_of(episode: Row) -> str:
    if not episode.get("greatest_margin"):
        return "impossible" if episode["impossible"] == "1" else "none found"
    margin = float(episode["greatest_margin"])
    return f"{margin:.2f} s" + (" or more" if margin > float(episode["most_margin"]) - 0.02 else "")


class Level:
    """One version of the level, and what was found on it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file = folder, folder / "level.sk"
        self.times = sorted(self.rows("times"), key=lambda row: float(row["delay"]))
        self.won = where(self.times, reached_unseen="1")
        self.first = self.rows("start")[0]
        self.safest = self.rows("safest")[0]
        self.legs = sorted(self.rows("legs"), key=lambda row: int(row["margin_leg"]))
        stops = table(self.file, "stops")
        self.stops = [row["name"] or f"stop {index + 1}" for index, row in enumerate(stops)]
        corners = where(table(self.file, "scenery"), kind="room")
        rings = [where(corners, ring=ring) for ring in distinct(corners, "ring")]
        self.rooms = [(ring[0]["name"], [point(row) for row in ring]) for ring in rings]

    def rows(self, step: str, name: str = "episodes") -> list[Row]:
        return table(self.folder / f"{step}.sk", name)

    def room(self, at: Point) -> str:
        return next((name for name, ring in self.rooms if name and holds(ring, at)), "")

    def where(self, at: Point) -> str:
        """A room's name; or else a door's, or the place to the nearest few units."""
        for door in table(self.file, "doors") if not self.room(at) else []:
            if door["name"] and min(math.dist(at, point(door, end)) for end in "12") < 1.5:
                return f"the doorway {door['name']}"
        return self.room(at) or f"near ({4 * round(at[0] / 4)}, {4 * round(at[1] / 4)})"

    def reason(self, episode: Row) -> str:
        """The planner's words, with the rooms' names."""

        def name(match: re.Match[str]) -> str:
            room = self.room((float(match[1]), float(match[2])))
            return f"{match[0]} in {room}" if room else match[0]

        events = where(self.rows("times", "events"), run=episode["run"], kind="blocked")
        text = events[0]["text"] if events else "The route was found, but failed in play"
        text = re.sub(r"\((-?[\d.]+), (-?[\d.]+)\)", name, text)
        text = text.replace(". It ", ". The player ").replace("--duration", "DURATION")
        return (
            re.sub(r"(sees|hears|too near) it\b", r"\1 them", text).replace(
                "it is trapped", "is trapped"
            )
            + "."
        )

    def verdict(self) -> str:
        share = f"{len(self.won)} of {len(self.times)} start times ({percent(self.share())})"
        if self.first["reached_unseen"] == "1":
            return (
                f"Yes: the mission can be done unseen, in {float(self.first['end_time']):.0f} s. "
                f"It can be done from {share}."
            )
        if self.won:
            return f"Not as the level starts, but from {share}. {self.reason(self.first)}"
        if all(row["impossible"] == "1" for row in self.times):
            return f"No: it is impossible from every start time tried. {self.reason(self.first)}"
        return (
            "Probably not: no route was found from any start time, though that is not proved for "
            f"all of them. {self.reason(self.first)}"
        )

    def share(self) -> float:
        return len(self.won) / len(self.times)

    def leg_names(self) -> list[str]:
        return [f"{a} to {b}" for a, b in zip(["Start", *self.stops], self.stops)]

    def figures(self) -> dict[str, str]:
        done = self.first["reached_unseen"] == "1"
        return {
            "As the level starts": "can be done" if done else margin_of(self.first),
            "Start times that have a route": percent(self.share()),
            "Quickest time": f"{float(self.won[0]['end_time']):.1f} s" if self.won else "",
            "Margin, whole mission": margin_of(self.safest),
            **{f"Margin, {leg}": margin_of(row) for leg, row in zip(self.leg_names(), self.legs)},
        }


def judge_edit(before: Level, after: Level) -> tuple[bool, str]:
    """Whether the edit broke the level, and that in words."""
    was, now = (each.first["reached_unseen"] == "1" for each in (before, after))
    if (was and not now) or (before.won and not after.won):
        why = after.reason(after.first)
        return True, f"The edit broke the level: it could be beaten, and now cannot. {why}"
    if not after.won:
        return False, "No route was found before the edit, or after it."
    if not before.won or (now and not was):
        return False, "The edit mended the level: it can now be beaten."
    margins = f"{margin_of(before.safest)} before, and {margin_of(after.safest)} now"
    return False, f"The level can still be beaten. Its margin was {margins}."


def edits(before: Level, after: Level) -> list[str]:
    """What differs between the two files, in the designer's names."""

    def parts(level: Level) -> dict[str, list[list[str]]]:
        found: dict[str, list[list[str]]] = {}

        def add(name: str, rows: list[Row], *ids: str) -> None:
            found.setdefault(name, []).extend(
                [value for column, value in row.items() if column not in ("map", *ids)]
                for row in rows
            )

        add("the walls", table(level.file, "vertices"))
        for name in ("starts", "bodies"):
            add("the player", where(table(level.file, name), team="hider"))
        for guard, name in guards(level.file).items():
            for kind in ("starts", "bodies"):
                add(name, where(table(level.file, kind), team="guard", agent=str(guard)), "agent")
            add(name, where(table(level.file, "patrols"), guard=str(guard)), "guard")
        for kind, key in (("doors", "door"), ("zones", "zone"), ("stops", "seq")):
            for row in table(level.file, kind):
                corners = where(table(level.file, "zone_points"), zone=row.get("zone"))
                add(row["name"] or f"an unnamed one of the {kind}", [row, *corners], key)
        return found

    old, new = parts(before), parts(after)
    return [
        f"{'adds' if name not in old else 'removes' if name not in new else 'changes'} {name}"
        for name in {**old, **new}
        if old.get(name) != new.get(name)
    ]
