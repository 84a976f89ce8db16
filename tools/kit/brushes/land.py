"""Cliffs and boulders. Add them as detail, inside air that is a little larger."""

import itertools
import math
import random
from collections.abc import Callable, Sequence

from engine.values.vec import Triple, Vec3
from tools.kit.brushes.brush import Brush, Placement
from tools.kit.brushes.looks import Look
from tools.kit.brushes.shapes import Outline, Point, hull, ngon


def _scatter(seed: int) -> Callable[[float], int]:
    """Whole numbers up to a given size, either side of 0."""
    chance = random.Random(seed)  # Python promises the sequence of `random()` alone
    return lambda size: round((2 * chance.random() - 1) * size)


def _facets(grid: Sequence[Sequence[Vec3]], look: Look) -> list[Brush]:
    """Two brushes for each square of a grid of points, each reaching back to y = 0."""
    brushes = []
    for row, place in itertools.product(range(len(grid) - 1), range(len(grid[0]) - 1)):
        ring = [(row, place), (row + 1, place), (row + 1, place + 1), (row, place + 1)]
        ring = ring[1:] + ring[:1] if (row + place) % 2 else ring
        for triangle in (ring[:3], [*ring[2:], ring[0]]):
            front = [grid[i][j] for i, j in triangle]
            points = [point for corner in front for point in (corner, corner._replace(y=0))]
            brushes.append(hull(points, look))
    return brushes


def cliff(
    start: Point, end: Point, profile: Outline, look: Look, seed: int = 0, cell: float = 128
) -> list[Brush]:
    """A rock face that stands out to the left of the line from `start` to `end`.

    The profile is (distance from the line, z) pairs going up; each point strays by a third of its
    distance, and by a quarter of a `cell` sideways and in height.
    """
    stray = _scatter(seed)
    run = Vec3(end[0] - start[0], end[1] - start[1], 0)
    count = max(1, round(run.length / cell))
    grid: list[list[Vec3]] = []
    for depth, z in profile:
        places = [0, *(n + stray(25) / 100 for n in range(1, count)), count]
        heights = [z + (stray(cell / 4) if grid else 0) for _ in places]
        grid.append(
            [
                Vec3(round(run.length * n / count), depth + stray(depth / 3), round(height))
                for n, height in zip(places, heights, strict=True)
            ]
        )
    return Placement((*start, 0), run.yaw)(_facets(grid, look))


def boulder(foot: Triple, radius: float, height: float, look: Look, seed: int = 0) -> Brush:
    """A rock, or if tall a crag, standing on `foot`."""
    stray = _scatter(seed)
    rings = ((1.0, 0.0, 5), (0.8, 0.6, 4), (0.55, 1.0, 3))  # radius, height and corners
    points = [
        (
            x + stray(radius / 6),
            y + stray(radius / 6),
            foot[2] + round(height * up) + (stray(height / 8) if up else 0),
        )
        for part, up, sides in rings
        for x, y in ngon(foot[:2], radius * part * math.cos(math.pi / sides), sides)
    ]
    return hull(points, look)
