"""Finds a way on foot to a zone, round walls and up stairs, for a course with no waypoints."""

import heapq
import math
from collections.abc import Iterator

from engine.collision.trace import NO_BODIES, Trace, point_contents, trace
from engine.collision.world import CollisionWorld
from engine.jit import Record
from engine.movement.motion import FLOOR_NORMAL_Z
from engine.movement.profile import Profile
from engine.practice.race import Gates, Kind
from engine.practice.zones import is_within
from engine.values.contents import Contents
from engine.values.vec import Vec3

STRIDE = 24.0  # less than the room that a narrow doorway leaves
MOST_PLACES = 20_000  # looked at before it gives up
_JUMP, _LONGEST_DROP = 42.0, 1024.0
_CLIMB_COST = 2.0  # units of walking that are worth one of jumping up
_HASTE = 1.3  # above 1, the search is quicker and its way a little longer
_STRIDES = [Vec3(x, y, 0) * STRIDE for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]

Cell = tuple[int, ...]
Link = tuple[Vec3, Cell] | None  # the place before


class Walker:
    """It steps, climbs what a jump can and drops off ledges, but leaps no gaps."""

    def __init__(self, world: CollisionWorld, gates: Gates, profile: Profile) -> None:
        self._world, self._profile = world, profile
        resets = gates[gates["kind"] == Kind.RESET]
        self._resets = list(zip(resets["low"].tolist(), resets["high"].tolist(), strict=True))

    def way(self, start: Vec3, gate: Record, goal: Vec3) -> list[Vec3]:
        """The places between the start and the gate; none if the way is straight, or unknown."""
        box = gate["low"].tolist(), gate["high"].tolist()
        if any(is_within(place, *box) for place in self._straight(start, goal)):
            return []
        came_from: dict[Cell, Link] = {}
        frontier: list[tuple[float, float, Vec3, Link]] = [(0, 0, start, None)]
        while frontier and len(came_from) < MOST_PLACES:
            _, walked, here, before = heapq.heappop(frontier)
            if (cell := _cell(here - start)) in came_from:
                continue
            came_from[cell] = before
            if is_within(here, *box):
                return _path(came_from, cell)
            for stride in _STRIDES:
                there = self._step(here, stride)
                if there is not None and _cell(there - start) not in came_from:
                    cost = walked + stride.length + _CLIMB_COST * max(there.z - here.z, 0.0)
                    guess = cost + _HASTE * (goal - there).length
                    heapq.heappush(frontier, (guess, cost, there, (here, cell)))
        return []

    def _straight(self, here: Vec3, goal: Vec3) -> Iterator[Vec3]:
        """The places on a straight walk, for as far as it goes."""
        line = (goal - here).with_z(0)
        count = math.ceil(line.length / STRIDE)
        for _ in range(count):
            if (there := self._step(here, line / count)) is None:
                return
            yield (here := there)

    def _step(self, here: Vec3, stride: Vec3) -> Vec3 | None:
        top = Vec3(*self._sweep(here, here + Vec3(0, 0, _JUMP)).end)
        over = top + stride
        if self._sweep(top, over).fraction < 1.0:
            over = here + stride  # under a lintel, perhaps
            if self._sweep(here, over).fraction < 1.0:
                return None
        floor = self._sweep(over, over - Vec3(0, 0, _LONGEST_DROP))
        there = Vec3(*floor.end)
        lost = any(is_within(there, *box) for box in self._resets)
        burnt = point_contents(self._world, there) == Contents.LAVA
        return None if floor.normal[2] < FLOOR_NORMAL_Z or lost or burnt else there

    def _sweep(self, start: Vec3, end: Vec3) -> Trace:
        profile = self._profile
        return trace(self._world, NO_BODIES, start, profile.mins, profile.maxs, end, profile.mask)


def _cell(offset: Vec3) -> Cell:
    return round(offset.x / STRIDE), round(offset.y / STRIDE), round(offset.z / _JUMP)


def _path(came_from: dict[Cell, Link], cell: Cell) -> list[Vec3]:
    places = []
    while before := came_from[cell]:
        place, cell = before
        places.append(place)
    return places[::-1]
