"""`foreshock build`: makes our textures, models, sounds and maps from their scripts."""

import importlib.util
import sys

import click

from engine.system.errors import UserError


@click.command()
@click.argument("names", nargs=-1)
@click.option("--force", is_flag=True, help="Build even what is up to date.")
@click.option("--check", is_flag=True, help="Build nothing; list what is stale and exit with 1.")
@click.option("--sources", is_flag=True, help="Build nothing; write the maps' .map files.")
def command(names: tuple[str, ...], force: bool, check: bool, sources: bool) -> None:
    """Rebuild the content whose source has changed: the recipes in NAMES, or all."""
    if importlib.util.find_spec("tools.build") is None:
        raise UserError("building content needs a checkout of Foreshock, with its scripts")
    from tools.build import ROOT, Builder

    sys.path.insert(0, str(ROOT))  # for the scripts in `assets` and `maps`
    builder = Builder()
    if builder.broken and not names:
        raise UserError(f"cannot import {', '.join(builder.broken)}")
    if sources:
        for name in names or [name for name, recipe in builder.recipes.items() if recipe.map]:
            click.echo(builder.write_map(name))
        return
    wanted = names or tuple(builder.recipes)
    stale = 0
    for name in builder.plan(wanted):
        if builder.is_fresh(name) and not (force and name in wanted):
            continue
        stale += 1
        outcome = "stale" if check else f"{len(builder.build(name))} files changed"
        click.echo(f"{name}: {outcome}")
    if not stale:
        click.echo("up to date")
    elif check:
        raise SystemExit(1)
