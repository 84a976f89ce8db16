"""`foreshock video`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tools.options import FINITE, GameCommand, game_options, size_option

if TYPE_CHECKING:
    from engine.app.host import Options


@click.command("video", cls=GameCommand)
@game_options
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="X.mp4",
    help="An .mp4, .mov, .mkv or .webm.",
)
@size_option
@click.option("--fps", type=click.IntRange(1, 240), default=60, show_default=True)
@click.option("--start", type=FINITE, default=0.0, metavar="SECONDS", help="How much to skip.")
@click.option("--seconds", type=FINITE, metavar="N", help="The video's length.  [default: all]")
def command(
    options: Options,
    output: Path,
    size: tuple[int, int],
    fps: int,
    start: float,
    seconds: float | None,
) -> None:
    """Film a demo or a run, with no window.

    MAP is a .dem, a .run, or a map followed by +run_watch RUN. It needs the `video` extra.
    """
    from tools.video import Film, write_video

    if start < 0 or (seconds is not None and seconds <= 0):
        raise click.UsageError("--start is 0 or more, and --seconds more than 0")
    write_video(options, Film(size, fps, start, seconds), output)
    click.echo(f"The video is in {output}")
