"""Turns a PNG or a Half-Life texture into a wall texture in the game's palette."""

import io
from pathlib import Path

import numpy as np

from engine.formats.bsp import Texture
from engine.formats.files import read_file
from engine.formats.lmp import FIRST_FULLBRIGHT, TRANSPARENT
from engine.formats.miptex import MAX_TEXTURE_SIDE
from engine.jit import Array
from engine.system.errors import BadFileError, log

_SIZE_STEP = 16  # other engines refuse a texture whose sides are not multiples of this
_EYE = np.array([3, 4, 2])  # how much an error in red, green and blue shows
_BATCH = 1 << 14  # colours compared with the palette at a time


def read_png_texture(path: Path, name: str, palette: Array) -> Texture:
    """The nearest colours. A glowing one is used only where the picture has it exactly."""
    rgba = _decode(path)
    colours, places = np.unique(rgba.view("<u4")[..., 0] & 0xFFFFFF, return_inverse=True)
    rgb = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    batches = (rgb[first : first + _BATCH] for first in range(0, len(rgb), _BATCH))
    indices = np.concatenate([_nearest(batch, palette) for batch in batches])
    pixels = indices.astype(np.uint8)[places.reshape(rgba.shape[:2])]
    if name.startswith("{"):
        pixels[rgba[..., 3] < 128] = TRANSPARENT
    return Texture(name, pixels)


def in_palette(texture: Texture, palette: Array) -> Array:
    """A texture's pixels in the game's palette, whether or not it has one of its own."""
    if texture.palette is None:
        return texture.pixels
    nearest = _nearest(texture.palette, palette).astype(np.uint8)
    if texture.name.startswith("{"):
        nearest[TRANSPARENT] = TRANSPARENT
    pixels: Array = nearest[texture.pixels]
    return pixels


def _nearest(colours: Array, palette: Array) -> Array:
    colours, offered = colours.astype(np.int64), palette[:TRANSPARENT].astype(np.int64)
    weighted = offered * _EYE
    errors = (weighted * offered).sum(axis=1) - 2 * colours @ weighted.T
    any_entry, lit_entry = errors.argmin(axis=1), errors[:, :FIRST_FULLBRIGHT].argmin(axis=1)
    chosen: Array = np.where((offered[any_entry] == colours).all(axis=1), any_entry, lit_entry)
    return chosen


def _decode(path: Path) -> Array:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(read_file(path)), formats=["PNG"]) as opened:
            if max(opened.size) > MAX_TEXTURE_SIDE:
                raise BadFileError(path, f"is larger than {MAX_TEXTURE_SIDE} pixels a side")
            picture = opened.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadFileError(path, "is not a PNG, or is damaged") from error
    width, height = (max(round(side / _SIZE_STEP), 1) * _SIZE_STEP for side in picture.size)
    if (width, height) != picture.size:
        log.warning("%s: stretched to %dx%d, as sides must be multiples of 16", path, width, height)
        picture = picture.resize((width, height), Image.Resampling.NEAREST)
    return np.array(picture)
