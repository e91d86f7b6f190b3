"""Usage: report.py REPORT TOLERANCE [--check]

Reports whether the edit made the level easier for the hider. With --check it writes nothing, and
exits with status 1 if so.
"""

import sys
from pathlib import Path

from skulk_report import (
    Report,
    Row,
    compared,
    difference,
    direction,
    mean,
    read_rows,
    too_few,
    where,
)


def judge(after: Row, tolerance: float) -> tuple[bool, str]:
    """Whether the level became easier, and that in words."""
    if all(after[f"alert_pct_diff{end}"] == 0 for end in ("", "_lo", "_hi")):
        return False, (
            "The edit was not tested: every episode gave the same alert share on both versions. "
            f"Either the guards ({after['search']}) and the hider never met what changed, or it "
            "was not imported: see SIMULATE and MAP2POLY."
        )
    change = f"the alert share changed by {difference('alert_pct')(after)} points"
    sign = direction(after, "alert_pct") if abs(after["alert_pct_diff"]) > tolerance else 0
    if sign:
        word = "easier" if sign < 0 else "harder"
        return sign < 0, f"The edit made the level {word} for the hider: {change}."
    lowest = after["alert_pct_diff_lo"]
    if lowest is not None and lowest >= -tolerance:
        return False, f"The edit did not make the level easier: {change}."
    remedy = too_few([after], "alert_pct") or "More EPISODES would tell."
    return False, f"The edit is not clearly easier: {change}. {remedy}"


def main() -> None:
    rows = read_rows(Path(sys.argv[1]).with_name("comparison.json"))
    # SIMULATE may name several guard strategies, and one that does worse is enough.
    judged = [(*judge(row, float(sys.argv[2])), row) for row in where(rows, map="edited")]
    easier, verdict, after = max(judged, key=lambda each: each[0])
    if "--check" in sys.argv:
        print(verdict)
        sys.exit(easier)

    report = Report(
        sys.argv[1],
        "Did the edit make it easier?",
        f"{after['pairs']} episodes on each version of the level, with --search {after['search']}. "
        f"A fall in the alert share counts if it is clear (p at most 0.05) and larger than "
        f"{sys.argv[2]}. Brackets are 95% intervals.",
    )
    report.answer(verdict, printed=False)
    report.section("Before and after")
    report.figure("levels.svg", "The two versions, with their road maps and hiding spots.")
    columns = compared("alert_pct", "Alert %") | {"Sightings": mean("sightings")}
    report.table(rows, {"Version": "map", "Guards": "search", **columns})
    report.figure("chart.svg", "The share of time in which a guard sees the hider.")
    report.replay("The first episode on the edited level.")
    report.write()


if __name__ == "__main__":
    main()
