"""`foreshock new-mod`: a copy of the starter mod, under a new name."""

import shlex
from pathlib import Path

import click

from engine.formats.files import absolute, read_file
from engine.formats.mounts import list_folder
from engine.formats.search_path import EXAMPLE_MODS
from engine.system.errors import BadFileError
from engine.system.paths import write_atomically

STARTER = "starter"
_SOURCES = ("*.md", "*.py", "*.map")  # not what playing or testing it has left there


@click.command("new-mod")
@click.argument("mod")
def command(mod: str) -> None:
    """Make the folder MOD, a name or a path, with an entity, a test and a map to start from."""
    folder, starter = absolute(mod), EXAMPLE_MODS / STARTER
    if any(not path.name.startswith(".") for path in list_folder(folder)):
        raise BadFileError(mod, "already has files in it; choose a new or empty folder")
    for path in (path for pattern in _SOURCES for path in starter.rglob(pattern)):
        name = path.relative_to(starter)
        if not any(part.startswith(".") for part in name.parts):
            write_atomically(folder / name, _renamed(path, folder.name))
    click.echo(f"Made {folder}. Play it, and edit mine.py while it runs:")
    click.echo(f"    foreshock --game {shlex.quote(mod)} +ent_spawn trap_mine")


def _renamed(path: Path, name: str) -> bytes:
    return read_file(path).replace(f"# {STARTER}".encode(), f"# {name}".encode(errors="replace"))
