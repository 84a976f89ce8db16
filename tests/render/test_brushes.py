"""Walls, their light, and brush entities."""

import numpy as np
import pytest

from tests.render.rooms import (
    BLUE,
    EVEN,
    GLOW,
    GREEN,
    GREY,
    HOLE,
    PALETTE,
    RED,
    Panel,
    ahead,
    entity,
    flash,
    halves,
    plain,
    room,
)
from tools.compiler.bsp_writer import write_bsp

DOOR = [ahead(plain("door", RED), half=16)]


def styles(**scales):
    table = np.ones(256, np.float32)
    for name, scale in scales.items():
        table[int(name[1:])] = scale
    return table


@pytest.mark.parametrize(
    ("sample", "seen"),
    [(62, (50, 50, 50)), (255, (200, 200, 200)), ((124, 62, 0), (100, 50, 0))],
    ids=["dim", "overbright", "coloured"],
)
def test_wall_is_its_texture_times_twice_its_light(stage, sample, seen):
    stage.load(room(light=((0, sample),)))
    assert stage.centre() == seen


def test_styles_are_summed_and_follow_their_scales(stage):
    stage.load(room(light=((0, 51), (40, (102, 0, 0)))))
    assert stage.centre(styles=styles(s40=1)) == (120, 40, 40)
    assert stage.centre(styles=styles(s40=0)) == (40, 40, 40)
    assert stage.centre(styles=styles(s0=0, s40=2)) == (160, 0, 0)


def test_style_that_changed_out_of_sight_is_right_when_the_face_shows_again(stage):
    stage.load(room(light=((33, EVEN),)))
    stage.picture(angles=(0, 180, 0), styles=styles(s33=0))
    assert stage.centre(styles=styles(s33=0)) == (0, 0, 0)


def test_fullbright_texels_ignore_darkness(stage):
    stage.load(room(far=halves("lamp", GLOW, RED), light=((0, 0),)))
    assert {tuple(pixel) for pixel in stage.picture()[64]} == {(200, 200, 0), (0, 0, 0)}


def test_map_with_no_light_data_is_full_bright(stage):
    stage.load(room(light=()))
    assert stage.centre() == (100, 100, 100)


def test_face_with_no_samples_is_dark_until_a_flash_reaches_it(stage):
    stage.load(room(ahead(plain("red", RED), light=())))
    assert stage.centre() == (0, 0, 0)
    assert stage.picture(lights=flash((0, 0, 0), 128))[64, 64] == pytest.approx((100, 0, 0), abs=3)


def test_r_fullbright_ignores_the_light(stage):
    stage.load(room(light=((0, 10),)))
    stage.settings.fullbright = True
    assert stage.centre() == (100, 100, 100)


def test_dynamic_light_adds_radius_less_distance_and_then_leaves(stage):
    stage.load(room(light=((0, 0),)))
    lights = flash((64, 0, 0), 64 + 127.5, (1, 0.5, 0))
    assert stage.centre(lights=lights) == (100, 50, 0)
    assert stage.centre() == (0, 0, 0)
    stage.settings.dynamic_lights = False
    assert stage.centre(lights=lights) == (0, 0, 0)


def test_dynamic_light_does_not_shine_through_a_face(stage):
    stage.load(room(ahead(plain("red", RED), light=((0, 0),))))
    assert stage.centre(lights=flash((100, 0, 0), 300)) == (0, 0, 0)


def test_fence_has_holes(stage):
    stage.load(room(ahead(halves("{fence", HOLE, RED))))
    row = stage.picture()[64, 32:96]
    assert np.abs(row - np.tile([PALETTE[RED]] * 8 + [PALETTE[GREY]] * 8, (4, 1))).max() <= 1


def test_filtered_fence_has_no_pink_fringe(stage):
    stage.settings.texture_mode = "GL_LINEAR_MIPMAP_LINEAR"
    stage.load(room(ahead(halves("{fence", HOLE, GREEN), place=8, half=16), far=plain("_", GREEN)))
    assert not stage.picture()[60:68, ..., 0].any()


def test_index_255_is_no_hole_in_an_ordinary_wall(stage):
    stage.load(room(far=plain("pink", HOLE)))
    assert stage.centre() == (255, 0, 255)


def test_filter_changes_at_once(stage):
    stage.load(room(far=halves("stripes", RED, BLUE, (2, 2))))
    assert stage.picture()[64, 64, [0, 2]].min() == 0
    stage.settings.texture_mode = "GL_NEAREST_MIPMAP_LINEAR"
    assert stage.centre() == (100, 0, 100)


def test_texture_of_any_size_keeps_its_size(stage):
    stage.load(room(ahead(halves("odd", RED, BLUE, (7, 10)), half=48)))
    row = stage.picture()[64, 24:64, 0] > 100
    assert row.tolist() == ([False] * 5 + [True] * 5) * 4


def test_missing_texture_shows_the_stand_in(stage):
    stage.write("gfx/palette.lmp", bytes([70] * 768))
    stage.load(room(far=plain("empty", RED, (0, 0))))
    assert stage.centre() == (70, 70, 70)


@pytest.mark.parametrize(("time", "colour"), [(0.1, RED), (0.3, GREEN), (0.5, BLUE), (0.7, RED)])
def test_texture_animates_five_times_a_second_over_a_missing_frame(stage, time, colour):
    frames = plain("+1lamp", GREEN), plain("+3lamp", BLUE)
    stage.load(room(far=plain("+0lamp", RED), spares=frames))
    assert stage.centre(time=time) == tuple(PALETTE[colour])


