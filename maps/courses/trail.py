"""Lays a course out hop by hop, with each pad where a player of a given skill comes down."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.movement.profile import load_profile
from engine.movement.state import PLAYER_MINS, Context
from engine.movement.strafe_maths import best_gain, full_wish
from engine.values.vec import Triple, Vec3
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import trigger
from tools.kit.brushes.level import Part, Value

_WEAVING = 0.95  # of the way that a strafing player flies, this much is forwards
_FROM_THE_EDGE = 40  # where a player leaves a deck
_ONTO_A_DECK = 80  # and where they land on one
_ZONE_HEIGHT, _ZONE_MARGIN = 320, 96
_GRID = 8


class Hop(NamedTuple):
    """From one pad to the next."""

    turn: float = 0  # degrees to the left, before it
    rise: float = 0


class Stop(NamedTuple):
    """The middle of the top of a pad or a deck, and the way that the course runs there."""

    at: Vec3
    yaw: float


class Deck(NamedTuple):
    """What a map needs to know to build one."""

    height: float
    name: str  # to write over it
    marking: str  # the texture down its middle
    is_start: bool = False


class Trail:
    """A start, then stages. Each stage ends on a deck, and can be run from rest on the last."""

    def __init__(self, profile: str, start: Triple, deck: tuple[int, int]) -> None:
        """It sets out eastwards. `deck` is the length and the width of each."""
        self._profile, self._deck = load_profile(profile), deck
        self.decks = [Stop(Vec3(*start), 0.0)]
        self.stages: list[list[Stop]] = []  # the pads between the decks

    @property
    def pads(self) -> list[Stop]:
        return [pad for stage in self.stages for pad in stage]

    def stage(self, takeoff: float, gain: float, hops: Iterable[Hop]) -> None:
        """For a player who leaves the deck at `takeoff`, and takes that share of the best gain.

        The last hop is onto the next deck. Zones are square to the world, so the turns must add
        up to right angles.
        """
        (at, yaw), speed, stops = self.decks[-1], takeoff, []
        at = _ahead(at, yaw, self._deck[0] / 2 - _FROM_THE_EDGE)
        for turn, rise in hops:
            distance, speed = self._fly(speed, gain, rise)
            yaw += turn
            at = _ahead(at + Vec3(0, 0, rise), yaw, distance)
            stops.append(Stop(at, yaw))
        if yaw % 90:
            raise ValueError(f"the stage that ends at {at} ends askew, at {yaw} degrees")
        self.stages.append(stops[:-1])
        self.decks.append(Stop(_ahead(at, yaw, self._deck[0] / 2 - _ONTO_A_DECK), yaw))

    def furnish(self, deck: Callable[[Deck], Part], door: Part) -> Part:
        """A part on each deck, and the door behind the start."""
        (start, *checkpoints, finish), part = self.decks, Part()
        part.add(deck(Deck(start.at.z, "START", "pad_start", is_start=True)), *start)
        for order, stop in enumerate(checkpoints, 1):
            name = f"{order}/{len(self.stages)}"
            part.add(deck(Deck(stop.at.z, name, "pad_checkpoint")), *stop)
        part.add(deck(Deck(finish.at.z, "FINISH", "pad_finish")), *finish)
        return part.add(door, start.at - (self._deck[0] / 2, 0, 0))

    def zones(self, **start_keys: Value) -> Part:
        """The start, a checkpoint on each deck, the finish, and the bot's waypoints."""
        (start, *checkpoints, finish), part = self.decks, Part()
        part.add(self._zone("trigger_run_start", start, 0, angle=0, **start_keys))
        part.entity("info_player_start", standing(start.at), angle=0)
        for order, deck in enumerate(checkpoints, 1):
            keys: dict[str, Value] = {"order": order, "angle": deck.yaw % 360}
            part.add(self._zone("trigger_run_checkpoint", deck, _ZONE_MARGIN, **keys))
        part.add(self._zone("trigger_run_finish", finish, -4))  # not for one who hits its side
        stages = zip(self.stages, self.decks[1:], strict=True)
        return part.add(waypoints(stop.at for pads, deck in stages for stop in (*pads, deck)))

    def _zone(self, classname: str, deck: Stop, margin: float, **keys: Value) -> Part:
        half = Vec3(self._deck[0] / 2 + min(margin, 0), self._deck[1] / 2 + margin, 0)
        place = Placement(*deck)
        return trigger(
            classname, place.point(-half), place.point(half.with_z(_ZONE_HEIGHT)), **keys
        )

    def _fly(self, speed: float, gain: float, rise: float) -> tuple[float, float]:
        """The length of a hop, and the speed at its end."""
        profile, distance = self._profile, 0.0
        up, gravity = (float(profile.record[name][0]) for name in ("jump_speed", "gravity"))
        seconds = (up + math.sqrt(up * up - 2 * gravity * rise)) / gravity
        for _ in range(round(seconds / profile.tick)):
            speed += gain * best_gain(speed, *full_wish(profile, Context.AIR))
            distance += speed * profile.tick * _WEAVING
        return distance, speed


def standing(floor: Triple) -> Vec3:
    """The origin of a player who stands there."""
    return Vec3(*floor) - (0, 0, PLAYER_MINS[2])


def waypoints(floors: Iterable[Triple], **keys: Value) -> Part:
    """The bot's route over these places."""
    part = Part()
    for order, floor in enumerate(floors, 1):
        part.entity("info_run_waypoint", standing(floor), order=order, **keys)
    return part


def bend(degrees: float, count: int, rise: float = 0) -> list[Hop]:
    """An even turn over so many hops, of which the first goes straight."""
    return [Hop(0, rise), *[Hop(degrees / (count - 1), rise)] * (count - 1)]


def slalom(degrees: float, count: int, rise: float = 0) -> list[Hop]:
    """Hops that go to the left and to the right by turns, between two straight ones."""
    ways = [0, *(degrees * (-1) ** number for number in range(count - 2)), 0]
    return [Hop(way - last, rise) for way, last in zip(ways, [0, *ways], strict=False)]


def _ahead(point: Vec3, yaw: float, distance: float) -> Vec3:
    x, y, z = Placement(point, yaw).point((distance, 0, 0))
    return Vec3(round(x / _GRID) * _GRID, round(y / _GRID) * _GRID, z)
