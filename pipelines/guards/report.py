"""Usage: report.py REPORT ALERT. The fewest guards that reach that alert share on each level."""

import sys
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
    sizes = [
        {"guards": size} | {f"on {row['map']}": alert(row) for row in where(teams, guards=size)}
        for size in distinct(teams, "guards")
    ]
    report.table(sizes, {"Guards": "guards"} | {name: f"on {name}" for name in maps})
    report.section("Levels")
    report.figure("levels.svg", "The levels, with their road maps and hiding spots.")
    report.replay("Three guards on the first level.")
    report.write()


if __name__ == "__main__":
    main()
