"""Fields to and from text: a map's keys going in, and listings for the console coming out."""

import re

from engine.formats.entities import atof, parse_vector
from engine.formats.progs import Type
from engine.quakec.edicts import Edicts
from engine.quakec.memory import truncated
from engine.system.errors import log

_AXES = ("_x", "_y", "_z")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class FieldText:
    """Goes by the names and types that the progs.dat declares."""

    def __init__(self, edicts: Edicts) -> None:
        self._storage, self._edicts, self._world = edicts.storage, edicts, edicts.world
        self._functions = edicts.storage.progs.function_numbers()

    def read_key(self, entity: int, key: str, text: str) -> None:
        """A key that is not a field is for an editor, a compiler or another game."""
        edicts = self._edicts
        if key == "angle":
            key, text = "angles", f"0 {atof(text)} 0"
        elif key == "light":  # which is the name of a function
            key = "light_lev"
        elif key in ("alpha", "scale") and key not in edicts.definitions:  # as in Ironwail
            setattr(self._world.store.rows[entity], key, atof(text))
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
            log.warning('%s: "%s" cannot be "%s"', self._world.map.name, key, text[:40])

    def read_global(self, name: str, text: str) -> None:
        """One that the game does not have, or that is never saved, is left out."""
        storage = self._storage
        kind, place = storage.progs.saved_globals().get(name, (None, 0))
        if kind in (Type.FLOAT, Type.VECTOR):
            numbers = parse_vector(text) if kind == Type.VECTOR else (atof(text),)
            storage.memory.numbers[place : place + len(numbers)] = numbers
        elif kind and (cell := self._cell_for(kind, text)) is not None:
            storage.cells[place] = cell

    def _cell_for(self, kind: int, text: str) -> int | None:
        storage, fields = self._storage, self._edicts.definitions
        if kind == Type.STRING:
            return storage.new_string(_ESCAPE.sub(_unescaped, text))
        if kind == Type.FUNCTION:
            return self._functions.get(text)
        if kind == Type.FIELD and text in fields:
            return fields[text].place
        number = truncated(atof(text))
        exists = kind == Type.ENTITY and 0 <= number < storage.registers.entity_count
        return number if exists else None

    def describe(self, entity: int) -> str:
        """Every field that is set, one to a line."""
        if not self._world.store.rows[entity].in_use:
            return f"EDICT {entity}: FREE\n"
        lines = (f"{name:<15}{value}\n" for name, value in self.listing(entity).items())
        return f"EDICT {entity}:\n{''.join(lines)}"

    def listing(self, entity: int) -> dict[str, str]:
        """Every field that is not 0."""
        return {
            name: text
            for name, definition in self._edicts.definitions.items()
            if not name.endswith(_AXES) and (text := self.show(entity, *definition))
        }

    def show(self, entity: int, kind: int, field: int) -> str:
        """One field; empty if it is 0."""
        edicts, storage, progs = self._edicts, self._storage, self._storage.progs
        if kind == Type.VECTOR:
            return f"'{vector}'" if (vector := edicts.vector(entity, field)) else ""
        if not (cell := edicts.cell(entity, field)):
            return ""
        if kind == Type.FLOAT:
            return f"{edicts.number(entity, field):.7g}"
        if kind == Type.STRING and 0 < cell < len(storage.text):
            return storage.string(cell)
        if kind == Type.FUNCTION and 0 < cell < len(progs.functions):
            return f"{progs.name_at(progs.functions['name'][cell])}()"
        return f"entity {cell}" if kind == Type.ENTITY else str(cell)


def _unescaped(escape: re.Match[str]) -> str:
    return "\n" if escape[1] == "n" else "\\"
