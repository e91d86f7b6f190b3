"""Search and stealth in 2D levels: tables, geometry, and environments for learning.

Settings are simulate's flags as keywords. A level is a dataset's path, a level file's path, a
Level, or a list of those. pandas, PettingZoo and Gymnasium are imported only when used.
"""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._native import lib as _lib
from ._tools import Error
from .batch import STAND, Batch, Control
from .level import Level, Levels
from .outside import play
from .tables import read, simulate

if TYPE_CHECKING:
    from .gym import GymEnv, VectorEnv
    from .parallel import ParallelEnv

__all__ = ["STAND", "Batch", "Error", "Level", "play", "read", "simulate"]
__all__ += ["gym_env", "parallel_env", "vector_env"]
__version__: str = _lib.skulk_version().decode()


def parallel_env(level: Levels, control: Control = "guards", **settings: Any) -> ParallelEnv:
    """A PettingZoo ParallelEnv. Built-in strategies play those whom `control` leaves out."""
    from .parallel import ParallelEnv

    return ParallelEnv(level, control, **settings)


def gym_env(level: Levels, control: Control = "hiders", **settings: Any) -> GymEnv:
    """A Gymnasium Env, for a team of one."""
    from .gym import GymEnv

    return GymEnv(level, control, **settings)


def vector_env(level: Levels, size: int, control: Control = "hiders", **settings: Any) -> VectorEnv:
    """A Batch as a Gymnasium VectorEnv, in which each agent of each game is one environment."""
    from .gym import VectorEnv

    return VectorEnv(level, size, control, **settings)
