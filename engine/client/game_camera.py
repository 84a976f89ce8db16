"""The place from which a game shows the level, instead of the player's eyes."""

from engine.client.entities import TELEPORT_DISTANCE
from engine.formats.entities import parse_vector
from engine.protocol.codec import Message
from engine.protocol.demo import CAMERA
from engine.protocol.messages import StuffText
from engine.values.vec import Vec3

Place = tuple[Vec3, Vec3]  # origin and angles


class GameCamera:
    """It glides through each tick, and cuts to a place that is far off."""

    def __init__(self) -> None:
        self._before: Place | None = None
        self._now: Place | None = None

    def hear(self, message: Message) -> None:
        if type(message) is StuffText and message.text.startswith(CAMERA):
            words = message.text.split()[1:]
            origin, angles = (parse_vector(" ".join(part)) for part in (words[:3], words[3:]))
            self._now = (origin, angles) if words else None

    def hold(self) -> None:
        self._before = self._now

    def at(self, fraction: float) -> Place | None:
        if not (self._before and self._now):
            return self._now
        (start, first), (end, last) = self._before, self._now
        if (end - start).length > TELEPORT_DISTANCE:
            return self._now
        turn = Vec3(*((angle + 180) % 360 - 180 for angle in last - first))
        return start + (end - start) * fraction, first + turn * fraction
