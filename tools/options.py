"""The options of every subcommand that runs a game, with Quake's `+command args` among them."""

import functools
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from engine.console.syntax import parse_commands
from engine.formats.files import kept_from_inputs

LARGEST_NUMBER = 1e7
_COMMANDS = "foreshock.commands"
_PACK_HELP = "Play that pack, or lay the mod over it."
_FLAG = re.compile(r"--?[A-Za-z]")  # so a negative number is an argument
Commands = tuple[tuple[str, ...], ...]


def split_commands(arguments: list[str]) -> tuple[list[str], Commands]:
    """Take each `+command`, with its words up to the next command or flag, out of the rest."""
    rest: list[str] = []
    commands: list[list[str]] = []
    words = rest
    for argument in arguments:
        if words is not rest and _awaits_command(words) and not argument.startswith("--"):
            words.append(argument)
        elif argument.startswith("+") and (parsed := parse_commands(argument[1:])):
            commands += parsed
            words = parsed[-1]
        else:
            words = rest if _FLAG.match(argument) else words
            words.append(argument)
    return rest, tuple(map(tuple, commands))


def _awaits_command(words: list[str]) -> bool:
    """Whether the next word may start with + or -, as in `+alias -zoom -attack`."""
    return (words[0].lower(), len(words)) in (("bind", 2), ("alias", 1), ("alias", 2))


class GameCommand(click.Command):
    """A subcommand that also takes `+command args`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args, ctx.meta[_COMMANDS] = split_commands(args)
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[+COMMAND ARGS]..."]


def game_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a `GameCommand` MAP and the common options, as one `Options` in its first argument."""

    @click.argument("map_name", metavar="[MAP]", required=False)
    @click.option(
        "--basedir",
        "-basedir",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="A game's folder: Quake, Quake III, OpenArena or Half-Life.",
    )
    @click.option("--game", "-game", metavar="MOD", help="A mod: its name, its folder or its zip.")
    @click.option("--physics", metavar="PROFILE", help="A movement profile, by name or path.")
    @click.option("--longcoords", "-longcoords", is_flag=True, help="Use protocol 16.")
    @click.option("--progs", is_flag=True, help="Run the base game's own progs.dat.")
    @click.option("--hipnotic", "-hipnotic", "pack", flag_value="hipnotic", help=_PACK_HELP)
    @click.option("--rogue", "-rogue", "pack", flag_value="rogue", help=_PACK_HELP)
    @click.option("--quoth", "-quoth", "pack", flag_value="quoth", help=_PACK_HELP)
    @functools.wraps(function)
    def gathered(
        map_name: str | None,
        basedir: Path | None,
        game: str | None,
        physics: str | None,
        longcoords: bool,
        progs: bool,
        pack: str | None,
        **own: Any,
    ) -> None:
        from engine.app.host import Options

        commands = click.get_current_context().meta[_COMMANDS]
        with kept_from_inputs(own.get("output")):
            options = Options(map_name, basedir, game, physics, longcoords, commands, progs)
            options = options.with_zipped_mod()
            function(replace(options, game=options.game or pack, pack=pack or ""), **own)

    return gathered


class _Finite(click.ParamType[float]):
    name = "number"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number = click.FLOAT.convert(value, param, ctx)
        if not abs(number) <= LARGEST_NUMBER:
            self.fail(f"{value} is out of range", param, ctx)
        return number


FINITE = _Finite()
eye_option = click.option(
    "--eye", nargs=3, type=FINITE, metavar="X Y Z", help="Where to look from."
)
size_option = click.option(
    "--size",
    nargs=2,
    type=click.IntRange(16, 16384),
    default=(1280, 720),
    metavar="W H",
    help="The picture's size.  [default: 1280 720]",
)
