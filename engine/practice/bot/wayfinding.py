"""Finds a way to a zone, round walls and up stairs, for a course with no waypoints."""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from engine.collision.trace import NO_BODIES, Trace, point_contents, trace
from engine.collision.world import CollisionWorld
from engine.jit import Record
from engine.movement.motion import FLOOR_NORMAL_Z
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile
from engine.movement.state import COMMAND, MOVE_REPORT, new_states
from engine.practice.race import Gates, Kind
from engine.practice.transports import Transports, carry
from engine.practice.zones import is_within
from engine.values.contents import Contents
from engine.values.vec import Vec3

STRIDE = 24.0  # less than the room that a narrow doorway leaves
MOST_PLACES = 20_000  # looked at before it gives up
_JUMP, _LONGEST_DROP = 42.0, 1024.0
_CLIMB_COST = 2.0  # units of walking that are worth one of jumping up
_HASTE = 1.3  # above 1, the search is quicker and its way a little longer
_STRIDES = [Vec3(x, y, 0) * STRIDE for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_LONGEST_RIDE = 1000  # ticks

Cell = tuple[int, ...]
Link = tuple[list[Vec3], Cell | None]  # the places that lead here, and where from


class Walker:
    """It steps, climbs what a jump can, drops off ledges and takes rides, but leaps no gaps."""

    def __init__(
        self, world: CollisionWorld, gates: Gates, transports: Transports, profile: Profile
    ) -> None:
        self._world, self._transports, self._profile = world, transports, profile
        resets = gates[gates["kind"] == Kind.RESET]
        self._resets = list(zip(resets["low"].tolist(), resets["high"].tolist(), strict=True))
        bodies = transports["body"]  # and the boxes in which a player's origin is in them:
        self._lows = bodies["origin"] + bodies["mins"] - profile.maxs + 1
        self._highs = bodies["origin"] + bodies["maxs"] - profile.mins - 1

    def way(self, start: Vec3, gate: Record, goal: Vec3) -> list[Vec3]:
        """The places between the start and the gate; none if the way is straight, or unknown."""
        box = gate["low"].tolist(), gate["high"].tolist()
        is_nearest = self._distance(start, goal) == (goal - start).length
        if is_nearest and any(is_within(place, *box) for place in self._straight(start, goal)):
            return []
        came_from: dict[Cell, Link] = {}
        frontier: list[tuple[float, float, Link]] = [(0, 0, ([start], None))]
        while frontier and len(came_from) < MOST_PLACES:
            _, walked, (places, before) = heapq.heappop(frontier)
            if (cell := _cell((here := places[-1]) - start)) in came_from:
                continue
            came_from[cell] = places, before
            for count, place in enumerate(places):
                if is_within(place, *box):
                    return [*_path(came_from, before), *places[:count]]
            for length, onward in (self._steps if self.sent(here) is None else self._rides)(here):
                if _cell(onward[-1] - start) not in came_from:
                    guess = walked + length + _HASTE * self._distance(onward[-1], goal)
                    heapq.heappush(frontier, (guess, walked + length, (onward, cell)))
        return []

    def sent(self, place: Vec3) -> Vec3 | None:
        """Where a player who is here is when a transport has acted; None if they are in none."""
        states = new_states()
        states["origin"] = place
        is_sent = carry(self._world, self._profile.record, self._transports, states)
        return Vec3(*states["origin"][0].tolist()) if is_sent else None

    def _distance(self, here: Vec3, goal: Vec3) -> float:
        """As the crow flies, if it may take a teleporter."""
        if not (doors := self._transports["teleports"]).any():
            return (goal - here).length
        legs = np.clip(here, self._lows, self._highs) - here, self._transports["exit"] - goal
        return min((goal - here).length, float(np.linalg.norm(legs, axis=2).sum(0)[doors].min()))

    def _straight(self, here: Vec3, goal: Vec3) -> Iterator[Vec3]:
        """The places on a straight walk, for as far as it goes."""
        line = (goal - here).with_z(0)
        count = math.ceil(line.length / STRIDE)
        for _ in range(count):
            if self.sent(here) is not None or (there := self._step(here, line / count)) is None:
                return
            yield (here := there)

    def _steps(self, here: Vec3) -> Iterator[tuple[float, list[Vec3]]]:
        for stride in _STRIDES:
            if (there := self._step(here, stride)) is not None:
                yield stride.length + _CLIMB_COST * max(there.z - here.z, 0.0), [there]

    def _rides(self, here: Vec3) -> list[tuple[float, list[Vec3]]]:
        """From a teleporter or a pad to the ground, with no key and steering each way."""
        profile, count = self._profile, len(_STRIDES) + 1
        states, reports = new_states(count), np.zeros(count, MOVE_REPORT)
        keys, ticks = np.zeros(count, COMMAND), np.zeros(count, int)
        keys["yaw"][1:], keys["forward"][1:] = [it.yaw for it in _STRIDES], profile.key_move
        states["origin"], log = here, []
        for tick in range(_LONGEST_RIDE):
            velocity = states["velocity"].copy()
            log.append(states["origin"].copy())
            carry(self._world, profile.record, self._transports, states)
            log.append(states["origin"].copy())
            is_free = (states["velocity"] == velocity).all(axis=1)
            ticks[states["on_ground"] & is_free & (ticks == 0)] = tick + 1
            if ticks.all():
                break
            move_player(self._world, NO_BODIES, profile.record, states, keys, reports, ALL)
        paths = np.stack(log, axis=1).tolist()
        pace = float(profile["sv_maxspeed"]) * profile.tick
        rides = [[Vec3(*it) for it in paths[who][: 2 * ticks[who]]] for who in range(count)]
        return [(len(it) / 2 * pace, it) for it in rides if it and not any(map(self._is_lost, it))]

    def _step(self, here: Vec3, stride: Vec3) -> Vec3 | None:
        top = Vec3(*self._sweep(here, here + Vec3(0, 0, _JUMP)).end)
        over = top + stride
        if self._sweep(top, over).fraction < 1.0:
            over = here + stride  # under a lintel, perhaps
            if self._sweep(here, over).fraction < 1.0:
                return None
        floor = self._sweep(over, over - Vec3(0, 0, _LONGEST_DROP))
        there = Vec3(*floor.end)
        if len(self._lows):  # one of them may be met on the way down
            met = self._lows[((self._lows <= over) & (self._highs >= there)).all(axis=1), 2]
            if len(met) and self.sent(place := there.with_z(max(there.z, *met))) is not None:
                return place
        return None if floor.normal[2] < FLOOR_NORMAL_Z or self._is_lost(there) else there

    def _is_lost(self, place: Vec3) -> bool:
        burnt = point_contents(self._world, place) == Contents.LAVA
        return burnt or any(is_within(place, *box) for box in self._resets)

    def _sweep(self, start: Vec3, end: Vec3) -> Trace:
        profile = self._profile
        return trace(self._world, NO_BODIES, start, profile.mins, profile.maxs, end, profile.mask)


def _cell(offset: Vec3) -> Cell:
    return round(offset.x / STRIDE), round(offset.y / STRIDE), round(offset.z / _JUMP)


def _path(came_from: dict[Cell, Link], cell: Cell | None) -> list[Vec3]:
    path: list[Vec3] = []
    while cell:
        places, cell = came_from[cell]
        path[:0] = places
    return path
