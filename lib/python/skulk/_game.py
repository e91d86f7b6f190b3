"""One game at a time, which is what PettingZoo's and Gymnasium's environments share."""
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Floats
from ._tools import Error
from .batch import Batch, Control, _whole
from .level import Levels, maps_of


def pop_render_mode(settings: dict[str, Any]) -> str | None:
    mode: str | None = settings.pop("render_mode", None)
    if mode not in (None, "rgb_array"):
        raise Error(f'render_mode is "rgb_array" or None, not {mode!r}')
    return mode


class Game:
    """Episodes go round the maps. A pickle holds the episode's actions, and plays them again."""

    def __init__(self, level: Levels, control: Control, settings: Mapping[str, Any]) -> None:
        own = {"seed": 1, **settings}
        self.seed, self.episode = own["seed"], -1
        self.render_mode = pop_render_mode(own)
        self.batches = [
            Batch(each, 1, control, map=name, restart=False, **own)
            for each, name in maps_of(level, own.pop("map", None))
        ]
        if any(
            (b.agents, b.features) != (self.batch.agents, self.batch.features) for b in self.batches
        ):
            raise Error("the maps differ in their agents: make an environment of each")
        self.actions: list[Sequence[int]] | None = None

    @property
    def batch(self) -> Batch:
        return self.batches[self.episode % len(self.batches)]

    def reset(self, seed: int | None, options: Mapping[str, Any] | None) -> Floats:
        """Starts the next episode, or episode 0 of a seed, or options["episode"]."""
        episode = (options or {}).get("episode", self.episode + 1 if seed is None else 0)
        episode = _whole("episode", episode, 2**52)
        seed = self.seed if seed is None else seed
        observations: Floats = self.batches[episode % len(self.batches)].reset(seed, episode)[0]
        self.seed, self.episode, self.actions = seed, episode, []
        return observations

    def step(self, actions: Sequence[int]) -> tuple[Floats, Floats, bool, bool, dict[str, float]]:
        """The last item is the episode's measures, once it has ended."""
        if self.actions is None:
            raise RuntimeError("no episode is under way: call reset() first")
        observations, rewards, terminated, truncated = self.batch.step([actions])
        self.actions.append(actions)
        measures = self.batch.measures() if terminated[0] or truncated[0] else {}
        info = {name: float(value) for name, (value,) in measures.items() if not np.isnan(value)}
        return observations[0], rewards[0], bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> NDArray[np.uint8]:
        return self.batch.render()

    def close(self) -> None:
        self.actions = None
        for batch in self.batches:
            batch.close()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if (actions := self.actions) is not None:
            self.reset(self.seed, {"episode": self.episode})
            for each in actions:
                self.step(each)
