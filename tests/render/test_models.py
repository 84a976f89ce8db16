"""MDLs, the weapon in hand, and sprites."""

import math

import numpy as np
import pytest

from engine.formats.animation import Group
from engine.formats.mdl import ModelFlags
from engine.formats.spr import Orientation, Sprite, SpritePicture
from tests.render.rooms import (
    BLUE,
    GLOW,
    GREEN,
    HOLE,
    RED,
    ahead,
    card,
    entity,
    flash,
    plain,
    room,
)
from tools.writers import write_mdl, write_spr

AHEAD = 64, 0, 0
DARK = ((0, 0),)


def show(stage, model, level=None):
    stage.write(
        "progs/thing.mdl", write_spr(model) if isinstance(model, Sprite) else write_mdl(model)
    )
    stage.load(level or room(), "progs/thing.mdl")


def sprite(orientation=Orientation.PARALLEL, colours=(RED,), frames=None):
    """Twenty wide and ten high, right of and above its origin."""
    pictures = [SpritePicture(0, 10, np.full((10, 20), colour, np.uint8)) for colour in colours]
    frames = frames or [Group(number) for number in range(len(colours))]
    return Sprite("thing", frames, pictures, orientation)


def test_model_moves_smoothly_between_frames(stage):
    show(stage, card(0, 40, skins=[GLOW]))
    for blend in 0, 0.25, 1:
        walker = entity(AHEAD, frame=1, previous_frame=0, blend=blend)
        assert stage.box(GLOW, entities=walker) == (-8 - 40 * blend, -8, 8 - 40 * blend, 8)


def test_frame_group_plays_by_itself_from_the_entitys_phase(stage):
    show(stage, card(0, 40, skins=[GLOW], frames=[Group(0, (1.0, 2.0))]))
    assert stage.box(GLOW, entities=entity(AHEAD), time=4.5) == (-28, -8, -12, 8)
    assert stage.box(GLOW, entities=entity(AHEAD, phase=0.5), time=4.5) == (-48, -8, -32, 8)


def test_skins_and_skin_groups(stage):
    show(stage, card(skins=[RED, GREEN, BLUE], skin_groups=[Group(0), Group(1, (0.1, 0.2))]))
    stage.settings.fullbright = True
    assert stage.centre(entities=entity(AHEAD), time=0.15) == (200, 0, 0)
    assert stage.centre(entities=entity(AHEAD, skin=1), time=0.05) == (0, 200, 0)
    assert stage.centre(entities=entity(AHEAD, skin=1), time=0.15) == (0, 0, 200)


@pytest.mark.parametrize("field", ["frame", "skin"])
def test_number_out_of_range_shows_the_first_with_one_warning(stage, caplog, field):
    show(stage, card(0, 40, skins=[GLOW, RED]))
    for number in 7, -1:
        assert stage.box(GLOW, entities=entity(AHEAD, **{field: number})) == (-8, -8, 8, 8)
    assert len(caplog.records) == 1


def test_positive_pitch_lifts_a_models_nose(stage):
    show(stage, card(skins=[GLOW]))
    above = entity((0, 0, 64), angles=(90, 0, 0))
    assert stage.box(GLOW, angles=(-90, 0, 0), entities=above) == (-8, -8, 8, 8)


def test_model_is_scaled_and_faded(stage):
    show(stage, card(skins=[GLOW]))
    assert stage.box(GLOW, entities=entity(AHEAD, scale=2)) == (-16, -16, 16, 16)
    assert stage.centre(entities=entity(AHEAD, alpha=0.5)) == (150, 150, 50)


def test_model_takes_the_colour_and_style_of_the_floor(stage):
    show(stage, card(), room(light=((7, (80, 40, 0)),)))
    for scale in 1, 0.5:
        styles = np.full(256, scale, np.float32)
        assert stage.centre(entities=entity(AHEAD), styles=styles) == (80 * scale, 40 * scale, 0)


def test_model_takes_dynamic_light_and_its_own_minimum(stage):
    show(stage, card(), room(light=DARK))
    assert stage.centre(entities=entity(AHEAD)) == (0, 0, 0)
    assert stage.centre(entities=entity(AHEAD), lights=flash((0, 0, 0), 124, (1, 0, 0))) == (
        60,
        0,
        0,
    )
    assert stage.centre(entities=entity(AHEAD, min_light=0.3)) == (30, 30, 30)


@pytest.mark.parametrize(("normal", "shade"), [((0, 0, 1), 1.707), ((0, 0, -1), 0.79)])
def test_model_is_brighter_on_top(stage, normal, shade):
    show(stage, card(normal=normal), room(light=((0, 48),)))
    assert stage.centre(entities=entity(AHEAD)) == (49.5 * shade,) * 3


def test_model_in_a_map_with_no_light_is_full_bright(stage):
    show(stage, card(skins=[RED], normal=(0, 0, 1)), room(light=()))
    assert stage.centre(entities=entity(AHEAD)) == (200, 0, 0)


@pytest.mark.parametrize(("flags", "seen"), [(0, (255, 0, 255)), (ModelFlags.HOLEY, (100,) * 3)])
def test_only_a_holey_model_has_holes(stage, flags, seen):
    show(stage, card(skins=[HOLE], flags=flags))
    assert stage.centre(entities=entity(AHEAD)) == seen


