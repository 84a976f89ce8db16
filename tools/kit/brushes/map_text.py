"""Writes a level as a Valve 220 `.map`, laid out as TrenchBroom saves one."""

from collections.abc import Iterator, Mapping

from tools.kit.brushes.brush import Face
from tools.kit.brushes.level import Level, Value
from tools.kit.brushes.looks import Axis

WAD = "../assets/data/foreshock.wad"
# Quake engines keep texture coordinates in 16 bits, so far faces are shifted by whole repeats.
_TEXEL_RANGE = 16384

Sizes = Mapping[str, tuple[int, int]]


def map_text(level: Level, sizes: Sizes) -> str:
    """The map's source. `sizes` are the textures' widths and heights, by name."""
    entities = level.assemble()
    entities[0].keys.update(mapversion=220, wad=WAD)
    lines = ["// Game: Quake", "// Format: Valve"]
    for number, entity in enumerate(entities):
        lines += [f"// entity {number}", "{"]
        lines += [f'"{key}" "{_value(value)}"' for key, value in entity.keys.items()]
        for brush in entity.brushes:
            lines += ["{", *(" ".join(_face(face, sizes)) for face in brush.faces), "}"]
        lines.append("}")
    return "\n".join(lines) + "\n"


def _face(face: Face, sizes: Sizes) -> Iterator[str]:
    texture = face.skin.texture
    if texture not in sizes:
        raise ValueError(f"the face at {face.corners[0]} has an unknown texture, {texture}")
    yield from (f"( {_value(point)} )" for point in face.plane.points[::-1])
    yield texture
    scales = []
    axes = face.axes or face.skin.grid_axes(face.plane.normal)
    for axis, size in zip(axes, sizes[texture], strict=True):
        direction, offset, _ = _in_texels(axis, size)
        offset %= size
        here = direction.dot(face.corners[0]) + offset
        offset -= round(here / _TEXEL_RANGE) * (_TEXEL_RANGE // size * size)
        yield f"[ {_value(direction.normalized(), 7)} {_value(offset, 3)} ]"
        scales.append(1 / direction.length)
    yield f"0 {_value(tuple(scales), 7)}"


def _in_texels(axis: Axis, size: int) -> Axis:
    return Axis(axis.direction * size, round(axis.offset * size, 3)) if axis.in_repeats else axis


def _value(value: Value, places: int = 6) -> str:
    if isinstance(value, tuple):
        return " ".join(_value(part, places) for part in value)
    if not isinstance(value, str):
        return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")
    if '"' in value:
        raise ValueError(f"a map cannot hold the quotation mark in: {value}")
    return value.replace("\n", "\\n")
