"""`foreshock convert`."""

from pathlib import Path

import click

from engine.formats.files import kept_from_inputs
from engine.formats.mdl import read_mdl
from engine.map.content import open_content
from engine.system.errors import BadFileError, log
from engine.system.paths import write_atomically
from tools.conversion import MOST_TRIANGLES, MOST_VERTICES, read_model_file, to_mdl
from tools.terminal import printable
from tools.writers import write_mdl

PATH = click.Path(path_type=Path)


@click.command("convert")
@click.argument("model", type=PATH)
@click.option("-o", "--output", type=PATH, help="The file to write. [default: MODEL, as .mdl]")
@click.option("--basedir", type=PATH, help="The Quake whose palette to use. [default: ours]")
@click.option("--force", is_flag=True, help="Replace the .mdl beside MODEL if there is one.")
def command(model: Path, output: Path | None, basedir: Path | None, force: bool) -> None:
    """Turn MODEL, a .glb, .gltf or .obj, into an MDL for other engines."""
    target = output or model.parent / f"{model.stem}.mdl"
    with kept_from_inputs(target):
        mdl = to_mdl(read_model_file(model), open_content(basedir).palette)
    if not (output or force) and target.exists():
        raise BadFileError(target, "exists already; --force replaces it")
    data, vertices, triangles = write_mdl(mdl), len(mdl.texcoords), len(mdl.triangles)
    read_mdl(data, f"{model}, as an MDL")  # which refuses what is over the format's limits
    write_atomically(target, data)
    click.echo(f"{target}: {vertices} vertices, {triangles} triangles, {len(mdl.frames)} frames")
    for name, frames in mdl.animations.items():
        click.echo(f"  {printable(name)}: frames {frames[0]} to {frames[-1]}")
    if vertices > MOST_VERTICES or triangles > MOST_TRIANGLES:
        log.warning("QuakeSpasm takes %d vertices and %d triangles", MOST_VERTICES, MOST_TRIANGLES)
