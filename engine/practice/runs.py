"""A finished run, and its file. A record, a ghost and a demonstration are all such files.

    "FSRUN\\n"   u16 version   u32 the header's size
    header      JSON: the facts of `Run`, `ticks` (a count) and `columns` (names and types)
    columns     zlib: each column of `Tick` whole, one after another, little-endian

Header keys, state fields and columns all go by name, so adding one breaks no file.
"""

import contextlib
import functools
import json
import math
import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from engine.console.variable import as_text
from engine.formats.files import read_file
from engine.formats.validation import MALFORMED, require
from engine.jit import Array
from engine.movement.profile import Profile, stored_profile
from engine.movement.setting_kinds import Value
from engine.movement.state import COMMAND, Context, Mode, PlayerStates, new_states
from engine.practice.courses import Course
from engine.practice.jumps import STAND_IN
from engine.practice.ticks import TICK
from engine.system.errors import BadFileError, UserError

MAGIC, VERSION, SUFFIX = b"FSRUN\n", 1, ".run"
BY_PLAYER, BY_SCRIPT, BY_DEMO = "player", "script", "demo"  # authors
ANY, COMPLETE = "any%", "100%"  # categories; the second has every kill and secret
MAX_TICKS = 500_000  # over an hour in every profile

_OPENING = struct.Struct(f"<{len(MAGIC)}sHI")
_LARGEST = 1e9
_LONGEST_TICK = 1.0
_COLUMN_TYPES = ("<f8", "<f4", "<i4", "|b1")
_MOST_COLUMNS = 64
_MOST_CHANGES_SHOWN = 3
_USUAL_HEADER = 8192  # bytes
_NO_STATE, _NO_TICKS = new_states()[:0], np.zeros(0, TICK)
# A replay needs these exactly. The other columns are only shown, and are stored at half the size.
_EXACT = {*(COMMAND.names or ()), "x", "y", "z"}
_TEXTS = ("map", "map_checksum", "course", "course_checksum", "profile_name", "author", "practice")
_NUMBERS = ("time", "prespeed", "finish_speed")
_SORTING = ("division", "category", "levels")
_COUNTS = ("checkpoints", "teleports")


