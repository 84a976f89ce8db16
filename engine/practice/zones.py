"""Zones, as a map's `trigger_run_*` entities and the console describe them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.formats.entities import atof, parse_vector
from engine.map.map import Map
from engine.movement.reach import REACH
from engine.movement.state import PLAYER_MAXS, PLAYER_MINS
from engine.practice.names import plain_name
from engine.practice.race import Kind
from engine.values.vec import Triple, Vec3

CLASS_PREFIX = "trigger_run_"
ZONE_CLASSES = {CLASS_PREFIX + kind.name.lower(): kind for kind in Kind}
MAIN_COURSE = "main"

Keys = Mapping[str, str]
# A zone as the client draws it.
OUTLINE = np.dtype([("low", "<f8", 3), ("high", "<f8", 3), ("kind", "u1"), ("placed", "?")])


class Zone(NamedTuple):
    """A box with a job. `keys` are as a map spells them."""

    kind: Kind
    low: Vec3
    high: Vec3
    keys: Keys
    arrival: Vec3 | None = None  # where a player is put; None: on the floor under the centre
    slants: tuple[tuple[float, ...], ...] = ()  # planes that cut its `reach`

    @property
    def course(self) -> str:
        """Empty for a reset that serves every course."""
        return plain_name(self.keys.get("course", "")) or (
            "" if self.kind is Kind.RESET else MAIN_COURSE
        )

    @property
    def centre(self) -> Vec3:
        return (self.low + self.high) / 2

    @property
    def reach(self) -> tuple[Vec3, Vec3]:
        """The corners of the box in which a player's origin touches it."""
        return self.low - PLAYER_MAXS, self.high - PLAYER_MINS

    @property
    def is_button(self) -> bool:
        """Whether it takes the use key, and not a touch."""
        return bool(self.number("by_use"))

    @property
    def surroundings(self) -> tuple[Vec3, Vec3]:
        """The corners of the box in which a player's origin is at it."""
        (low, high), margin = self.reach, Vec3(REACH, REACH, REACH) * self.is_button
        return low - margin, high + margin

    def number(self, key: str) -> float:
        return atof(self.keys.get(key, ""))


def is_within(point: Sequence[float], low: Triple, high: Triple) -> bool:
    x, y, z = point
    return low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]


def box_of(level: Map, keys: Keys) -> tuple[Vec3, Vec3] | None:
    """The corners of an entity, if it is made of brushes."""
    if (number := level.model_numbers.get(keys.get("model", ""))) is None:
        return None
    origin, (mins, maxs) = parse_vector(keys.get("origin", "")), level.box_of(number)
    return origin + mins, origin + maxs


def marked_zones(level: Map) -> list[Zone]:
    """The map's `trigger_run_*`. As with Quake's triggers, a brush counts as its bounding box."""
    if CLASS_PREFIX not in level.entity_text:
        return []
    entities = level.entities
    named = {keys["targetname"]: keys for keys in entities if "targetname" in keys}
    zones = []
    for keys in entities:
        kind = ZONE_CLASSES.get(keys.get("classname", ""))
        if kind is None or (box := box_of(level, keys)) is None:
            continue
        arrival = None
        if target := named.get(keys.get("target", "")):
            arrival = parse_vector(target.get("origin", ""))
            keys = {"angle": target["angle"], **keys} if "angle" in target else keys
        zones.append(Zone(kind, *box, keys, arrival))
    return zones
