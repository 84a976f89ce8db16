"""`foreshock shot`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tools.options import FINITE, GameCommand, eye_option, game_options, size_option
from tools.terminal import SCRIPT_ERROR

if TYPE_CHECKING:
    from engine.app.host import Options
    from engine.values.vec import Triple


@click.command("shot", cls=GameCommand)
@game_options
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="X.png")
@eye_option
@click.option("--angles", nargs=2, type=FINITE, metavar="PITCH YAW", help="Where to look.")
@size_option
@click.option("--world-only", is_flag=True, help="Draw the bare world: no entities and no HUD.")
def command(
    options: Options,
    output: Path,
    eye: Triple | None,
    angles: tuple[float, float] | None,
    size: tuple[int, int],
    world_only: bool,
) -> None:
    """Draw one frame with no window, by default from the player's start."""
    from engine.render.screenshots import save_picture
    from tools.shots import bare_shot, game_shot

    if world_only:
        save_picture(output, bare_shot(options, eye, angles, size))
        return
    picture, script_errors = game_shot(options, eye, angles, size)
    save_picture(output, picture)
    if script_errors:
        sys.exit(SCRIPT_ERROR)
