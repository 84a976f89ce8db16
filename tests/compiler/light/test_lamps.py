"""Expected values are worked out from ericw-tools' formulas. A byte is half of a light's value."""

import math

import numpy as np
import pytest

from engine.formats.entities import parse_entities
from tests.compiler.blocks import entity
from tests.compiler.light.probe import colour_at, faces_at, lamp, level_at, lit_room
from tests.compiler.sources import box

BELOW = (0, 0, 0)


def near(value):
    return pytest.approx(value, abs=0.51)  # bytes are rounded


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ({}, 300 - 128),
        ({"light": "400 "}, 400 - 128),
        ({"light": ""}, 300 - 128),
        ({"wait": 2}, 300 - 256),
        ({"light": 200, "_falloff": 512}, 200 * 3 / 4),
        ({"delay": 1, "wait": 2}, 300 / 2),
        ({"delay": 2, "wait": 2}, 300 / 4),
        ({"delay": 3, "light": 120}, 120),
        ({"delay": 4, "light": 120}, 120),
        ({"delay": 5, "wait": 2}, 300 / 9),
        ({"delay": 2, "_deviance": 4}, 300),
    ],
)
def test_a_lamp_fades_by_its_formula(keys, value):
    assert level_at(lit_room(lamp(**keys)), BELOW) == near(value / 2)


@pytest.mark.parametrize(("scale", "share"), [(0, 1), (0.5, 0.9), (1, 0.8)])
def test_slanting_light_is_dimmer(scale, share):
    bsp = lit_room(lamp(_anglescale=scale))
    assert level_at(bsp, (96, 0, 0)) == near((300 - 160) * share / 2)


@pytest.mark.parametrize(
    ("world", "level"),
    [({"_range": 1}, 172), ({"_dist": 2}, 22), ({"_gamma": 2}, math.sqrt(86 * 255))],
)
def test_worldspawn_scales_all_light(world, level):
    assert level_at(lit_room(lamp(), **world), BELOW) == near(level)


@pytest.mark.parametrize("colour", ["1 0.5 0", "255 127.5 0"])
def test_colours_are_read_on_either_scale(colour):
    assert colour_at(lit_room(lamp(_color=colour)), BELOW) == near([86, 43, 0])


def test_a_blinding_light_keeps_its_hue():
    bsp = lit_room(lamp(light=5000, _color="1 0.4 0.2"))
    assert colour_at(bsp, BELOW) == near([255, 102, 51])


@pytest.mark.parametrize("aim", [{"mangle": (0, -90, 0)}, {"target": "spot"}])
def test_a_spotlight_lights_only_its_cone(aim):
    target = entity("info_null", origin=(0, 0, 8), targetname="spot")
    bsp = lit_room(lamp(delay=3, light=200, _anglescale=0, angle=60, **aim), target)
    assert [level_at(bsp, (x, 0, 0)) for x in (0, 64, 80)] == [100, 100, 0]  # the edge is at 74


def test_mangle_is_yaw_then_pitch():
    bsp = lit_room(lamp(delay=3, mangle=(90, -45, 0)))
    assert level_at(bsp, (0, 128, 0)) > 100
    assert level_at(bsp, (0, -128, 0)) == level_at(bsp, (128, 0, 0)) == 0


def test_a_soft_spotlight_fades_between_its_cones():
    keys = {"delay": 3, "light": 200, "_anglescale": 0, "angle": 120, "_softangle": 20}
    bsp = lit_room(lamp(mangle=(0, -90, 0), **keys))
    assert level_at(bsp, (16, 0, 0)) == 100
    assert level_at(bsp, (96, 0, 0)) == near(100 * (0.8 - 0.5) / (math.cos(math.radians(10)) - 0.5))


def test_a_negative_light_takes_away_but_not_below_zero():
    bsp = lit_room(lamp(light=-228), lamp(light=-900, origin=(400, 400, 9), wait=4), _minlight=160)
    assert level_at(bsp, BELOW) == (160 - 100) / 2
    assert level_at(bsp, (400, 400, 0)) == 0


def test_minlight_raises_the_dark_and_leaves_the_bright():
    bsp = lit_room(lamp(), _minlight=40, _minlight_color="255 0 255")
    assert colour_at(bsp, (496, 496, 0)) == near([20, 0, 20])
    assert colour_at(bsp, BELOW) == near([86, 86, 86])


