"""Running skulk's tools, which the package carries, so that it reads and plays just as they do."""
import csv
import io
import logging
import os
import re
import subprocess
import traceback
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

# The tools, the library and the schemas: SKULK_BUILD's, or the wheel's, or the checkout's.
_WHEELS, _CHECKOUTS = Path(__file__).parent / "_built", Path(__file__).parent / "../../../build"
HOME = Path(os.environ.get("SKULK_BUILD") or (_WHEELS if _WHEELS.exists() else _CHECKOUTS))
log = logging.getLogger("skulk")
# A stream's next line or CSV row, and the first field of it.
_ROW = re.compile(rb'(((?:"[^"]*")+|[^",\n]*)[^"\n]*(?:"[^"]*"[^"\n]*)*\n)')


class Error(ValueError):
    """skulk refused a level, a setting or an action. The message names the cause."""


def warn(message: str) -> None:
    """From the line that called the package."""
    folders = [Path(frame.filename).parent for frame in reversed(traceback.extract_stack())]
    level = next((i for i, folder in enumerate(folders) if folder != folders[0]), 0)
    warnings.warn(message, stacklevel=level + 1)


def text_of(value: Any) -> str:
    """A keyword's value as a flag's. A list sweeps."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(text_of, value))
    return str(value)


def flags_of(keywords: Mapping[str, Any]) -> list[str]:
    """True is a flag alone, and None or False is none. `lambda_` stands for `lambda`."""
    return [
        f"--{name.rstrip('_').replace('_', '-')}{'' if value is True else '=' + text_of(value)}"
        for name, value in keywords.items()
        if value is not None and value is not False
    ]


def refuse(keywords: Mapping[str, Any], names: str, advice: str) -> None:
    """For the flags that would take a tool's output from the package."""
    for name in names.split():
        if keywords.get(name):
            raise Error(f"{name} is a flag only for the shell: {advice}")


def existing(path: str | os.PathLike[str]) -> str:
    """As an argument that no tool takes for a flag or a table."""
    os.stat(path)
    return os.path.abspath(path)


def run(tool: str, arguments: Sequence[str], stream: bytes = b"") -> bytes:
    """Returns the tool's output. Its warnings become Python's, and its notes are logged."""
    done = subprocess.run([HOME / "bin" / tool, *arguments], input=stream, capture_output=True)
    said = done.stderr.decode(errors="replace").strip()
    if done.returncode != 0:
        said = re.sub(r"(\w+)=FILE\.csv", r'Level(..., tables={"\1": "FILE.csv"})', said)
        raise Error(said or f"{tool} ended with status {done.returncode}")
    for line in said.splitlines():
        if line.startswith(f"{tool}: warning: "):
            warn(line.replace("warning: ", "", 1))
        else:
            log.info("%s", line)
    return done.stdout


def first_table(stream: bytes) -> bytes:
    """The CSV of a stream with one table. Unlike --table, it is not escaped for spreadsheets."""
    return stream.split(b"\n", 2)[2].removesuffix(b"#end\n")


def split(stream: bytes) -> dict[str, bytes]:
    """A stream for each map, of streams that the tools wrote. Each row starts with its map."""
    tables: dict[bytes, dict[bytes, list[bytes]]] = defaultdict(lambda: defaultdict(list))
    rows = (match.groups() for match in _ROW.finditer(stream))
    for row, first in rows:
        if row.startswith(b"#table "):
            head = row + next(rows)[0]
        elif not row.startswith(b"#"):
            tables[first][head].append(row)
    start = stream[: stream.find(b"\n") + 1]
    return {
        next(csv.reader([first.decode()]))[0]: b"".join(
            [start, *(head + b"".join(rows) for head, rows in own.items()), b"#end\n"]
        )
        for first, own in tables.items()
    }


def has_table(stream: bytes, table: str) -> bool:
    return f"\n#table {table}\n".encode() in stream


def rows_of(stream: bytes, table: str) -> list[dict[str, str]]:
    text = first_table(run("tablecat", ["--only", table], stream)).decode()
    return list(csv.DictReader(io.StringIO(text, newline="")))
