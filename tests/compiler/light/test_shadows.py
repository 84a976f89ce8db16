import math

import numpy as np
import pytest

from engine.formats.bsp import SPECIAL_TEXTURE, Texture
from engine.formats.entities import parse_entities
from tests.compiler.blocks import entity, prism, room
from tests.compiler.light.probe import colour_at, colours_at, lamp, level_at, lit_room
from tests.compiler.sources import box
from tools.compiler import threads
from tools.compiler.light.bake import add_light
from tools.compiler.pipeline import compile_text
from tools.compiler.progress import quiet

EVEN = {"delay": 3, "light": 200, "_anglescale": 0}  # a level of 100 wherever it reaches
SLAB = (-64, -64, 64), (64, 64, 72)


def relight(bsp):
    add_light(bsp, parse_entities(bsp.entity_text, bsp.name), progress=quiet)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("classname", "keys", "on_floor"),
    [
        ("func_group", {}, 0),
        ("func_detail", {}, 0),
        ("func_detail", {"_shadow": -1}, 100),
        ("func_wall", {}, 100),
        ("func_wall", {"_shadow": 1}, 0),
        ("func_wall", {"_shadowself": 1}, 100),
        ("func_wall", {"_shadowworldonly": 1}, 0),
    ],
)
def test_what_casts_shadows(classname, keys, on_floor):
    bsp = lit_room(lamp(**EVEN), entity(classname, box(*SLAB), **keys))
    assert level_at(bsp, (0, 0, 0)) == on_floor
    assert level_at(bsp, (256, 0, 0)) == 100


@pytest.mark.parametrize(("keys", "level"), [({}, 100), ({"_shadowself": 1}, 0)])
def test_a_brush_entity_can_shade_itself(keys, level):
    shelves = box(*SLAB) + box((-64, -64, 16), (64, 64, 24))
    bsp = lit_room(lamp(**EVEN), entity("func_door", shelves, **keys))
    assert level_at(bsp, (0, 0, 24), model=1) == level


def test_an_entity_with_an_origin_is_lit_and_shades_where_it_stands():
    pivot = box((248, -8, 60), (264, 8, 76), "origin")
    plank = entity("func_wall", box((192, -64, 64), (320, 64, 72)) + pivot, _shadow=1)
    bsp = lit_room(lamp((256, 0, 173)), plank)
    assert level_at(bsp, (0, 0, 4), model=1) == (300 - 100) / 2
    assert level_at(bsp, (256, 0, 0)) == 0


def test_light_passes_through_the_holes_of_a_fence():
    bsp = lit_room(lamp((0, 0, 250), **EVEN), brushes=box((-128, -128, 4), (128, 128, 5), "{bars"))
    pixels = np.zeros((64, 128), np.uint8)
    pixels[:, 64:] = 255
    bsp.textures = [Texture(t.name, pixels) if t.name == "{bars" else t for t in bsp.textures]
    relight(bsp)
    assert [level_at(bsp, (x, 0, 0)) for x in (-96, -32, 32, 96)] == [0, 100, 0, 100]


