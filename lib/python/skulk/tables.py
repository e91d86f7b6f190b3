"""Tables as pandas DataFrames."""
from __future__ import annotations

import contextlib
import functools
import importlib
import io
import re
import sqlite3
from typing import TYPE_CHECKING, Any

from ._tools import HOME, Error, existing, first_table, flags_of, has_table, refuse, run, split
from .level import Level, Levels, Path, levels_of

if TYPE_CHECKING:
    import pandas

# The advice with which a tool stops for want of an earlier stage's table.
_LACK = re.compile(r'table "(\w+)": run (skeletonize|segmentize|hidespots|coverpoints) first$')


@functools.cache
def _types_of(table: str) -> dict[Any, Any]:
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript((HOME / "gen" / "schemas.sql").read_text("utf-8"))
        columns = database.execute(
            'SELECT name, type, "notnull" OR pk FROM pragma_table_info(?)', [table]
        )
        return {
            name: {"INTEGER": "int64" if filled else "Int64", "REAL": "float64"}.get(kind, str)
            for name, kind, filled in columns
        }


def _frame(source: str, stream: bytes, table: str) -> pandas.DataFrame:
    import pandas

    if "," in table:
        raise Error(f"read one table at a time, not {table}")
    rows = first_table(run("tablecat", [source, f"--only={table}"], stream))
    if not rows:
        raise Error(f'there is no table "{table}"')
    # Reals go by way of text, as read_csv's own parser may miss their last bit.
    types = _types_of(table)
    reals = [name for name, kind in types.items() if kind == "float64"]
    types = types | dict.fromkeys(reals, object)
    frame = pandas.read_csv(io.BytesIO(rows), dtype=types, keep_default_na=False, na_values=[""])
    return frame.astype({name: "float64" for name in reals if name in frame})


def read(dataset: Path | Level, table: str) -> pandas.DataFrame:
    """One table of a stream, a directory, a database or a Level, with the schema's types."""
    if isinstance(dataset, Level):
        return _frame("-", dataset.stream, table)
    return _frame(existing(dataset), b"", table)


def _run_prepared(tool: str, flags: list[str], stream: bytes) -> bytes:
    """Runs a tool, after the earlier stages that it asks for, on the maps that lack them."""
    tried = set()
    while True:
        try:
            return run(tool, flags, stream)
        except Error as error:
            lack = _LACK.search(str(error))
            if not lack or lack[1] in tried:
                raise
        tried.add(lack[1])
        maps = split(stream).values()
        lacking = b"".join(each for each in maps if not has_table(each, lack[1]))
        stream = b"".join(each for each in maps if has_table(each, lack[1]))
        stream += _run_prepared(lack[2], [], lacking)


def simulate(level: Levels, **settings: Any) -> pandas.DataFrame:
    """Plays episodes as the tool does, and returns the table `episodes`. A list sweeps.

    To keep the other tables, such as a trace, give `output` a path. `save` names a database to add
    to and resume from, and then all of its episodes are returned.
    """
    importlib.import_module("pandas")  # if it is missing, say so before a long run
    refuse(settings, "db table", "give output or save a path, and read() any table from that")
    output, save = settings.pop("output", None), settings.get("save")
    stream = b"".join(each.stream for each in levels_of(level))
    stream = _run_prepared("simulate", flags_of(settings), stream)
    source = existing(save) if save else "-"
    if output is not None:
        run("tablecat", [source, *flags_of({"output": output})], stream)
    return _frame(source, stream, "episodes")
