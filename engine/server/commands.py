"""The console commands that act on the running level, whichever library runs it."""

import functools

from engine.console.syntax import typed_number
from engine.server.fields import Flag, MoveType
from engine.server.server import Server
from engine.system.errors import UserError
from engine.values.vec import ZERO, Vec3

FARTHEST = 1_048_576.0  # as far as a level reaches
_CHEATS: dict[str, tuple[Flag | MoveType, str]] = {
    "god": (Flag.GOD, "take no damage"),
    "notarget": (Flag.NO_TARGET, "go unnoticed by monsters"),
    "noclip": (MoveType.NOCLIP, "fly through walls"),
    "fly": (MoveType.FLY, "fly"),
}


def add_level_commands(server: Server) -> None:
    """Register them with the server's console."""
    console = server.console

    def change_level(arguments: list[str]) -> None:
        if len(arguments) != 1:
            raise UserError("usage: changelevel MAP")
        server.change_level(arguments[0])

    def kill(_: list[str]) -> None:
        server.running_world().library.kill_player()

    def switch(name: str, arguments: list[str]) -> None:
        world, mode = server.running_world(), _CHEATS[name][0]
        row = world.player.row
        is_on = bool(row.flags & mode) if isinstance(mode, Flag) else row.move_type == mode
        wanted = arguments[0] != "0" if arguments else not is_on
        if isinstance(mode, Flag):
            row.flags = row.flags & ~mode.value | mode.value * wanted
        else:
            row.move_type = mode if wanted else MoveType.WALK
        world.cheats += 1
        console.print(f"{name} {'on' if wanted else 'off'}")

    def set_position(arguments: list[str]) -> None:
        world, numbers = server.running_world(), _place(arguments)
        world.player.place(Vec3(*numbers[:3]))
        world.player.row.velocity[:] = ZERO
        if numbers[3:]:
            world.player.look(Vec3(*numbers[3:5]))
        world.cheats += 1
        server.announce_changes()

    names = server.content.level_names
    console.command("changelevel", change_level, "go to MAP with what you carry", complete=names)
    console.command("restart", lambda _: server.restart(), "start this level again")
    console.command("kill", kill, "give up, and start this level again")
    console.command("setpos", set_position, "move to X Y Z, and look along PITCH YAW if given")
    for name, (_, help) in _CHEATS.items():
        console.command(name, functools.partial(switch, name), help)


def _place(arguments: list[str]) -> list[float]:
    numbers = [typed_number(argument.strip("()")) for argument in arguments]
    if len(numbers) not in (3, 5, 6) or not all(abs(number) <= FARTHEST for number in numbers):
        raise UserError("usage: setpos X Y Z [PITCH YAW]")
    return numbers
