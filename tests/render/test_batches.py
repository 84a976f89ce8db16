"""Many entities take few draw calls, and look as they do when each is drawn alone."""

import itertools

import moderngl
import numpy as np
import pytest

from engine.formats.animation import Group
from tests.render.rooms import BLUE, GREEN, RED, ahead, card, entity, plain, room
from tests.render.test_models import sprite
from tools.writers import write_mdl, write_spr

PLACES = list(itertools.product(range(-52, 53, 13), repeat=2))


@pytest.fixture
def draw_calls(monkeypatch):
    calls, render = [], moderngl.VertexArray.render
    monkeypatch.setattr(moderngl.VertexArray, "render", lambda *it: calls.append(render(*it)))
    return calls


def assert_drawn_as_singly(stage, entities, draw_calls, most):
    empty = stage.picture(time=0.3)
    expected, for_the_room = empty.copy(), len(draw_calls)
    for each in entities:
        alone = stage.picture(entities=each, time=0.3)
        covered = (alone != empty).any(axis=2)
        assert covered.any()
        expected[covered] = alone[covered]
    draw_calls.clear()
    assert (stage.picture(entities=np.concatenate(entities), time=0.3) == expected).all()
    assert len(draw_calls) - for_the_room <= most


def test_models_take_a_call_for_each_picture(stage, draw_calls):
    skins = {"skins": [RED, GREEN, BLUE], "skin_groups": [Group(0), Group(1, (0.5, 1.0))]}
    stage.write("a.mdl", write_mdl(card(0, 4, frames=[Group(0), Group(0, (0.4, 0.8))], **skins)))
    stage.write("b.spr", write_spr(sprite(colours=(RED, BLUE))))
    stage.load(room(), "a.mdl", "b.spr")
    dice = np.random.default_rng(1)
    entities = [
        entity((64, *place), 2 + model, frame=frame, skin=skin, phase=phase / 2, scale=0.3)
        for place in PLACES
        for model, frame, skin, phase in [dice.integers(0, 2, 4)]
    ]
    assert_drawn_as_singly(stage, entities, draw_calls, most=3 + 2)


@pytest.mark.parametrize(("models", "most"), [(len(PLACES), 2), (2, 2 + 2)])
def test_moved_brush_entities_take_a_call_for_each_texture(stage, draw_calls, models, most):
    textures = plain("red", RED), plain("blue", BLUE)
    parts = [[ahead(textures[number % 2], half=4)] for number in range(models)]
    level = room(models=parts)  # which repeats a texture for each panel
    names = [each.name for each in level.textures]
    level.texinfo["texture"] = [names.index(name) for name in names]
    stage.load(level, *(f"*{number + 1}" for number in range(models)))
    entities = [
        entity((0, *place), 2 + number % models, angles=(0, 0, 7 * number))
        for number, place in enumerate(PLACES)
    ]
    assert_drawn_as_singly(stage, entities, draw_calls, most)
