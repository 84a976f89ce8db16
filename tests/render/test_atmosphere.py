"""Sky, liquids and fog."""

import io
import math

import numpy as np
import pytest
from PIL import Image

from tests.render.rooms import BLACK, BLUE, GREEN, RED, Panel, ahead, entity, halves, plain, room

DOWN = {"angles": (90, 0, 0)}
WATER = plain("*water", BLUE)


def open_air(layers=None, **keys):
    """A room of sky."""
    sky = layers or halves("sky1", BLACK, BLUE, (128, 256))
    faces = [Panel(a, -f * 100, f, sky, special=True) for a in range(3) for f in (-1, 1)]
    return room(*faces, keys=keys)


def encoded(pixels, kind):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize("shape", [(128, 256), (64, 64), (30, 50), (1, 2)])
def test_sky_of_any_size_shows_its_far_layer_through_the_clouds(stage, shape):
    stage.load(open_air(halves("sky1", BLACK, BLUE, shape)))
    assert stage.centre() == (0, 0, 200)
    stage.load(open_air(halves("sky1", RED, BLUE, shape)))
    assert stage.centre() == (200, 0, 0)


def test_sky_scrolls_with_time_but_not_with_the_eye(stage):
    sky = halves("sky1", BLACK, BLUE, (128, 256))
    sky.pixels[:64, :64] = RED
    stage.load(open_air(sky))
    still = stage.picture(angles=(-40, 20, 0))
    assert (stage.picture(eye=(30, -20, 10), angles=(-40, 20, 0)) != still).mean() < 0.001
    assert (stage.picture(time=2, angles=(-40, 20, 0)) != still).mean() > 0.1
    assert (stage.picture(time=8, angles=(-40, 20, 0)) != still).mean() < 0.001  # clouds' period


@pytest.mark.parametrize(("suffix", "kind"), [("tga", "TGA"), ("png", "PNG")])
def test_skybox_sides_are_where_quake_puts_them(stage, suffix, kind):
    sides = {"rt": (0, 0), "bk": (0, 90), "lf": (0, 180), "ft": (0, 270)}
    sides |= {"up": (-90, 0), "dn": (90, 0)}
    for number, side in enumerate(sides):
        pixels = np.full((8, 8, 3), (40 * number, 0, 0))
        pixels[:4, :4, 1] = 255  # the top left quarter
        stage.write(f"gfx/env/dusk_{side}.{suffix}", encoded(pixels, kind))
    stage.load(open_air(sky="dusk_"))
    for number, angles in enumerate(sides.values()):
        quarters = stage.picture(angles=(*angles, 0))[32::64, 32::64]
        assert (quarters[..., 0] == 40 * number).all()
        assert quarters[..., 1].tolist() == [[255, 0], [0, 0]]


def test_skybox_may_be_jpegs_of_mixed_sizes_with_no_bottom(stage):
    for size, side in enumerate(["rt", "bk", "lf", "ft", "up"], 4):
        stage.write(f"gfx/env/x{side}.jpg", encoded(np.full((size, 8, 3), 90), "JPEG"))
    stage.load(open_air())
    stage.settings.sky = "x"
    assert stage.centre() == (90, 90, 90)


@pytest.mark.parametrize("name", ["absent", "damaged", "../../outside"])
def test_bad_skybox_gives_one_warning_and_the_maps_own_sky(stage, caplog, name):
    stage.write("gfx/env/damagedrt.png", encoded(np.zeros((64, 64, 3)), "PNG")[:50])
    stage.load(open_air(sky=name))
    for time in 0, 1:
        assert stage.centre(time=time) == (0, 0, 200)
    assert len(caplog.records) == 1
    assert name in caplog.text


def test_liquid_is_pushed_eight_texels_each_way(stage):
    liquid = halves("*water", RED, BLUE, (64, 64))
    stage.load(room(ahead(liquid, special=True)))
    rows = [stage.picture(time=turn * math.pi / 2)[64, 48:80, 0] for turn in (0, 1, 3)]
    assert [(row > 100).sum() for row in rows] == pytest.approx([16, 24, 8], abs=1)


def test_liquid_takes_light_only_without_the_special_flag(stage):
    stage.load(room(ahead(WATER, light=((0, 31),))))
    assert stage.centre() == (0, 0, 50)
    stage.load(room(ahead(WATER, light=((0, 31),), special=True)))
    assert stage.centre() == (0, 0, 200)


