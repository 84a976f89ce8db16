"""How a level of the episode is built."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.build import Recipe
from tools.kit.brushes.level import Level, Value
from tools.kit.brushes.recipes import source_of

FINISH: dict[str, Value] = {  # the worldspawn keys that all three share
    "_minlight": 24,
    "_dirt": 1,
    "_dirtscale": 0.8,
    "_bounce": 1,
    "_bouncecolorscale": 0.5,
    "_oversample": 2,
    "wateralpha": 0.65,
    "slimealpha": 1,
    "lavaalpha": 1,
    "telealpha": 1,
}


def level_recipes(name: str, level: Callable[[], Level]) -> tuple[Recipe]:
    """Straight from the script to the `.bsp` and `.lit`. The `.map` is too large to keep."""

    def make() -> dict[str, bytes]:
        from tools.compiler.pipeline import compile_map  # slow to import, and seldom needed

        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / f"{name}.map"
            source.write_text(source_of(level()), "utf-8")
            bsp = compile_map(source)
            return {
                f"maps/{path.name}": path.read_bytes() for path in (bsp, bsp.with_suffix(".lit"))
            }

    return (Recipe(name, make, ("textures",)),)
