"""Sorts a source's entities into those that the game will see and the models that they own."""

import re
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
    "func_illusionary_visblocker": Matter.VIS_BLOCKER,
}
_EDITOR_KEY = "_tb_"  # TrenchBroom's own bookkeeping
_GOLD_MARK, _GOLD_BIT = "\\b", 0x80
_FILE_NAME = re.compile(r".*\.(wad|wav|ogg|mp3|mdl|spr|bsp|map|png|tga|glb|gltf|obj)", re.I | re.S)


class Part(NamedTuple):
    """Brushes that the source lists together."""

    brushes: list[MapBrush]
    owner: int  # the entity whose model they are in; 0 is the world
    matter: Matter
    keys: dict[str, str]  # the compiler's keys of a group, which apply to its faces alone
    mirrored: bool | None  # whether its faces show from inside too; None: only a liquid's
    unclipped: bool  # whether its faces stay where they touch brushes of their own matter
    lit_liquids: bool
    order: float  # of two faces that lie flush, that of the higher part shows


def find_world(source: list[MapEntity], name: str) -> MapEntity:
    """The first worldspawn."""
    world = next((each for each in source if each.classname.lower() == "worldspawn"), None)
    if world is None:
        raise BadFileError(name, "has no worldspawn entity")
    return world


def sort_entities(source: list[MapEntity], name: str) -> tuple[list[MapEntity], list[Part]]:
    """The entities of the BSP, the world first, and all brushes."""
    world = find_world(source, name)
    entities, parts = [world], []
    lit_liquids = _switch(world.keys, "_litwater", "_splitturb", "litwater", "splitturb")
    for entity in source:
        keys = entity.keys = {
            key: _with_gold(key, value)
            for key, value in entity.keys.items()
            if not key.startswith(_EDITOR_KEY)
        }
        matter, owner, own = WORLD_PARTS.get(entity.classname.lower()), 0, {}
        if matter is None:
            owner = len(entities)
            entities.append(entity)
        elif entity is not world:
            own = {key: value for key, value in keys.items() if key[:1] == "_"}
            if matter == Matter.ILLUSION and not _switch(keys, "_shadow"):
                own["_shadow"] = "-1"
        lit = _switch(keys, "_litwater", "_splitturb")
        order = keys.get("_chop_order") or ("1" if _switch(keys, "_chop") is False else "")
        parts.append(
            Part(
                entity.brushes,
                owner,
                Matter.SOLID if matter is None else matter,
                own,
                mirrored=_switch(keys, "_mirrorinside"),
                unclipped=bool(_switch(keys, "_noclipfaces")),
                lit_liquids=lit_liquids is not False if lit is None else lit,
                order=atof(order),
            )
        )
    world.keys["classname"] = "worldspawn"
    for key in "_lightmap_scale", "lightmap_scale":  # engines would read our light at that scale
        world.keys.pop(key, None)
    return entities, sorted(parts, key=lambda part: part.order)


def _switch(keys: dict[str, str], *names: str) -> bool | None:
    """What the first of these keys says, or None if none is set."""
    return next((atof(keys[name]) > 0 for name in names if keys.get(name)), None)


def _with_gold(key: str, value: str) -> str:
    """Text between two marks, in the font's other colour. A path's backslashes are no marks."""
    if _GOLD_MARK not in value or key[:1] == "_" or key == "wad" or _FILE_NAME.fullmatch(value):
        return value

    def gold(letter: re.Match[str]) -> str:
        return letter[0] if len(letter[0]) > 1 else chr(ord(letter[0]) | _GOLD_BIT)

    pieces = value.split(_GOLD_MARK)
    pieces[1::2] = [re.sub(r"\\n|[ -~]", gold, piece) for piece in pieces[1::2]]
    return "".join(pieces)


def exported(source: list[MapEntity]) -> list[MapEntity]:
    """Without TrenchBroom's layers that are omitted from export, or brushes that ask to be."""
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
    for entity in source:
        if entity.brushes and _switch(entity.keys, "_omitbrushes"):
            entity.brushes = []
            if entity.classname.lower() != "worldspawn":  # no game can use a door with no model
                omitted.add(id(entity))
    return [entity for entity in source if id(entity) not in omitted]


def _is_layer(entity: MapEntity) -> bool:
    return entity.keys.get("_tb_type") == "_tb_layer"
