"""`foreshock sim`."""

from __future__ import annotations

import contextlib
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tools.options import FINITE, GameCommand, game_options
from tools.terminal import SCRIPT_ERROR

if TYPE_CHECKING:
    from engine.app.host import Options


@click.command("sim", cls=GameCommand)
@game_options
@click.option(
    "--input",
    "commands",
    type=click.Path(path_type=Path),
    metavar="CMDS.csv",
    help="A row of input for each tick.",
)
@click.option(
    "--seconds", type=FINITE, help="How long to run.  [default: the input's length, or 10]"
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="TRACE.csv",
    help="Write a row for each tick.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--world-only", is_flag=True, help="Run the mover alone against the world's hull.")
def command(
    options: Options,
    commands: Path | None,
    seconds: float | None,
    output: Path | None,
    as_json: bool,
    world_only: bool,
) -> None:
    """Run server and client with no window, as fast as they go."""
    from tools.simulation import Plan, simulate, simulate_mover

    plan = Plan(commands, seconds, output)
    with contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout):
        result = (simulate_mover if world_only else simulate)(options, plan)
    if as_json:
        click.echo(json.dumps(result))
    else:
        click.echo("\n".join(f"{name}: {value}" for name, value in result.items()))
    if result["script_errors"]:
        sys.exit(SCRIPT_ERROR)
