"""Sorts a source's entities into those that the game will see and the models that they own."""

from typing import NamedTuple

from engine.formats.entities import atof
from engine.system.errors import BadFileError
from tools.compiler.geometry.solids import Matter
from tools.compiler.map_source import MapBrush, MapEntity

# The entities that only hold brushes of the world, and what their plain brushes are made of.
WORLD_PARTS = {
    "worldspawn": Matter.SOLID,
    "func_group": Matter.SOLID,
    "func_detail": Matter.DETAIL,
    "func_detail_wall": Matter.DETAIL_WALL,
    "func_detail_fence": Matter.FENCE,
    "func_detail_illusionary": Matter.ILLUSION,
    "func_illusionary_visblocker": Matter.ILLUSION,
}
_EDITOR_KEY = "_tb_"  # TrenchBroom's own bookkeeping


class Part(NamedTuple):
    """Brushes that the source lists together."""

    brushes: list[MapBrush]
    owner: int  # the entity whose model they are in; 0 is the world
    matter: Matter
    keys: dict[str, str]  # the compiler's keys of a group, which apply to its faces alone
    mirrored: bool  # whether its faces show from inside too


def sort_entities(source: list[MapEntity], name: str) -> tuple[list[MapEntity], list[Part]]:
    """The entities of the BSP, the world first, and all brushes."""
    source = _exported(source)
    world = next((each for each in source if each.classname.lower() == "worldspawn"), None)
    if world is None:
        raise BadFileError(name, "has no worldspawn entity")
    entities, parts = [world], []
    for entity in source:
        entity.keys = {k: v for k, v in entity.keys.items() if not k.startswith(_EDITOR_KEY)}
        mirrored = bool(atof(entity.keys.get("_mirrorinside", "")))
        if (matter := WORLD_PARTS.get(entity.classname.lower())) is not None:
            keys = {k: v for k, v in entity.keys.items() if k[:1] == "_" and entity is not world}
            parts.append(Part(entity.brushes, 0, matter, keys, mirrored))
        else:
            parts.append(Part(entity.brushes, len(entities), Matter.SOLID, {}, mirrored))
            entities.append(entity)
    world.keys["classname"] = "worldspawn"
    return entities, parts


def _exported(source: list[MapEntity]) -> list[MapEntity]:
    """Without TrenchBroom's layers that are omitted from export, and all that is in them."""
    members: dict[str | None, list[MapEntity]] = {}
    for entity in source:
        container = entity.keys.get("_tb_group") or entity.keys.get("_tb_layer")
        members.setdefault(container, []).append(entity)
    waiting = [each for each in source if atof(each.keys.get("_tb_layer_omit_from_export", ""))]
    omitted = set()
    while waiting:
        entity = waiting.pop()
        if entity.classname == "worldspawn":  # it stands for the default layer
            entity.brushes = []
            waiting += [each for each in members.pop(None, []) if not _is_layer(each)]
        else:
            omitted.add(id(entity))
            waiting += members.pop(entity.keys.get("_tb_id", ""), [])
    return [entity for entity in source if id(entity) not in omitted]


def _is_layer(entity: MapEntity) -> bool:
    return entity.keys.get("_tb_type") == "_tb_layer"
