"""Our 256 colours. The ramps lie where Quake's do, so art made for either suits both.

Rows 0-7 run from dark to light and rows 8-13 from light to dark. The last 32 colours are
fullbright: light and shadow do not touch them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.formats.lmp import TRANSPARENT

Indices = NDArray[np.uint8]


class Ramp(NamedTuple):
    """Neighbouring entries of the palette that are shades of one colour."""

    first: int
    length: int
    stops: str  # hex colours, evenly spaced, in the palette's order
    descending: bool = False

    @property
    def indices(self) -> Indices:
        """The entries, darkest first."""
        entries = np.arange(self.first, self.first + self.length, dtype=np.uint8)
        return entries[::-1] if self.descending else entries

    def shade(self, brightness: ArrayLike) -> Indices:
        """The entries for brightnesses from 0, the darkest, to 1, the lightest."""
        steps = np.rint(np.clip(brightness, 0, 1) * (self.length - 1)).astype(np.intp)
        return np.asarray(self.indices[steps])

    def rgb(self, brightness: ArrayLike) -> NDArray[np.float64]:
        """Colours (0-255, in a last axis) along the ramp, not rounded to its entries."""
        colours = PALETTE[self.indices].astype(np.float64)
        position = np.asarray(brightness, np.float64) * (self.length - 1)
        steps = np.arange(self.length)
        return np.stack([np.interp(position, steps, channel) for channel in colours.T], axis=-1)


GREY = Ramp(0, 16, "000000 2c2d2f 5b5c5e 8a8b8b bbbab8 eeece7")
BROWN = Ramp(16, 16, "100b07 2e2114 47341d 604724 785b2a 92722f")
SLATE = Ramp(32, 16, "090b11 22273a 3b425f 545d83 6e79a6 8a96c8")
MOSS = Ramp(48, 16, "020301 161c09 2a3310 3f4914 556019 6d761f")
BLOOD = Ramp(64, 16, "080101 200404 380706 500a08 690d0a 84110c")
RUST = Ramp(80, 16, "151004 33260a 53380f 734715 92571d b26a28")
COPPER = Ramp(96, 16, "24140a 502617 7f3d27 ab6531 d6a431 fdee48")
SKIN = Ramp(112, 16, "0c0804 34220f 5b3b22 86573a b48161 e5b797")
MAUVE = Ramp(128, 16, "a98fa8 846781 61465c 422c3c 26171f 0d0709", descending=True)
ROSE = Ramp(144, 16, "bb7599 995574 743d52 502733 2d151a 0e0607", descending=True)
SAND = Ramp(160, 16, "ddcab5 ad977f 806b55 574534 302419 0f0b07", descending=True)
TEAL = Ramp(176, 16, "72908a 55726b 3d564f 283c35 16231d 060c09", descending=True)
GOLD = Ramp(192, 16, "fdea38 cdb01f 9a7a12 694d0a 392605 0b0701", descending=True)
BLUE = Ramp(208, 16, "1426fa 1c2cc8 25309a 232a6a 15183a 030409", descending=True)
FIRE = Ramp(224, 16, "2e0502 681004 a22a0b cd5a22 e59c4a f9db94")
GLOW_LIME = Ramp(240, 4, "a07e34 b3a434 c2cb3c dcee62")
GLOW_ICE = Ramp(244, 3, "62bcf4 a0e4fb d8fbff")
GLOW_RED = Ramp(247, 5, "660403 b20a06 ff1a10")
GLOW_WHITE = Ramp(252, 3, "ffee96 fff7ca ffffff")
_KEY_COLOUR = Ramp(TRANSPARENT, 1, "9c5a58")

LIT_RAMPS = (
    *(GREY, BROWN, SLATE, MOSS, BLOOD, RUST, COPPER, SKIN),
    *(MAUVE, ROSE, SAND, TEAL, GOLD, BLUE),
)
GLOWING_RAMPS = (FIRE, GLOW_LIME, GLOW_ICE, GLOW_RED, GLOW_WHITE)


def _colours(ramp: Ramp) -> NDArray[np.uint8]:
    stops = np.array([list(bytes.fromhex(stop)) for stop in ramp.stops.split()])
    wanted, given = np.linspace(0, 1, ramp.length), np.linspace(0, 1, len(stops))
    channels = [np.interp(wanted, given, channel) for channel in stops.T]
    return np.rint(channels).T.astype(np.uint8)


PALETTE = np.concatenate([_colours(ramp) for ramp in (*LIT_RAMPS, *GLOWING_RAMPS, _KEY_COLOUR)])
PALETTE.setflags(write=False)

_EYE = np.array([3, 4, 2])  # how much the eye minds an error in red, green and blue


def quantise(rgb: ArrayLike, ramps: Sequence[Ramp] = LIT_RAMPS) -> Indices:
    """The entries of those ramps that are nearest to colours (0-255, in the last axis)."""
    colours = np.rint(np.clip(rgb, 0, 255)).astype(np.int32)  # so that every machine picks alike
    entries = np.concatenate([ramp.indices for ramp in ramps])
    offered = PALETTE[entries].astype(np.int32)
    weighted = (offered * _EYE).astype(np.int32)
    distance = (weighted * offered).sum(axis=1, dtype=np.int32) - 2 * colours @ weighted.T
    return np.asarray(entries[distance.argmin(axis=-1)])