@dataclass(frozen=True, eq=False)
class Run:
    """From a little before the start to the tick that reached the finish."""

    map: str
    map_checksum: str  # one of the map's `fingerprints`
    course: str
    course_checksum: str
    profile_name: str
    profile_values: Mapping[str, Value]
    rules: int  # see `Profile.rules`
    author: str  # BY_PLAYER, BY_SCRIPT, BY_DEMO, "bot" or "tas"
    practice: str  # why it cannot be a record; empty if it can
    lead_in: float  # seconds from the first tick's beginning until the clock is at 0; may be less
    time: float
    splits: tuple[float, ...]
    prespeed: float
    finish_speed: float
    start: PlayerStates  # one, before the first tick
    ticks: Array  # of TICK
    checkpoints: int = 0  # those that the player set, on a KZ course
    teleports: int = 0  # back to them; with none it is a pro run
    division: tuple[str, ...] | None = None  # see `division_of`; the first release wrote none
    category: str = ANY
    levels: tuple[tuple[str, str], ...] = ()  # of an episode: each one's map and `record_key`

    @classmethod
    def on(cls, course: Course, profile: Profile, **facts: Any) -> Self:
        """One that has just been made."""
        place = course.map, course.map_identity, course.name, course.checksum
        rules = profile.name, profile.values, profile.rules
        return cls(*place, *rules, division=course.division, **facts)

    @property
    def is_demo(self) -> bool:
        """Read from a .dem. It has no keys then, and its profile may be only a stand-in."""
        return self.author == BY_DEMO

    @property
    def tally(self) -> str:
        """Such as "5 checkpoints, 1 teleport"."""
        counts = (self.checkpoints, "checkpoint"), (self.teleports, "teleport")
        return ", ".join(f"{count} {word}{'s' * (count != 1)}" for count, word in counts)

    def profile(self) -> Profile:
        """The values that it was run with. The mover's `rules` may have changed since."""
        return self._profile

    @functools.cached_property
    def _profile(self) -> Profile:
        values = self.profile_values
        return _shared_profile(self.profile_name, tuple(values), tuple(values.values()))

    def is_on(self, course: Course) -> bool:
        """Whether it was run through these very zones of this very map."""
        same_map = self.map_checksum in course.map_fingerprints
        return same_map and self.course_checksum == course.checksum

    def is_in_division_of(self, course: Course) -> bool:
        """A run that does not say is taken to be on the normal skill, in whichever mod."""
        if self.division is None:
            return all(it == "skill 1" or it.startswith("mod ") for it in course.division)
        return self.division == course.division

    def has_rules_of(self, profile: Profile) -> bool:
        """Whether its time compares with one that is set in this profile today."""
        return _are_alike(self._profile, self.rules, profile)

    def other_rules(self, profile: Profile) -> str:
        """What to call its rules where this profile is in play; empty if they are the same."""
        is_alike = self.is_demo and self.profile_name in (STAND_IN, profile.name)
        if is_alike or self.has_rules_of(profile):
            return ""
        return f"{'earlier' if self.profile_name == profile.name else self.profile_name} rules"

    def rules_note(self, profile: Profile) -> str:
        """Such as "set under earlier rules (sv_friction 4)", or nothing."""
        if not (rules := self.other_rules(profile)):
            return ""
        values = self.profile().values if self.profile_name == profile.name else {}
        changes = [f"{name} {as_text(it)}" for name, it in values.items() if it != profile[name]]
        detail = f" ({', '.join(changes)})" if 0 < len(changes) <= _MOST_CHANGES_SHOWN else ""
        return f"set under {rules}{detail}"


@functools.lru_cache(maxsize=64)
def _shared_profile(name: str, settings: tuple[str, ...], values: tuple[Value, ...]) -> Profile:
    return stored_profile(name, dict(zip(settings, values, strict=True)))


@functools.lru_cache(maxsize=64)  # a list of runs asks it of each
def _are_alike(stored: Profile, rules: int, profile: Profile) -> bool:
    return (rules, stored.values) == (profile.rules, profile.values)


