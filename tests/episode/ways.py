"""Where the scripted player can walk, found by sweeping its box through the level."""

import heapq
import itertools
import math

from engine.api import Contents, Vec3

BOX = {"mins": (-16, -16, -24), "maxs": (16, 16, 32), "brushes_only": True}
STEP, STRIDE = Vec3(0, 0, 18), 32
AROUND = [Vec3(x, y, 0) * STRIDE for x, y in itertools.product((-1, 0, 1), repeat=2) if x or y]
MOST_PLACES = 400  # that one search looks at


def stride(level, here, way):
    """Where a short walk ends; None if it meets a wall, a drop, deep water, slime or lava."""
    above = here + STEP + way
    if level.trace(here + STEP, above, **BOX).fraction < 1:
        return None
    landing = level.trace(above, above - STEP * 3, **BOX)
    burns = level.contents_at(landing.end - (0, 0, 22)) in (Contents.LAVA, Contents.SLIME)
    if landing.fraction == 1 or burns or level.contents_at(landing.end) != Contents.EMPTY:
        return None
    return landing.end


def can_walk(level, here, goal):
    """Whether a straight line gets there."""
    way = (goal - here).with_z(0)
    strides = max(1, math.ceil(way.length / 24))
    for _ in range(strides):
        if (here := stride(level, here, way / strides)) is None:
            return False
    return abs(here.z - goal.z) < 48


def find_way(level, start, goal):
    """The corners of a walk to the goal, last first; empty if none is found nearby."""
    came_from, seen, frontier = {start: None}, set(), [(0, start)]
    while frontier and len(came_from) < MOST_PLACES:
        _, here = heapq.heappop(frontier)
        if (goal - here).length < 2 * STRIDE and can_walk(level, here, goal):
            places = [goal]
            while here is not None:
                places, here = [*places, here], came_from[here]
            return _corners(level, places)
        for way in AROUND:
            cell = tuple(round(part / STRIDE) for part in here + way - start)
            if cell not in seen and (there := stride(level, here, way)) is not None:
                seen.add(cell)
                came_from.setdefault(there, here)
                heapq.heappush(frontier, ((goal - there).length, there))
    return []


def _corners(level, places):
    corners = places[:1]
    for place, before in itertools.pairwise(places[1:]):
        if not can_walk(level, before, corners[-1]):
            corners.append(place)
    return corners
