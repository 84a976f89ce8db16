"""The `foreshock` command: finds the subcommand, and turns bad input into one message."""

import ctypes
import importlib
import io
import logging
import pkgutil
import sys

import click

import tools.commands
from engine.console.syntax import suggestion
from engine.system.errors import UserError, log
from tools.terminal import BAD_INPUT, printable_lines, report

_VALUED_OPTIONS = ("basedir", "game", "physics")
_GUESS = "foreshock.guess"
_NO_VISUAL_CPP = (
    "Microsoft's Visual C++ runtime (MSVCP140.dll) is missing. Install vc_redist.x64.exe from "
    "Microsoft, or run: winget install Microsoft.VCRedist.2015+.x64"
)


class Subcommands(click.Group):
    """Imports only the module of the subcommand that runs, so that starting stays quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(tools.commands.__path__)
        return sorted(module.name.replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"tools.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names, place = self.list_commands(ctx), _after_options(args)
        first = args[place] if place < len(args) else ""
        if args and args[0] in ("--help", "-h", "--version"):
            return super().parse_args(ctx, args)
        if first in names:
            return super().parse_args(ctx, [first, *args[:place], *args[place + 1 :]])
        ctx.meta[_GUESS] = first
        return super().parse_args(ctx, ["play", *args])

    def invoke(self, ctx: click.Context) -> object:
        """Arguments that `play` cannot take may be those of a misspelt subcommand."""
        try:
            return super().invoke(ctx)
        except click.UsageError:
            word = ctx.meta.get(_GUESS, "")
            if hint := suggestion(word, self.list_commands(ctx)):
                raise UserError(f"there is no command {word}{hint}") from None
            raise


def _after_options(args: list[str]) -> int:
    """The place of the first word that is neither an option nor its value."""
    place = 0
    while place < len(args) and args[place].startswith("-"):
        place += 2 if args[place].lstrip("-") in _VALUED_OPTIONS else 1
    return place


class _WarningFormat(logging.Formatter):
    """A warning may quote a stranger's map."""

    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(f"warning: {super().format(record)}")


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="foreshock")
def foreshock() -> None:
    """Play Quake maps, practise bunnyhopping and mod in Python. The default command is play."""


def _lacks_visual_cpp() -> bool:
    """numba needs it on Windows, and neither it nor Python brings it."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL("msvcp140.dll")
        except OSError:
            return True
    return False


def main(arguments: list[str] | None = None) -> None:
    """Run the command line and exit with its status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot hold every character
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings = logging.StreamHandler()
    warnings.setLevel(logging.WARNING)
    warnings.setFormatter(_WarningFormat())
    log.addHandler(warnings)
    try:
        # click would turn `+bind * +jump` into the names of files.
        foreshock(arguments, prog_name="foreshock", windows_expand_args=False)
    except UserError as error:
        report(error)
        sys.exit(BAD_INPUT)
    except (ImportError, OSError):
        if not _lacks_visual_cpp():
            raise
        report(UserError(_NO_VISUAL_CPP))
        sys.exit(1)
    finally:
        log.removeHandler(warnings)
