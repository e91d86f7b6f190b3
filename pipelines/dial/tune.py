"""Usage: tune.py SURVEY ALERT COMMAND...   prints the trials of a search, as JSON
       tune.py --best TRIALS ALERT       prints the flags of the trial nearest to ALERT

The survey is a coarse grid. Of its teams (a number of guards and two weights), the search takes the
one that should reach ALERT at the most ordinary range, and narrows that range down by running
COMMAND, which is simulate. All trials share their seed, so that the curve is smooth.
"""

import json
import math
import subprocess
import sys
from itertools import groupby
from pathlib import Path

from skulk_report import Row, read_rows

TEAM = ("guards", "w_apart", "w_dist")
DEFAULTS = {"guards": 3, "w_apart": 1, "w_dist": 0.8}
USUAL_SIGHT, LEAST_SIGHT, MOST_SIGHT = 20.0, 1.0, 100.0  # percent of the level's longer side
MOST_TRIALS = 7
NEAR_ENOUGH = 0.2  # points

# The logarithm of a range, and the alert share there.
Curve = list[tuple[float, float]]


def crossing(curve: Curve, wanted: float) -> float:
    """The range at which the curve's first part to span `wanted`, or else its end, reaches it."""
    parts = list(zip(curve, curve[1:]))
    spanning = [part for part in parts if part[0][1] <= wanted <= part[1][1]]
    (x1, y1), (x2, y2) = (spanning or [parts[0] if wanted < curve[0][1] else parts[-1]])[0]
    # A flat or falling part would point nowhere: assume a point for each doubling at the least.
    slope = max((y2 - y1) / (x2 - x1), 1 / math.log(2))
    x, y = (x1, y1) if spanning or wanted < y1 else (x2, y2)
    return math.exp(min(max(x + (wanted - y) / slope, -20), 20))


def choose_team(survey: list[Row], wanted: float) -> tuple[Row, Curve]:
    def oddness(candidate: tuple[Row, Curve]) -> float:
        team, curve = candidate
        changes: int = sum(team[name] != DEFAULTS[name] for name in TEAM)
        return abs(math.log(crossing(curve, wanted) / USUAL_SIGHT)) + 0.1 * changes

    candidates = [
        (team, [(math.log(float(row["sight"][:-1])), row["alert_pct_mean"]) for row in rows])
        for team, rows in groupby(survey, lambda row: {name: row[name] for name in TEAM})
    ]
    return min(candidates, key=oddness)


def play(command: list[str], team: Row, sight: float) -> Row:
    flags = [f"--{name.replace('_', '-')} {value:g}" for name, value in team.items()]
    text = " ".join([*flags, f"--sight {sight:g}%"])
    episodes = subprocess.check_output([*command, *text.split(), "--events", "none"])
    summary = subprocess.check_output(["summarize", "--by=map", "--format=json"], input=episodes)
    return {**json.loads(summary)[0], "flags": text}


def search(survey: list[Row], wanted: float, command: list[str]) -> list[Row]:
    team, guide = choose_team(survey, wanted)
    trials: dict[float, Row] = {}
    sight = crossing(guide, wanted)
    while len(trials) < MOST_TRIALS:
        sight = round(min(max(sight, LEAST_SIGHT), MOST_SIGHT), 1)
        if sight in trials:
            break
        trials[sight] = play(command, team, sight)
        excess = trials[sight]["alert_pct_mean"] - wanted
        if abs(excess) <= NEAR_ENOUGH:
            break
        curve = sorted((math.log(key), row["alert_pct_mean"]) for key, row in trials.items())
        if curve[0][1] <= wanted <= curve[-1][1]:
            sight = crossing(curve, wanted)
        else:
            # Until trials lie on both sides, follow the survey's curve moved through this trial.
            step = crossing(guide, wanted) / crossing(guide, wanted + excess)
            sight *= min(step, 0.98) if excess > 0 else max(step, 1.02)
    return list(trials.values())


def main() -> None:
    if sys.argv[1] == "--best":
        trials, wanted = read_rows(Path(sys.argv[2])), float(sys.argv[3])
        print(min(trials, key=lambda row: abs(float(row["alert_pct_mean"]) - wanted))["flags"])
    else:
        trials = search(read_rows(Path(sys.argv[1])), float(sys.argv[2]), sys.argv[3:])
        print(json.dumps(trials, indent=1))


if __name__ == "__main__":
    main()
