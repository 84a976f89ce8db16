"""An entity's lighting keys, read as forgivingly as mappers write them."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.formats.entities import atof
from engine.values.vec import Vec3

WHITE = Vec3(1.0, 1.0, 1.0)
_LARGEST = 1e9  # keeps every later product finite


@dataclass(frozen=True)
class Keys:
    """Each method takes a key's spellings, and finds them with or without an underscore."""

    entity: Mapping[str, str]
    place: str = ""  # the file and the line, as a warning starts

    def text(self, *names: str) -> str:
        """The first value that is not blank, or an empty string."""
        spellings = (prefix + name for name in names for prefix in ("_", ""))
        return next(filter(None, (self.entity.get(key, "").strip() for key in spellings)), "")

    def number(self, *names: str, default: float = 0.0) -> float:
        """A finite number."""
        text = self.text(*names)
        return _bounded(text) if text else default

    def switch(self, *names: str, default: bool = False) -> bool:
        """1 is on and -1 is off; 0 leaves the default."""
        value = self.number(*names)
        return value > 0 if value else default

    def vector(self, *names: str) -> Vec3:
        """Three numbers. Missing ones are zero."""
        return Vec3(*map(_bounded, self.text(*names).split()[:3]))

    def colour(self, *names: str, default: Vec3 = WHITE) -> Vec3:
        """Red, green and blue from 0 to 1, whether written so or from 0 to 255."""
        if len(self.text(*names).split()) < 3:
            return default
        colour = Vec3(*(max(channel, 0.0) for channel in self.vector(*names)))
        return colour / 255 if max(colour) > 1 else colour

    def direction(self, *names: str) -> Vec3 | None:
        """The unit vector of a "yaw pitch roll" value, in which positive pitch is up."""
        if not self.text(*names):
            return None
        yaw, pitch, _roll = self.vector(*names)
        return Vec3(-pitch, yaw, 0.0).axes()[0]

    def describe(self) -> str:
        """How a warning names this entity."""
        return f"{self.place}{self.text('classname')} at ({self.vector('origin')})"


def _bounded(text: str) -> float:
    return min(max(atof(text), -_LARGEST), _LARGEST)
