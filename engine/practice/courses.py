"""Courses: the zones that belong together, with their pass marks and the places to start from."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.collision.trace import NO_BODIES, trace
from engine.collision.world import CollisionWorld, collision_world
from engine.console.syntax import suggestion
from engine.formats.entities import atof
from engine.map.games import HALF_LIFE, QUAKE, QUAKE3
from engine.map.map import Map
from engine.movement.motion import FLOOR_NORMAL_Z
from engine.movement.state import PLAYER_MAXS, PLAYER_MINS, PlayerStates, new_states
from engine.practice.foreign_zones import defrag_zones, kz_zones
from engine.practice.names import is_spelling, plain_name
from engine.practice.race import GATE, MAX_CHECKPOINTS, MAX_SLANTS, Gates, Kind
from engine.practice.zones import Keys, Zone, marked_zones
from engine.system.errors import UserError, log
from engine.values.contents import Mask
from engine.values.vec import Vec3

LEVEL = "level"  # the course from a map's start to its exit
MAX_COURSES = 128
MAX_TIMER_ZONES = 1024
_CLEAR_OF_FLOOR = 0.25  # more than any profile keeps from a surface, less than it snaps down
_FLOOR_BELOW_ZONE = 64.0
_HEIGHTS_TRIED = (0.01, 0.25, 0.5, 0.75, 1.0)  # shares of the way up a zone: a floor before a roof


class Spot(NamedTuple):
    """Where a player is put, and which way they face."""

    origin: Vec3
    yaw: float
    pitch: float = 0.0
    posture: PlayerStates | None = None  # at a checkpoint of their own, as they were

    def state(self) -> PlayerStates:
        """One player at rest there."""
        if self.posture is not None:
            return self.posture.copy()
        states = new_states()
        states["origin"] = states["safe_origin"] = self.origin
        states["body_angles"] = 0.0, self.yaw, 0.0
        return states


class Brief(NamedTuple):
    """What a course tells and asks of a player in one profile. A mark of 0 is none."""

    hint: str = ""
    par: float = 0.0  # seconds
    pass_speed: float = 0.0  # at the finish

    def passes(self, time: float, finish_speed: float) -> bool | None:
        """Whether a run meets the pass mark; None if there is none."""
        if not (self.par or self.pass_speed):
            return None
        return (not self.par or time <= self.par) and finish_speed >= self.pass_speed


@dataclass(frozen=True, eq=False)
class Course:
    """A start, checkpoints and a finish on one map."""

    map: str
    map_fingerprints: tuple[str, ...]
    name: str
    title: str
    keys: Keys  # the start's
    made_for: str  # the profile of its hint and pass mark; empty if they suit any
    prespeed: float  # a faster player is slowed to this on leaving the start, unless it is 0
    gates: Gates
    spots: tuple[Spot | None, ...]  # the start's, then each checkpoint's if it has a floor
    buttons: tuple[Zone, ...] = ()  # the starts and finishes that take the use key
    is_kz: bool = False  # whether the player may set checkpoints
    division: tuple[str, ...] = ()  # see `division_of`

    @property
    def is_level(self) -> bool:
        """Whether the game ends it, and no zone."""
        return not len(self.gates)

    @property
    def map_identity(self) -> str:
        return self.map_fingerprints[0]

    @property
    def start(self) -> Spot:
        assert self.spots[0] is not None
        return self.spots[0]

    @property
    def checkpoints(self) -> int:
        return len(self.spots) - 1

    @property
    def physics(self) -> str:
        """The profile that going to it gives, if it has one of its own."""
        return self.keys.get("physics", "").lower()

    @cached_property
    def checksum(self) -> str:
        """Of all but the map itself that a time depends on."""
        gates = self.gates[["low", "high", "kind", "stage"]].tolist()
        facts = [[np.asarray(field).tolist() for field in gate] for gate in gates]
        return hashlib.sha256(repr((facts, self.prespeed)).encode()).hexdigest()[:16]

    def spot_after_fall(self, passed: int) -> Spot:
        """The last of so many checkpoints that can be stood at, or else the start."""
        return next(spot for spot in self.spots[passed::-1] if spot)

    def brief(self, profile: str) -> Brief:
        """In a profile that it was not made for, only keys such as `par_cpm` count."""
        usual = self.keys
        if self.made_for not in ("", profile):  # a KZ course's hint tells of its buttons
            note = f"This course is made for {self.made_for}, not {profile}."
            usual = {"hint": usual.get("hint", "") if self.buttons else note}
        hint, *marks = (self.keys.get(f"{it}_{profile}", usual.get(it, "")) for it in Brief._fields)
        return Brief(hint.replace("\\n", "\n"), *(max(atof(mark), 0.0) for mark in marks))


def zones_of(level: Map, profile: str = "") -> list[Zone]:
    """The map's own zones. Some of Defrag's are for one physics profile only."""
    timed = defrag_zones(level, profile) if level.game == QUAKE3 else kz_zones(level)
    return marked_zones(level) + timed[:MAX_TIMER_ZONES]


def division_of(level: Map, skill: int, mod: Path | None) -> tuple[str, ...]:
    """What keeps records apart besides the physics. On a bare practice map the skill does not."""
    is_bare = (level.is_for_practice or level.game != QUAKE) and "monster_" not in level.entity_text
    skills = () if is_bare else (f"skill {skill}",)
    return (*skills, f"mod {mod.name.lower().removesuffix('.zip')}") if mod else skills


def level_course(level: Map, division: tuple[str, ...]) -> Course:
    """The course that every map has."""
    names, start = (level.stem, level.fingerprints, LEVEL, level.stem), Spot(level.start_origin, 0)
    return Course(*names, {}, "", 0.0, np.zeros(0, GATE), (start,), division=division)


def courses_of(
    level: Map, placed: Iterable[Zone] = (), profile: str = "", division: tuple[str, ...] = ()
) -> dict[str, Course]:
    """The courses that the map's zones and those `placed` make, in the order of their starts."""
    own = zones_of(level, profile)
    zones = [*own, *placed]
    names = dict.fromkeys(zone.course for zone in zones if zone.kind is Kind.START)
    if not names:
        return {}
    if len(names) > MAX_COURSES:
        log.warning("%s: only its first %d courses count", level.name, MAX_COURSES)
    courses = {}
    for name in list(names)[:MAX_COURSES]:
        members = [zone for zone in zones if zone.course in (name, "")]
        if any(zone.kind is Kind.FINISH for zone in members):
            courses[name] = replace(_assemble(level, name, members, own), division=division)
        elif any(zone.course == name for zone in own):
            log.warning('%s: the course "%s" has no trigger_run_finish', level.name, name)
    return courses


