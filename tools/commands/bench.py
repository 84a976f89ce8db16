"""`foreshock bench`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tools.options import GameCommand, eye_option, game_options, size_option

if TYPE_CHECKING:
    from engine.app.host import Options
    from engine.values.vec import Triple

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("bench", cls=GameCommand)
@game_options
@eye_option
@size_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@click.option("--full", is_flag=True, help="Also crowds, loading, memory and a first start.")
@click.option("--only", multiple=True, metavar="PART", help="Measure just this part; repeatable.")
@click.option("--peer", type=_FILE, help="A script that gives another engine's frame rate.")
@click.option("--rows", type=_FILE, help="Recorded ticks for moves_per_second, not generated ones.")
def command(
    options: Options,
    eye: Triple | None,
    size: tuple[int, int],
    as_json: bool,
    full: bool,
    only: tuple[str, ...],
    peer: Path | None,
    rows: Path | None,
) -> None:
    """Measure speed and memory; or given a .dem, its frame rate. docs/performance.md says how."""
    from tools.bench.suite import Bench, in_fresh_process

    bench = Bench(options, eye, size, peer, rows)
    parts = {part.__name__: part for part in bench.parts(full=full or bool(only))}
    if unknown := set(only) - set(parts):
        raise click.BadParameter(
            f"{unknown.pop()} is none of {', '.join(parts)}", param_hint="--only"
        )
    figures: dict[str, float] = {}
    for name in only or parts:
        measured = in_fresh_process(parts[name])
        figures |= measured
        click.echo("\n".join(f"{key}: {value}" for key, value in measured.items()), err=as_json)
    if as_json:
        click.echo(json.dumps(figures))
