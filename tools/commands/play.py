"""`foreshock play`."""

from __future__ import annotations

import functools
import sys
from typing import TYPE_CHECKING

import click

from tools.collector import collect_rarely
from tools.options import GameCommand, game_options
from tools.terminal import BAD_INPUT, report

if TYPE_CHECKING:
    from engine.app.host import Options


class _PlayCommand(GameCommand):
    def invoke(self, ctx: click.Context) -> object:
        collect_rarely()  # from before the options import the engine, until the first frame
        return super().invoke(ctx)


@click.command("play", cls=_PlayCommand)
@game_options
def command(options: Options) -> None:
    """Open the window and play MAP: a name, or the path of a .bsp, .zip, .pk3, .map or .dem."""
    from engine.app.play import play
    from tools.launch import make_host

    if not play(
        options, functools.partial(make_host, terminal=sys.stdout, with_sound=True), report
    ):
        sys.exit(BAD_INPUT)
