"""Usage: report.py REPORT TOLERANCE [--check]

Reports whether the edit made the level easier for the hider. With --check it writes nothing, and
exits with status 1 if so.
"""

import sys
from pathlib import Path

from skulk_report import Report, Row, compared, difference, direction, mean, read_rows, where


def judge(after: Row, tolerance: float) -> tuple[bool, str]:
    """Whether the level became easier, and that in words."""
    change = f"the alert share changed by {difference('alert_pct')(after)} points"
    sign = direction(after, "alert_pct") if abs(after["alert_pct_diff"]) > tolerance else 0
    if sign:
        word = "easier" if sign < 0 else "harder"
        return sign < 0, f"The edit made the level {word} for the hider: {change}."
    lowest = after["alert_pct_diff_lo"]
    if lowest is not None and lowest >= -tolerance:
        return False, f"The edit did not make the level easier: {change}."
    return False, f"The edit is not clearly easier: {change}. More EPISODES would tell."


def main() -> None:
    rows = read_rows(Path(sys.argv[1]).with_name("comparison.json"))
    before, after = where(rows, map="before")[0], where(rows, map="edited")[0]
    easier, verdict = judge(after, float(sys.argv[2]))
    if "--check" in sys.argv:
        print(verdict)
        sys.exit(easier)

    report = Report(
        sys.argv[1],
        "Did the edit make it easier?",
        f"{after['pairs']} episodes on each version of the level. A fall in the alert share counts "
        f"if it is clear (p at most 0.05) and larger than {sys.argv[2]}. "
        "Brackets are 95% intervals.",
    )
    report.answer(verdict, printed=False)
    report.section("Before and after")
    report.figure("levels.svg", "The two versions, with their road maps and hiding spots.")
    columns = compared("alert_pct", "Alert %") | {"Sightings": mean("sightings")}
    report.table([before, after], {"Version": "map", **columns})
    report.figure("chart.svg", "The share of time in which a guard sees the hider.")
    report.replay("The first episode on the edited level.")
    report.write()


if __name__ == "__main__":
    main()
