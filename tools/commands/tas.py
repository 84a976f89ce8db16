"""`foreshock tas`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from tools.options import FINITE, GameCommand, game_options

if TYPE_CHECKING:
    from engine.app.host import Options


@click.command("tas", cls=GameCommand)
@game_options
@click.option("--course", metavar="NAME", help="Which of the map's courses.  [default: the first]")
@click.option("--seconds", type=FINITE, default=30, show_default=True, help="How long to search.")
@click.option("--sweeps", type=click.IntRange(1), help="Search the course so many times instead.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Another gives another search.")
@click.option("--strafes", type=click.IntRange(1, 1000), help="The most strafes in one hop.")
def command(
    options: Options,
    course: str | None,
    seconds: float,
    sweeps: int | None,
    seed: int,
    strafes: int | None,
) -> None:
    """Search for a faster run than the bot's, and keep it as the ghost called tas."""
    if options.map is None:
        raise click.UsageError("name a map, such as fs_bhop1")
    if seconds <= 0:
        raise click.BadParameter("must be more than 0", param_hint="--seconds")

    from engine.practice.runs import time_text
    from tools.tas.search import Budget
    from tools.tas.session import search_course

    budget = Budget(seconds, sweeps, seed, strafes or 0)
    bot_time, run, kept, name, path = search_course(options, course, budget)
    click.echo(f"{run.map} {run.course} ({run.profile_name})")
    click.echo(f"bot  {'no finish' if bot_time is None else time_text(bot_time)}")
    click.echo(f"tas  {time_text(run.time)}")
    if kept is not run:
        click.echo(f"an earlier search's {time_text(kept.time)} stands")
    click.echo(f"{path}\nin the game: run_race {name}, or run_watch {name}")
