"""`foreshock pack`."""

from pathlib import Path

import click

from engine.formats.downloads import is_python_mod
from engine.formats.files import kept_from_inputs
from engine.formats.mounts import children_named, list_folder
from engine.map.content import Content, open_content
from engine.system.errors import BadFileError
from tools.launch import compiled_map
from tools.packing import files_to_pack, stream_zip

PATH = click.Path(path_type=Path)
_NOT_FOR_PLAY = ".zip", ".blend", ".pts", ".prt", ".log", ".sav"


@click.command("pack")
@click.argument("mod")
@click.option("-o", "--output", type=PATH, help="The zip to write. [default: MOD.zip, here]")
@click.option("--basedir", type=PATH, help="The base game, if MOD or its maps' textures are there.")
@click.option("--force", is_flag=True, help="Replace MOD.zip if it exists.")
def command(mod: str, output: Path | None, basedir: Path | None, force: bool) -> None:
    """Pack MOD, a name or a folder, into a zip to give away. Its maps are compiled first."""
    content = open_content(basedir, mod)
    if (folder := content.search_path.mod_folder) is None:
        raise BadFileError(mod, "is the base game, not a mod")
    target = output or Path(f"{folder.name}.zip")
    if target.suffix.lower() != ".zip":
        raise BadFileError(target, "must be named .zip")
    if not (output or force) and target.exists():
        raise BadFileError(target, "exists already; --force replaces it")
    _compile_maps(content, folder)
    with kept_from_inputs(target):
        paths = files_to_pack(folder, _NOT_FOR_PLAY).values()
    files = {f"{folder.name}/{path.relative_to(folder).as_posix()}": path for path in paths}
    stream_zip(target, files)
    question = ", and agree to run its Python" * is_python_mod(target)
    click.echo(
        f"Packed {len(files)} files into {target}. To play it, drop it on the window{question}."
    )


def _compile_maps(content: Content, folder: Path) -> None:
    for maps in children_named(folder, "maps"):
        for source in list_folder(maps):
            if source.suffix.lower() == ".map" and not source.name.startswith("."):
                compiled_map(content, source.stem)