@functools.lru_cache(maxsize=1)  # a record is also the last run, and the next ghost
def write_run(run: Run) -> bytes:
    """The file's bytes."""
    plain = *_TEXTS, *_NUMBERS, *_COUNTS, "lead_in", "rules", "splits", *_SORTING
    columns = {name: _stored_type(name) for name in TICK.names or ()}
    header = {name: getattr(run, name) for name in plain} | {
        "profile_values": dict(run.profile_values),
        "start": state_fields(run.start),
        "ticks": len(run.ticks),
        "columns": columns,
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    table = b"".join(run.ticks[name].astype(kind).tobytes() for name, kind in columns.items())
    return _OPENING.pack(MAGIC, VERSION, len(text)) + text + zlib.compress(table, 1)


def load_run(path: Path) -> Run:
    return read_run(read_file(path), str(path))


def load_header(path: Path) -> Run:
    """A run without its first state and its ticks, which is far quicker to read."""
    with contextlib.suppress(OSError, BadFileError), path.open("rb", buffering=0) as file:
        return read_run(file.read(_USUAL_HEADER), str(path), whole=False)
    return load_run(path)


def read_run(data: bytes, name: str, *, whole: bool = True) -> Run:
    """A checked run."""
    if len(data) < _OPENING.size or not data.startswith(MAGIC):
        raise BadFileError(name, "is not a Foreshock run")
    _, version, size = _OPENING.unpack_from(data)
    if version > VERSION:
        raise BadFileError(name, f"was written by a newer Foreshock (run version {version})")
    body = data[_OPENING.size :]
    try:
        text = body[:size]
        run = (
            _assemble(json.loads(text), body[size:]) if whole else _assemble(_facts_in(text), None)
        )
        run.profile()
    except (UserError, zlib.error, *MALFORMED) as error:
        raise BadFileError(name, f"is damaged or cut short ({error})") from error
    return run


def _facts_in(header: bytes) -> dict[str, Any]:
    """They come first, and then the profile's values, which are long and the same in most runs."""
    facts, _, rest = header.partition(b',"profile_values":')
    values = _shared_values(rest[: rest.index(b"}") + 1])
    return {**json.loads(facts.decode() + "}"), "profile_values": values}


_shared_values = functools.lru_cache(maxsize=64)(json.loads)


def _stored_type(name: str) -> str:
    kind: str = TICK[name].str
    return "<f4" if kind == "<f8" and name not in _EXACT else kind


def _assemble(header: dict[str, Any], packed: bytes | None) -> Run:
    facts: dict[str, Any] = {name: str(header[name]) for name in _TEXTS}
    facts |= {name: measure(header[name]) for name in _NUMBERS}
    facts |= {name: int(measure(header.get(name, 0))) for name in _COUNTS}
    facts |= {"start": _NO_STATE, "ticks": _NO_TICKS}
    if packed is not None:
        facts["start"] = state_of(header["start"])
        facts["ticks"] = _table(int(header["ticks"]), header["columns"], packed)
    division, lead_in = header.get("division"), header["lead_in"]
    return Run(
        **facts,
        lead_in=math.copysign(measure(abs(lead_in)), lead_in),
        profile_values=dict(header["profile_values"]),
        rules=int(header.get("rules", 1)),
        splits=tuple(map(measure, header["splits"])),
        division=None if division is None else tuple(map(str, division)),
        category=str(header.get("category", ANY)),
        levels=tuple((str(name), str(key)) for name, key in header.get("levels", ())),
    )


def measure(value: float) -> float:
    """A stored time or speed, checked."""
    require(math.isfinite(value) and 0 <= value <= _LARGEST, "a time or a speed")
    return float(value)


def state_fields(states: PlayerStates) -> dict[str, Any]:
    """One player's state, for JSON."""
    return {name: states[name][0].tolist() for name in states.dtype.names or ()}


def state_of(fields: dict[str, Any]) -> PlayerStates:
    """The reverse, checked."""
    states = new_states()
    for name in set(states.dtype.names or ()) & set(fields):
        states[name] = fields[name]
        require((np.abs(states[name]) <= _LARGEST).all(), name)
    require(states["mode"][0] in list(Mode), "mode")
    return states


def _table(count: int, columns: dict[str, str], packed: bytes) -> Array:
    require(0 < count <= MAX_TICKS, "the number of ticks")
    require(len(columns) <= _MOST_COLUMNS, "the number of columns")
    require(set(columns.values()) <= set(_COLUMN_TYPES), "a column's type")
    size = count * sum(np.dtype(kind).itemsize for kind in columns.values())
    inflater = zlib.decompressobj()
    data = inflater.decompress(packed, size + 1)
    require(inflater.eof and len(data) == size, "the size of the ticks")
    ticks, offset = np.zeros(count, TICK), 0
    for name, kind in columns.items():
        column = np.frombuffer(data, kind, count, offset)
        offset += column.nbytes
        if name in (TICK.names or ()):
            require((np.abs(column) <= _LARGEST).all(), name)
            ticks[name] = column
    require(((ticks["dt"] > 0) & (ticks["dt"] <= _LONGEST_TICK)).all(), "dt")
    require(np.isin(ticks["context"], list(Context)).all(), "context")
    require((ticks["wish_limit"] >= 0).all() and (ticks["wish_push"] >= 0).all(), "the wish")
    return ticks


def time_text(seconds: float) -> str:
    """Such as 7.412, or 1:07.412."""
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes}:{milliseconds / 1000:06.3f}" if minutes else f"{milliseconds / 1000:.3f}"
