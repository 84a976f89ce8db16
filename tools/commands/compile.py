"""`foreshock compile`: from a `.map` to a BSP."""

from pathlib import Path

import click

from engine.formats.files import absolute
from tools.collector import collect_rarely, freeze_imports
from tools.compiler.progress import progress_bar


@click.command("compile")
@click.argument("source", type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="By default, beside SOURCE.")
@click.option("--fast", is_flag=True, help="Work out only rough visibility.")
@click.option("--basedir", "-basedir", help="A Quake or game folder, for its WADs and palette.")
@click.option("--game", "-game", help="A mod's folder, for the same.")
@click.option("--for-play", is_flag=True, hidden=True)  # the game's own call: see `Build`
def command(
    source: Path,
    output: Path | None,
    fast: bool,
    basedir: str | None,
    game: str | None,
    for_play: bool,
) -> None:
    """Compile a .map into a .bsp and a .lit: geometry, visibility and light."""
    collect_rarely()
    from engine.jit import prepare_kernels  # these are too slow to import for --help
    from engine.map.content import open_content
    from engine.workshop.builds import Build
    from tools.compiler.pipeline import compile_for_play, compile_map

    content = open_content(basedir, game)
    prepare_kernels()
    freeze_imports()  # which also shortens the exit
    if for_play:
        compile_for_play(Build(source, content.search_path), content)
    else:
        output = output and absolute(output)
        click.echo(compile_map(source, output, fast=fast, content=content, progress=progress_bar))
