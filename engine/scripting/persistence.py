"""Entities' script fields as JSON and back. A save names classes and methods; it holds no code."""

import contextlib
import json
import zlib
from typing import Any

from engine.formats.charset import decode_game_text
from engine.formats.entities import parse_entities
from engine.formats.validation import require
from engine.scripting.class_changes import (
    ClassChange,
    MemberGoneError,
    Outline,
    Remarks,
    is_taken,
    outline_of,
)
from engine.scripting.declarations import Scripts
from engine.scripting.edict import Edict, edict_of
from engine.scripting.entity import Entity
from engine.scripting.level import Level
from engine.scripting.plain_data import from_json, to_json
from engine.scripting.roster import Roster
from engine.server.library import Json
from engine.server.store import GRAVE
from engine.system.errors import UserError
from engine.values.entity_numbers import PLAYER, WORLD


def save_entities(roster: Roster[Entity]) -> Json:
    """Every entity, oldest first, then the removed ones that something still refers to.

    Their classes and enums are outlined, so that loading can tell what has been edited since.
    """
    return _Saver(roster).save()


def _checksum(data: Json) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


class _Saver:
    def __init__(self, roster: Roster[Entity]) -> None:
        self._roster = roster
        self._enums: dict[str, list[str]] = {}
        self._queue = list(roster.by_number.values())
        self._places = {id(each): place for place, each in enumerate(self._queue)}

    def save(self) -> Json:
        entities = [self._entity(each) for each in self._queue]  # the queue grows
        kinds = {each.classname: type(each) for each in self._roster.by_number.values()}
        return {
            "entities": entities,
            "checksums": [*map(_checksum, (self._roster.world.arrival.carried, *entities))],
            "classes": {name: self._outline(outline_of(kind)) for name, kind in kinds.items()},
            "enums": self._enums,
        }

    def _outline(self, outline: Outline) -> Json:
        values = {}
        for name, value in outline.starting_values.items():
            with contextlib.suppress(TypeError):  # the engine takes more than plain data
                values[name] = self._value(value)
        return outline._replace(starting_values=values)._asdict()

    def _entity(self, entity: Entity) -> Json:
        edict = edict_of(entity)
        saved: Json = {"class": entity.classname, "think": edict.think, "fields": {}}
        if entity.removed:
            saved["origin"] = list(entity.origin)
        else:
            saved["number"], saved["keys"] = edict.number, entity.map_keys
        if halt := edict.halt:  # its script may be mended by the time that this is loaded
            method, wait = ("spawn", 0.0) if halt.in_spawn else (edict.think, halt.wait)
            saved["think"] = method
            saved["retry"] = [wait, list(halt.velocity), list(halt.angular_velocity)]
        # What a removed entity refers to could chain back through the whole game.
        for name, value in vars(entity).items():
            if entity.removed and isinstance(value, Entity) and value.removed:
                continue
            try:
                saved["fields"][name] = self._value(value)
            except (TypeError, RecursionError) as error:
                raise UserError(f"{entity.classname}.{name} cannot be saved: {error}") from error
        return saved

    def _value(self, value: Any) -> Any:
        return to_json(value, self._place_of, self._enums)

    def _place_of(self, entity: Entity) -> int:
        if id(entity) not in self._places:
            self._places[id(entity)] = len(self._queue)
            self._queue.append(entity)
        return self._places[id(entity)]


def restore_entities(level: Level, roster: Roster[Entity], scripts: Scripts, saved: Json) -> None:
    """Give the records of a loaded world their script objects, as the scripts are today."""
    if "checksums" in saved:
        _refuse_damage(level.carried, saved["entities"], saved["checksums"])
    if "classes" not in saved:
        source = parse_entities(roster.world.map.entity_text, roster.world.map.name)
        meant = {text: decode_game_text(text) for keys in source for text in keys.values()}
        entities = [_with_map_text_decoded(each, meant) for each in saved["entities"]]
        saved = saved | {"entities": entities}
    _Restorer(level, roster, scripts, saved).restore()


