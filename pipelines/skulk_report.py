"""Writes a study's report as one HTML file that works offline.

A study's script makes a Report, adds to it from the top down, and calls write(). All text is
escaped. Files are named as they are in the study's output folder.
"""

import base64
import csv
import html
import json
import math
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Cell = Callable[[Row], str]

HOLDS, FAILS, UNCLEAR, UNTESTED = "holds", "does not hold", "unclear", "not tested"
SIGNIFICANCE = 0.05


def _unescape(text: str) -> str:
    """skulk puts an apostrophe before text that a spreadsheet would run."""
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text


def _mark_too_few(rows: list[Row]) -> list[Row]:
    """Gives M_needed to each compared row whose M_p could not be significant, whatever the data.

    The least p-value from k differences is 2 ** (1 - k), times the number of rows compared.
    """
    for column in [name for name in (rows[0] if rows else {}) if name.endswith("_p_raw")]:
        tests = [row for row in rows if row[column] is not None]
        needed = math.ceil(1 + math.log2(max(len(tests), 1) / SIGNIFICANCE))
        for row in tests:
            if min(row["n"], row["pairs"]) < needed and row[column[:-4]] > SIGNIFICANCE:
                row[column.replace("_p_raw", "_needed")] = needed
    return rows


def parse_rows(lines: Iterable[str]) -> list[Row]:
    """The rows of a plain CSV table."""
    return [{name: _unescape(row[name]) for name in row} for row in csv.DictReader(lines)]


def read_rows(path: Path) -> list[Row]:
    """The rows of summarize's JSON, or of a plain CSV table, in which all is text."""
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".json":
            return _mark_too_few(list(json.load(file)))
        return parse_rows(file)


def where(rows: Iterable[Row], **values: object) -> list[Row]:
    return [row for row in rows if all(row[name] == value for name, value in values.items())]


def distinct(rows: Iterable[Row], column: str) -> list[Any]:
    return list(dict.fromkeys(row[column] for row in rows))


def direction(row: Row, measure: str) -> int:
    """1 or -1 where a compared row is above or below its baseline at 5%, corrected; else 0."""
    if (row[f"{measure}_p"] or 1) > SIGNIFICANCE:
        return 0
    return 1 if row[f"{measure}_diff"] > 0 else -1


def too_few(rows: Iterable[Row], measure: str) -> str:
    """If any of these compared rows could not have shown a difference, a sentence that says so."""
    needed = max((row.get(f"{measure}_needed", 0) for row in rows), default=0)
    if not needed:
        return ""
    return f"With so few, no difference could be clear, however large: it takes n = {needed}."


def number(column: str, style: str = ".1f", scale: float = 1) -> Cell:
    return lambda row: "" if row[column] in (None, "") else f"{float(row[column]) * scale:{style}}"


def _with_interval(middle: Cell, low: Cell, high: Cell) -> Cell:
    return lambda row: f"{middle(row)} [{low(row)}, {high(row)}]" if low(row) else middle(row)


def mean(measure: str, decimals: int = 1) -> Cell:
    parts = ("mean", "lo", "hi")
    return _with_interval(*(number(f"{measure}_{part}", f".{decimals}f") for part in parts))


def difference(measure: str, decimals: int = 1) -> Cell:
    parts = ("diff", "diff_lo", "diff_hi")
    return _with_interval(*(number(f"{measure}_{part}", f"+.{decimals}f") for part in parts))


def p_value(measure: str) -> Cell:
    plain = number(f"{measure}_p", ".3f")

    def cell(row: Row) -> str:
        if f"{measure}_needed" in row:
            return f"{plain(row)} (needs n = {row[f'{measure}_needed']})"
        return "< 0.001" if (row[f"{measure}_p"] or 1) < 0.001 else plain(row)

    return cell


def compared(measure: str, title: str, decimals: int = 1) -> dict[str, Cell]:
    """The usual columns of a comparison."""
    return {
        title: mean(measure, decimals),
        "Difference": difference(measure, decimals),
        "p, corrected": p_value(measure),
    }


