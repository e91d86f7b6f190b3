"""Usage: report.py REPORT ALERT TOLERANCE MAP... [--check]

Reports the settings found and how they did on a fresh seed. With --check it writes nothing, and
exits with status 1 unless all are confirmed.
"""

import sys
from pathlib import Path

from skulk_report import Report, Row, mean, read_rows, where

alert = mean("alert_pct")


def judge(fresh: Row, flags: str, wanted: float, tolerance: float) -> tuple[bool, str]:
    low, high = fresh["alert_pct_lo"], fresh["alert_pct_hi"]
    text = f"{fresh['map']}: {flags} gives {alert(fresh)}% on a fresh seed"
    if low is not None and wanted - tolerance <= low and high <= wanted + tolerance:
        return True, f"{text}: confirmed."
    if low is not None and (high < wanted - tolerance or low > wanted + tolerance):
        return False, f"{text}: missed. Widen survey.flags, or change the game with SIMULATE."
    return False, f"{text}: not confirmed. Raise TUNING_EPISODES and FRESH_EPISODES."


def main() -> None:
    folder, wanted, tolerance = Path(sys.argv[1]).parent, float(sys.argv[2]), float(sys.argv[3])
    maps = [name for name in sys.argv[4:] if name != "--check"]
    fresh = read_rows(folder / "fresh.json")
    flags = {name: (folder / name / "flags.txt").read_text("utf-8").strip() for name in maps}
    verdicts = [judge(where(fresh, map=name)[0], flags[name], wanted, tolerance) for name in maps]
    if "--check" in sys.argv:
        print(*(text for _, text in verdicts), sep="\n")
        sys.exit(not all(confirmed for confirmed, _ in verdicts))

    report = Report(
        sys.argv[1],
        "Difficulty dial",
        f"Flags for simulate that keep the hider in sight for {wanted:g}% of the time. They are "
        f"confirmed if their 95% interval, over {fresh[0]['n']} episodes that the search never "
        f"saw, lies within {tolerance:g} points of that.",
    )
    for _, text in verdicts:
        report.answer(text, printed=False)
    report.section("Survey", "First, a coarse grid of guard counts, ranges and weights.")
    report.figure("survey.svg", "Alert share by guards and range, averaged over the weights.")
    report.section("Tuning", "Then the range is narrowed down for the team that suits best.")
    trials = [row for name in maps for row in report.rows(f"{name}/tuning.json")]
    report.table(trials, {"Map": "map", "Flags": "flags", "Alert %": alert})
    report.replay("The first level with the settings found, on the fresh seed.")
    report.write()


if __name__ == "__main__":
    main()
