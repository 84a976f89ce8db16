"""A map's entity text into fields, and a call of the function that each classname names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from engine.entity_numbers import WORLD
from engine.errors import log
from engine.formats.entities import atof, parse_entities, parse_vector
from engine.formats.progs import Type
from engine.formats.starts import START_CLASSES
from engine.quakec.memory import truncated
from engine.quakec.system import Field, Global
from engine.server.fields import MoveType, Solid

if TYPE_CHECKING:
    from engine.quakec.level import Level

Keys = dict[str, str]

NOT_IN_DEATHMATCH = 2048
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class Spawner:
    """Fills one level."""

    def __init__(self, level: Level) -> None:
        self._level, self._edicts, self._storage = level, level.edicts, level.storage
        progs = level.storage.progs
        named = list(enumerate(progs.function_names()))
        self._functions = {name: number for number, name in reversed(named[1:])}
        self._written_in_quakec = progs.functions["first_statement"] > 0

    def spawn_all(self, entities: list[Keys]) -> None:
        """`entities` are those of this skill, the first being the world."""
        world = self._level.world
        self._describe_level()
        if self._storage.number(Global.DEATHMATCH):
            entities = _of_deathmatch(parse_entities(world.bsp.entity_text, world.bsp.name))
        for index, keys in enumerate(_with_a_start(entities)):
            classname = keys.get("classname", "")
            function = self._functions.get(classname, 0)
            known = function and self._written_in_quakec[function]
            if known:
                self.spawn(keys, None if index else WORLD)
            else:
                world.note_unknown_class(classname)
        self._storage.registers.world_locked = True

    def spawn(self, keys: Keys, entity: int | None = None) -> int:
        """Fill a new entity, or this one, from its keys, and call its classname's function."""
        entity = self._edicts.spawn() if entity is None else entity
        for key, text in keys.items():
            self.read_key(entity, key, text)
        self._level.call(self._functions[keys["classname"]], entity)
        return entity

    def class_names(self) -> list[str]:
        """Any function might be a map's classname."""
        return [name for name, at in self._functions.items() if self._written_in_quakec[at]]

    def _describe_level(self) -> None:
        storage, edicts, world = self._storage, self._edicts, self._level.world
        edicts.set_cell(WORLD, Field.MODEL, storage.new_string(world.bsp.name))
        edicts.set_number(WORLD, Field.MODELINDEX, 1)
        edicts.set_number(WORLD, Field.SOLID, Solid.BRUSH)
        edicts.set_number(WORLD, Field.MOVETYPE, MoveType.PUSH)
        storage.cells[Global.MAPNAME] = storage.new_string(world.name)
        coop = self._level.controls.value("coop")
        storage.numbers[Global.COOP] = coop
        storage.numbers[Global.DEATHMATCH] = (
            0.0 if coop else self._level.controls.value("deathmatch")
        )

    def read_key(self, entity: int, key: str, text: str) -> None:
        """A key that is not a field is for an editor, a compiler or another game."""
        edicts = self._edicts
        if key == "angle":
            key, text = "angles", f"0 {atof(text)} 0"
        elif key == "light":  # which is the name of a function
            key = "light_lev"
        elif key == "alpha" and key not in edicts.definitions:  # as in QuakeSpasm
            self._level.world.store.rows[entity].alpha = atof(text)
        if key.startswith("_") or key not in edicts.definitions:
            return
        kind, field = edicts.definitions[key]
        if kind == Type.FLOAT:
            edicts.set_number(entity, field, atof(text))
        elif kind == Type.VECTOR:
            edicts.set_vector(entity, field, parse_vector(text))
        elif (cell := self._cell_for(kind, text)) is not None:
            edicts.set_cell(entity, field, cell)
        else:
            log.warning('%s: "%s" cannot be "%s"', self._level.world.bsp.name, key, text[:40])

    def _cell_for(self, kind: int, text: str) -> int | None:
        if kind == Type.STRING:
            return self._storage.new_string(_ESCAPE.sub(_unescaped, text))
        if kind == Type.FUNCTION:
            return self._functions.get(text)
        if kind == Type.FIELD and text in self._edicts.definitions:
            return self._edicts.definitions[text].place
        number = truncated(atof(text))
        exists = kind == Type.ENTITY and 0 <= number < self._storage.registers.entity_count
        return number if exists else None


def _unescaped(escape: re.Match[str]) -> str:
    return "\n" if escape[1] == "n" else "\\"


def _of_deathmatch(entities: list[Keys]) -> list[Keys]:
    world, *rest = entities
    flags = (truncated(atof(keys.get("spawnflags", ""))) for keys in rest)
    return [
        world,
        *(keys for keys, bits in zip(rest, flags, strict=True) if not bits & NOT_IN_DEATHMATCH),
    ]


def _with_a_start(entities: list[Keys]) -> list[Keys]:
    """id's game gives up on a map that only has starts for several players."""
    starts = (keys for name in START_CLASSES for keys in entities if keys.get("classname") == name)
    first = next(starts, None)
    if first is None or first["classname"] == START_CLASSES[0]:
        return entities
    return [*entities, first | {"classname": START_CLASSES[0]}]
