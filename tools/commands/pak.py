"""`foreshock pak`: list, extract and create Quake's archives."""

import fnmatch
from pathlib import Path

import click

from engine.formats.files import kept_from_inputs
from engine.formats.pak import Pak
from engine.system.errors import BadFileError
from engine.system.paths import write_atomically
from tools.packing import files_to_pack, stream_pak
from tools.terminal import printable

PATH = click.Path(path_type=Path)


@click.group("pak")
def command() -> None:
    """List, extract and create paks."""


@command.command("list")
@click.argument("pak", type=PATH)
@click.argument("patterns", nargs=-1)
def list_files(pak: Path, patterns: tuple[str, ...]) -> None:
    """Print the size and name of each file in PAK, or of those that match, such as 'maps/*'."""
    archive = Pak(pak)
    for name in _matching(archive, patterns):
        _, size = archive.entries[name]
        click.echo(f"{size:10}  {printable(name)}")


@command.command()
@click.argument("pak", type=PATH)
@click.argument("patterns", nargs=-1)
@click.option("-o", "--output", type=PATH, help="The folder to fill. [default: PAK's name, here]")
@click.option("--force", is_flag=True, help="Replace files that are there already.")
def extract(pak: Path, patterns: tuple[str, ...], output: Path | None, force: bool) -> None:
    """Write out the files in PAK, or those that match."""
    archive, folder = Pak(pak), output or Path(pak.stem)
    names = _matching(archive, patterns)
    for name in names:  # all are checked first, so that a refusal leaves nothing half done
        _check_target(folder / name, folder, force)
    with kept_from_inputs(*(folder / name for name in names)):
        for name in names:
            write_atomically(folder / name, archive.read(name))
    click.echo(f"extracted {len(names)} files to {folder}")


@command.command()
@click.argument("pak", type=PATH)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace PAK if it exists.")
def create(pak: Path, folder: Path, force: bool) -> None:
    """Pack FOLDER, laid out as a game folder is. Paks, Python and private files stay out."""
    _check_target(pak, None, force)
    with kept_from_inputs(pak):
        # Python never runs from a pak, and no engine looks for a pak inside another.
        files = files_to_pack(folder, without=(".pak", ".py"))
    stream_pak(pak, files)
    click.echo(f"packed {len(files)} files into {pak}")


def _matching(archive: Pak, patterns: tuple[str, ...]) -> list[str]:
    names = set() if patterns else set(archive.entries)
    for pattern in patterns:
        matches = fnmatch.filter(archive.entries, pattern.lower())
        if not matches:
            raise BadFileError(archive.path, f"holds nothing that matches {pattern}")
        names.update(matches)
    return sorted(names)


def _check_target(path: Path, within: Path | None, force: bool) -> None:
    try:
        if within and not path.resolve().is_relative_to(within.resolve()):
            raise BadFileError(path, f"is a link that leads out of {within}")
        if path.exists() and not force:
            raise BadFileError(path, "exists already; --force replaces it")
    except (OSError, RuntimeError) as error:
        raise BadFileError(path, f"cannot be written: {error}") from error
