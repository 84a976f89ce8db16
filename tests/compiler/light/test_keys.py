"""Lit liquids, switched shadows, and the keys that adjust light."""

import pytest

from engine.formats.bsp import SPECIAL_TEXTURE
from engine.formats.entities import parse_entities
from tests.compiler.blocks import box, entity
from tests.compiler.light.probe import colour_at, faces_at, lamp, level_at, lit_room

pytestmark = pytest.mark.slow

EVEN = {"delay": 3, "light": 200, "_anglescale": 0}  # a level of 100 wherever it reaches
SLAB = (-64, -64, 64), (64, 64, 72)
FLOOR, CEILING, ASIDE, DOWN = (0, 0, 0), (0, 0, 256), (400, 0, 0), (0, 0, -1)


def keys_of(bsp, classname):
    return [it for it in parse_entities(bsp.entity_text, "") if it["classname"] == classname]


def test_a_liquid_is_lit_on_both_sides_and_casts_no_shadow():
    bsp = lit_room(lamp(**EVEN), brushes=box(*SLAB, "*water"))
    assert level_at(bsp, (0, 0, 72)) == level_at(bsp, (0, 0, 72), DOWN) == 100
    assert level_at(bsp, FLOOR) == 100


@pytest.mark.parametrize(
    ("world", "group", "is_lit"),
    [
        ({"_litwater": 0}, {}, False),
        ({"_litwater": 0}, {"_litwater": 1}, True),
        ({}, {"_splitturb": 0}, False),
    ],
)
def test_a_groups_litwater_overrules_the_worlds(world, group, is_lit):
    bsp = lit_room(lamp(), entity("func_group", box(*SLAB, "*lava"), **group), **world)
    face = bsp.faces[next(faces_at(bsp, (0, 0, 72)))]
    assert (bsp.texinfo["flags"][face["texinfo"]] != SPECIAL_TEXTURE) == is_lit
    assert (face["light_offset"] >= 0) == is_lit


@pytest.mark.parametrize("texture", ["wall", "skip"])
def test_the_light_that_a_switchable_shadow_stops_has_a_style_of_its_own(texture):
    bsp = lit_room(lamp(**EVEN), entity("func_door", box(*SLAB, texture), _switchableshadow=1))
    assert keys_of(bsp, "func_door")[0]["switchshadstyle"] == "32"
    assert [level_at(bsp, FLOOR, style=style) for style in (0, 32)] == [0, 100]
    assert [level_at(bsp, ASIDE, style=style) for style in (0, 32)] == [100, 0]


def test_a_light_can_be_the_switch_of_a_shadow_and_then_sheds_none():
    switch = lamp((0, 0, 32), targetname="shade", _switchableshadow_target="lid")
    bsp = lit_room(lamp(**EVEN), switch, entity("func_wall", box(*SLAB), targetname="lid"))
    assert keys_of(bsp, "light")[1]["style"] == "32"
    assert [level_at(bsp, FLOOR, style=style) for style in (0, 32)] == [0, 100]


@pytest.mark.parametrize(
    ("classname", "texture", "shadow", "level"),
    [
        ("func_detail_illusionary", "wall", 0, 100),
        ("func_detail_illusionary", "wall", 1, 0),
        ("func_wall", "skip", 0, 100),
        ("func_wall", "skip", 1, 0),
        ("func_group", "*water", 1, 0),
    ],
)
def test_what_casts_a_shadow_only_when_told_to(classname, texture, shadow, level):
    bsp = lit_room(lamp(**EVEN), entity(classname, box(*SLAB, texture), _shadow=shadow))
    assert level_at(bsp, FLOOR) == level


@pytest.mark.parametrize(
    ("light", "world", "colour"),
    [
        ({"light": "255 0 51 200"}, {}, (100, 0, 20)),
        ({"light": "1 0 0"}, {}, (150, 0, 0)),
        ({"light": "1 0 0 200", "_color": "0 1 0"}, {}, (0, 100, 0)),
        ({"delay": "inverse", "wait": 2}, {}, (50, 50, 50)),
        ({"_color": "1 0.5 0"}, {"_maxlight": 40}, (40, 20, 0)),
        ({"_color": "1 0 0"}, {"_lightcolorscale": 0.5}, (100, 50, 50)),
        ({}, {"_minlight": 40, "_addmin": 1}, (120, 120, 120)),
    ],
)
def test_forms_of_brightness_and_limits_on_it(light, world, colour):
    assert colour_at(lit_room(lamp(**EVEN | light), **world), FLOOR) == pytest.approx(colour)


