"""Foreshock's own messages. Each travels in a packet that holds none of Quake's.

To add one, declare it here and give it a number in `codec.OWN`.
"""

from typing import NamedTuple

from engine.protocol.wire import Blob, Byte, Colour, Double, Exact, Flag, Long, Pair, String
from engine.vec import ZERO

WHITE = (1.0, 1.0, 1.0, 1.0)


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


class PlayerState(NamedTuple):
    """Where the command with this sequence number left the player. Sent after the update."""

    sequence: Long
    state: Blob  # one PLAYER_STATE record


class PhysicsProfile(NamedTuple):
    """The rules to predict with. Sent with each level, and when they change."""

    name: String
    profile: Blob  # one PROFILE record


class Solids(NamedTuple):
    """What the player could bump into. Sent before `PlayerState`."""

    bodies: Blob  # BODY records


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


HudElement = HudText | HudBar | HudPicture
