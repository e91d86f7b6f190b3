"""Usage: lattice.py SPACING <vertices.csv >skeleton.csv

A road map that is a square lattice, less the edges that touch a wall. It uses nothing of skulk's.
"""

import csv
import sys
from collections import defaultdict

Point = tuple[float, float]
Edge = tuple[Point, Point]


def turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def crosses(a: Point, b: Point, c: Point, d: Point) -> bool:
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def inside(point: Point, walls: list[Edge]) -> bool:
    spanning = (wall for wall in walls if (wall[0][1] > point[1]) != (wall[1][1] > point[1]))
    return sum((turn(a, b, point) > 0) == (b[1] > a[1]) for a, b in spanning) % 2 == 1


def largest_piece(edges: list[Edge]) -> list[Edge]:
    pieces = {point: {point} for edge in edges for point in edge}
    for a, b in edges:
        small, large = sorted((pieces[a], pieces[b]), key=len)
        if small is not large:
            large |= small
            pieces.update(dict.fromkeys(small, large))
    best = max(pieces.values(), key=len)
    return [edge for edge in edges if edge[0] in best]


rings: dict[tuple[str, str], list[Point]] = defaultdict(list)
for row in csv.DictReader(sys.stdin):
    if row["layer"] == "walk":
        rings[row["region"], row["ring"]].append((float(row["x"]), float(row["y"])))
walls = [(ring[i - 1], ring[i]) for ring in rings.values() for i in range(len(ring))]

# The odd offset keeps the lattice off walls at round coordinates.
spacing = float(sys.argv[1])
xs, ys = (
    [
        min(values) + (i + 0.53) * spacing
        for i in range(int((max(values) - min(values)) / spacing) + 1)
    ]
    for values in zip(*(a for a, _ in walls))
)
across = [((x1, y), (x2, y)) for x1, x2 in zip(xs, xs[1:]) for y in ys]
along = [((x, y1), (x, y2)) for y1, y2 in zip(ys, ys[1:]) for x in xs]
free = [
    (a, b)
    for a, b in across + along
    if inside(a, walls) and not any(crosses(a, b, *wall) for wall in walls)
]
if not free:
    sys.exit(f"lattice.py: no edge of length {spacing} fits in this level: try a smaller spacing")

print("x1,y1,x2,y2")
for a, b in largest_piece(free):
    print(*a, *b, sep=",")
