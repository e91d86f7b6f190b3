"""A policy as an outside agent of simulate. This makes of the protocol's percepts the observations
that lib/api/observe.c makes of the engine's."""
import contextlib
import functools
import math
import sys
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ._native import BOTH, Floats, World, call, lib
from ._tools import Error
from .batch import OTHER, STAND

# The words of some lines, by the first of each.
Lines = defaultdict[str, list[list[str]]]
Policy = Callable[[Floats], ArrayLike]
Start = Callable[[int], object]


def _world(walls: list[list[str]]) -> World:
    """Walls come ring by ring, with free space on their left."""
    world = World(call(lib.skulk_level_new))
    walk = [words[1:5] for words in walls if words[0] == "walk"]
    ring: list[list[str]] = []
    for wall in walk:
        ring.append(wall[:2])
        if wall[2:] == ring[0]:
            points = np.array(ring, np.float64)
            x, y = (points - points[0]).T
            hole = bool(x @ np.roll(y, -1) < y @ np.roll(x, -1))
            call(lib.skulk_level_add_ring, world.pointer, BOTH, points.ctypes.data, len(ring), hole)
            ring = []
    return world


def _facing(heading: str) -> tuple[float, float]:
    return math.cos(math.radians(float(heading))), math.sin(math.radians(float(heading)))


class _Observer:
    def __init__(self, level: Lines, lidar: int) -> None:
        settings = {words[0]: words[1] for words in level["setting"]}
        self.is_hider = level["skulk"][0][2] == "hider"
        sizes = int(settings["guards"]), int(settings["hiders"])
        self.mates, self.opponents = sizes[self.is_hider] - 1, sizes[not self.is_hider]
        self.duration = float(settings["duration"])
        self.head_start = 0 if self.is_hider else float(settings.get("delay", 0))
        self.corner, far = np.array(level["bounds"][0][:4], np.float64).reshape(2, 2)
        self.shrink = 1 / math.dist(self.corner, far)
        self.world = _world(level["wall"])
        self.missions = level["mission"]
        self.lidar = np.empty(lidar)
        cameras = [w for w in level["own-body"] if w[0] == "guard" and float(w[2]) == 0]
        if len(level["members"][0]) + (0 if self.is_hider else len(cameras)) <= self.mates:
            raise Error("a policy observes its team mates, so it must play the whole team")

    def _lead(self, turn: Lines, name: str) -> list[list[str]]:
        done = next((int(words[1]) for words in turn["stops-done"] if words[0] == name), 0)
        return [words for words in turn["hears"] + self.missions if words[0] == name][done:]

    def observe(self, turn: Lines, agent: list[str]) -> Floats:
        name, at = agent[0], np.array(agent[1:3], np.float64)

        def offset(words: list[str]) -> list[float]:
            return list((np.array(words[:2], np.float64) - at) * self.shrink)

        lead = self._lead(turn, name)
        own = [*(at - self.corner) * self.shrink, *_facing(agent[3])]
        time = max(float(turn["tick"][0][1]) - self.head_start, 0)
        own += [time / self.duration, agent[4] == "out"]
        own += [
            self.is_hider and agent[5] == "1",
            *([1, *offset(lead[0][1:])] if lead else [0] * 3),
        ]
        rays = self.lidar
        call(lib.skulk_level_lidar, self.world.pointer, at.ctypes.data, len(rays), rays.ctypes.data)
        others = np.zeros((self.mates + self.opponents, len(OTHER)))
        for mate in turn["agent"] + turn["camera"]:
            if mate[0] != name and mate[4:5] != ["out"]:
                slot = int(mate[0]) - (int(mate[0]) > int(name))
                others[slot] = 1, *offset(mate[1:]), *_facing(mate[3])
        for seen in [words for words in turn["sees"] if words[0] == name] + turn["camera-sees"]:
            others[self.mates + int(seen[1])] = 1, *offset(seen[2:]), *_facing(seen[4])
        return np.concatenate([own, rays * self.shrink, others.ravel()]).astype(np.float32)


def play(policy: Policy, lidar: int = 16, start: Start | None = None) -> None:
    """Plays a team for simulate's --search-command or --hide-command, until that is done with it.

    `policy` takes observations of shape (agents, features), as Batch gives for one game, and
    returns an action for each agent. `start` is given each episode's seed. Give simulate the
    --motion and --ask-every with which the policy learned. What they print goes to standard error.
    """
    say = functools.partial(print, file=sys.stdout)
    with contextlib.redirect_stdout(sys.stderr):
        _serve(policy, lidar, start, say)


def _serve(policy: Policy, lidar: int, start: Start | None, say: Callable[..., None]) -> None:
    lines: Lines = defaultdict(list)
    for verb, *words in map(str.split, sys.stdin):
        if verb == "tick":
            lines = defaultdict(list)
        lines[verb].append(words)
        if verb == "ready":
            observer = _Observer(lines, lidar)
            say("ready 1", flush=True)
        elif verb == "episode" and start:
            start(int(words[1]))
        elif verb == "act":
            actions = policy(np.array([observer.observe(lines, each) for each in lines["agent"]]))
            for (name, *_), action in zip(lines["agent"], np.ravel(actions), strict=True):
                if action not in range(STAND + 1):
                    raise Error(f"an action is from 0 to {STAND}, not {action}")
                say(f"stop {name}" if action == STAND else f"step {name} {action * 22.5}")
            say("done", flush=True)