def course_named(text: str, courses: dict[str, Course]) -> Course:
    """The course that the user means."""
    name = plain_name(text)
    if course := courses.get(name) or next(
        (each for each in courses.values() if is_spelling(each.name, name)), None
    ):
        return course
    hint = suggestion(name, courses) if name else ""
    raise UserError(f"this map's courses are: {' '.join(courses) or '(none)'}{hint}")


def _assemble(level: Map, name: str, zones: list[Zone], own: list[Zone]) -> Course:
    starts, checkpoints, finishes, resets = (
        [zone for zone in zones if zone.kind is kind] for kind in Kind
    )
    start, stages = starts[0], _in_stages(checkpoints)
    if len(stages) > MAX_CHECKPOINTS:
        log.warning("%s: only %d checkpoints of a course count", level.name, MAX_CHECKPOINTS)
        del stages[MAX_CHECKPOINTS:]
    if any_order := bool(start.number("any_order")):
        stages = _nearest_first(start, stages)
    gates = [_gate(zone, 0, any_order) for zone in (*starts, *resets)]
    for number, stage in enumerate([*stages, finishes]):
        gates += [_gate(zone, number, any_order) for zone in stage]
    route = [stage[0] for stage in (starts, *stages, finishes)]
    spots = [_spot(collision_world(level), zone, onward) for zone, onward in pairwise(route)]
    if any_order:  # their count does not say which was the last
        spots[1:] = [None] * len(stages)
    buttons = tuple(zone for zone in zones if zone.is_button)
    made_for = start.keys.get("physics") or level.worldspawn.get("_physics", "")
    return Course(
        map=level.stem,
        map_fingerprints=level.fingerprints,
        name=name,
        title=start.keys.get("title", ""),
        keys=start.keys,
        made_for=made_for.lower() if start in own else "",
        prespeed=max(start.number("prespeed"), 0.0),
        gates=np.array(gates, GATE),
        spots=tuple(spots),
        buttons=buttons,
        is_kz=bool(buttons) or level.game == HALF_LIFE,
    )


def _gate(zone: Zone, stage: int, any_order: bool) -> tuple[object, ...]:
    slants, count = np.zeros((MAX_SLANTS, 4)), min(len(zone.slants), MAX_SLANTS)
    slants[:count] = np.reshape(zone.slants[:count], (-1, 4))
    return *zone.reach, zone.kind, stage, any_order, zone.is_button, count, slants


def _nearest_first(start: Zone, stages: list[list[Zone]]) -> list[list[Zone]]:
    """A likely order, for the bot to follow."""
    tour, left = [[start]], stages.copy()
    while left:
        tour.append(min(left, key=lambda stage: (stage[0].centre - tour[-1][0].centre).length))
        left.remove(tour[-1])
    return tour[1:]


def _in_stages(checkpoints: list[Zone]) -> list[list[Zone]]:
    """Checkpoints with the same `order` are alternatives. Those with none go by the map's order."""
    stages: dict[tuple[float, int], list[Zone]] = {}
    for index, zone in enumerate(checkpoints):
        place = zone.number("order"), 0 if "order" in zone.keys else index + 1
        stages.setdefault(place, []).append(zone)
    return [stages[place] for place in sorted(stages)]


def _spot(world: CollisionWorld, zone: Zone, onward: Zone) -> Spot | None:
    origin = _floor_in(world, zone) if zone.arrival is None else zone.arrival
    if origin is None:
        if zone.kind is not Kind.START:
            return None
        origin = zone.centre
    yaw = zone.number("angle") if "angle" in zone.keys else (onward.centre - origin).yaw
    return Spot(origin + Vec3(0.0, 0.0, _CLEAR_OF_FLOOR), yaw % 360)


def _floor_in(world: CollisionWorld, zone: Zone) -> Vec3 | None:
    """Where a player stands in the zone's middle, if there is a floor."""
    bottom = zone.centre.with_z(zone.low.z - _FLOOR_BELOW_ZONE)
    for share in _HEIGHTS_TRIED:
        top = zone.centre.with_z(zone.low.z + (zone.high.z - zone.low.z) * share - PLAYER_MINS[2])
        hit = trace(world, NO_BODIES, top, PLAYER_MINS, PLAYER_MAXS, bottom, Mask.STOPS_PLAYERS)
        if not hit.start_solid and hit.normal[2] >= FLOOR_NORMAL_Z:
            return Vec3(*hit.end)
    return None
