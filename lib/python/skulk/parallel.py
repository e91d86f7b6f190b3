"""PettingZoo's parallel API."""
from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from ._game import Game
from ._native import Floats
from ._tools import Error
from .batch import OWN, STAND, Control
from .level import Levels

Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv[str, Floats, Any]):
    """An agent with no action stands. The last infos hold the episode's measures."""

    metadata = {"name": "skulk_v2", "render_modes": ["rgb_array"], "is_parallelizable": True}

    def __init__(self, level: Levels, control: Control = "guards", **settings: Any) -> None:
        self._game = Game(level, control, settings)
        batch = self._game.batch
        self.render_mode = self._game.render_mode
        self.features = batch.features
        self.possible_agents = list(batch.agents)
        self.agents = []
        shape = (len(batch.features),)
        self.observation_spaces = {name: spaces.Box(-1, 1, shape) for name in batch.agents}
        self.action_spaces = {name: spaces.Discrete(STAND + 1) for name in batch.agents}
        self.state_space = spaces.Box(-np.inf, np.inf, (len(batch._everyone) * 5,))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Floats], Infos]:
        observations = self._game.reset(seed, options)
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, observations)), {name: {} for name in self.agents}

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if unknown := [name for name in actions if name not in self.action_spaces]:
            raise Error(f"{unknown[0]!r} is not one of {self.possible_agents}")
        observations, rewards, terminated, truncated, info = self._game.step(
            [np.asarray(actions.get(name, STAND)).item() for name in self.possible_agents]
        )
        playing = {name: i for i, name in enumerate(self.possible_agents) if name in self.agents}
        out = observations[:, OWN.index("out")]
        ended = {name: terminated or bool(out[i]) for name, i in playing.items()}
        self.agents = [name for name in playing if not ended[name] and not truncated]
        return (
            {name: observations[i] for name, i in playing.items()},
            {name: float(rewards[i]) for name, i in playing.items()},
            ended,
            {name: truncated and not ended[name] for name in playing},
            {name: dict(info) for name in playing},
        )

    def state(self) -> Floats:
        """x, y, heading, seen and out, for each guard, then each hider, in the level's units."""
        return self._game.batch.state().astype(np.float32).ravel()

    def render(self) -> NDArray[np.uint8]:
        return self._game.render()

    def close(self) -> None:
        self.agents = []
        self._game.close()
