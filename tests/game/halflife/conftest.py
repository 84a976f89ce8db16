from dataclasses import replace

import pytest

from engine.map import content
from engine.map.quake import quake_map
from tests.stage import stage


@pytest.fixture
def play(monkeypatch):
    """Starts a room of our compiler's as a Half-Life map. Its brushes give the true boxes."""

    def as_half_life(bsp, *more):
        level = quake_map(bsp, *more)
        models = level.models.copy()
        models["mins"] -= 1  # Half-Life's compilers store the true bounds
        models["maxs"] += 1
        return replace(level, game="halflife", models=models)

    monkeypatch.setattr(content, "quake_map", as_half_life)
    return lambda *entities, **options: stage(*entities, start=(0, 0, 36), **options)
