"""The server's builtins in Python: entities, sounds, text for the player, and commands."""

from collections.abc import Callable
from typing import TypeVar

from engine.formats.charset import plain
from engine.protocol import messages
from engine.protocol.codes import Channel
from engine.quakec.arguments import Arguments
from engine.quakec.builtins.common import return_argument
from engine.quakec.level import ProgsLevel
from engine.quakec.memory import QuakeCError
from engine.quakec.system import Field, Global
from engine.quakec.written import Destination, Draft
from engine.system.errors import log
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import Vec3

_LIGHT_STYLES, _CHANNELS = 256, 8
_DUMP_COST = 5000  # in statements, for each entity that is described
Value = TypeVar("Value")


def spawn(vm: ProgsLevel) -> None:
    vm.storage.cells[Global.RETURN] = vm.edicts.spawn()


def remove(vm: ProgsLevel) -> None:
    vm.edicts.remove(vm.args.entity(0))


def setmodel(vm: ProgsLevel) -> None:
    vm.models.set_model(vm.args.entity(0), vm.args.cell(1))


def makestatic(vm: ProgsLevel) -> None:
    entity = vm.args.entity(0)
    index = vm.models.model_index(vm.edicts.string(entity, Field.MODEL))
    vm.edicts.set_number(entity, Field.MODELINDEX, index)
    vm.world.outbox.add_static(entity)
    vm.edicts.remove(entity)


def checkclient(vm: ProgsLevel) -> None:
    """The player, if they live and the map's visibility lets `self` see them."""
    edicts, seer = vm.edicts, vm.args.own_entity()
    eye = Vec3(*vm.world.store.rows[seer].origin) + edicts.vector(seer, Field.VIEW_OFS)
    seen = edicts.number(PLAYER, Field.HEALTH) > 0 and vm.world.sight.might_see(eye)
    vm.storage.cells[Global.RETURN] = PLAYER if seen else WORLD


def precache_model(vm: ProgsLevel) -> None:
    vm.models.model_index(vm.args.string(0))
    return_argument(vm)


def precache_sound(vm: ProgsLevel) -> None:
    vm.models.sound_index(vm.args.string(0))
    return_argument(vm)


def sound(vm: ProgsLevel) -> None:
    args = vm.args
    entity, channel, name = args.entity(0), args.whole(1) % _CHANNELS, args.string(2)
    if vm.models.sound_index(name):
        origin = vm.edicts.middle(entity)
        vm.world.outbox.sound(entity, channel, name, origin, args.number(3), args.number(4))


def ambientsound(vm: ProgsLevel) -> None:
    if vm.models.sound_index(name := vm.args.string(1)):
        vm.world.outbox.add_ambient(name, vm.args.vector(0), vm.args.number(2), vm.args.number(3))


def particle(vm: ProgsLevel) -> None:
    colour, amount = vm.args.whole(2), vm.args.whole(3)
    puff = messages.Particles(vm.args.vector(0), vm.args.vector(1), amount, colour)
    vm.world.outbox.quake.append(puff)


def lightstyle(vm: ProgsLevel) -> None:
    if 0 <= (style := vm.args.whole(0)) < _LIGHT_STYLES:
        vm.world.outbox.light_style(style, vm.args.string(1))


def bprint(vm: ProgsLevel) -> None:
    vm.world.outbox.quake.append(messages.Print(_composed(vm, 0)))


def sprint(vm: ProgsLevel) -> None:
    if vm.args.entity(0) == PLAYER:
        vm.world.outbox.quake.append(messages.Print(_composed(vm, 1)))


def centerprint(vm: ProgsLevel) -> None:
    if vm.args.entity(0) == PLAYER:
        vm.world.outbox.quake.append(messages.CentrePrint(_composed(vm, 1)))


def localsound(vm: ProgsLevel) -> None:
    """The only player hears their own sounds at full volume, wherever they go."""
    if vm.args.entity(0) == PLAYER and vm.models.sound_index(name := vm.args.string(1)):
        vm.world.outbox.sound(PLAYER, Channel.AUTO, name, vm.edicts.middle(PLAYER), 1.0, 0.0)


def finale_finished(vm: ProgsLevel) -> None:
    is_shown = vm.world.outbox.screen is not None
    vm.args.return_number(is_shown and vm.world.time >= vm.written.finale_read_at)


def clientstat(vm: ProgsLevel) -> None:
    vm.stats.declare(vm.args.whole(0), vm.args.whole(1), vm.args.cell(2))


def writer(
    write: Callable[[Draft, Value], None], read: Callable[[Arguments, int], Value]
) -> Callable[[ProgsLevel], None]:
    """WriteByte or one of its kin: the arguments are a destination, and the value to `read`."""

    def builtin(vm: ProgsLevel) -> None:
        if (destination := vm.args.whole(0)) == Destination.ONE:
            _require_player(vm.storage.cells[Global.MSG_ENTITY], "msg_entity")
        write(vm.written.draft(destination), read(vm.args, 1))

    return builtin


def eprint(vm: ProgsLevel) -> None:
    _dump(vm, vm.args.entity(0))


def coredump(vm: ProgsLevel) -> None:
    for entity in range(vm.storage.registers.entity_count):
        _dump(vm, entity)


def objerror(vm: ProgsLevel) -> None:
    """A fault in one of the map's entities costs that entity, as in QuakeSpasm."""
    edicts, entity = vm.edicts, vm.args.own_entity()
    what = f"{edicts.string(entity, Field.CLASSNAME)} at {edicts.middle(entity)}"
    log.warning("%s: %s", vm.world.map.name, plain(f"{what}: {vm.args.text(0)}").strip())
    vm.storage.registers.fuel -= _DUMP_COST
    edicts.remove(entity)


def stuffcmd(vm: ProgsLevel) -> None:
    _require_player(vm.args.entity(0), "stuffcmd's entity")
    vm.console.execute(vm.args.text(1))


def clientcommand(vm: ProgsLevel) -> None:
    if vm.args.entity(0) == PLAYER:
        vm.console.execute(f"\n{vm.args.string(1)}\n")


def changelevel(vm: ProgsLevel) -> None:
    vm.console.change_level(vm.args.string(0))


def setspawnparms(vm: ProgsLevel) -> None:
    _require_player(vm.args.entity(0), "setspawnparms' entity")
    vm.write_parms()


def _composed(vm: ProgsLevel, first: int) -> str:
    text = vm.world.content.texts.compose(vm.args.strings(first))
    vm.storage.registers.fuel -= len(text)
    return text


def _require_player(entity: int, what: str) -> None:
    if entity != PLAYER:
        raise QuakeCError(f"{what} is not a client")


def _dump(vm: ProgsLevel, entity: int) -> None:
    vm.storage.registers.fuel -= _DUMP_COST
    vm.console.print(vm.text.describe(entity))