def test_brush_entities_and_groups_have_their_own_minlight():
    door = entity("func_door", box((64, 0, 0), (128, 64, 64)), _minlight=100)
    group = entity("func_group", box((-128, 0, 0), (-64, 64, 64)), _minlight=60)
    bsp = lit_room(door, group, _minlight=20)
    assert level_at(bsp, (96, 32, 64), model=1) == 50
    assert level_at(bsp, (-96, 32, 64)) == 30
    assert level_at(bsp, BELOW) == 10


def test_each_style_has_its_own_lightmap():
    bsp = lit_room(lamp(), lamp(light=200, style=5))
    assert [level_at(bsp, BELOW, style=style) for style in (0, 5)] == [86, 36]


def test_lights_of_one_name_share_a_switchable_style():
    bsp = lit_room(*(lamp(targetname=name) for name in "aba"), lamp(targetname="c", style=32))
    lights = parse_entities(bsp.entity_text, "test")[2:]
    assert [light["style"] for light in lights] == ["33", "34", "33", "32"]
    assert [level_at(bsp, BELOW, style=style) for style in (0, 33, 34)] == [0, 172, 86]


def test_too_many_switchable_lights_stay_on(caplog):
    lamps = [lamp((x * 16, 480, 128), light=20, targetname=f"n{x}") for x in range(32)]
    bsp = lit_room(*lamps, lamp(targetname="last"))
    assert "so last stays on" in caplog.text
    assert level_at(bsp, BELOW) == 86


def test_a_face_keeps_its_four_brightest_styles(caplog):
    bsp = lit_room(*(lamp(style=style, light=200 + 10 * style) for style in range(6)))
    assert list(bsp.faces["styles"][next(faces_at(bsp, BELOW))]) == [0, 3, 4, 5]
    assert level_at(bsp, BELOW, style=5) == (250 - 128) / 2
    assert caplog.text.count("more than 4 light styles") == 1


def test_a_texture_can_give_light():
    panel = box((256, 256, 248), (320, 320, 256), "glow")
    bsp = lit_room(lamp((-256, -256, 64), _surface="GLOW", light=400), brushes=panel)
    assert level_at(bsp, (288, 288, 0)) >= (400 - 245) // 2
    assert level_at(bsp, (-256, -256, 0)) == 0


def test_a_lamp_on_a_wall_lights_that_wall():
    bsp = lit_room(lamp((512, 0, 128)), lamp((-512, 0, 128)))
    assert level_at(bsp, (512, 32, 128), (-1, 0, 0)) > 60
    assert level_at(bsp, (-512, 32, 128), (1, 0, 0)) > 60


def test_a_map_with_no_lights_has_no_lightmaps():
    bsp = lit_room()
    assert len(bsp.light) == 0
    assert (bsp.faces["light_offset"] == -1).all()


@pytest.mark.parametrize(
    ("keys", "warning"),
    [({"delay": 8}, "delay 8"), ({"style": 999}, "style 999"), ({"target": "x"}, 'called "x"')],
)
def test_a_bad_key_is_named_and_ignored(keys, warning, caplog):
    assert level_at(lit_room(lamp(**keys)), BELOW) == 86
    assert "light at (0 0 129)" in caplog.text
    assert warning in caplog.text


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", ["1e38", "-1e38", "1e-38", "nan", "0", "1e30 -1e30 x"])
@pytest.mark.parametrize("delay", [0, 2])
def test_absurd_numbers_do_no_harm(value, delay):
    own = "light wait _color mangle angle _softangle _anglescale _deviance _samples _dirtgain"
    shared = "_range _dist _gamma _minlight _sunlight _sun_mangle _dirtdepth _dirt _bouncescale"
    bsp = lit_room(
        lamp(delay=delay, **dict.fromkeys(own.split(), value)),
        lamp(delay=delay, wait=value),
        **dict.fromkeys(shared.split(), value),
    )
    assert bsp.light.dtype == np.uint8
    assert bsp.faces["light_offset"].max() < max(len(bsp.light), 1)


@pytest.mark.filterwarnings("error")
def test_a_tiny_gamma_leaves_the_brightest_light_bright():
    assert lit_room(lamp(light=9000), _gamma=1e-9).light.min() == 255
