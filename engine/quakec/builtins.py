"""The builtins that need Python: text, files, messages, and what may call QuakeC back."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.formats.progs import VECTOR_CELLS
from engine.protocol import messages
from engine.protocol.text import plain
from engine.quakec import aiming
from engine.quakec.memory import QuakeCError, truncated
from engine.quakec.system import Builtin, Field, Global
from engine.quakec.written import Destination, Draft
from engine.system.errors import log
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import Vec3

if TYPE_CHECKING:
    from engine.quakec.level import ProgsLevel

_LONGEST_TEXT = 4096
_LIGHT_STYLES, _CHANNELS = 256, 8
_DUMP_COST = 5000  # in statements, for each entity that is described


class Builtins:
    """A method for each, named as in `Builtin`. The rest are in `natives` and `maths`."""

    def __init__(self, level: ProgsLevel) -> None:
        self._level, self._world, self._outbox = level, level.world, level.world.outbox
        self._storage, self._edicts, self._console = level.storage, level.edicts, level.console
        self._cells, self._numbers = level.storage.cells, level.storage.numbers

    def table(self) -> dict[int, Callable[[], None]]:
        methods = {builtin.value: getattr(self, builtin.name.lower(), None) for builtin in Builtin}
        return {number: method for number, method in methods.items() if method}

    # Entities

    def spawn(self) -> None:
        self._cells[Global.RETURN] = self._edicts.spawn()

    def remove(self) -> None:
        self._edicts.remove(self._entity(0))

    def setmodel(self) -> None:
        self._level.models.set_model(self._entity(0), self._cells[_argument(1)])

    def makestatic(self) -> None:
        entity = self._entity(0)
        index = self._level.models.model_index(self._edicts.string(entity, Field.MODEL))
        self._edicts.set_number(entity, Field.MODELINDEX, index)
        self._outbox.add_static(entity)
        self._edicts.remove(entity)

    def walkmove(self) -> None:
        """The kernel has taken the step. What it stepped into is left to run."""
        moved = self._cells[Global.RETURN]
        self._world.dispatch()
        self._cells[Global.RETURN] = moved

    movetogoal = walkmove

    def checkclient(self) -> None:
        """The player, if they live and the map's visibility lets `self` see them."""
        edicts, seer = self._edicts, self._self()
        eye = Vec3(*self._world.store.rows[seer].origin) + edicts.vector(seer, Field.VIEW_OFS)
        seen = edicts.number(PLAYER, Field.HEALTH) > 0 and self._world.sight.might_see(eye)
        self._cells[Global.RETURN] = PLAYER if seen else WORLD

    def aim(self) -> None:
        parts, narrowest = (self._storage, self._edicts), self._console.value("sv_aim")
        direction = aiming.aim(*parts, self._world, self._entity(0), narrowest)
        self._storage.set_vector(Global.RETURN, direction)

    # Files, sights and sounds

    def precache_file(self) -> None:
        """Only the compiler's packer had a use for it."""
        self._cells[Global.RETURN] = self._cells[Global.ARGUMENT0]

    def precache_model(self) -> None:
        self._level.models.model_index(self._string(0))
        self.precache_file()

    def precache_sound(self) -> None:
        self._level.models.sound_index(self._string(0))
        self.precache_file()

    precache_file2, precache_model2, precache_sound2 = precache_file, precache_model, precache_sound

    def sound(self) -> None:
        entity, channel, name = self._entity(0), self._whole(1) % _CHANNELS, self._string(2)
        if self._level.models.sound_index(name):
            origin = self._edicts.middle(entity)
            self._outbox.sound(entity, channel, name, origin, self._number(3), self._number(4))

    def ambientsound(self) -> None:
        if self._level.models.sound_index(name := self._string(1)):
            self._outbox.add_ambient(name, self._vector(0), self._number(2), self._number(3))

    def particle(self) -> None:
        colour, amount = self._whole(2), self._whole(3)
        puff = messages.Particles(self._vector(0), self._vector(1), amount, colour)
        self._outbox.quake.append(puff)

    def lightstyle(self) -> None:
        if 0 <= (style := self._whole(0)) < _LIGHT_STYLES:
            self._outbox.light_style(style, self._string(1))

    # Text

    def ftos(self) -> None:
        value = self._numbers[Global.ARGUMENT0]
        self._return_text(f"{value:.0f}".replace("-0", "0") if _is_int(value) else f"{value:5.1f}")

    def vtos(self) -> None:
        at = Global.ARGUMENT0
        self._return_text("'{:5.1f} {:5.1f} {:5.1f}'".format(*self._numbers[at : at + 3]))

    def bprint(self) -> None:
        self._outbox.quake.append(messages.Print(self._text(0)))

    def sprint(self) -> None:
        if self._entity(0) == PLAYER:
            self._outbox.quake.append(messages.Print(self._text(1)))

    def centerprint(self) -> None:
        if self._entity(0) == PLAYER:
            self._outbox.quake.append(messages.CentrePrint(self._text(1)))

    # Debugging

    def dprint(self) -> None:
        if self._console.value("developer"):
            self._console.print(self._text(0))

    def eprint(self) -> None:
        self._dump(self._entity(0))

    def coredump(self) -> None:
        for entity in range(self._storage.registers.entity_count):
            self._dump(entity)

    def traceon(self) -> None:
        self._level.machine.tracer = lambda line: self._console.print(f"{line}\n")

    def traceoff(self) -> None:
        self._level.machine.tracer = None

    def breakpoint(self) -> None:
        raise QuakeCError("break statement")

    def error(self) -> None:
        raise QuakeCError(f"error: {plain(self._text(0)).strip()}")

    def objerror(self) -> None:
        """A fault in one of the map's entities costs that entity, as in QuakeSpasm."""
        edicts, entity = self._edicts, self._self()
        what = f"{edicts.string(entity, Field.CLASSNAME)} at {edicts.middle(entity)}"
        log.warning("%s: %s", self._world.map.name, plain(f"{what}: {self._text(0)}").strip())
        self._storage.registers.fuel -= _DUMP_COST
        edicts.remove(entity)

    # The console and the levels

    def cvar(self) -> None:
        self._numbers[Global.RETURN] = self._console.value(self._string(0))

    def cvar_set(self) -> None:
        self._console.set(self._string(0), self._string(1))

    def localcmd(self) -> None:
        self._console.execute(self._text(0))

    def stuffcmd(self) -> None:
        self._require_player(self._entity(0), "stuffcmd's entity")
        self._console.execute(self._text(1))

    def changelevel(self) -> None:
        self._console.change_level(self._string(0))

    def setspawnparms(self) -> None:
        self._require_player(self._entity(0), "setspawnparms' entity")
        self._level.write_parms()

    # Messages

    def write_byte(self) -> None:
        self._draft().byte(self._whole(1))

    write_char = write_byte

    def write_short(self) -> None:
        self._draft().short(self._whole(1))

    def write_long(self) -> None:
        self._draft().long(self._whole(1))

    def write_coord(self) -> None:
        self._draft().coord(self._number(1))

    def write_angle(self) -> None:
        self._draft().angle(self._number(1))

    def write_string(self) -> None:
        self._draft().string(self._string(1))

    def write_entity(self) -> None:
        self._draft().short(self._entity(1))

    def _draft(self) -> Draft:
        destination = self._whole(0)
        if destination == Destination.ONE:
            self._require_player(self._cells[Global.MSG_ENTITY], "msg_entity")
        return self._level.written.draft(destination)

    # Arguments and results

    def _self(self) -> int:
        return self._edicts.checked(self._cells[Global.SELF])

    def _entity(self, index: int) -> int:
        return self._edicts.checked(self._cells[_argument(index)])

    def _number(self, index: int) -> float:
        return self._storage.number(_argument(index))

    def _whole(self, index: int) -> int:
        return truncated(self._numbers[_argument(index)])

    def _vector(self, index: int) -> Vec3:
        return self._storage.vector(_argument(index))

    def _string(self, index: int) -> str:
        text = self._storage.string(self._cells[_argument(index)])
        self._storage.registers.fuel -= len(text)  # so a runaway cannot fill the memory
        return text[:_LONGEST_TEXT]

    def _text(self, first: int) -> str:
        """All the arguments from this one on: games declare centerprint with up to seven."""
        return "".join(map(self._string, range(first, self._storage.registers.argument_count)))

    def _return_text(self, text: str) -> None:
        self._cells[Global.RETURN] = self._storage.temporary_string(text)

    def _require_player(self, entity: int, what: str) -> None:
        if entity != PLAYER:
            raise QuakeCError(f"{what} is not a client")

    def _dump(self, entity: int) -> None:
        self._storage.registers.fuel -= _DUMP_COST
        self._console.print(self._level.text.describe(entity))


def _argument(index: int) -> int:
    return Global.ARGUMENT0 + index * VECTOR_CELLS


def _is_int(value: float) -> bool:
    return math.isfinite(value) and value == truncated(value)
