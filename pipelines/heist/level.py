"""Usage: level.py LEVEL

Prints the level's starts, with a heading for each guard that has none. skulk would draw one afresh
in every episode, but in a game the rounds are the same every time.

The study's other scripts read datasets through this one.
"""

import csv
import io
import math
import subprocess
import sys
from functools import cache
from itertools import chain
from pathlib import Path
from typing import IO

from skulk_report import Row, parse_rows, where

Point = tuple[float, float]


def printed_rows(*command: object, harmless: str = "") -> list[Row]:
    """The table that a tool prints, as text. An error ends the script, unless it is `harmless`."""
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", check=False)
    if done.returncode and not (harmless and harmless in done.stderr):
        sys.exit(done.stderr)
    return parse_rows(io.StringIO(done.stdout, newline=""))


@cache
def table(dataset: Path, name: str) -> list[Row]:
    """Its rows; none if the dataset lacks it."""
    return printed_rows("tablecat", dataset, "--table", name, harmless="no table")


def write_rows(rows: list[Row], file: IO[str]) -> None:
    columns = [name for name in dict.fromkeys(chain(*rows)) if name != "map"]
    writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


def point(row: Row, end: str = "") -> Point:
    return float(row[f"x{end}"]), float(row[f"y{end}"])


def guards(level: Path) -> dict[int, str]:
    """The name of each guard and camera."""
    starts = where(table(level, "starts"), team="guard")
    names = {int(row["agent"]): f"guard {row['agent']}" for row in starts}
    for body in where(table(level, "bodies"), team="guard"):
        kind = "camera" if body["speed"] == "0" else "guard"
        names[int(body["agent"])] = body["name"] or f"{kind} {body['agent']}"
    return names


def heading(start: Row, patrol: list[Row]) -> float:
    """Toward the next place on its round."""
    x, y = point(start)
    onward = [point(row) for row in patrol if point(row) != (x, y)]
    return math.degrees(math.atan2(onward[0][1] - y, onward[0][0] - x)) if onward else 0


def main() -> None:
    level = Path(sys.argv[1])
    starts, patrols = list(table(level, "starts")), table(level, "patrols")
    players, stops = len(where(starts, team="hider")), len(table(level, "stops"))
    if players != 1 or not stops or not (guards(level) or patrols):
        sys.exit(
            "A heist needs one player, a stop and a guard, and this level has "
            f"{players}, {stops} and {len(guards(level))}. Draw points called player, guard or "
            "camera, and key, loot or exit. map2poly --preset stealth --list shows what it found."
        )
    for row in where(patrols, seq="0"):
        if not where(starts, team="guard", agent=row["guard"]):
            place = {"x": row["x"], "y": row["y"], "heading": row["heading"]}
            starts.append({**starts[0], "team": "guard", "agent": row["guard"], **place})
    for start in where(starts, team="guard", heading=""):
        start["heading"] = f"{heading(start, where(patrols, guard=start['agent'])):.6g}"
    write_rows(starts, sys.stdout)


if __name__ == "__main__":
    main()
