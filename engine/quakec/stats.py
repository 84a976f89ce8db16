"""The player's fields that a game shows to its own HUD, with `clientstat`."""

from engine.formats.progs import VECTOR_CELLS, Definition, Type
from engine.protocol.game_stats import FRAGS, WHOLE_WEAPON
from engine.quakec.edicts import Edicts
from engine.quakec.heap import LONGEST_STRING
from engine.quakec.system import Field
from engine.server.library import Json
from engine.values.entity_numbers import PLAYER

_STATS = 256
_INTEGER = 8  # FTEQCC's type


class PlayerStats:
    """The broadcast sends those that have changed."""

    def __init__(self, edicts: Edicts) -> None:
        self._edicts = edicts
        self._fields: dict[int, Definition] = {}

    def declare(self, number: int, kind: int, place: int) -> None:
        """A vector takes three numbers. One that cannot be is left out, as in Ironwail."""
        if kind == Type.VECTOR:
            for axis in range(VECTOR_CELLS):
                self.declare(number + axis, Type.FLOAT, place + axis)
        elif 0 <= number < _STATS and 0 <= place < self._edicts.storage.width:
            self._fields[number] = Definition(kind, place)

    def send_changes(self) -> None:
        weapon = self._edicts.number(PLAYER, Field.WEAPON)
        self._edicts.world.outbox.game_stats = {
            FRAGS: self._edicts.number(PLAYER, Field.FRAGS),
            WHOLE_WEAPON: weapon if weapon > 255 else 0.0,
            **{number: self._read(*field) for number, field in self._fields.items()},
        }

    def save(self) -> Json:
        """By the fields' names, which outlast an update of the game."""
        names = {field.place: name for name, field in self._edicts.definitions.items()}
        return {str(at): (kind, names.get(place, "")) for at, (kind, place) in self._fields.items()}

    def restore(self, saved: Json) -> None:
        for number, (kind, name) in saved.items():
            if field := self._edicts.definitions.get(name):
                self.declare(int(number), int(kind), field.place)

    def _read(self, kind: int, place: int) -> float | str:
        if kind == Type.STRING:
            return self._edicts.string(PLAYER, place)[:LONGEST_STRING]
        read = self._edicts.cell if kind in (Type.ENTITY, _INTEGER) else self._edicts.number
        return read(PLAYER, place)
