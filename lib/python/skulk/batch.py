"""Many games stepped together in C."""
from __future__ import annotations

import contextlib
import ctypes
import functools
import operator
import os
import re
import sys
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import TEAMS, Bools, Doubles, Floats, World, c_text, call, lib
from ._picture import Painter
from ._tools import Error, text_of, warn
from .level import Levels, levels_of, maps_of

Control = Literal["guards", "hiders", "both"]
STAND = 16
# An observation starts with these. After the lidar come OTHER, for each team mate and opponent.
OWN = ("x", "y", "cos", "sin", "time", "out", "seen", "lead", "lead_dx", "lead_dy")
OTHER = ("known", "dx", "dy", "cos", "sin")


def _whole(name: str, value: Any, limit: int = 2**31) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not 0 <= number < limit:
        raise Error(f"{name} is {number}, but must be from 0 to {limit - 1}")
    return number


def _words(control: str, settings: Mapping[str, Any]) -> bytes:
    if control not in ("guards", "hiders", "both"):
        raise Error(f'control is "guards", "hiders" or "both", not {control!r}')
    words = []
    for name, value in settings.items():
        if value is None:
            continue
        word = f"{name.rstrip('_')}={text_of(value)}"
        if len(word.split()) > 1 or "," in word:
            raise Error(f"{name} is {value!r}, but an environment takes one value, with no spaces")
        played = {"search": "guards", "hide": "hiders"}.get(name)
        if played and control in (played, "both") and "external" not in word:
            raise Error(f"{word} would not be used, as control={control!r} has you play them")
        words.append(word)
    return c_text(" ".join(words))


def _free(pointer: int, worlds: list[World], process: int) -> None:
    """It holds on to the worlds, which must outlive the batch."""
    if process == os.getpid():  # a forked child has none of the threads to join
        lib.skulk_batch_free(pointer)


class _Arrays:
    """What one step gives. They are used again once nobody else holds any of them."""

    def __init__(self, size: int, agents: int, features: int, last: Floats) -> None:
        self.all: tuple[Floats, Floats, Bools, Bools] = (
            np.zeros((size, agents, features), np.float32),
            np.zeros((size, agents), np.float32),
            np.zeros(size, np.bool_),
            np.zeros(size, np.bool_),
        )
        self.results = _native.Results(*(array.ctypes.data for array in (*self.all, last)))
        self.pointer = ctypes.addressof(self.results)
        self.unheld = self.holders()

    def holders(self) -> int:
        return sum(map(sys.getrefcount, self.all))


