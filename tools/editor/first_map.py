"""The map that TrenchBroom starts a new one from: a sealed, sunlit yard with our WAD attached."""

from pathlib import Path

from engine.values.vec import Vec3

HALF, HEIGHT, THICKNESS = 256, 192, 16
_AXES = Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)
_TEXTURE_AXES = ("0 1 0", "0 0 -1"), ("1 0 0", "0 0 -1"), ("1 0 0", "0 -1 0")  # by face's axis
_TEXTURES = ("temple_block",) * 2, ("temple_block",) * 2, ("temple_floor", "sky_dusk")


def first_map(wad: Path, *, valve: bool) -> str:
    """In Valve's format, or the standard one."""
    path = wad.as_posix().replace('"', '\\"')  # the only escape that a .map has
    keys = {"classname": "worldspawn", "wad": path, "_sunlight": 180, "_sunlight2": 120}
    keys |= {"mapversion": 220} if valve else {}
    lines = ["{", *(f'"{key}" "{value}"' for key, value in keys.items())]
    low, high = Vec3(-HALF, -HALF, 0), Vec3(HALF, HALF, HEIGHT)
    for axis, (below, above), length in zip(_AXES, _TEXTURES, high - low, strict=True):
        lines += _brush(low - axis * THICKNESS, high - axis * length, below, valve)
        lines += _brush(low + axis * length, high + axis * THICKNESS, above, valve)
    start = ["{", '"classname" "info_player_start"', '"origin" "0 0 24"', "}"]
    return "\n".join([*lines, "}", *start, ""])


def _brush(low: Vec3, high: Vec3, texture: str, valve: bool) -> list[str]:
    lines = ["{"]
    for axis, (across, down) in enumerate(_TEXTURE_AXES):
        first, second = _AXES[(axis + 1) % 3], _AXES[(axis + 2) % 3]
        alignment = f"[ {across} 0 ] [ {down} 0 ] 0 1 1" if valve else "0 0 0 1 1"
        for at, a, b in ((low, first, second), (high, second, first)):  # clockwise from outside
            lines.append(f"( {at} ) ( {at + a} ) ( {at + b} ) {texture} {alignment}")
    return [*lines, "}"]
