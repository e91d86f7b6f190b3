"""Ranks the styles of route by how near they stay to the guards' true paths."""

import sys
from operator import itemgetter

from skulk_report import Report, Row, compared, direction, distinct, mean, number, too_few, where


def finding(styles: list[Row]) -> str:
    best = min(styles, key=itemgetter("error_mean"))
    text = (
        f"{best['map']}: {best['style']} predicts best, with an error of {mean('error', 2)(best)}."
    )
    if best["style"] == "simple":
        close = [row["style"] for row in styles if row is not best and not direction(row, "error")]
        return f"{text} Not clearly worse: {', '.join(close)}." if close else text
    return f"{text} It is {'' if direction(best, 'error') else 'not '}clearly better than simple."


def main() -> None:
    report = Report(
        sys.argv[1],
        "Path gaps",
        "Which style of route best predicts where a guard went while the hider could not see it? A "
        "route's error is its mean distance from the guard's true position. Brackets are 95% "
        "intervals that count gaps as independent, which those of one episode are not quite.",
    )
    scores = report.rows("scores.csv")
    styles = [
        score | row
        for row in report.rows("comparison.json")
        for score in where(scores, map=row["map"], style=row["style"])
    ]
    for name in distinct(styles, "map"):
        rows = where(styles, map=name)
        report.answer(f"{finding(rows)} {too_few(rows, 'error')}".strip())

    report.section("Styles", "Differences are from the simple style, paired gap by gap.")
    report.figure("chart.svg", "Mean error of each style, with a gap as an episode.")
    report.table(
        styles,
        {
            "Map": "map",
            "Style": "style",
            "Gaps": number("n", ".0f"),
            **compared("error", "Error", 2),
            "Best or tied, %": number("best_pct", ".0f"),
        },
    )
    report.section("Some gaps")
    report.figure("examples.svg", "The first gaps on the first level, with each style's route.")
    report.replay("The first episode from which gaps were cut.")
    report.write()


if __name__ == "__main__":
    main()
