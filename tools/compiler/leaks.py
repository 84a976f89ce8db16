"""Which entities must be sealed in, and what a mapper is told when one is not."""

import itertools
from pathlib import Path

import numpy as np

from engine.formats.entities import atof, parse_vector
from engine.jit import Array
from engine.system.errors import log
from tools.compiler.geometry.outside import Interior
from tools.compiler.geometry.solids import WORLD
from tools.compiler.level import SourceLevel
from tools.compiler.map_source import MapEntity

_LARGEST_PROP = 256  # units, along any axis
_POINT_SPACING = 4
_MOST_POINTS = 2000  # engines show them as particles, of which they have few


def leak_trail(level: SourceLevel, interior: Interior) -> bytes | None:
    """The `.pts` file, if there is a leak to complain of."""
    if interior.escape is None or _is_prop(level):
        return None
    return _point_file(interior.escape.points)


def warn_if_unsealed(level: SourceLevel, interior: Interior, trail: Path) -> None:
    """Say why a map has no visibility."""
    if interior.sealed or _is_prop(level):
        return
    cause = "no entity stands in an enclosed space"
    if interior.escape:
        entity = occupants(level)[0][interior.escape.occupant]
        place = f"{entity.classname} at {entity.keys['origin']} (line {entity.line})"
        cause = f"there is a leak from {place} to the void ({trail} shows the way)"
    log.warning("%s: %s, so the map is built without visibility", level.name, cause)


def occupants(level: SourceLevel) -> tuple[list[MapEntity], Array]:
    """The entities that mark the inside of the map, and where they are."""
    placed = [
        entity
        for entity in level.entities[1:]
        if "origin" in entity.keys and not entity.brushes
        if not any(atof(entity.keys.get(key, "")) for key in ("_nofill", "_lightgrid_hint"))
        # Editors leave entities whose place does not matter at the origin.
        if parse_vector(entity.keys["origin"]) or _is_start(entity)
    ]
    points = np.array([parse_vector(entity.keys["origin"]) for entity in placed])
    return placed, points.reshape(-1, 3)


def _is_prop(level: SourceLevel) -> bool:
    """Whether this is a thing to put in a map, such as a box of nails, which has no inside."""
    box = level.model_boxes[WORLD]
    return (box[3:] - box[:3]).max() <= _LARGEST_PROP and not any(map(_is_start, level.entities))


def _is_start(entity: MapEntity) -> bool:
    return entity.classname.startswith("info_player_")


def _point_file(trail: Array) -> bytes:
    """A `.pts` file: points along a line, one to a row."""
    lengths = np.linalg.norm(np.diff(trail, axis=0), axis=1)
    steps = np.ceil(lengths / max(_POINT_SPACING, lengths.sum() / _MOST_POINTS)).astype(int)
    legs = zip(itertools.pairwise(trail), steps, strict=True)
    points = [np.linspace(start, end, count, endpoint=False) for (start, end), count in legs]
    rows = np.vstack([*points, trail[-1]]).tolist()
    return "".join(f"{x:.3f} {y:.3f} {z:.3f}\n" for x, y, z in rows).encode()
