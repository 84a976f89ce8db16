"""A Python game's entities, for the console."""

import inspect
from collections.abc import Iterable
from enum import Enum

from engine.scripting.edict import edict_of
from engine.scripting.entity import Entity
from engine.scripting.library import PythonLibrary
from engine.scripting.stored import Stored
from engine.system.errors import UserError
from engine.values.vec import Vec3
from engine.workshop.inspector import Inspector
from engine.workshop.values import Shown, parse_value

_PLAIN = (bool, int, float, str, Vec3, Enum, type(None))


class PythonInspector(Inspector):
    """Fields are an entity's data attributes. No method can be reached by its name."""

    def __init__(self, library: PythonLibrary) -> None:
        super().__init__(library.roster.world)
        self._level, self._entities = library.level, library.roster.by_number
        self._runtime = library.runtime

    def text(self, number: int, field: str) -> str:
        return str(getattr(self._entities.get(number), field, ""))

    def class_names(self) -> Iterable[str]:
        return {*self._runtime.scripts.classnames(self._level.game)} - {"worldspawn", "player"}

    def fields(self, number: int) -> dict[str, object]:
        entity = self._entities[number]
        declared = inspect.getmembers_static(type(entity))
        names = {name for name, it in declared if isinstance(it, (Stored, *_PLAIN))}
        public = sorted(name for name in names | vars(entity).keys() if name[0] != "_")
        fields: dict[str, object] = {name: getattr(entity, name) for name in public}
        fields["model"] = entity.model
        if (edict := edict_of(entity)).halt or entity.thinking:
            fields["think"] = Shown("stopped by an error" if edict.halt else edict.think)
        return fields

    def set(self, number: int, name: str, text: str) -> None:
        entity, fields = self._entities[number], self.fields(number)
        if name not in fields or name == "think":
            raise self.no_such_field(number, name, fields)
        if name == "model":
            entity.set_model(text)
        elif fields[name] is None or isinstance(fields[name], Entity):
            setattr(entity, name, self._reference(name, text))
        else:
            setattr(entity, name, parse_value(_kind_of(entity, name), name, text))

    def spawn(self, keys: dict[str, str]) -> int | None:
        made: list[Entity | None] = []
        self._level.guarded(lambda: made.append(self._level.spawn_from_keys(keys)))
        return next((edict_of(each).number for each in made if each and not each.removed), None)

    def remove(self, number: int) -> None:
        entity = self._entities[number]
        self._level.guarded(lambda: entity.remove())  # even one that an error has stopped

    def use(self, number: int) -> None:
        self._level.guarded(self._entities[number].use, self._level.player)

    def _reference(self, name: str, text: str) -> Entity | None:
        known = {str(number): each for number, each in self._entities.items()}
        if text not in known and text != "none":
            raise UserError(f"{name} takes an entity's number, or none")
        return known.get(text)


def _kind_of(entity: Entity, name: str) -> type:
    """`health = 80` is a float all the same, since a base class says so."""
    annotations = (inspect.get_annotations(kind).get(name) for kind in type(entity).__mro__)
    is_float = any(each in (float, "float") for each in annotations)
    return float if is_float else type(getattr(entity, name))
