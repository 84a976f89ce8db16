"""The line that the bot follows: through a course's waypoints, or else from zone to zone."""

from itertools import pairwise

import numpy as np

from engine.collision.world import collision_world
from engine.formats.entities import atof, parse_vector
from engine.jit import Array, Record
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice.bot.pilot import SPACING, Route
from engine.practice.bot.wayfinding import Walker
from engine.practice.courses import Course
from engine.practice.names import plain_name
from engine.practice.race import Kind
from engine.practice.transports import Transports
from engine.practice.zones import MAIN_COURSE, is_within
from engine.system.errors import UserError
from engine.values.vec import Vec3

WAYPOINT = "info_run_waypoint"
LONGEST_ROUTE = 1_000_000.0
_WELL_INSIDE = 48.0  # how far into a zone the route leads


def route_of(level: Map, course: Course, transports: Transports, profile: Profile) -> Route:
    """It begins where the player is put, and has a point in every checkpoint and in the finish."""
    gates = _gates_in_order(course)
    corners, start = [course.start.origin], course.gates[0]
    detour = (
        [] if start["by_use"] or is_within(corners[0], start["low"], start["high"]) else [start]
    )
    walker = Walker(collision_world(level), course.gates, transports, profile)
    if waypoints := _waypoints(level, course.name):
        corners += [it for point in waypoints for it in (point, walker.sent(point) or point)]
        corners.append(_goal(gates[-1], corners[-1]))
    else:
        for gate in detour + gates:
            corners += walker.way(corners[-1], gate, _goal(gate, corners[-1]))
            corners.append(_goal(gate, corners[-1]))
    exits = set(map(tuple, transports["exit"][transports["teleports"]].tolist()))
    cuts = [n for n, (a, b) in enumerate(pairwise(corners), 1) if b in exits and a != b]
    stretches = [_evenly_spaced(corners[a:b]) for a, b in pairwise([0, *cuts, len(corners)])]
    points, sizes = np.concatenate(stretches), [len(stretch) for stretch in stretches]
    places = [0]
    for gate in gates:
        ahead = points[places[-1] :]
        inside = _inside(gate, ahead)
        nearest = int(np.linalg.norm(ahead - inside, axis=1).argmin())
        ahead[nearest] = inside[nearest]
        places.append(places[-1] + nearest)
    return Route(points, np.array(places[1:], np.int64), np.repeat(np.cumsum(sizes) - 1, sizes))


def _gates_in_order(course: Course) -> list[Record]:
    """Of alternatives, the first."""
    passed = course.gates[np.isin(course.gates["kind"], (Kind.CHECKPOINT, Kind.FINISH))]
    return list(passed[np.unique(passed["stage"], return_index=True)[1]])


def _waypoints(level: Map, course: str) -> list[Vec3]:
    own = [
        keys
        for keys in level.entities
        if keys.get("classname") == WAYPOINT
        and (plain_name(keys.get("course", "")) or MAIN_COURSE) == course
    ]
    own.sort(key=lambda keys: atof(keys.get("order", "")))
    return [parse_vector(keys.get("origin", "")) for keys in own]


def _goal(gate: Record, start: Vec3) -> Vec3:
    return Vec3(*_inside(gate, np.array(start)).tolist())


def _inside(gate: Record, points: Array) -> Array:
    """The nearest places that are well within a gate."""
    margin = np.minimum((gate["high"] - gate["low"]) / 2, (_WELL_INSIDE, _WELL_INSIDE, 0.0))
    return np.asarray(np.clip(points, gate["low"] + margin, gate["high"] - margin))


def _evenly_spaced(corners: list[Vec3]) -> Array:
    along = np.cumsum([0.0, *((b - a).length for a, b in pairwise(corners))])
    if not along[-1] <= LONGEST_ROUTE:
        raise UserError(f"the bot follows no route longer than {LONGEST_ROUTE:,.0f} units")
    steps = np.linspace(0.0, along[-1], int(along[-1] / SPACING) + 2)
    return np.column_stack([np.interp(steps, along, axis) for axis in zip(*corners, strict=True)])
