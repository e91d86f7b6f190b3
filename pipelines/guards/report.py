"""Usage: report.py REPORT ALERT [WITHIN].

The fewest guards that reach that alert share on each level, and that clear it in so many seconds.
"""

import math
import sys
from collections.abc import Callable
from operator import itemgetter

from skulk_report import Report, Row, distinct, mean, where

alert = mean("alert_pct")


def advice(teams: list[Row], wanted: float) -> str:
    """A team is enough only if the whole of its interval is."""
    name = teams[0]["map"]
    enough = [row for row in teams if (row["alert_pct_lo"] or 0) >= wanted]
    if not enough:
        best = max(teams, key=itemgetter("alert_pct_mean"))
        return (
            f"{name}: no team tried is clearly enough. The best, of {best['guards']}, reaches "
            f"{alert(best)}%: try more GUARDS or a longer --sight."
        )
    team = enough[0]
    noun = "guard" if team["guards"] == 1 else "guards"
    text = f"{name} needs {team['guards']} {noun}, for an alert share of {alert(team)}%."
    close = [row for row in teams[: teams.index(team)] if (row["alert_pct_hi"] or 0) >= wanted]
    if close:
        text += f" {close[0]['guards']} may do: more EPISODES would tell."
    return text


def clears(team: Row) -> bool:
    return bool(team["cleared_pct_mean"] == 100)


def outcome(team: Row) -> str:
    if clears(team):
        return f"{team['cleared_time_mean']:.0f} s"
    return f"only {math.floor(team['cleared_pct_mean'])}%"


def assurance(teams: list[Row], within: str) -> str:
    name = teams[0]["map"]
    team = next(filter(clears, teams), None)
    if not team:
        best = max(teams, key=itemgetter("cleared_pct_mean"))
        return (
            f"{name}: no team tried makes sure within {within} s that nobody is there. The best, "
            f"of {best['guards']}, clears {outcome(best)}: try more GUARDS or a longer WITHIN."
        )
    subject = "1 guard makes" if team["guards"] == 1 else f"{team['guards']} guards make"
    return f"{name}: {subject} sure that nobody is there, in {outcome(team)}."


def by_size(report: Report, teams: list[Row], cell: Callable[[Row], str]) -> None:
    sizes = [
        {"guards": size} | {f"on {row['map']}": cell(row) for row in where(teams, guards=size)}
        for size in distinct(teams, "guards")
    ]
    columns = {name: f"on {name}" for name in distinct(teams, "map")}
    report.table(sizes, {"Guards": "guards"} | columns)


def main() -> None:
    wanted = float(sys.argv[2])
    report = Report(
        sys.argv[1],
        "How many guards?",
        f"The smallest team tried that keeps the hider in sight for at least {wanted:g}% of the "
        "time. Brackets and whiskers are 95% intervals.",
    )
    teams = report.rows("teams.json")
    maps = distinct(teams, "map")
    for name in maps:
        report.answer(advice(where(teams, map=name), wanted))

    report.section("Alert share by team size")
    report.figure("chart.svg", "The share of time in which a guard sees the hider.")
    by_size(report, teams, alert)
    for within in sys.argv[3:]:
        report.section(
            "Making sure that nobody is there",
            "The guards sweep the level by a plan. A time is a proof that by then they have seen "
            "any hider, wherever it started and however it ran, if they overlook nobody in plain "
            "view. It is the mean over their starts. A percentage is the floor that a team had "
            f"cleared after {within} s. A better plan than ours might need fewer guards.",
        )
        sweeps = report.rows("sure.json")
        for name in distinct(sweeps, "map"):
            report.answer(assurance(where(sweeps, map=name), within))
        by_size(report, sweeps, outcome)
    report.section("Levels")
    report.figure("levels.svg", "The levels, with their road maps and hiding spots.")
    report.replay("Three guards on the first level.")
    report.write()


if __name__ == "__main__":
    main()
