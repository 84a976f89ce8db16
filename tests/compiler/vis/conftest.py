import functools

import numpy as np
import pytest

from engine.map.content import open_content
from tests.compiler.blocks import entity, prism, room
from tests.compiler.generated import blocks, rubble, terrain, tumbled
from tests.compiler.sources import box
from tools.compiler.pipeline import compile_text


def maze(seed):
    """Two storeys of walls at all angles, with water, detail and a skylight."""
    random = np.random.default_rng(seed)
    brushes = [room((0, 0, 0), (1536, 1536, 272), "sky1"), box((0, 0, 0), (400, 500, 40), "*water")]
    brushes += [box((0, 200, 128), (1300, 1536, 144))]
    for _ in range(26):
        centre, turn = random.uniform(200, 1400, 2), random.choice([0, np.pi / 2, random.random()])
        along = np.array([np.cos(turn), np.sin(turn)]) * random.uniform(100, 350)
        across = np.array([-np.sin(turn), np.cos(turn)]) * 8
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        corners = [np.round(centre + a * along + b * across) for a, b in signs]
        brushes.append(prism(corners, *random.choice([(0, 272), (0, 272), (0, 100), (170, 272)])))
    crates = [box(low, low + 48) for low in random.integers(0, (1400, 1400, 200), (8, 3))]
    world = entity("worldspawn", "".join(brushes)) + entity("func_detail", "".join(crates))
    return world + entity("info_player_start", origin=(24, 24, 200))


@pytest.fixture(scope="session")
def compiled(request):
    """A real source, a numbered maze or a kind of generated map, compiled with visibility."""

    @functools.cache
    def compile_named(name):
        if isinstance(name, int):
            return compile_text(maze(name), vis=True)
        if callable(name):
            return compile_text(name(np.random.default_rng(3)), vis=True)
        sources = request.getfixturevalue("shared") / "librequake" / "src"
        text = (sources / f"{name}.map").read_text("latin-1")
        return compile_text(text, name, vis=True, content=open_content(game=sources))

    return compile_named


@pytest.fixture(params=["old-start", "lqdm7", "e2m3", 1, 2, 3, blocks, rubble, terrain, tumbled])
def bsp(request, compiled):
    return compiled(request.param)
