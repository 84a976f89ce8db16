"""Foreshock's own messages. Each travels in a packet that holds none of Quake's.

To add one, declare it here and give it a number in `codec.OWN`.
"""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.protocol.dialect import ProtocolError
from engine.protocol.wire import Blob, Byte, Colour, Double, Exact, Flag, Long, Pair, String
from engine.values.vec import ZERO

WHITE = (1.0, 1.0, 1.0, 1.0)


def records_in(blob: bytes, dtype: np.dtype[np.void]) -> Array:
    """What a message's blob holds, read-only."""
    if len(blob) % dtype.itemsize:
        raise ProtocolError(f"{len(blob)} bytes are not records of {dtype.itemsize}")
    return np.frombuffer(blob, dtype)


class Move(NamedTuple):
    """What the player does in one tick, exactly. It goes to the server."""

    sequence: Long = 0
    angles: Exact = ZERO
    forward: Double = 0.0
    side: Double = 0.0
    up: Double = 0.0
    jump: Flag = False
    crouch: Flag = False
    attack: Flag = False
    impulse: Byte = 0
    dt: Double = 0.0  # seconds; 0 is the profile's tick
    use: Flag = False

    def as_command(self, dt: float) -> tuple[float, ...]:
        """The fields of the mover's COMMAND record, in its order, for a tick of this length."""
        _, (pitch, yaw, _), forward, side, up, jump, crouch, attack, impulse, _, use = self
        return pitch, yaw, forward, side, up, dt, impulse, jump, crouch, attack, use


class PlayerState(NamedTuple):
    """Where the command with this sequence number left the player. Sent after the update."""

    sequence: Long
    state: Blob  # one PLAYER_STATE record


class PhysicsProfile(NamedTuple):
    """The rules to predict with. Sent with each level, and when they change."""

    name: String
    values: String  # JSON, by console name


class NearbyBodies(NamedTuple):
    """What the player could bump into. Sent before `PlayerState`."""

    bodies: Blob  # BODY records, which name their entities and models by number


class ExactAngle(NamedTuple):
    """Follows a `SetAngle`, whose steps are 1.4 degrees."""

    angles: Exact


class LateModel(NamedTuple):
    """Appends to the level's models."""

    name: String


class LateSound(NamedTuple):
    """Appends to the level's sounds."""

    name: String


class HudText(NamedTuple):
    """Sets a HUD element.

    The anchor is a point of the screen and the same point of the element, from (0, 0) at the
    top left to (1, 1). Offsets and sizes are in HUD pixels, in which a letter is 8 wide.
    """

    name: String
    text: String
    anchor: Pair = (0.5, 0.5)
    offset: Pair = (0.0, 0.0)
    colour: Colour = WHITE
    scale: Double = 1.0


class HudBar(NamedTuple):
    """Sets a HUD element that is filled from the left. See `HudText`."""

    name: String
    filled: Double  # 0 to 1
    anchor: Pair = (0.5, 0.5)
    offset: Pair = (0.0, 0.0)
    colour: Colour = WHITE
    size: Pair = (100.0, 8.0)


class HudPicture(NamedTuple):
    """Sets a HUD element that shows a picture from the search path. See `HudText`."""

    name: String
    picture: String
    anchor: Pair = (0.5, 0.5)
    offset: Pair = (0.0, 0.0)
    colour: Colour = WHITE
    scale: Double = 1.0


class HudRemove(NamedTuple):
    """Takes a HUD element away. A new level takes them all."""

    name: String


class Lines(NamedTuple):
    """Replaces a named set of lines drawn in the world."""

    name: String
    lines: Blob  # LINE records


class Zones(NamedTuple):
    """All the zones of the level's courses."""

    outlines: Blob  # OUTLINE records


class CourseInfo(NamedTuple):
    """The course in play; with no name, none. A limit, a mark or a time of 0 is none."""

    name: String = ""
    title: String = ""
    hint: String = ""
    checkpoints: Byte = 0
    prespeed: Double = 0.0
    par: Double = 0.0
    pass_speed: Double = 0.0
    best: Double = 0.0
    is_level: Flag = False  # it is the one that every map has
    episode: Double = 0.0  # the seconds of the levels before this
    sum_of_bests: Double = 0.0  # of the episode


class RunClock(NamedTuple):
    """How the run stands. Sent when it changes."""

    phase: Byte = 0
    seconds: Double = 0.0
    passed: Byte = 0  # checkpoints
    practice: String = ""  # why it cannot be a record


class RunSplit(NamedTuple):
    """A checkpoint has been passed."""

    number: Byte
    seconds: Double
    best: Double  # the record's split, or 0


class RunResult(NamedTuple):
    """The finish has been reached."""

    seconds: Double
    best: Double  # the record before this run, or 0
    speed: Double
    is_record: Flag
    passed: Flag  # the course's mark
    practice: String


class RunRemark(NamedTuple):
    """A line to show under the clock."""

    text: String


class RunTeleports(NamedTuple):
    """On a KZ course, the run's counts. Sent when they change."""

    checkpoints: Long
    teleports: Long
    best: Double  # of the runs with teleports, or 0


class GhostRun(NamedTuple):
    """The run to race from now on, or one to watch now."""

    name: String
    run: Blob  # a run's file; empty for none
    to_watch: Flag


HudElement = HudText | HudBar | HudPicture
