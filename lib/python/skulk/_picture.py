"""Frames for render(), with NumPy alone."""
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ._native import SIGHT, WALK, Bools, Doubles, World

SIDE, MARGIN, RADIUS = 512, 8, 4
WALL, LOW_WALL, FLOOR = (60, 64, 72), (200, 200, 196), (246, 244, 238)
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
        self.floor[self._inside(world.rings(WALK))] = FLOOR

    def _pixels(self, points: Doubles) -> Doubles:
        return np.asarray((points - self.low) * self.scale + MARGIN)

    def _inside(self, rings: Sequence[Doubles]) -> Bools:
        """By the even-odd rule: each edge flips the pixels to its right, in its own rows."""
        flips = np.zeros((self.height, self.width), np.bool_)
        for ring in map(self._pixels, rings):
            for (x1, y1), (x2, y2) in zip(ring, np.roll(ring, 1, 0)):
                rows = np.arange(int(np.ceil(min(y1, y2))), int(np.ceil(max(y1, y2))))
                flips[rows, np.ceil(x1 + (x2 - x1) * (rows - y1) / (y2 - y1)).astype(int)] ^= True
        return np.logical_xor.accumulate(flips, axis=1)

    def paint(
        self, sides: Sequence[int], state: Doubles, cones: Sequence[Doubles]
    ) -> NDArray[np.uint8]:
        picture = self.floor.copy()
        for side, cone in zip(sides, cones):
            lit = self._inside([cone])
            picture[lit] = 0.8 * picture[lit] + 0.2 * TEAM_COLOURS[side]
        rows, columns = np.ogrid[: self.height, : self.width]
        for side, (x, y), out in zip(sides, self._pixels(state[:, :2]), state[:, 4]):
            disc = (columns - x) ** 2 + (rows - y) ** 2 <= RADIUS**2
            picture[disc] = LOW_WALL if out else TEAM_COLOURS[side]
        return np.ascontiguousarray(picture[:: self.order])