def _with_map_text_decoded(entity: Json, meant: dict[str, str]) -> Json:
    """Version 1 held the texts that came from the map as a character for each byte."""
    fields = entity["fields"].items()
    decoded = {name: meant.get(it, it) if type(it) is str else it for name, it in fields}
    return entity | {"fields": decoded}


def _refuse_damage(carried: Json, entities: list[Json], checksums: list[int]) -> None:
    """A script may keep anything in a field, so only a checksum can tell that one is wrong."""
    if len(checksums) != 1 + len(entities):
        raise UserError("is damaged (entities are missing, or have been added)")
    if checksums[0] != _checksum(carried):
        raise UserError("is damaged (what the player carried into the level is not as saved)")
    for entity, checksum in zip(entities, checksums[1:], strict=True):
        if checksum != _checksum(entity):
            raise UserError(f"is damaged (the fields of one {entity['class']!s:.40} have changed)")


class _Restorer:
    def __init__(self, level: Level, roster: Roster[Entity], scripts: Scripts, saved: Json) -> None:
        self._level, self._roster, self._scripts = level, roster, scripts
        self._saved, self._remarks = saved, Remarks()
        self._entities = [self._revive(each) for each in saved["entities"]]

    def restore(self) -> None:
        level, roster = self._level, self._roster
        in_use = {number for number, row in enumerate(roster.world.store.rows) if row.in_use}
        if set(roster.by_number) != in_use | {WORLD, PLAYER}:
            raise ValueError("its two lists of entities differ")
        for entity, each in zip(self._entities, self._saved["entities"], strict=True):
            self._fill(entity, each["fields"])
        changes: dict[str, ClassChange] = {}
        for entity in list(roster.by_number.values()):
            if level.class_named(entity.classname) is None:
                self._remarks.add(entity, "is gone from the game, and is left out")
                entity.remove()
            elif not entity.removed:
                if entity.classname not in changes:
                    changes[entity.classname] = self._change(entity.classname, type(entity))
                changes[entity.classname].apply(entity, self._remarks)
        self._remarks.warn()

    def _revive(self, saved: Json) -> Entity:
        classname, number = str(saved["class"]), saved.get("number", GRAVE)
        require(number not in self._roster.by_number, "an entity's number")
        edict = Edict(self._roster, number)
        entity = (self._level.class_named(classname) or Entity)(self._level, edict, classname)
        edict.think = str(saved["think"])
        require(not edict.think.startswith("__"), "the name of a think")
        edict.map_keys = {str(key): str(text) for key, text in saved.get("keys", {}).items()}
        if entity.removed:
            edict.row.origin[:] = saved["origin"]
        if "retry" in saved:
            wait, entity.velocity, entity.angular_velocity = saved["retry"]
            if wait is not None:
                edict.schedule(float(wait))
        return entity

    def _fill(self, entity: Entity, fields: Json) -> None:
        for name, saved in fields.items():
            require(not name.startswith("__"), "the name of a field")
            try:
                value = self._value(saved)
            except MemberGoneError:
                self._remarks.lost_member(entity, name)
                continue
            if name == "targetname":  # the roster must hear of it
                entity.targetname = value
            elif not is_taken(type(entity), name):
                vars(entity)[name] = value

    def _change(self, classname: str, kind: type[Entity]) -> ClassChange:
        new = outline_of(kind)
        if "classes" not in self._saved:  # version 1: whatever could not be read must be new
            readable = [name for name in new.spawn_fields if hasattr(kind, name)]
            return ClassChange(new._replace(spawn_fields=readable), new)
        old, values = Outline(**self._saved["classes"][classname]), {}
        for name, value in old.starting_values.items():
            with contextlib.suppress(MemberGoneError):
                values[name] = self._value(value)
        return ClassChange(old._replace(starting_values=values), new)

    def _value(self, value: Any) -> Any:
        return from_json(value, self._scripts, self._entities, self._saved.get("enums", {}))
