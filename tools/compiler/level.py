"""A source as arrays: sound brushes in numbered models, and how each side is drawn."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.formats.entities import atof, parse_vector
from engine.jit import Array
from engine.system.errors import BadFileError, log
from tools.compiler.arrays import dots, group_rows, starts_of
from tools.compiler.entities import Part, sort_entities
from tools.compiler.geometry.boxes import enclosing
from tools.compiler.geometry.faults import brush_faults
from tools.compiler.geometry.planes import planes_through
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD, WORLD_LIMIT, Matter, Solids
from tools.compiler.geometry.subdivide import MAX_EXTENT
from tools.compiler.map_source import MapBrush, MapEntity, MapFace, warn_at_lines
from tools.compiler.projection import TextureSize, texture_axes
from tools.compiler.textures import texture_name

MAX_BRUSHES = 200_000
_ORIGIN = "origin"
_SKIPS = {"skip", "null", "bevel"}
_UNDRAWN = {*_SKIPS, "clip", "hint", "hintskip", _ORIGIN, "*waterskip", "*slimeskip", "*lavaskip"}
_MATTER_BY_NAME = {"clip": Matter.CLIP, "hint": Matter.HINT, "hintskip": Matter.HINT}
_MATTER_BY_PREFIX = {
    "*lava": Matter.LAVA,
    "*slime": Matter.SLIME,
    "*": Matter.WATER,
    "sky": Matter.SKY,
}
_TWO_SIDED = (Matter.VIS_BLOCKER, Matter.WATER, Matter.SLIME, Matter.LAVA)
_ALL_HULLS = 0b111
_MOST_LIQUID_TEXELS = 4096 * MAX_EXTENT**2  # on one side of a brush: a sea takes too much light
Complaints = list[tuple[int, str]]


class Paint(NamedTuple):
    """A texture, and the keys of the group whose faces wear it."""

    texture: str
    keys: tuple[tuple[str, str], ...]
    is_lit: bool  # whether its faces have lightmaps


class Sides(NamedTuple):
    """A row for each side of each brush."""

    paints: Array  # numbers in `Level.paints`
    axes: Array  # float32 (2, 4)
    looks: Array  # equal for sides with equal paint and axes
    drawn: Array
    two_sided: Array
    hints: Array
    lines: Array  # of their brushes


@dataclass(frozen=True, eq=False)
class SourceLevel:
    """All that the stages of geometry need."""

    name: str
    entities: list[MapEntity]
    model_boxes: Array
    model_hulls: Array  # a bit for each hull in which the model is solid
    solids: Solids
    unclipped: Array  # of each solid: see `Part`
    polygons: Polygons  # tagged with sides
    sides: Sides
    paints: list[Paint]


def prepare_level(source: list[MapEntity], name: str, size_of: TextureSize) -> SourceLevel:
    """Sort out a source, and warn of the brushes that have to be left out."""
    entities, parts = sort_entities(source, name)
    brushes = [(brush, part) for part in parts for brush in part.brushes]
    if len(brushes) > MAX_BRUSHES:
        raise BadFileError(name, f"has more than {MAX_BRUSHES:,} brushes")
    faces = [(face, part, brush.line) for brush, part in brushes for face in brush.faces]
    complaints: Complaints = []
    solids = Solids(
        planes_through(np.array([face.points for face, _, _ in faces]).reshape(-1, 3, 3)),
        starts_of(np.array([len(brush.faces) for brush, _ in brushes], np.int64)),
        np.array([_matter(brush, part, complaints) for brush, part in brushes], np.int64),
        np.array([part.owner for _, part in brushes], np.int64),  # entities, until numbered
    )
    polygons = solids.polygons()
    sound, faults = brush_faults(solids, polygons)
    for brush, fault in faults:
        log.warning("%s: line %d: %s", name, brushes[brush][0].line, fault)

    pivots = np.array([_is_pivot(brush.faces) for brush, _ in brushes], bool)
    pivot_boxes = solids.boxes(polygons)[pivots & sound]
    lines = np.array([brush.line for brush, _ in brushes], np.int64)
    origins = _place_origins(
        entities, solids.models[pivots & sound], pivot_boxes, lines[pivots & sound], complaints
    )
    hulls = np.array([_ALL_HULLS, *map(_hulls_of, entities[1:])])
    solids.matter[(hulls[solids.models] & 1 == 0) & (solids.matter > Matter.AIR)] = Matter.CLIP
    unclipped = np.array([part.unclipped for _, part in brushes], bool)
    unclipped &= (solids.matter <= Matter.FENCE) | (solids.models != WORLD)  # it can be seen into
    solids, kept = solids.select(sound & ~pivots)
    shifts = origins[solids.side_models()]
    solids.planes[:, 3] -= dots(solids.planes, shifts)

    owners, models = np.unique(solids.models, return_inverse=True)
    if WORLD not in owners:
        raise BadFileError(name, "the world has no brushes")
    solids = solids._replace(models=models.astype(np.int64))
    polygons = solids.polygons()
    faces = [faces[side] for side in kept.tolist()]
    sides, paints = _describe_sides(faces, solids, polygons, shifts, size_of, complaints)
    warn_at_lines(name, complaints)
    return SourceLevel(
        name=name,
        entities=_with_models(entities, owners.tolist(), name),
        model_boxes=enclosing(solids.boxes(polygons), solids.models, len(owners)),
        model_hulls=hulls[owners],
        solids=solids,
        unclipped=unclipped[sound & ~pivots],
        polygons=polygons,
        sides=sides,
        paints=paints,
    )


def _matter(brush: MapBrush, part: Part, complaints: Complaints) -> Matter:
    """The first face decides, unless it is plain and one is sky. Only the world has liquids."""
    textures, is_blocker = _textures(brush.faces), part.matter == Matter.VIS_BLOCKER
    prefixes = _MATTER_BY_PREFIX if part.owner == WORLD and not is_blocker else {}
    told = {
        texture: _MATTER_BY_NAME.get(
            texture, next((prefixes[it] for it in prefixes if texture.startswith(it)), part.matter)
        )
        for texture in textures
        if texture not in _SKIPS
    }
    kinds = [*dict.fromkeys(told.values())] or [part.matter]
    if Matter.HINT in kinds:
        return Matter.HINT
    matter = Matter.SKY if kinds[0] == part.matter and Matter.SKY in kinds else kinds[0]
    if len(kinds) > 1:
        kind = matter.name.lower().replace("_", " ")
        complaints.append((brush.line, f"the brush has textures of two kinds; all of it is {kind}"))
    return matter


def _hulls_of(entity: MapEntity) -> int:
    """The bits for the hulls that we have, of its `_hulls`. With none set it is in all."""
    return (int(atof(entity.keys.get("_hulls", ""))) or _ALL_HULLS) & _ALL_HULLS


def _is_pivot(faces: list[MapFace]) -> bool:
    return _ORIGIN in _textures(faces)


def _textures(faces: list[MapFace]) -> list[str]:
    return [texture_name(written) for written in dict.fromkeys(face.texture for face in faces)]


def _place_origins(
    entities: list[MapEntity], owners: Array, boxes: Array, lines: Array, complaints: Complaints
) -> Array:
    """Give an origin to each entity that turns about one. Its model is made around that point."""
    origins = {}
    marked = {entity.keys.get("targetname"): entity for entity in reversed(entities)}
    for number, entity in enumerate(entities):
        if entity.brushes and entity.classname.startswith("rotate_"):
            marker = marked.get(entity.keys.get("target", ""))
            if marker and "origin" in marker.keys:
                origin = parse_vector(marker.keys["origin"])
                origins[number] = np.clip(origin, -WORLD_LIMIT, WORLD_LIMIT)
            elif number not in owners and "origin" not in entity.keys:
                complaints.append((entity.line, "it has no target or origin brush to turn about"))
    last = dict(zip(owners.tolist(), lines.tolist(), strict=True))
    for owner, line in zip(owners.tolist(), lines.tolist(), strict=True):
        if owner == WORLD:
            complaints.append((line, "an origin brush has no effect outside a brush entity"))
        elif line != last[owner]:
            complaints.append((line, "the origin brush has no effect, since a later one follows"))
    origins.update(zip(owners.tolist(), (boxes[:, :3] + boxes[:, 3:]) / 2, strict=True))
    origins.pop(WORLD, None)
    table = np.zeros((len(entities), 3))
    for number, pivot in origins.items():
        table[number] = pivot.round(3) + 0.0
        entities[number].keys["origin"] = " ".join(f"{value:.10g}" for value in table[number])
    return table


def _describe_sides(
    faces: list[tuple[MapFace, Part, int]],
    solids: Solids,
    polygons: Polygons,
    shifts: Array,
    size_of: TextureSize,
    complaints: Complaints,
) -> tuple[Sides, list[Paint]]:
    axes, made_up = texture_axes([face for face, _, _ in faces], solids.planes[:, :3], size_of)
    axes[..., 3] += dots(axes, shifts[:, None])
    densities = abs(dots(np.cross(axes[:, 0, :3], axes[:, 1, :3]), solids.planes))
    vast = densities * np.bincount(polygons.tags, polygons.areas(), len(axes)) > _MOST_LIQUID_TEXELS
    axes = axes.astype(np.float32) + np.float32(0)

    numbers: dict[Paint, int] = {}
    painted = np.empty(len(faces), np.int64)
    for side, ((face, part, line), is_vast) in enumerate(zip(faces, vast.tolist(), strict=True)):
        texture = texture_name(face.texture)
        is_lit = part.lit_liquids if texture[:1] == "*" else not texture.startswith("sky")
        if is_vast and is_lit and texture[:1] == "*":
            is_lit = False
            complaints.append((line, "the liquid is too large to be lit; scale up its texture"))
        paint = Paint(texture, tuple(part.keys.items()), is_lit)
        painted[side] = numbers.setdefault(paint, len(numbers))
    paints, two_sided = list(numbers), np.isin(solids.side_matter(), _TWO_SIDED)
    mirrored = np.array([part.mirrored for _, part, _ in faces], float)  # None is NaN
    sides = Sides(
        paints=painted,
        axes=axes,
        looks=group_rows(painted, *axes.reshape(-1, 8).T)[0],
        drawn=np.array([paint.texture not in _UNDRAWN for paint in paints], bool)[painted],
        two_sided=np.where(np.isnan(mirrored), two_sided, mirrored > 0),
        hints=np.array([paint.texture == "hint" for paint in paints], bool)[painted],
        lines=np.array([line for _, _, line in faces], np.int64),
    )
    for line in sides.lines[made_up & sides.drawn].tolist():
        complaints.append((line, "a texture of the brush has unusable axes, and is laid afresh"))
    return sides, paints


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
