"""The pictures that a map names but does not hold, and calm stand-ins for missing ones."""

import colorsys
import functools
import re
import zlib

import numpy as np

from engine.formats.images import SUFFIXES, read_image
from engine.formats.search_path import Found, SearchPath
from engine.map.materials import Picture
from engine.system.errors import BadFileError, log

MAX_TEXELS = 1 << 27  # of one map's pictures together: 512 MB
_BOX_SIDES = "ft", "bk", "up", "dn", "rt", "lf"  # in a cube map's order, as sky.glsl turns the axes
_ADVICE = "; if you have the game, give its folder with --basedir"
_SUFFIX = re.compile(r"\.(tga|png|jpe?g|pcx|bmp)$")
# A word in a texture's name, and the colour of its stand-in.
_HINTS = {
    "lava": (225, 105, 40),
    "slime": (95, 150, 60),
    "water": (70, 115, 150),
    "slick": (150, 195, 220),
    "(?<![a-z])red": (175, 105, 95),
    "blue": (105, 130, 180),
    "grass|moss|green": (115, 150, 100),
    "wood|rust|dirt|mud": (150, 120, 90),
    "light|lamp": (215, 210, 190),
}
_ZENITH, _HORIZON, _NADIR = (70, 105, 160), (160, 178, 198), (55, 62, 75)


class PictureFinder:
    """Reads each picture once, and remembers what was missing, for one warning."""

    def __init__(self, files: SearchPath) -> None:
        self._files, self._texels = files, 0
        self._pictures: dict[str, Picture | None] = {}
        self._boxes: dict[str, Picture | None] = {}
        self.missing: list[str] = []  # what to say of each

    def find(self, name: str) -> Picture | None:
        """None if it is missing or damaged."""
        if name not in self._pictures:
            try:
                self._pictures[name] = self._read(name)
            except BadFileError as error:
                self._pictures[name] = None
                self.missing.append(str(error))
        return self._pictures[name]

    def find_box(self, stem: str) -> Picture | None:
        """A skybox, shaped (6, side, side, 4). Many have a tiny bottom, or none."""
        if stem not in self._boxes:
            self._boxes[stem] = self._read_box(stem) if self._texels < MAX_TEXELS else None
        return self._boxes[stem]

    def warn(self, map_name: str) -> None:
        """Say once that stand-ins are shown, if any are."""
        if self.missing:
            advice = "" if self._files.base_folder else _ADVICE
            facts = map_name, len(self.missing), self.missing[0], advice
            log.warning("%s: stand-ins replace %d of its pictures (%s)%s", *facts)

    def locate(self, name: str) -> Found | None:
        """The file of that name, or else of that name with any picture's suffix."""
        stem = _SUFFIX.sub("", name)
        names = [name] * name.endswith(SUFFIXES) + [stem + suffix for suffix in SUFFIXES]
        return next(filter(None, map(self._files.find, names)), None)

    def _read_box(self, stem: str) -> Picture | None:
        from PIL import Image

        names = [stem + side for side in _BOX_SIDES]
        present = [name for name in names if self.locate(name)] or names[-2:-1]
        if not all(map(self.find, present)):
            return None
        sides = [self.find(name) if name in present else None for name in names]
        size = max(max(side.rgba.shape[:2]) for side in sides if side)
        self._texels += len(sides) * size**2
        images = (
            Image.fromarray(side.rgba[..., :3]) if side else Image.new("RGB", (1, 1))
            for side in sides
        )
        return Picture(np.array([image.resize((size, size)).convert("RGBA") for image in images]))

    def _read(self, name: str) -> Picture:
        found = self.locate(name)
        if found is None:
            raise BadFileError(name, "not found")
        if self._texels >= MAX_TEXELS:
            raise BadFileError(name, f"the map's pictures have more than {MAX_TEXELS:,} texels")
        rgba = read_image(found.read(), str(found.path))
        self._texels += rgba[..., 0].size
        return Picture(rgba)


def stand_in(name: str) -> Picture:
    """A tile in a muted colour of the name's own. Its seams and grain show distance and speed."""
    seed = zlib.crc32(name.encode(errors="replace"))
    muted = colorsys.hsv_to_rgb(seed % 64 / 64, 0.12, 135 + seed // 64 % 40)
    hinted = (colour for words, colour in _HINTS.items() if re.search(words, name))
    shade = 1 + np.random.default_rng(0).uniform(-0.025, 0.025, (64, 64, 1))
    shade[0] = shade[:, 0] = 0.78
    rgb = shade * next(hinted, muted)
    return Picture(np.dstack([rgb, np.full(shade.shape, 255)]).astype(np.uint8), is_stand_in=True)


@functools.cache
def stand_in_sky() -> Picture:
    """A skybox that is a plain haze at the horizon, and darker above and below."""
    across, down = np.meshgrid(*[np.linspace(-1, 1, 64)] * 2)
    reach = np.sqrt(1 + across**2 + down**2)
    heights = np.array([-down, -down, reach**0, -(reach**0), -down, -down]) / reach
    ramps = zip(_NADIR, _HORIZON, _ZENITH, strict=True)
    channels = [np.interp(heights, (-0.6, 0, 0.8), ramp) for ramp in (*ramps, (255,) * 3)]
    return Picture(np.stack(channels, axis=-1).astype(np.uint8))
