"""A hall in which 500 monsters and 200 turning brush entities are all in view."""

import itertools
import tempfile
from dataclasses import replace
from pathlib import Path

from engine.app.host import Options
from engine.values.vec import Vec3
from tools.bench.fight import WARM_UP, Fight, FrameCosts, frame_costs

MONSTER_GRID, MOVER_GRID, SPACING = (25, 20), (20, 10), 96
_MONSTERS = "army dog enforcer knight hell_knight ogre demon1 wizard zombie shalrath shambler"
_TEXTURES = "grid_grey", "grid_slate", "grid_teal", "grid_orange"
_HALL, _WALL = (Vec3(-1536, -1280, 0), Vec3(2560, 1280, 1536)), 16
_EYE, _MOVER_REACH = Vec3(-1400, 0, 560), Vec3(24, 24, 24)


class Crowd(Fight):
    """The player hovers unseen, so that the monsters stay where they are, and idle."""

    commands = f"notarget; noclip; setpos {_EYE} 8 0"

    def begin(self) -> None:
        for _ in range(WARM_UP):
            self.host.tick()


def crowd_costs(options: Options, size: tuple[int, int]) -> FrameCosts:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "crowd.map")
        source.write_text(crowd_source(), "utf-8")
        return frame_costs(replace(options, map=str(source)), size, Crowd, drawn=False)


def crowd_source() -> str:
    """The text of its .map. Each brush entity is a model of its own, as each door is."""
    (low, high), walls = _HALL, []
    for axis, texture in zip("xyz", _TEXTURES, strict=False):
        for side in (getattr(low, axis) - _WALL, getattr(high, axis)):
            slab = low._replace(**{axis: side}), high._replace(**{axis: side + _WALL})
            walls.append(_brush(*slab, texture))
    entities = [
        _entity("worldspawn", *walls, _minlight=110),
        _entity("info_player_start", origin=_EYE.with_z(32)),
    ]
    for (x, y), kind in zip(_grid(*MONSTER_GRID), itertools.cycle(_MONSTERS.split()), strict=False):
        entities.append(_entity(f"monster_{kind}", origin=Vec3(x, y - 912, 32), angle=180))
    for (y, z), texture in zip(_grid(*MOVER_GRID), itertools.cycle(_TEXTURES), strict=False):
        centre = Vec3(1200, y - 912, z + 400)
        corners = centre - _MOVER_REACH, centre + _MOVER_REACH
        entities.append(
            _entity("func_rotating", _brush(*corners, texture), _brush(*corners, "origin"))
        )
    return "".join(entities)


def _grid(columns: int, rows: int) -> list[tuple[int, int]]:
    return [(SPACING * a, SPACING * b) for a in range(columns) for b in range(rows)]


def _entity(classname: str, *brushes: str, **keys: object) -> str:
    lines = (f'"{key}" "{value}"\n' for key, value in {"classname": classname, **keys}.items())
    return "{\n" + "".join((*lines, *brushes)) + "}\n"


def _brush(low: Vec3, high: Vec3, texture: str) -> str:
    x, y, z = Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)
    sides = (low, y, z), (low, z, x), (low, x, y), (high, z, y), (high, x, z), (high, y, x)
    lines = (f"( {at} ) ( {at + a} ) ( {at + b} ) {texture} 0 0 0 1 1\n" for at, a, b in sides)
    return "{\n" + "".join(lines) + "}\n"