class Batch:
    """`size` games, dealt in turn to the maps of `level`. A game that ends starts again.

    `agents` names those whom the actions move, `features` names the floats of an observation, and
    `maps` gives each game's map. When a game ends, the step returns the first observations of its
    next episode, and its rows of `last_observations` hold those that it ended on.

    A copy or a pickle has the same settings, and is reset before use.
    """

    def __init__(
        self,
        level: Levels,
        size: int,
        control: Control = "guards",
        threads: int = 1,
        *,
        lidar: int = 16,
        ask_every: int = 1,
        map: str | Sequence[str] | None = None,
        seed: int = 1,
        restart: bool = True,
        **settings: Any,
    ) -> None:
        counts = dict(size=size, threads=threads, lidar=lidar, ask_every=ask_every)
        options = _native.Options(
            *(_whole(name, value) for name, value in counts.items()),
            *(control != "hiders", control != "guards", not restart),
        )
        words = _words(control, settings)
        self._seed, self._episode = _whole("seed", seed, 2**53), 0
        levels = levels_of(level)
        self._maps = maps_of(levels, map)
        self._remake = functools.partial(
            Batch,
            levels,
            control=control,
            map=map,
            seed=seed,
            restart=restart,
            **counts,
            **settings,
        )
        # Each batch has worlds of its own, since making one may add to them.
        self._worlds = [each._load(name) for each, name in self._maps]
        pointers = (ctypes.c_void_p * len(self._worlds))(*(each.pointer for each in self._worlds))
        try:
            self._pointer = call(
                lib.skulk_batch_new, pointers, len(pointers), words, ctypes.byref(options)
            )
        except Error as error:
            text = re.sub(
                r"^level (\d+)", lambda m: f'map "{self._maps[int(m[1])][1]}"', str(error)
            )
            raise Error(text) from None
        self._close = weakref.finalize(self, _free, self._pointer, self._worlds, os.getpid())
        self._close.atexit = False
        self._process = os.getpid() if options.threads > 1 else None
        self._lock = threading.Lock()
        self._started = False
        self._painters: dict[int, Painter] = {}

        self.size: int = options.size
        self.maps = [self._maps[game % len(self._maps)][1] for game in range(self.size)]
        self._name_things(options.lidar)
        self._shape = self.size, len(self.agents), len(self.features)
        self.last_observations: Floats = np.zeros(self._shape, np.float32)
        self._last = self.last_observations  # C writes here, whatever becomes of that attribute
        self._actions = np.zeros(self._shape[:2], np.int64)
        self._actions_at = self._actions.ctypes.data
        self._arrays: list[_Arrays] = []
        self._warn()

    def _name_things(self, lidar: int) -> None:
        team, number = ctypes.c_int(), ctypes.c_int()
        self.agents: list[str] = []
        while lib.skulk_batch_agent(
            self._pointer, len(self.agents), ctypes.byref(team), ctypes.byref(number)
        ):
            self.agents.append(f"{TEAMS[team.value]}_{number.value}")
        game = lib.skulk_batch_game(self._pointer, 0)
        self._everyone = [
            (side, each) for side in (0, 1) for each in range(lib.skulk_game_team_size(game, side))
        ]
        self.features = [*OWN, *(f"lidar_{ray}" for ray in range(lidar))]
        self.features += [
            f"other{i}_{name}" for i in range(len(self._everyone) - 1) for name in OTHER
        ]

    def _warn(self) -> None:
        text = _native.Message()
        for game, (_, name) in enumerate(self._maps):
            index = 0
            while lib.skulk_game_warning(lib.skulk_batch_game(self._pointer, game), index, text):
                index += 1
                if b"too little to cross" not in text.value:  # learners want short episodes
                    warn(f'map "{name}": {text.value.decode(errors="replace")}')

    def _check_open(self) -> None:
        if not self._close.alive:
            raise RuntimeError("it is closed")
        if self._process and self._process != os.getpid():
            raise RuntimeError("its threads did not survive a fork: pickle it, or make another")

    def _free_arrays(self) -> _Arrays:
        for arrays in self._arrays:
            if arrays.holders() == arrays.unheld:
                return arrays
        self._arrays = [_Arrays(*self._shape, self._last), *self._arrays[:2]]
        return self._arrays[0]

    def reset(self, seed: int | None = None, episode: int | None = None) -> Floats:
        """Gives observations of shape (size, agents, features).

        Game i starts simulate's episode `episode + i` of that seed, from 0 if a seed is given. With
        neither, the games start episodes that they have not played.
        """
        with self._lock:
            self._check_open()
            if seed is not None:
                self._seed, self._episode = _whole("seed", seed, 2**53), 0
            if episode is not None:
                self._episode = _whole("episode", episode, 2**52)
            observations = self._free_arrays().all[0]
            self._started = False
            call(
                lib.skulk_batch_reset,
                self._pointer,
                self._seed,
                self._episode,
                observations.ctypes.data,
            )
            self._started = True
            self._episode += self.size
            return observations

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Bools, Bools]:
        """Takes integers of shape (size, agents): 0 to 15 step from +x round by +y, and 16 stands.

        Gives observations, rewards of shape (size, agents), and by game, terminated and truncated.
        """
        given = np.asarray(actions)
        if given.shape != self._actions.shape:
            raise Error(f"actions have the shape {given.shape}, not {self._actions.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        with self._lock:
            self._check_open()
            if not self._started:
                raise RuntimeError("no games are under way: call reset() first")
            np.copyto(self._actions, given, casting="unsafe")
            arrays = self._free_arrays()
            call(lib.skulk_batch_step, self._pointer, self._actions_at, arrays.pointer)
            self._episode += self.size  # no game gets further in one step
            observations, rewards, terminated, truncated = arrays.all
            return observations, rewards, terminated, truncated

    @contextlib.contextmanager
    def _game(self, game: int) -> Iterator[int]:
        with self._lock:
            self._check_open()
            if not self._started:
                raise RuntimeError("no games are under way: call reset() first")
            yield lib.skulk_batch_game(self._pointer, _whole("game", game, self.size))

    def measures(self) -> dict[str, Doubles]:
        """By name and game, the measures of the latest episode that has ended, or NaN."""
        found: dict[str, Doubles] = {}
        with self._game(0) as pointer:
            while name := lib.skulk_game_measure_name(pointer, len(found)):
                values = found[name.decode()] = np.empty(self.size)
                lib.skulk_batch_measure(self._pointer, name, values.ctypes.data)
        return found

    def state(self, game: int = 0) -> Doubles:
        """What no agent knows: a row x, y, heading, seen, out for each guard, then each hider."""
        agent, rows = _native.Agent(), []
        with self._game(game) as pointer:
            for side, each in self._everyone:
                lib.skulk_game_agent(pointer, side, each, ctypes.byref(agent))
                rows.append((agent.x, agent.y, agent.heading, agent.seen, agent.out))
        return np.array(rows, np.float64)

    def render(self, game: int = 0) -> NDArray[np.uint8]:
        """One game as a picture, of shape (height, width, 3)."""
        state, ring, cones = self.state(game), _native.Ring(), []
        index = game % len(self._maps)
        if index not in self._painters:
            level, name = self._maps[index]
            self._painters[index] = Painter(self._worlds[index], level._y_down[name])
        painter = self._painters[index]
        opened = np.zeros(len(painter.doors), np.float32)
        with self._game(game) as pointer:
            lib.skulk_game_read_overlay(pointer, b"open", opened.ctypes.data, None)
            for side, each in self._everyone:
                call(lib.skulk_game_cone, pointer, side, each, ctypes.byref(ring))
                cones.append(ring.copy())
        return painter.paint([side for side, _ in self._everyone], state, cones, opened)

    def close(self) -> None:
        """Frees the games and their threads, as dropping the batch also does."""
        with self._lock:
            self._close()

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()
