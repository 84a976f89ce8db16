"""Draws models straight from their scripts: `python -m assets.models.contact_sheet --help`."""

import fnmatch
from pathlib import Path

import click
import numpy as np

from assets.models.catalogue import MODELS, MONSTERS
from assets.palette import PALETTE
from tools.kit.modelling.sheet import Tile, contact_sheet

_STRIP = 8  # frames shown of each clip
_AT_EASE = ("stand", "hover", "swim", "walk")


def _portraits(name: str, yaws: tuple[float, ...]) -> list[Tile]:
    model = MODELS[name]().bake(name)
    named = {frame.name: frame.first for frame in model.frames}
    pose = next((named[f"{clip}1"] for clip in _AT_EASE if f"{clip}1" in named), 0)
    label = f"{MONSTERS[name].__name__.title()} ({name})" if name in MONSTERS else name
    return [Tile(model, pose, label, yaw) for yaw in yaws]


def _strips(name: str, yaw: float) -> list[Tile]:
    source = MODELS[name]()
    model, first, tiles = source.bake(name), 0, []
    in_hand = name.startswith("v_") and name != "v_spike"
    for clip, poses in source.clips.items():
        framed_on = range(first, first + len(poses))
        for step in np.linspace(0, len(poses) - 1, _STRIP).round().astype(int).tolist():
            tiles.append(Tile(model, first + step, f"{clip}{step + 1}", yaw, framed_on, in_hand))
        first += len(poses)
    return tiles


@click.command()
@click.argument("output", type=click.Path(path_type=Path))
@click.argument("patterns", nargs=-1)
@click.option("--clips", is_flag=True, help="Show a strip of each clip.")
@click.option("--yaw", multiple=True, type=float, default=[35], help="Degrees from the front.")
@click.option("--columns", default=5, help="Portraits to a row.")
@click.option("--size", type=(int, int), default=(280, 300), help="Of one picture.")
def main(
    output: Path,
    patterns: tuple[str, ...],
    clips: bool,
    yaw: tuple[float, ...],
    columns: int,
    size: tuple[int, int],
) -> None:
    """Draw the models whose names match PATTERNS (by default the monsters) to OUTPUT."""
    names = [name for each in patterns or MONSTERS for name in fnmatch.filter(MODELS, each)]
    if not names:
        raise click.UsageError(f"no such model; there are: {' '.join(MODELS)}")
    rows = [_strips(name, yaw[0]) if clips else _portraits(name, yaw) for name in names]
    tiles = [tile for row in rows for tile in row]
    contact_sheet(tiles, PALETTE, _STRIP if clips else columns, size).save(output, quality=88)


if __name__ == "__main__":
    main()
