"""Archives, pictures, models and sounds, as files. The readers in engine/formats give layouts."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal

import numpy as np
import numpy.typing as npt

from engine.formats import mdl, miptex, pak, spr, wad, wav
from engine.formats.animation import Group
from engine.formats.bsp import Texture
from engine.formats.files import safe_name
from engine.formats.mdl import Mdl
from engine.formats.mdl_normals import NORMALS
from engine.formats.spr import Sprite
from engine.formats.wad import LumpKind
from engine.formats.wav import Wav
from engine.jit import Array
from engine.system.errors import UserError

MAX_PAK_SIZE = 2**31 - 1
MIP_LEVELS = 4
NAME_LENGTH = 15  # of a texture


def write_pak(files: Mapping[str, bytes]) -> bytes:
    """An archive of these files, in this order."""
    header, directory = pak_ends({name: len(data) for name, data in files.items()})
    return b"".join([header, *files.values(), directory])


def pak_ends(sizes: Mapping[str, int]) -> tuple[bytes, bytes]:
    """What comes before and after files of these sizes."""
    total = pak.HEADER.itemsize + sum(size + pak.ENTRY.itemsize for size in sizes.values())
    if len(sizes) > pak.MAX_ENTRIES or total > MAX_PAK_SIZE:
        raise UserError(f"a pak holds at most {pak.MAX_ENTRIES} files and 2 GB")
    offset, directory = pak.HEADER.itemsize, bytearray()
    for name, size in sizes.items():
        if safe_name(name) is None:
            raise UserError(f"{name!r} cannot be a name in a pak")
        field = encode_name(name, pak.ENTRY["name"].itemsize)
        directory += packed(pak.ENTRY, name=field, offset=offset, size=size)
        offset += size
    header = packed(pak.HEADER, magic=pak.MAGIC, directory=offset, directory_size=len(directory))
    return header, bytes(directory)


def write_wad(
    textures: Iterable[Texture] = (), pictures: Mapping[str, Array] | None = None
) -> bytes:
    """An archive of wall textures, pictures, or both. A picture named conchars is the font."""
    lumps = [(texture.name, LumpKind.TEXTURE, write_texture(texture)) for texture in textures]
    for name, pixels in (pictures or {}).items():
        if name.lower() == wad.FONT:
            lumps.append((name, LumpKind.TEXTURE, pixels.astype(np.uint8).tobytes()))
        else:
            lumps.append((name, LumpKind.PICTURE, write_picture(pixels)))
    body, directory = bytearray(), bytearray()
    for name, kind, data in lumps:
        offset, size, field = wad.HEADER.itemsize + len(body), len(data), encode_name(name, 16)
        directory += packed(
            wad.ENTRY, offset=offset, stored_size=size, size=size, kind=kind, name=field
        )
        body += data + bytes(-size % 4)
    header = packed(
        wad.HEADER, magic=wad.MAGIC, count=len(lumps), directory=wad.HEADER.itemsize + len(body)
    )
    return header + body + directory


def write_texture(texture: Texture) -> bytes:
    """The record with its mip levels. A long name is cut, as every map tool cuts it."""
    height, width = texture.pixels.shape
    levels = []
    for level in range(MIP_LEVELS):
        step = 1 << level
        middles = texture.pixels[step // 2 :: step, step // 2 :: step]
        levels.append(middles[: height >> level, : width >> level].astype(np.uint8).tobytes())
    offsets = np.cumsum([miptex.HEADER.itemsize, *map(len, levels[:-1])])
    name = texture.name[:NAME_LENGTH].encode("latin-1", "replace")
    return packed(miptex.HEADER, name=name, width=width, height=height, offsets=offsets) + b"".join(
        levels
    )


def write_picture(pixels: Array) -> bytes:
    """The lump for palette indices shaped (height, width)."""
    return np.array(pixels.shape[::-1], "<i4").tobytes() + pixels.astype(np.uint8).tobytes()


def write_spr(sprite: Sprite) -> bytes:
    """The sprite's file."""
    width, height = sprite.size
    data = packed(
        spr.HEADER,
        magic=spr.MAGIC,
        version=spr.VERSION,
        orientation=sprite.orientation,
        radius=math.hypot(width, height) / 2,
        width=width,
        height=height,
        frame_count=len(sprite.frames),
        random_phase=sprite.random_phase,
    )
    for frame in sprite.frames:
        data += _group_header(frame)
        for picture in sprite.pictures[frame.first : frame.first + frame.count]:
            data += np.array([picture.left, picture.top], "<i4").tobytes()
            data += write_picture(picture.pixels)
    return data