def test_entity_frame_switches_to_the_other_cycle(stage):
    button = [ahead(plain("+0button", RED))]
    stage.load(room(models=[button], spares=[plain("+abutton", GREEN)]), "*1")
    assert stage.centre(entities=entity()) == (200, 0, 0)
    assert stage.centre(entities=entity(frame=1)) == (0, 200, 0)


def test_brush_entity_is_drawn_only_where_its_entity_is(stage):
    stage.load(room(models=[DOOR]), "*1")
    assert stage.box(RED) is None
    assert stage.box(RED, entities=entity()) == (-16, -16, 16, 16)
    assert stage.box(RED, entities=entity((0, 20, 30))) == (-36, -46, -4, -14)
    stage.settings.draw_entities = False
    assert stage.box(RED, entities=entity()) is None


@pytest.mark.parametrize("angles", [(0, 120, 0), (50, 0, 0), (-30, 200, 70)])
def test_brush_entity_turns_as_a_view_does(stage, angles):
    stage.load(room(models=[[ahead(halves("door", RED, BLUE), half=16)]]), "*1")
    straight = stage.picture(entities=entity())[49:79, 49:79]
    turned = stage.picture(angles=angles, entities=entity(angles=angles))[49:79, 49:79]
    assert (straight == turned).all()


def test_turned_brush_entity_takes_a_dynamic_light(stage):
    stage.load(room(models=[[ahead(plain("door", RED), light=((0, 0),))]]), "*1")
    door = entity((0, 20, 0), angles=(0, 90, 0))  # its face is now at y = 84
    picture = stage.picture(angles=(0, 90, 0), entities=door, lights=flash((0, 20, 0), 128))
    assert picture[64, 64] == pytest.approx((100, 0, 0), abs=3)


def test_clear_brush_entities_are_blended_from_far_to_near(stage):
    stage.load(room(models=[DOOR, [ahead(plain("glass", BLUE), place=32)]]), "*1", "*2")
    both = np.concatenate([entity(model=3, alpha=0.5), entity(alpha=0.5)])
    assert stage.centre(entities=both) == (75, 25, 125)


def test_long_brush_entity_shows_when_its_middle_is_far_inside_a_wall(stage):
    stage.load(room(models=[[ahead(plain("beam", RED), half=1000)]]), "*1")
    assert stage.centre(entities=entity((0, 950, 0))) == (200, 0, 0)


def test_small_bsp_is_a_model_for_many_entities(stage):
    crate = room(ahead(plain("crate", RED), place=-20, half=8), half=1)
    stage.write("maps/b_crate.bsp", write_bsp(crate))
    stage.load(room(), "maps/b_crate.bsp")
    crates = np.concatenate([entity((84, 30, 0)), entity((84, -30, 0))])
    assert stage.box(RED, entities=crates) == (-38, -8, 38, 8)
    picture = stage.picture(entities=crates, lights=flash((84, 30, 0), 25))
    assert picture[64, 34, 0] > 230 > picture[64, 94, 0]


def test_room_a_million_units_out_is_drawn_as_at_the_origin(stage):
    def picture(at):
        stripes = halves("stripes", RED, BLUE)
        parts = {"models": [[ahead(stripes, half=16)]], "floor": stripes, "origin": at}
        stage.load(
            room(Panel(1, 30, -1, halves("*water", GREEN, RED), special=True), **parts), "*1"
        )
        return stage.picture(
            eye=np.add(at, (0.013, 0.027, 0.041)),
            angles=(20, 10, 0),
            entities=entity((0.02, 0.01, 0.03)),
            lights=flash(np.add(at, (80, 0, -80)), 100),
        )

    million = 128 * 7813
    far_out = picture((million, -million, million))
    assert (np.abs(far_out - picture((0, 0, 0))) > 1).any(axis=2).mean() < 0.001


@pytest.mark.parametrize("distance", [8190, 8195, 30_000, 100_000])
def test_faces_a_few_units_apart_are_told_apart_far_away(stage, distance):
    """The nearer is drawn second, so with too little precision it would lose."""
    behind = ahead(plain("behind", BLUE), distance + 4, 4000, special=True)
    sign = ahead(plain("sign", RED), distance, 4000, special=True)
    stage.load(room(behind, sign, ahead(plain("near", GREEN), 16, 2), half=120_000, light=()))
    assert stage.centre(eye=(0, 0, 10)) == (200, 0, 0)
    assert stage.centre() == (0, 200, 0)


def test_map_with_no_faces_is_an_empty_picture(stage):
    bsp = room()
    bsp.faces, bsp.marks = bsp.faces[:0], bsp.marks[:0]
    bsp.models["face_count"] = bsp.nodes["face_count"] = bsp.leafs["mark_count"] = 0
    stage.load(bsp)
    assert not stage.picture().any()


@pytest.mark.parametrize("drop", [0, 40])
@pytest.mark.parametrize("half", [128, 2000])
def test_world_hides_a_flush_entity_but_not_one_that_stands_proud(stage, half, drop):
    lift = Panel(2, drop - half, 1, plain("lift", RED), half * 0.77)
    stage.load(room(models=[[lift]], half=half), "*1")
    for yaw in 7, -13, 21:
        view = {"eye": (-half / 2, 11, 46 - half), "angles": (28, yaw, 0)}
        assert stage.box(RED, entities=entity((0, 0, -drop)), **view) is None
        assert stage.centre(entities=entity((0, 0, 0.5 - drop)), **view) == (200, 0, 0)
