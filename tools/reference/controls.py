"""docs/reference.md: the command line from click, and the console from a game that has it all."""

import contextlib
import math
from collections.abc import Iterable, Iterator
from typing import Any

import click

from engine.app.host import Host, Options
from engine.app.play import Frontend
from engine.console.console import Console
from engine.console.variable import Variable, as_text
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.movement.settings import SETTINGS
from engine.quakec.console_access import add_game_variables
from tools.cli import foreshock
from tools.offscreen import windowless_context

INTRODUCTION = """\
# Reference

`python -m tools.reference` writes this page from the code. [Playing](playing.md) is the guide, and
[the console](console.md) has its language. A mod may add commands and variables of its own.
"""
_AS_RUN: dict[str, Any] = {**foreshock.context_settings, "terminal_width": 100}
_VARIABLE_COLUMNS = "variable", "default", "values", "saved", "purpose"


def controls_page() -> str:
    """It needs OpenGL, since the screen brings variables of its own."""
    console = full_console()
    plain = [each for name, each in console.variables.items() if name not in SETTINGS]
    parts = [
        INTRODUCTION,
        "## The command line\n",
        *(_help(path, command) for path, command in subcommands()),
        "## Console commands\n",
        "Each `+command` has a `-command` that ends it.\n",
        _commands(console),
        "## Console variables\n",
        "What you choose for a saved one is kept in `config.cfg`.\n",
        _variables(plain),
        "### Movement\n",
        f"A [profile](physics.md) sets these. The defaults are those of `{DEFAULT_PROFILE}`.\n",
        _variables(console.variables[name] for name in SETTINGS),
        "### With a QuakeC game\n",
        _variables(quakec_console().variables.values()),
    ]
    return "\n".join(parts)


def full_console() -> Console:
    host = Host(Options(), with_sound=True)
    with windowless_context() as ctx, contextlib.closing(Frontend(ctx, host, Host)):
        return host.console


def quakec_console() -> Console:
    """With only what a QuakeC game adds."""
    console = Console()
    add_game_variables(console)
    return console


def subcommands(
    group: click.Group = foreshock, path: str = "foreshock"
) -> Iterator[tuple[str, click.Command]]:
    """Each with the words that start it."""
    outer = click.Context(group, info_name=path)
    for name in group.list_commands(outer):
        command = group.get_command(outer, name)
        if isinstance(command, click.Group):
            yield from subcommands(command, f"{path} {name}")
        elif command and not command.hidden:
            yield f"{path} {name}", command


def _help(path: str, command: click.Command) -> str:
    context = click.Context(command, info_name=path, **_AS_RUN)
    return f"### {path}\n\n```\n{command.get_help(context)}\n```\n"


def _commands(console: Console) -> str:
    commands = sorted(console.commands.items())
    rows = ((f"`{name}`", each.help) for name, each in commands if not name.startswith("-"))
    return _table(("command", "what it does"), rows)


def _variables(variables: Iterable[Variable[Any]]) -> str:
    rows = (
        (f"`{each.name}`", as_text(each.default), _values(each), "yes" * each.saved, each.help)
        for each in sorted(variables, key=lambda each: each.name)
    )
    return _table(_VARIABLE_COLUMNS, rows)


def _values(variable: Variable[Any]) -> str:
    if variable.choices or isinstance(variable.default, bool):
        return ", ".join(map(as_text, variable.choices or (0, 1)))
    limits = ("from", variable.minimum), ("to", variable.maximum)
    return " ".join(f"{word} {as_text(limit)}" for word, limit in limits if math.isfinite(limit))


def _table(columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    def line(cells: Iterable[str]) -> str:
        plain = (" ".join(cell.replace("|", "\\|").split()) for cell in cells)
        return f"| {' | '.join(plain)} |\n"

    return line(columns) + "|---" * len(columns) + "|\n" + "".join(map(line, rows))
