import numpy as np
import pytest

from engine.formats.bsp_reader import read_bsp
from tests.compiler.blocks import entity
from tests.compiler.light.probe import colour_at, lamp, level_at, lit_room
from tests.compiler.sources import box
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_text

ROOF = box((0, -512, 128), (512, 512, 144))  # over the half of the floor with x > 0


def yard(*entities, brushes=ROOF, **world):
    return lit_room(*entities, brushes=brushes, ceiling="sky1", **world)


def test_the_sun_shines_only_through_sky():
    bsp = yard(_sunlight=200, _sunlight_color="255 255 0")
    assert list(colour_at(bsp, (-64, 0, 0))) == [100, 100, 0]
    assert level_at(bsp, (64, 0, 0)) == 0
    assert not lit_room(_sunlight=200).light.any()


def test_a_sun_straight_overhead_lights_all_four_walls_alike():
    bsp = yard(brushes="", _sunlight=200)
    for way in np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]):
        assert level_at(bsp, way * 512 + (0, 0, 64), -way) == 50


@pytest.mark.parametrize("key", ["_sun_mangle", "_sunlight_mangle", "entity"])
def test_a_slanting_sun_reaches_under_the_roof(key):
    if key == "entity":
        target = entity("info_null", origin=(-64, 0, 65), targetname="east")
        bsp = yard(lamp((-128, 0, 129), _sun=1, light=200, target="east"), target)
    else:
        bsp = yard(_sunlight=200, **{key: (0, -45, 0)})
    assert level_at(bsp, (112, 0, 0)) == round(100 * (0.5 + 0.5 * 0.5**0.5))
    assert level_at(bsp, (144, 0, 0)) == 0


def test_a_penumbra_widens_the_edge_of_a_shadow():
    bsp = yard(_sunlight=200, _sunlight_penumbra=20)
    levels = [level_at(bsp, (x, 0, 0)) for x in (-64, -16, 0, 16, 64)]
    assert levels[0] > 97
    assert 90 > levels[1] > levels[2] > levels[3] > 10
    assert levels[4] == 0


def test_the_sky_dome_reaches_where_the_sky_is_seen():
    bsp = yard(_sunlight2=200, _sunlight2_color="0 0 1", _anglescale=0)
    open_air, sheltered, deep = (colour_at(bsp, (x, 0, 0)) for x in (-256, 32, 480))
    assert 100 > open_air[2] > sheltered[2] > deep[2] == 0
    assert not bsp.light[:, :2].any()


def test_the_lower_dome_lights_undersides():
    skies = box((-512, -512, 0), (512, 512, 8), "sky1")
    bsp = lit_room(brushes=skies + box((-32, -32, 32), (32, 32, 48)), _sunlight3=200, _anglescale=0)
    assert level_at(bsp, (0, 0, 32), (0, 0, -1)) > 90
    assert level_at(bsp, (0, 0, 48)) == 0


@pytest.mark.slow
def test_a_vast_and_evenly_lit_floor_loads():
    floor = box((-8192, -8192, -16), (8192, 8192, 0))
    text = entity("worldspawn", floor, _minlight=100) + entity(
        "info_player_start", origin=(0, 0, 24)
    )
    bsp = read_bsp(write_bsp(compile_text(text, light=True)), "floor.bsp")
    assert level_at(bsp, (8000, 8000, 0)) == 50