def test_liquids_cast_no_shadow_and_are_lit_if_their_texinfo_allows():
    bsp = lit_room(lamp(), brushes=box((-512, -512, 0), (512, 512, 28), "*water"))
    bsp.texinfo["flags"] &= ~SPECIAL_TEXTURE
    relight(bsp)
    assert level_at(bsp, (0, 0, 0)) == (300 - 128) / 2
    assert level_at(bsp, (0, 0, 28)) == (300 - 100) / 2
    wet = [bsp.textures[t].name == "*water" for t in bsp.texinfo["texture"][bsp.faces["texinfo"]]]
    assert (bsp.faces["light_offset"][wet] >= 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("oversample", [1, 3])
@pytest.mark.parametrize("slant", [0, 100])
@pytest.mark.parametrize("x", [0, 5, 14])
def test_a_thin_wall_neither_leaks_nor_darkens_its_lit_side(x, slant, oversample):
    ends = [(x - slant, -520), (x - slant + 2, -520), (x + slant + 2, 520), (x + slant, 520)]
    bsp = lit_room(
        lamp((-256, 0, 128), **EVEN), brushes=prism(ends, 0, 256), _oversample=oversample
    )
    for y in range(-500, 500, 37):
        wall = x + slant * y / 520
        assert colours_at(bsp, (wall - 0.2, y, 0)) == pytest.approx(100)
        assert not colours_at(bsp, (wall + 2.2, y, 0)).any()


@pytest.mark.parametrize("classname", ["func_detail_wall", "func_detail_illusionary", "func_wall"])
def test_darkness_under_a_block_does_not_bleed_out(classname):
    block = entity(classname, box((-20, -20, 0), (20, 20, 8)), _shadow=1)
    bsp = lit_room(lamp((0, 0, 250), **EVEN), block)
    assert level_at(bsp, (22, 0, 0)) == pytest.approx(100)


@pytest.mark.slow
def test_faces_of_one_floor_agree_along_their_borders():
    pillar = prism([(37, 21), (90, 50), (60, 110)], 0, 256)
    bsp = lit_room(lamp((-100, 30, 90), light=700), brushes=pillar, _oversample=2, _dirt=1)
    floor_corners = np.unique(bsp.vertices[bsp.vertices[:, 2] == 0], axis=0).astype(float)
    # A luxel inside the pillar is rightly measured on a different side of it for each face.
    clear = np.linalg.norm(floor_corners - (62, 60, 0), axis=1) > 72
    meetings = [colours_at(bsp, corner) for corner in floor_corners[clear]]
    assert sum(len(colours) > 1 for colours in meetings) > 20
    assert max(np.ptp(colours, axis=0).max() for colours in meetings) <= 1


def test_oversampling_shades_a_luxel_by_the_share_in_shadow():
    roof = box((4, -512, 128), (512, 512, 144))
    scene = {"brushes": roof, "ceiling": "sky1", "_sunlight": 200}
    assert level_at(lit_room(**scene), (0, 0, 0)) == 100
    assert level_at(lit_room(**scene, _oversample=4), (0, 0, 0)) == 100 * 12 / 16


@pytest.mark.slow
def test_dirt_darkens_corners_unless_a_light_opts_out():
    dirty = lit_room(lamp(**EVEN), _dirt=1)
    wall, corner = (496, 0, 0), (496, 496, 0)
    assert 100 == level_at(dirty, (0, 0, 0)) > level_at(dirty, wall) > level_at(dirty, corner) > 30
    doubled = lit_room(lamp(**EVEN), _dirt=1, _dirtscale=2)
    assert 100 - level_at(doubled, wall) == pytest.approx(
        2 * (100 - level_at(dirty, wall)), abs=1.5
    )
    assert level_at(lit_room(lamp(**EVEN), _dirt=1, _dirtdepth=12), wall) == 100
    assert level_at(lit_room(lamp(_dirt=-1, **EVEN), _dirt=1), corner) == 100


@pytest.mark.slow
@pytest.mark.parametrize(("bounces", "share"), [(1, 1 + 1 / 2), (2, 1 + 1 / 2 + 1 / 4)])
def test_an_evenly_lit_room_gains_half_with_each_bounce(bounces, share):
    bsp = lit_room(lamp(**EVEN, _color="1 0.4 0"), _bounce=bounces)
    assert colour_at(bsp, (64, 0, 0)) == pytest.approx(np.array([100, 40, 0]) * share, abs=0.51)


def test_phong_shading_hides_the_edges_of_a_column():
    turns = [(side + 0.5) * math.pi / 4 for side in range(8)]
    corners = [(round(104 * math.cos(turn)), round(104 * math.sin(turn))) for turn in turns]

    def step_across_an_edge(**keys):
        column = entity("func_detail", prism(corners, 0, 256), **keys)
        bsp = lit_room(lamp((500, 100, 128), delay=3, light=200, _anglescale=1), column)
        edge = (*corners[0], 128)
        return abs(level_at(bsp, edge, (1, 0, 0)) - level_at(bsp, edge, (0.707, 0.707, 0)))

    assert step_across_an_edge() > 15
    assert step_across_an_edge(_phong=1) < 3
    assert step_across_an_edge(_phong_angle=30) > 15


def test_a_room_a_million_units_out_is_lit_like_one_at_the_origin():
    def levels(at):
        walls = room(at - (256, 256, 0), at + 256, "sky1")
        world = entity("worldspawn", walls + box(at + SLAB[0], at + SLAB[1]), _sunlight=60, _dirt=1)
        bsp = compile_text(world + lamp(at + np.array((90, 30, 150))), light=True)
        return [level_at(bsp, at + np.array((x, x // 3, 0))) for x in range(-250, 250, 20)]

    at_home = levels(np.zeros(3, int))
    assert max(at_home) > 80
    assert levels(np.array((1_000_000, -1_000_000, 1_000_000))) == pytest.approx(at_home, abs=1)


@pytest.mark.slow
def test_the_number_of_cores_changes_nothing(monkeypatch):
    lights = lamp(), lamp((200, 0, 60), style=3), entity("func_detail", box(*SLAB))
    bsp = lit_room(*lights, _dirt=1, _bounce=1, _oversample=2)
    expected = bsp.light.tobytes(), bsp.faces.tobytes()
    for cores in (1, 5):
        monkeypatch.setattr(threads, "core_count", lambda cores=cores: cores)
        relight(bsp)
        assert (bsp.light.tobytes(), bsp.faces.tobytes()) == expected