@pytest.mark.parametrize("model", [card(skins=[GLOW]), sprite(colours=[GLOW])])
def test_models_and_sprites_are_fogged(stage, model):
    show(stage, model, room(keys={"fog": "1 0 0 0"}))
    assert stage.centre(entities=entity((64, 4, -4))) == (200 / math.e, 200 / math.e, 0)


def test_model_named_during_the_level_is_loaded(stage):
    stage.write("progs/late.mdl", write_mdl(card(skins=[GLOW])))
    stage.load(room())
    assert stage.box(GLOW, entities=entity(AHEAD)) is None
    stage.names.append("progs/late.mdl")
    assert stage.box(GLOW, entities=entity(AHEAD)) == (-8, -8, 8, 8)


@pytest.mark.parametrize("name", ["progs/absent.mdl", "*9", "*x"])
def test_missing_model_gives_one_warning(stage, caplog, name):
    stage.load(room(), name)
    for _ in range(2):
        assert stage.centre(entities=entity(AHEAD)) == (100, 100, 100)
    assert len(caplog.records) == 1


def test_senseless_entities_and_lights_are_harmless(stage):
    show(stage, card())
    odd = [entity(AHEAD, model=-5), entity((math.nan, 0, 0)), entity((1e30, 0, math.inf))]
    odd += [entity(AHEAD, angles=math.nan), entity(AHEAD, scale=0), entity(AHEAD, model=999)]
    lights = np.concatenate([flash((math.nan,) * 3, 100)] * 100)
    assert stage.centre(entities=np.concatenate(odd), lights=lights) == (100, 100, 100)


@pytest.mark.parametrize("fov", [30, 90, 140])
def test_weapon_is_in_front_of_walls_and_the_same_at_any_field_of_view(stage, fov):
    show(stage, card(skins=[GLOW]), room(ahead(plain("near", RED), place=6)))
    half = 8 / 32 / 0.75 * 64
    assert stage.box(GLOW, weapon=entity((32, 0, 0)), fov=fov) == (-half, -half, half, half)
    stage.settings.draw_weapon = False
    assert stage.box(GLOW, weapon=entity((32, 0, 0)), fov=fov) is None


def test_model_a_million_units_out_is_placed_to_the_pixel(stage):
    show(stage, card(skins=[GLOW]), room(origin=(1e6, 1e6, 0)))
    near = entity((1e6 + 5, 1e6 + 0.03, 0), scale=0.1)
    there = stage.picture(eye=(1e6, 1e6 - 0.02, 0), entities=near, fov=30)
    stage.load(room(), "progs/thing.mdl")
    here = stage.picture(entities=entity((5, 0.05, 0), scale=0.1), fov=30)
    assert (here == there).all()


@pytest.mark.parametrize("orientation", Orientation)
def test_every_sprite_looks_the_same_from_straight_ahead(stage, orientation):
    show(stage, sprite(orientation), room(light=DARK))
    assert stage.box(RED, entities=entity(AHEAD)) == (0, -10, 20, 0)


@pytest.mark.parametrize(
    ("orientation", "height"),
    [
        (Orientation.PARALLEL, 10),
        (Orientation.PARALLEL_UPRIGHT, 6),
        (Orientation.FACING_UPRIGHT, 6),
    ],
)
def test_only_upright_sprites_are_foreshortened_from_above(stage, orientation, height):
    show(stage, sprite(orientation))
    below = entity((32, 0, -32 * math.sqrt(3)))
    assert stage.box(RED, angles=(60, 0, 0), entities=below).expected[1] == pytest.approx(
        -height, abs=1
    )


def test_facing_sprite_turns_to_the_eye_not_the_screen(stage):
    show(stage, sprite(Orientation.FACING_UPRIGHT))
    aside = 20 / math.sqrt(2)  # its right edge is this much further on and further right
    edge = -64 * (50 - aside) / (50 + aside)
    assert stage.box(RED, entities=entity((50, 50, 0))).expected[2] == pytest.approx(edge, abs=1)


@pytest.mark.parametrize(
    ("orientation", "angles", "box"),
    [
        (Orientation.PARALLEL, (20, 70, 90), (0, -10, 20, 0)),
        (Orientation.PARALLEL_ORIENTED, (20, 70, 90), (-10, -20, 0, 0)),
        (Orientation.ORIENTED, (0, 0, 90), (0, 0, 10, 20)),
        (Orientation.ORIENTED, (0, 180, 0), (-20, -10, 0, 0)),
    ],
)
def test_sprite_follows_as_many_angles_as_its_kind_says(stage, orientation, angles, box):
    show(stage, sprite(orientation))
    assert stage.box(RED, entities=entity(AHEAD, angles=angles)) == box


def test_sprite_frames_groups_and_holes(stage):
    frames = [Group(0), Group(1, (0.1, 0.2))]
    show(stage, sprite(colours=[RED, GREEN, HOLE], frames=frames))
    place = 64, 4, -4
    assert stage.centre(entities=entity(place)) == (200, 0, 0)
    assert stage.centre(entities=entity(place, frame=1), time=0.05) == (0, 200, 0)
    assert stage.centre(entities=entity(place, frame=1), time=0.15) == (100, 100, 100)