def write_wav(sound: Wav, bits: Literal[8, 16] = 16) -> bytes:
    """The sound as mono wav.PCM, with a cue point if it loops."""
    rate, samples = sound.rate, sound.samples.astype("<i2")
    if bits == 8:
        samples = np.minimum(np.rint(samples / 256) + 128, 255).astype(np.uint8)
    form = packed(
        wav.FORMAT,
        encoding=wav.PCM,
        channels=1,
        rate=rate,
        bytes_per_second=samples.itemsize * rate,
        frame_size=samples.itemsize,
        bits=bits,
    )
    chunks = {b"fmt ": form, b"data": samples.tobytes()}
    if (start := sound.loop_start) is not None:
        chunks[b"cue "] = wav.FIRST_CUE.pack(1, 1, start, b"data", 0, 0, start)
    body = b"WAVE" + b"".join(
        wav.CHUNK.pack(kind, len(data)) + data + bytes(len(data) % 2)
        for kind, data in chunks.items()
    )
    return wav.CHUNK.pack(b"RIFF", len(body)) + body


def encode_name(name: str, field_size: int) -> bytes:
    """A name that fits a fixed field together with its NUL."""
    if len(name) >= field_size or max(name, default="") > "\xff":
        raise UserError(f"{name}: a name here has at most {field_size - 1} Latin-1 characters")
    return name.encode("latin-1")


def write_mdl(model: Mdl) -> bytes:
    """The model's file."""
    header = packed(
        mdl.HEADER,
        magic=mdl.MAGIC,
        version=mdl.VERSION,
        scale=model.scale,
        origin=model.origin,
        radius=np.linalg.norm(np.abs(model.bounds()).max(axis=0)),
        skin_count=len(model.skins),
        skin_width=model.pictures.shape[2],
        skin_height=model.pictures.shape[1],
        vertex_count=len(model.texcoords),
        triangle_count=len(model.triangles),
        frame_count=len(model.frames),
        random_phase=model.random_phase,
        flags=model.flags,
        triangle_size=1.0,
    )
    parts = [header]
    for skin in model.skins:
        pictures = model.pictures[skin.first : skin.first + skin.count]
        parts += [_group_header(skin), pictures.astype(np.uint8).tobytes()]
    parts += [model.texcoords.astype("<i4").tobytes(), model.triangles.astype("<i4").tobytes()]
    for frame in model.frames:
        poses = model.poses[frame.first : frame.first + frame.count].astype(np.uint8)
        label = frame.name.encode("latin-1", "replace")[:15].ljust(16, b"\0")
        parts.append(_group_header(frame, _byte_bounds(poses.reshape(-1, 4))))
        parts += [_byte_bounds(pose) + label + pose.tobytes() for pose in poses]
    return b"".join(parts)


def nearest_normals(directions: Array) -> Array:
    """The number of the closest normal to each direction, for an array shaped (..., 3)."""
    numbers: Array = (directions @ NORMALS.T).argmax(axis=-1)
    return numbers.astype(np.uint8)


def _byte_bounds(vertices: Array) -> bytes:
    return bytes([*vertices.min(axis=0)[:3], 0, *vertices.max(axis=0)[:3], 0])


def _group_header(group: Group, bounds: bytes = b"") -> bytes:
    """What comes before its members in a file. A model's frames have `bounds` too."""
    if not group.ends:
        return bytes(4)
    kind_and_count = np.array([1, group.count], "<i4")
    return kind_and_count.tobytes() + bounds + np.array(group.ends, "<f4").tobytes()


def packed(dtype: npt.DTypeLike, **fields: object) -> bytes:
    """The bytes of one record. Fields that are not given are zero."""
    record = np.zeros(1, dtype)
    for field, value in fields.items():
        record[field] = value
    return record.tobytes()
