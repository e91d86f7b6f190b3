"""Levels, from datasets or from the files that map2poly reads."""
from __future__ import annotations

import functools
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Bools, Doubles, World, call, lib
from ._tools import Error, existing, flags_of, has_table, refuse, rows_of, run, split

Path = Union[str, "os.PathLike[str]"]
Levels = Union["Level", Path, Iterable[Union["Level", Path]]]


def _is_dataset(path: Path) -> bool:
    if os.path.isdir(path) or os.fspath(path).endswith((".sk", ".db")):
        return True
    with open(path, "rb") as file:
        return file.read(16).startswith((b"#skulk ", b"SQLite format 3"))


class Level:
    """The maps of a dataset, a level file or another Level, or only those that `map` names.

    `tables` gives CSV files for tables, as in {"patrols": "mine.csv"}. Other keywords are
    map2poly's flags. `stream` is what the tools would print, and `maps` lists the names.
    """

    def __init__(
        self,
        path: Path | Level,
        map: str | Sequence[str] | None = None,
        tables: Mapping[str, Path] | None = None,
        **map2poly_flags: Any,
    ) -> None:
        if not isinstance(path, (str, os.PathLike, Level)):
            raise TypeError(f"a level is a path or a Level, not {path!r}")
        refuse(map2poly_flags, "output db table list", "a Level's dataset is its .stream")
        if not isinstance(path, Level) and not _is_dataset(path):
            source, stream = "-", run("map2poly", [existing(path), *flags_of(map2poly_flags)])
        elif map2poly_flags:
            raise Error(f"{path} is a dataset, and {', '.join(map2poly_flags)} is for level files")
        else:
            source, stream = (
                ("-", path.stream) if isinstance(path, Level) else (existing(path), b"")
            )
        swaps = [f"{table}={existing(file)}" for table, file in (tables or {}).items()]
        self.__setstate__(run("tablecat", [source, *swaps, *flags_of({"map": map})], stream))

    def __getstate__(self) -> bytes:
        return self.stream

    def __setstate__(self, stream: bytes) -> None:
        self.stream = stream
        rows = rows_of(stream, "maps" if has_table(stream, "maps") else "vertices")
        self._y_down = {row["map"]: row.get("y_axis") == "down" for row in rows}
        self.maps = list(self._y_down)
        self._world: World | None = None
        self._lock = threading.Lock()

    @functools.cached_property
    def _streams(self) -> dict[str, bytes]:
        return split(self.stream)

    def _load(self, name: str) -> World:
        """From that map's rows alone, or loading many maps would read all rows for each."""
        return World.load(self._streams[name] if len(self.maps) > 1 else self.stream, name)

    def __repr__(self) -> str:
        return f"<skulk.Level of {', '.join(self.maps)}>"

    def _repr_svg_(self) -> str:
        return run("visualize", [], self.stream).decode()

    def sees(self, pairs: ArrayLike) -> Bools:
        """For rows x1, y1, x2, y2: whether no wall is between. From within a wall, it is False."""
        return self._ask(lib.skulk_level_sees, pairs, np.bool_)

    def distance(self, pairs: ArrayLike) -> Doubles:
        """For rows x1, y1, x2, y2: the shortest walk. It is infinite if there is none."""
        return self._ask(lib.skulk_level_distances, pairs, np.float64)

    def _ask(self, function: Callable[..., Any], pairs: ArrayLike, kind: type) -> NDArray[Any]:
        rows = np.ascontiguousarray(pairs, np.float64)
        if rows.shape[-1] != 4:
            raise Error(f"pairs are rows of x1, y1, x2, y2, but have the shape {rows.shape}")
        if len(self.maps) != 1:
            raise Error(f"there are {len(self.maps)} maps: choose one with Level(path, map=...)")
        answers: NDArray[Any] = np.empty(rows.shape[:-1], kind)
        with self._lock:
            self._world = self._world or self._load(self.maps[0])
            call(function, self._world.pointer, rows.ctypes.data, answers.size, answers.ctypes.data)
        return answers


def levels_of(levels: Levels) -> list[Level]:
    listed = levels if isinstance(levels, Iterable) and not isinstance(levels, str) else [levels]
    return [level if isinstance(level, Level) else Level(level) for level in listed]


def maps_of(levels: Levels, names: str | Sequence[str] | None) -> list[tuple[Level, str]]:
    """Every map of the levels, or those with these names."""
    maps = [(level, name) for level in levels_of(levels) for name in level.maps]
    if names is not None:
        wanted = {names} if isinstance(names, str) else set(names)
        if unknown := wanted - {name for _, name in maps}:
            raise Error(f"there is no map {min(unknown)!r} among {[name for _, name in maps]}")
        maps = [(level, name) for level, name in maps if name in wanted]
    if not maps:
        raise Error("there is no map to play on")
    return maps