def test_clear_water_shows_the_bottom_even_if_vis_took_it_to_be_opaque(stage):
    stage.load(room(pool=WATER, floor=plain("bed", RED)))
    assert stage.centre(**DOWN) == (0, 0, 200)
    stage.settings.water_alpha = 0.25
    assert stage.centre(**DOWN) == (150, 0, 50)


def test_bottom_shows_when_the_near_plane_dips_into_the_water(stage):
    stage.load(room(pool=WATER, floor=plain("bed", RED)))
    assert stage.centre(eye=(0, 0, -62), **DOWN) == (200, 0, 0)


@pytest.mark.parametrize("key", ["wateralpha", "_wateralpha"])
def test_map_sets_water_alpha_until_the_player_does(stage, key):
    stage.load(room(pool=WATER, floor=plain("bed", RED), keys={key: "0.5"}))
    assert stage.centre(**DOWN) == (100, 0, 100)
    stage.settings.water_alpha = 0.75
    assert stage.centre(**DOWN) == (50, 0, 150)


@pytest.mark.parametrize("kind", ["lava", "slime", "tele"])
def test_other_liquids_have_their_own_alpha_or_waters(stage, kind):
    parts = {"pool": plain(f"*{kind}1", BLUE), "floor": plain("bed", RED)}
    stage.load(room(**parts, keys={"wateralpha": "0.5"}))
    assert stage.centre(**DOWN) == (100, 0, 100)
    stage.load(room(**parts, keys={"wateralpha": "0.5", f"_{kind}alpha": "1"}))
    assert stage.centre(**DOWN) == (0, 0, 200)


def test_view_sways_only_under_water(stage):
    stage.load(room(pool=WATER, floor=halves("bed", RED, GREEN)))
    for height, sways in (-80, True), (0, False):
        pictures = []
        for stage.settings.water_warp in False, True:
            pictures.append(
                stage.picture(eye=(0, 0, height), angles=(60, 0, 0), time=1, submerged=sways)
            )
        assert (pictures[0] != pictures[1]).any() == sways


@pytest.mark.parametrize("key", ["fog", "_fog"])
def test_fog_thickens_with_the_square_of_depth(stage, key):
    stage.load(room(keys={key: "0.4 1 0 0"}))
    kept = math.exp(-((0.4 * 128 / 64) ** 2))
    assert stage.centre() == (100 * kept + 255 * (1 - kept), 100 * kept, 100 * kept)


def test_fog_takes_half_of_the_sky(stage):
    stage.load(open_air(fog="0.01 1 0 0"))
    assert stage.centre() == (127, 0, 100)


@pytest.mark.parametrize("key", ["skyfog", "_skyfog"])
@pytest.mark.parametrize(("share", "seen"), [("0", (0, 0, 200)), ("7", (255, 0, 0))])
def test_map_sets_the_fog_on_the_sky_until_the_player_does(stage, key, share, seen):
    stage.load(open_air(fog="0.01 1 0 0", **{key: share}))
    assert stage.centre() == seen
    stage.settings.sky_fog = 0.2
    assert stage.centre() == (51, 0, 160)


def test_clouds_may_be_thinned(stage):
    stage.load(open_air(halves("sky1", RED, BLUE, (128, 256))))
    stage.settings.sky_alpha = 0.25
    assert stage.centre() == (50, 0, 150)


def test_entitys_alpha_takes_the_place_of_its_liquids(stage):
    stage.load(room(models=[[ahead(WATER, special=True)]], keys={"wateralpha": "0.2"}), "*1")
    assert stage.centre(entities=entity()) == (80, 80, 120)
    assert stage.centre(entities=entity(alpha=0.5)) == (50, 50, 150)


def test_players_fog_overrules_the_map(stage):
    stage.load(room())
    stage.settings.fog = "9 0 1 0"
    assert stage.centre() == (0, 255, 0)
    stage.settings.fog = None
    assert stage.centre() == (100, 100, 100)


@pytest.mark.parametrize("text", ["", "thick", "-1 1 1 1", "nan"])
def test_senseless_fog_is_no_fog(stage, text):
    stage.load(room(keys={"fog": text}))
    assert stage.centre() == (100, 100, 100)
