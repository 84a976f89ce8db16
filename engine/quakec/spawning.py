"""A map's entity text into fields, and a call of the function that each classname names."""

from collections.abc import Iterator

from engine.formats.entities import atof, parse_vector
from engine.map.games import QUAKE
from engine.map.map import START_CLASSES
from engine.quakec.level import ProgsLevel
from engine.quakec.memory import truncated
from engine.quakec.system import Field, Global
from engine.server.fields import MoveType, Solid
from engine.values.entity_numbers import WORLD

Keys = dict[str, str]

NOT_IN_DEATHMATCH = 2048
_FEET = (0.0, 0.0, -26.0)  # QuakeC's teleporters add 27, where others add 1


class Spawner:
    """Fills one level."""

    def __init__(self, level: ProgsLevel) -> None:
        self._level, self._edicts, self._storage = level, level.edicts, level.storage
        progs = level.storage.progs
        written_in_quakec = progs.functions["first_statement"] > 0
        # Any function but a builtin might be a map's classname.
        self.classes = {
            name: at for name, at in progs.function_numbers().items() if written_in_quakec[at]
        }

    def spawn_all(self, entities: list[Keys]) -> None:
        """`entities` are those of this skill, the first being the world."""
        world = self._level.world
        self._describe_level()
        if self._storage.number(Global.DEATHMATCH):
            entities = _of_deathmatch(world.map.entities)
        if world.map.game != QUAKE:
            entities = list(_in_quakes_terms(entities))
        for index, keys in enumerate(_with_a_start(entities)):
            classname = keys.get("classname", "")
            if classname in self.classes:
                self.spawn(keys, None if index else WORLD)
            else:
                world.note_unknown_class(classname)
        self._storage.registers.world_locked = True

    def spawn(self, keys: Keys, entity: int | None = None) -> int:
        """Fill a new entity, or this one, from its keys, and call its classname's function."""
        entity = self._edicts.spawn() if entity is None else entity
        for key, text in keys.items():
            self._level.text.read_key(entity, key, text)
        self._level.call(self.classes[keys["classname"]], entity)
        return entity

    def _describe_level(self) -> None:
        storage, edicts, world = self._storage, self._edicts, self._level.world
        edicts.set_cell(WORLD, Field.MODEL, storage.new_string(world.map.name))
        edicts.set_number(WORLD, Field.MODELINDEX, 1)
        edicts.set_number(WORLD, Field.SOLID, Solid.BRUSH)
        edicts.set_number(WORLD, Field.MOVETYPE, MoveType.PUSH)
        storage.cells[Global.MAPNAME] = storage.new_string(world.name)
        coop, deathmatch = map(self._level.console.value, ("coop", "deathmatch"))
        storage.numbers[Global.COOP] = coop
        storage.numbers[Global.DEATHMATCH] = 0.0 if coop else deathmatch


def _of_deathmatch(entities: list[Keys]) -> list[Keys]:
    world, *rest = entities
    flags = (truncated(atof(keys.get("spawnflags", ""))) for keys in rest)
    return [
        world,
        *(keys for keys, bits in zip(rest, flags, strict=True) if not bits & NOT_IN_DEATHMATCH),
    ]


def _in_quakes_terms(entities: list[Keys]) -> Iterator[Keys]:
    """Another game's, without what QuakeC would misread or stop at."""
    names = {keys.get("targetname") for keys in entities} - {None}
    exits = {it.get("target") for it in entities if it.get("classname") == "trigger_teleport"}
    exits &= names
    for keys in entities:
        keys, classname = keys | {"spawnflags": "0"}, keys.get("classname", "")
        if keys.get("targetname") in exits:
            origin = str(parse_vector(keys.get("origin", "")) + _FEET)
            yield keys | {"classname": "info_teleport_destination", "origin": origin}
        elif classname == "func_static":
            yield keys | {"classname": "func_wall"}
        elif classname in ("trigger_teleport", "func_train") and keys.get("target") not in names:
            continue
        elif classname != "trigger_push" or "target" not in keys:  # it would blow due east
            yield keys


def _with_a_start(entities: list[Keys]) -> list[Keys]:
    """id's game gives up on a map that only has starts for several players."""
    starts = (keys for name in START_CLASSES for keys in entities if keys.get("classname") == name)
    first = next(starts, None)
    if first is None or first["classname"] == START_CLASSES[0]:
        return entities
    return [*entities, first | {"classname": START_CLASSES[0]}]
