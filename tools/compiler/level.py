"""A source as arrays: sound brushes in numbered models, and how each side is drawn."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.formats.entities import parse_vector
from engine.jit import Array
from engine.system.errors import BadFileError, log
from tools.compiler.arrays import dots, group_rows, starts_of
from tools.compiler.entities import Part, sort_entities
from tools.compiler.geometry.boxes import enclosing
from tools.compiler.geometry.faults import brush_faults
from tools.compiler.geometry.planes import planes_through
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD, WORLD_LIMIT, Matter, Solids
from tools.compiler.map_source import MapEntity, MapFace
from tools.compiler.projection import texture_axes
from tools.compiler.textures import texture_name

MAX_BRUSHES = 200_000
_ORIGIN = "origin"
_UNDRAWN = {"skip", "clip", "hint", "hintskip", _ORIGIN, "*waterskip", "*slimeskip", "*lavaskip"}
_MATTER_BY_NAME = {"clip": Matter.CLIP, "hint": Matter.HINT, "hintskip": Matter.HINT}
_MATTER_BY_PREFIX = {
    "*lava": Matter.LAVA,
    "*slime": Matter.SLIME,
    "*": Matter.WATER,
    "sky": Matter.SKY,
}
_LIQUIDS = (Matter.WATER, Matter.SLIME, Matter.LAVA)


class Paint(NamedTuple):
    """A texture, and the keys of the group whose faces wear it."""

    texture: str
    keys: tuple[tuple[str, str], ...]

    @property
    def is_lit(self) -> bool:
        """Whether its faces have lightmaps, as all but sky and liquids do."""
        return not self.texture.startswith(("*", "sky"))


class Sides(NamedTuple):
    """A row for each side of each brush."""

    paints: Array  # numbers in `Level.paints`
    axes: Array  # float32 (2, 4)
    looks: Array  # equal for sides with equal paint and axes
    drawn: Array
    two_sided: Array
    hints: Array


@dataclass(frozen=True, eq=False)
class SourceLevel:
    """All that the stages of geometry need."""

    name: str
    entities: list[MapEntity]
    model_boxes: Array
    solids: Solids
    polygons: Polygons  # tagged with sides
    sides: Sides
    paints: list[Paint]


def prepare_level(source: list[MapEntity], name: str) -> SourceLevel:
    """Sort out a source, and warn of the brushes that have to be left out."""
    entities, parts = sort_entities(source, name)
    brushes = [(brush, part) for part in parts for brush in part.brushes]
    if len(brushes) > MAX_BRUSHES:
        raise BadFileError(name, f"has more than {MAX_BRUSHES:,} brushes")
    faces = [(face, part) for brush, part in brushes for face in brush.faces]
    solids = Solids(
        planes_through(np.array([face.points for face, _ in faces]).reshape(-1, 3, 3)),
        starts_of(np.array([len(brush.faces) for brush, _ in brushes], np.int64)),
        np.array([_matter(brush.faces, part) for brush, part in brushes], np.int64),
        np.array([part.owner for _, part in brushes], np.int64),  # entities, until numbered
    )
    polygons = solids.polygons()
    sound, faults = brush_faults(solids, polygons)
    for brush, fault in faults:
        log.warning("%s: line %d: %s", name, brushes[brush][0].line, fault)

    pivots = np.array([_is_pivot(brush.faces) for brush, _ in brushes], bool)
    pivot_boxes = solids.boxes(polygons)[pivots & sound]
    origins = _place_origins(entities, solids.models[pivots & sound], pivot_boxes)
    solids, kept = solids.select(sound & ~pivots)
    shifts = origins[solids.side_models()]
    solids.planes[:, 3] -= dots(solids.planes, shifts)
    sides, paints = _describe_sides([faces[side] for side in kept.tolist()], solids, shifts)

    owners, models = np.unique(solids.models, return_inverse=True)
    if WORLD not in owners:
        raise BadFileError(name, "the world has no brushes")
    solids = solids._replace(models=models.astype(np.int64))
    polygons = solids.polygons()
    boxes = enclosing(solids.boxes(polygons), solids.models, len(owners))
    entities = _with_models(entities, owners.tolist(), name)
    return SourceLevel(name, entities, boxes, solids, polygons, sides, paints)


def _matter(faces: list[MapFace], part: Part) -> Matter:
    """The first face with a telling texture decides. A brush entity has no liquid and no sky."""
    for texture in _textures(faces):
        if texture in _MATTER_BY_NAME:
            return _MATTER_BY_NAME[texture]
        for prefix, matter in _MATTER_BY_PREFIX.items():
            if part.owner == WORLD and texture.startswith(prefix):
                return matter
    return part.matter


def _is_pivot(faces: list[MapFace]) -> bool:
    return _ORIGIN in _textures(faces)


def _textures(faces: list[MapFace]) -> list[str]:
    return [texture_name(written) for written in dict.fromkeys(face.texture for face in faces)]


def _place_origins(entities: list[MapEntity], owners: Array, boxes: Array) -> Array:
    """Give an origin to each entity that turns about one. Its model is made around that point."""
    origins = {}
    marked = {entity.keys.get("targetname"): entity for entity in reversed(entities)}
    for number, entity in enumerate(entities):
        if entity.brushes and entity.classname.startswith("rotate_"):
            marker = marked.get(entity.keys.get("target", ""))
            if marker and "origin" in marker.keys:
                origin = parse_vector(marker.keys["origin"])
                origins[number] = np.clip(origin, -WORLD_LIMIT, WORLD_LIMIT)
    origins.update(zip(owners.tolist(), (boxes[:, :3] + boxes[:, 3:]) / 2, strict=True))
    origins.pop(WORLD, None)
    table = np.zeros((len(entities), 3))
    for number, pivot in origins.items():
        table[number] = pivot.round(3) + 0.0
        entities[number].keys["origin"] = " ".join(f"{value:.10g}" for value in table[number])
    return table


def _describe_sides(
    faces: list[tuple[MapFace, Part]], solids: Solids, shifts: Array
) -> tuple[Sides, list[Paint]]:
    numbers: dict[tuple[str, tuple[tuple[str, str], ...]], int] = {}
    listed = [
        numbers.setdefault((face.texture, tuple(part.keys.items())), len(numbers))
        for face, part in faces
    ]
    spelled = [Paint(texture_name(texture), keys) for texture, keys in numbers]
    paints = {paint: number for number, paint in enumerate(dict.fromkeys(spelled))}
    painted = np.array([paints[paint] for paint in spelled], np.int64)[listed]

    axes = texture_axes([face for face, _ in faces], solids.planes[:, :3])
    axes[..., 3] += dots(axes, shifts[:, None])
    axes = axes.astype(np.float32) + np.float32(0)
    matter = solids.side_matter()
    mirrored = np.array([part.mirrored for _, part in faces], bool)
    sides = Sides(
        paints=painted,
        axes=axes,
        looks=group_rows(painted, *axes.reshape(-1, 8).T)[0],
        drawn=np.array([paint.texture not in _UNDRAWN for paint in paints], bool)[painted],
        two_sided=mirrored | np.isin(matter, _LIQUIDS),
        hints=np.array([paint.texture == "hint" for paint in paints], bool)[painted],
    )
    return sides, list(paints)


def _with_models(entities: list[MapEntity], owners: list[int], name: str) -> list[MapEntity]:
    """Name each owner's model, and leave out the entities that lost all of their brushes."""
    models = {owner: model for model, owner in enumerate(owners)}
    kept = entities[:1]
    for number, entity in enumerate(entities[1:], 1):
        if number in models:
            entity.keys["model"] = f"*{models[number]}"
        elif entity.brushes:
            log.warning("%s: line %d: %s has no brush left", name, entity.line, entity.classname)
            continue
        kept.append(entity)
    return kept
