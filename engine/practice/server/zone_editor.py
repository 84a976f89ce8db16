"""The `zone` command, which makes a course on any map."""

import contextlib
from collections.abc import Callable

from engine.console.console import Console
from engine.formats.entities import atof
from engine.movement.state import PLAYER_MAXS, PLAYER_MINS
from engine.practice.names import plain_name
from engine.practice.placed import MAX_ZONES, keep_zones, placed_zones
from engine.practice.race import Kind
from engine.practice.server.referee import Referee
from engine.practice.zones import Zone
from engine.system.errors import BadFileError, UserError
from engine.system.stored import locked
from engine.values.vec import Vec3

OWN_COURSE = "own"
USAGE = (
    "zone start|checkpoint|finish|reset [WIDTH] | corner | course NAME"
    " | prespeed SPEED | par SECONDS | list | undo | clear"
)
_KINDS = {kind.name.lower(): kind for kind in Kind}
_WIDTH, _WIDEST, _HEIGHT = 128.0, 65536.0, 128.0


class ZoneEditor:
    """Every change is made to the zones as they are stored, and written at once."""

    def __init__(self, console: Console, referee: Callable[[], Referee]) -> None:
        self._console, self._referee = console, referee
        self._course = OWN_COURSE
        self._corner: tuple[Referee, Vec3] | None = None  # it is forgotten with its level
        self._unwritten: Referee | None = None  # whose zones the disk has refused
        self._actions: dict[str, Callable[[str, str], None]] = {
            **dict.fromkeys(_KINDS, self._place),
            "corner": self._mark_corner,
            "course": self._choose_course,
            "prespeed": self._set_mark,
            "par": self._set_mark,
            "list": self._list,
            "undo": self._remove,
            "clear": self._remove,
        }
        console.command("zone", self._command, USAGE, complete=self._actions.keys)

    def _command(self, words: list[str]) -> None:
        action = words[0].lower() if words else ""
        if action not in self._actions:
            raise UserError(f"usage: {USAGE}")
        with locked():
            self._actions[action](action, " ".join(words[1:]))

    def _place(self, action: str, width: str) -> None:
        """A course has one start and one finish, so a new one replaces the old."""
        referee, kind, kept = self._referee(), _KINDS[action], self._zones()
        if len(kept) >= MAX_ZONES:
            raise UserError(f"a map has room for {MAX_ZONES} zones")
        player = referee.world.player
        here = Vec3(*player.row.origin)
        keys = {"course": self._course, "angle": f"{player.view_angles.y % 360:.1f}"}
        corner = self._corner[1] if self._corner and self._corner[0] is referee else None
        low, high = _box_around(here, width) if corner is None else _box_between(here, corner)
        # A corner is no place to come back to, and nor is a point in mid-air.
        is_firm = player.state["on_ground"][0] and corner is None
        zone = Zone(kind, low, high, keys, here if is_firm else None)
        if kind in (Kind.START, Kind.FINISH):
            kept = [each for each in kept if (each.kind, each.course) != (kind, self._course)]
        self._corner = None
        self._keep([*kept, zone])
        self._console.print(_describe(zone))

    def _mark_corner(self, *_: str) -> None:
        referee = self._referee()
        self._corner = referee, Vec3(*referee.world.player.row.origin)
        self._console.print("Now go to the opposite corner, and place the zone there")

    def _choose_course(self, _: str, name: str) -> None:
        self._course = plain_name(name) or self._course
        self._console.print(f"New zones belong to the course {self._course}")

    def _set_mark(self, key: str, value: str) -> None:
        zones, number = self._zones(), _number(value, key, least=0)
        for index, zone in enumerate(zones):
            if (zone.kind, zone.course) == (Kind.START, self._course):
                zones[index] = zone._replace(keys={**zone.keys, key: f"{number:g}"})
                self._keep(zones)
                return
        raise UserError(f"the course {self._course} has no start yet; place it with `zone start`")

    def _list(self, *_: str) -> None:
        for line in [*map(_describe, self._zones())] or ["No zones are placed here"]:
            self._console.print(line)

    def _remove(self, action: str, _: str) -> None:
        """`undo` takes the course's newest zone, and `clear` all of them."""
        zones = self._zones()
        own = [zone for zone in zones if zone.course == self._course]
        doomed = own[-1:] if action == "undo" else own
        self._keep([zone for zone in zones if not any(zone is each for each in doomed)])
        self._console.print(f"{len(own) - len(doomed)} left in the course {self._course}")

    def _zones(self) -> list[Zone]:
        """With those that another window has placed."""
        referee = self._referee()
        if referee is not self._unwritten:
            with contextlib.suppress(BadFileError):  # it will be set aside
                return placed_zones(referee.world.map)
        return list(referee.placed)

    def _keep(self, zones: list[Zone]) -> None:
        referee = self._unwritten = self._referee()
        referee.place_zones(zones, self._course)
        keep_zones(referee.world.map, zones)
        self._unwritten = None


def _box_around(here: Vec3, width: str) -> tuple[Vec3, Vec3]:
    half = (_number(width, "WIDTH", least=1) if width else _WIDTH) / 2
    floor = here + Vec3(0.0, 0.0, PLAYER_MINS[2])
    return floor - Vec3(half, half, 0.0), floor + Vec3(half, half, _HEIGHT)


def _box_between(here: Vec3, there: Vec3) -> tuple[Vec3, Vec3]:
    low = Vec3(*map(min, here, there)) + PLAYER_MINS
    high = Vec3(*map(max, here, there)) + PLAYER_MAXS
    return low, high.with_z(max(high.z, low.z + _HEIGHT))


def _number(text: str, what: str, least: float) -> float:
    number = atof(text)
    if not (text[:1].isdecimal() and least <= number <= _WIDEST):
        raise UserError(f"{what} is a number from {least:g} to {_WIDEST:g}")
    return number


def _describe(zone: Zone) -> str:
    low, high = (" ".join(f"{each:.0f}" for each in corner) for corner in (zone.low, zone.high))
    return f"{zone.course}: {zone.kind.name.lower()} from {low} to {high}"