@pytest.mark.parametrize(
    ("keys", "level"),
    [({}, 40), ({"_minlight": 20}, 10), ({"_minlight": -1}, 0), ({"_minlight_exclude": "Pane"}, 0)],
)
def test_a_groups_minimum_replaces_the_worlds(keys, level):
    bsp = lit_room(entity("func_detail", box(*SLAB, "pane"), **keys), _minlight=80)
    assert level_at(bsp, (0, 0, 72)) == level


@pytest.mark.parametrize(("texture", "level"), [("sky_a", 100), ("sky_b", 0)])
def test_a_sun_shines_only_through_its_texture(texture, level):
    other = box((400, 400, 200), (512, 512, 256), "sky_b")
    bsp = lit_room(lamp(_sun=1, light=200, _suntexture=texture), brushes=other, ceiling="sky_a")
    assert level_at(bsp, FLOOR) == level


def test_a_surface_light_keeps_to_its_group():
    far = (300, -64, 64), (428, 64, 72)
    lights = [
        lamp(_surface="pane", _surflight_group=group, _color=colour, light=150)
        for group, colour in enumerate(["1 0 0", "0 0 1"])
    ]
    grouped = entity("func_group", box(*far, "pane"), _surflight_group=1)
    bsp = lit_room(*lights, grouped, brushes=box(*SLAB, "pane"))
    assert (colour_at(bsp, FLOOR) > 0).tolist() == [True, False, False]
    assert (colour_at(bsp, (364, 0, 0)) > 0).tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("light", "world", "bounces"),
    [
        ({}, {}, True),
        ({"_bouncescale": 0}, {}, False),
        ({"style": 2}, {}, False),
        ({"style": 2}, {"_bouncestyled": 1}, True),
    ],
)
def test_which_light_bounces(light, world, bounces):
    bsp = lit_room(lamp(mangle="0 -90 0", _cone=70, **EVEN, **light), _bounce=1, **world)
    assert (level_at(bsp, CEILING, DOWN, style=light.get("style", 0)) > 5) == bounces


def test_a_spotlight_can_fade_by_the_distance_of_its_target():
    spot = (
        lamp(target="mark", angle=90, light=200),
        entity("info_null", origin=(0, 0, 1), targetname="mark"),
    )
    assert level_at(lit_room(*spot, _spotlightautofalloff=1), FLOOR) == 50  # halfway to 256


def test_dirt_can_spare_what_is_near_the_light():
    corner = (512, 512, 0)
    near, far = (
        level_at(
            lit_room(lamp(**EVEN, _dirt=1, _dirt_off_radius=off, _dirt_on_radius=off + 9)), corner
        )
        for off in (900, 9)
    )
    assert far < 60 < near == 100


@pytest.mark.parametrize(
    ("first", "second", "is_joined"),
    [({}, {}, True), ({}, {"_phong_group": 1}, False), ({"_phong_angle_concave": 1}, {}, False)],
)
def test_which_faces_phong_joins(first, second, is_joined):
    """A floor that meets a wall. A smoothed floor turns away from a lamp that is overhead."""
    parts = box((-64, -64, 64), (0, 64, 72)), box((0, -64, 72), (8, 64, 136))
    groups = (
        entity("func_detail", part, _phong_angle=90, _shadow=-1, **keys)
        for part, keys in zip(parts, (first, second), strict=True)
    )
    bsp = lit_room(lamp((-16, 0, 250), **EVEN | {"_anglescale": 1}), *groups)
    flat = lit_room(
        lamp((-16, 0, 250), **EVEN | {"_anglescale": 1}),
        entity("func_detail", parts[0], _phong_angle=90),
    )
    assert (level_at(bsp, (-16, 0, 72)) != level_at(flat, (-16, 0, 72))) == is_joined