def _element(tag: str, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{tag}{attribute}>{html.escape(text)}</{tag}>"


class Report:
    def __init__(self, path: str, title: str, lead: str) -> None:
        self.path = Path(path)
        self.title = title
        self.parts = [_element("h1", title), _element("p", lead, "lead")]

    def rows(self, name: str) -> list[Row]:
        return read_rows(self.path.parent / name)

    def section(self, heading: str, text: str = "") -> None:
        self.parts.append(_element("h2", heading))
        self.text(text)

    def text(self, text: str) -> None:
        if text:
            self.parts.append(_element("p", text))

    def answer(self, text: str, printed: bool = True) -> None:
        """A finding that stands out on the page."""
        self.parts.append(_element("p", text, "answer"))
        if printed:
            print(text)

    def table(self, rows: list[Row], columns: Mapping[str, str | Cell]) -> None:
        """`columns` maps each title to a column of words, or to a function that gives a figure."""
        styles = ["" if isinstance(source, str) else "figure" for source in columns.values()]
        lines = ["".join(_element("th", *pair) for pair in zip(columns, styles))]
        for row in rows:
            cells = (
                str(row[source]) if isinstance(source, str) else source(row)
                for source in columns.values()
            )
            lines.append("".join(_element("td", *pair) for pair in zip(cells, styles)))
        self._add_table(lines)

    def verdicts(self, claims: Iterable[tuple[str, str, str]]) -> None:
        """Each is a claim, its verdict and the evidence."""
        lines = ["<th>Claim</th><th>Verdict</th><th>Evidence</th>"]
        for claim, verdict, evidence in claims:
            style = {HOLDS: "holds", FAILS: "fails"}.get(verdict, "open")
            verdict_cell = _element("td", verdict, f"verdict {style}")
            lines.append(_element("td", claim) + verdict_cell + _element("td", evidence))
        self._add_table(lines)

    def _add_table(self, lines: list[str]) -> None:
        body = "\n".join(f"<tr>{line}</tr>" for line in lines)
        self.parts.append(f'<div class="table"><table>\n{body}\n</table></div>')

    def figure(self, name: str, caption: str) -> None:
        data = base64.b64encode((self.path.parent / name).read_bytes()).decode()
        image = f'<img alt="{html.escape(caption)}" src="data:image/svg+xml;base64,{data}">'
        self.parts.append(f"<figure>{image}{_element('figcaption', caption)}</figure>")

    def replay(self, caption: str, name: str = "replay.html") -> None:
        page = html.escape((self.path.parent / name).read_text(encoding="utf-8"))
        self.section("Replay", caption)
        self.parts.append(f'<iframe title="Replay" srcdoc="{page}"></iframe>')

    def _add_commands(self) -> None:
        """study.mk lists the files that it made in STUDY_FILES, and keeps each one's command."""
        folder = self.path.parent
        names = os.environ["STUDY_FILES"].split()
        commands = {
            name: (folder / ".commands" / f"{Path(name).relative_to(folder)}.sh").read_text("utf-8")
            for name in names
        }
        inputs = {
            name: [word for word in re.split(r"""[\s='")]""", command) if word in commands]
            for name, command in commands.items()
        }
        order = TopologicalSorter({name: [i for i in inputs[name] if i != name] for name in names})
        folders = sorted({str(Path(name).parent) for name in names})
        version = subprocess.check_output(["simulate", "--version"], text=True).split()[-1]
        self.section("Commands", f"These made the tables and pictures, with skulk {version}.")
        script = f"mkdir -p {' '.join(folders)}\n"
        script += "".join(commands[name] for name in order.static_order())
        self.parts.append(_element("pre", script))

    def write(self) -> None:
        self._add_commands()
        style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
        head = [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<link rel="icon" href="data:,">',
            _element("title", self.title),
            f"<style>\n{style}</style>",
        ]
        page = [*head, "<main>", *self.parts, "</main>\n</html>\n"]
        self.path.write_text("\n".join(page), encoding="utf-8")
