"""Frames for render(), with NumPy alone."""
from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import SIGHT, WALK, Bools, Door, Doubles, Floats, Stop, World, Zone

SIDE, MARGIN, RADIUS = 512, 8, 4
WALL, LOW_WALL, FLOOR = (60, 64, 72), (200, 200, 196), (246, 244, 238)
DOOR, STOP = (150, 100, 40), (0, 158, 115)
TEAM_COLOURS = np.array([(0, 114, 178), (213, 94, 0)])


class Painter:
    def __init__(self, world: World, y_down: bool) -> None:
        sight = world.rings(SIGHT)
        self.low, high = np.vstack(sight).min(0), np.vstack(sight).max(0)
        self.scale = (SIDE - 2 * MARGIN) / (high - self.low).max()
        self.width, self.height = 2 * np.ceil(self._pixels(high) / 2 + MARGIN / 2).astype(int)
        self.order = 1 if y_down else -1
        self.floor = np.full((self.height, self.width, 3), WALL, np.uint8)
        self.floor[self._inside(sight)] = LOW_WALL
        walk = self._inside(world.rings(WALK))
        self.floor[walk] = FLOOR
        for zone in world.every(Zone):
            shade = 0.7 + 0.3 * min(zone.visibility, 1)
            self.floor[walk & self._inside([zone.copy()])] = np.multiply(FLOOR, shade)
        for stop in world.every(Stop):
            self.floor[self._disc(np.array([stop.x, stop.y]))] = STOP
        self.doors = [self._line((d.x1, d.y1), (d.x2, d.y2)) for d in world.every(Door)]

    def _pixels(self, points: Doubles) -> Doubles:
        return np.asarray((points - self.low) * self.scale + MARGIN)

    def _inside(self, rings: Sequence[Doubles]) -> Bools:
        """By the even-odd rule: each edge flips the pixels to its right, in its own rows."""
        flips = np.zeros((self.height, self.width + 1), np.bool_)
        for ring in map(self._pixels, rings):
            for (x1, y1), (x2, y2) in zip(ring, np.roll(ring, 1, 0)):
                rows = np.arange(max(ceil(min(y1, y2)), 0), min(ceil(max(y1, y2)), self.height))
                columns = np.ceil(x1 + (x2 - x1) * (rows - y1) / (y2 - y1)).clip(0, self.width)
                flips[rows, columns.astype(int)] ^= True
        return np.logical_xor.accumulate(flips[:, :-1], axis=1)

    def _disc(self, centre: Doubles) -> Bools:
        (x, y), (rows, columns) = self._pixels(centre), np.ogrid[: self.height, : self.width]
        return np.asarray((columns - x) ** 2 + (rows - y) ** 2 <= RADIUS**2)

    def _line(self, a: tuple[float, float], b: tuple[float, float]) -> tuple[Any, Any]:
        """The rows and columns of its pixels, two wide."""
        along = self._pixels(np.linspace(a, b, 2 * SIDE))
        near = np.vstack([along - 0.5, along + 0.5, along + (0.5, -0.5), along + (-0.5, 0.5)])
        x, y = np.unique(near.round().clip(0, (self.width - 1, self.height - 1)), axis=0).T
        return y.astype(int), x.astype(int)

    def paint(
        self, sides: Sequence[int], state: Doubles, cones: Sequence[Doubles], opened: Floats
    ) -> NDArray[np.uint8]:
        picture = self.floor.copy()
        for door, is_open in zip(self.doors, opened):
            picture[door] = LOW_WALL if is_open else DOOR
        for side, cone in zip(sides, cones):
            lit = self._inside([cone])
            picture[lit] = 0.8 * picture[lit] + 0.2 * TEAM_COLOURS[side]
        for side, place, out in zip(sides, state[:, :2], state[:, 4]):
            picture[self._disc(place)] = LOW_WALL if out else TEAM_COLOURS[side]
        return np.ascontiguousarray(picture[:: self.order])
