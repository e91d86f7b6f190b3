"""Gymnasium's interfaces."""
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._game import Game, pop_render_mode
from ._native import Bools, Floats
from ._tools import Error
from .batch import STAND, Batch, Control
from .level import Levels

Info = dict[str, Any]


class GymEnv(gymnasium.Env[Floats, Any]):
    """The last info holds the episode's measures."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 50}

    def __init__(self, level: Levels, control: Control = "hiders", **settings: Any) -> None:
        self._game = Game(level, control, settings)
        if len(agents := self._game.batch.agents) != 1:
            raise Error(
                f"it plays one agent, not {agents}: set guards=1 or hiders=1, or use parallel_env"
            )
        self.render_mode = self._game.render_mode
        self.features = self._game.batch.features
        self.observation_space = spaces.Box(-1, 1, (len(self.features),))
        self.action_space = spaces.Discrete(STAND + 1)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        return self._game.reset(seed, options)[0], {}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        seen, rewards, terminated, truncated, info = self._game.step([np.asarray(action).item()])
        return seen[0], float(rewards[0]), terminated, truncated, info

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()


class VectorEnv(gymnasium.vector.VectorEnv[Floats, NDArray[np.int64], Any]):
    """Environment i is agent i % agents of game i // agents. A game's agents end together."""

    metadata = {**GymEnv.metadata, "autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self, level: Levels, size: int, control: Control = "hiders", **settings: Any
    ) -> None:
        self.render_mode = pop_render_mode(settings)
        self.batch = batch = Batch(level, size, control, **settings)
        self.features = batch.features
        self.num_envs = batch.size * len(batch.agents)
        self.single_observation_space = spaces.Box(-1, 1, (len(batch.features),))
        self.single_action_space = spaces.Discrete(STAND + 1)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        return self.batch.reset(seed, (options or {}).get("episode")).reshape(self.num_envs, -1), {}

    def step(self, actions: NDArray[np.int64]) -> tuple[Floats, Floats, Bools, Bools, Info]:
        agents = len(self.batch.agents)
        observations, rewards, *ends = self.batch.step(np.reshape(actions, (-1, agents)))
        terminated, truncated = np.repeat(ends, agents, axis=1)
        info: Info = {}
        if (ended := terminated | truncated).any():
            last = self.batch.last_observations.reshape(self.num_envs, -1)
            info = {"final_obs": np.full(self.num_envs, None), "_final_obs": ended}
            for index in np.flatnonzero(ended):
                info["final_obs"][index] = last[index].copy()
            info.update(final_info={}, _final_info=ended)
            for name, values in self.batch.measures().items():
                values = values.repeat(agents)
                info["final_info"].update({name: values, f"_{name}": ended & ~np.isnan(values)})
        return observations.reshape(self.num_envs, -1), rewards.ravel(), terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        frames = map(self.batch.render, range(self.batch.size))
        return tuple(frame for frame in frames for _ in self.batch.agents)

    def close_extras(self, **_: Any) -> None:
        self.batch.close()
