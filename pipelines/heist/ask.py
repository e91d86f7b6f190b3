"""The steps of the study whose commands depend on the level, or on what an earlier step found.

ask.py delay TIMES                         the flag for the first start time that has a route
ask.py legs LEVEL                          the numbers of the legs, as a list for a flag
ask.py without LEVEL TRIES MOST FLAG...    how the mission goes with each guard left out, as JSON
ask.py settings LEVEL TRIES FLAG...        flags for easy, medium and hard, as JSON

The flags are the sloppy player's, and MOST is the greatest margin worth finding.
"""

import json
import math
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

from level import guards, printed_rows, table, write_rows
from skulk_report import Row, where

# The share of tries on which the sloppy player is to get through with no alarm.
TARGETS = {"Easy": 0.9, "Medium": 0.6, "Hard": 0.3}
SIGHT_SCALES = (0.5, 0.75, 1.0, 1.25)
NOTICES = ("0.05", "0.2", "0.4", "0.8", "1.6")
# The survey adds sight scales this many times at most, until each target is this near.
REFINEMENTS, NEAR = 4, 0.07


def simulate(*words: object) -> list[Row]:
    return printed_rows("simulate", *words, "--table", "episodes")


def without_flags(flags: list[str], *names: str) -> list[str]:
    """Less those flags and their values."""
    pairs = zip(["", *flags], flags)
    return [
        word for before, word in pairs if before not in names and word.split("=")[0] not in names
    ]


def hobble(level: Path, guard: int) -> dict[str, list[Row]]:
    """The tables that make this guard a blind camera, in a corner where nobody can stand."""
    own = {"team": "guard", "agent": str(guard)}
    corner = where(table(level, "vertices"), layer="sight")[0]

    def others(name: str) -> list[Row]:
        return [row for row in table(level, name) if not where([row], **own)]

    return {
        "bodies": [*others("bodies"), {**own, "speed": 0, "sight": 1e-9, "hearing": 0}],
        "starts": [*others("starts"), {**own, "x": corner["x"], "y": corner["y"], "heading": 0}],
        "patrols": [
            row
            for row in table(level, "patrols")
            if row["guard"] != str(guard) or row["seq"] == "0"
        ],
    }


def leave_out(level: Path, guard: int, tries: int, most: str, flags: list[str]) -> Row:
    """The quickest and the safest episodes, and the sloppy share."""
    with tempfile.TemporaryDirectory() as folder:
        game: list[object] = [level]
        for name, rows in hobble(level, guard).items():
            if rows:
                with open(f"{folder}/{name}.csv", "w", encoding="utf-8", newline="") as file:
                    write_rows(rows, file)
                game.append(f"{name}={file.name}")
        game += ["--guards", len(guards(level)), "--events", "none"]
        flags = without_flags(flags, "--guards")
        exact = without_flags(flags, "--most-margin", "--sloppy")
        both = simulate(*game, *exact, "--most-margin", f"0,{most}", "--episodes", 1)
        quickest, safest = sorted(both, key=lambda row: float(row["most_margin"]))
        routed = quickest["reached_unseen"] == "1"
        sloppy = share(simulate(*game, *flags, "--episodes", tries)) if routed else None
        return {"quickest": quickest, "safest": safest, "sloppy": sloppy}


def is_clean(episode: Row) -> bool:
    """Cameras alone have nobody to call, and leave `alarms` empty."""
    through = episode["finished"] == "1" and episode["caught"] == "0"
    return bool(through and episode.get("alarms", "") in ("", "0"))


def share(episodes: list[Row]) -> float:
    return sum(map(is_clean, episodes)) / len(episodes)


def next_scale(survey: dict[float, list[Row]], target: float) -> float | None:
    """Where a share nearer to the target may be, if shares fall as the guards see further."""
    shares = {scale: [cell["surveyed"] for cell in cells] for scale, cells in survey.items()}
    if any(abs(each - target) <= NEAR for row in shares.values() for each in row):
        return None
    hard = min((scale for scale, row in shares.items() if min(row, default=0) < target), default=0)
    easy = max((scale for scale in shares if scale < hard or not hard), default=0)
    return round((easy + hard) / 2 if hard else easy * 1.4, 2)


def choose_settings(grid: list[Row]) -> list[Row]:
    """The cells nearest to the targets, such that neither dial turns back from easy to hard."""

    def cost(cell: Row, target: float) -> float:
        change = abs(math.log(cell["scale"])) + abs(math.log(float(cell["notice"]) / 0.8)) / 4
        return float(abs(cell["surveyed"] - target) + change / 20)

    by_sight = sorted(grid, key=lambda cell: (cell["scale"], -float(cell["notice"])))
    choices = [
        cells
        for cells in combinations(by_sight, len(TARGETS))
        if all(float(a["notice"]) >= float(b["notice"]) for a, b in zip(cells, cells[1:]))
    ]
    if not choices:
        return []
    best = min(choices, key=lambda cells: sum(map(cost, cells, TARGETS.values())))
    return list(best)


def find_settings(pool: ThreadPoolExecutor, level: Path, count: int, flags: list[str]) -> list[Row]:
    """Surveys the two dials on seed 1, and plays the nearest to each target again on seed 2."""
    flags = without_flags(flags, "--sight-scale", "--notice", "--seed")

    def play(scale: float, notice: str, seed: int, episodes: int) -> list[Row]:
        dials = ("--sight-scale", scale, "--notice", notice, "--seed", seed)
        return simulate(level, *flags, *dials, "--episodes", episodes, "--events", "none")

    def try_scale(scale: float) -> list[Row]:
        """Empty if it leaves no route."""
        rows = play(scale, ",".join(NOTICES), 1, math.ceil(count / 2))
        return [
            {"scale": scale, "notice": notice, "surveyed": share(where(rows, notice=notice))}
            for notice in NOTICES
            if rows[0]["greatest_margin"]
        ]

    survey = dict(zip(SIGHT_SCALES, pool.map(try_scale, SIGHT_SCALES)))
    for _ in range(REFINEMENTS):
        wanted = {next_scale(survey, target) for target in TARGETS.values()}
        scales = sorted(scale for scale in wanted if scale and scale not in survey)
        survey.update(zip(scales, pool.map(try_scale, scales)))
    grid = [cell for cells in survey.values() for cell in cells]

    def check(name: str, cell: Row) -> Row:
        fresh = share(play(cell["scale"], cell["notice"], 2, count))
        return {"name": name, "target": TARGETS[name], **cell, "fresh": fresh, "tries": count}

    return list(pool.map(check, TARGETS, choose_settings(grid)))


def main() -> None:
    question, dataset, words = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    pool = ThreadPoolExecutor(os.cpu_count())
    if question == "delay":
        rows = table(dataset, "episodes")
        best = min(rows, key=lambda row: (row["reached_unseen"] != "1", float(row["delay"])))
        print("--delay", best["delay"])
    elif question == "legs":
        print(",".join(str(leg + 1) for leg in range(len(table(dataset, "stops")))))
    elif question == "without":
        names = guards(dataset)
        tries, most, *flags = words
        played = pool.map(lambda guard: leave_out(dataset, guard, int(tries), most, flags), names)
        json.dump([{"name": name, **row} for name, row in zip(names.values(), played)], sys.stdout)
    else:
        json.dump(find_settings(pool, dataset, int(words[0]), words[1:]), sys.stdout)


if __name__ == "__main__":
    main()
