"""Our built models and sprites, against the numbers in Quake's game code."""

import functools
import itertools
import re

import numpy as np
import pytest

from assets.models.catalogue import MODELS
from engine.formats.mdl import read_mdl
from engine.formats.spr import read_spr
from engine.system.paths import OWN_DATA

# Each clip and its length, in the order of Quake's frame lists.
FRAMES = {
    "player": "axrun6 rockrun6 stand5 axstnd12 axpain6 pain6 axdeth9 deatha11 deathb9 deathc15"
    " deathd9 deathe9 nailatt2 light2 rockatt6 shotatt6 axatt6 axattb6 axattc6 axattd6",
    "soldier": "stand8 death10 deathc11 load11 pain6 painb14 painc13 run8 shoot9 prowl24",
    "dog": "attack8 death9 deathb9 pain6 painb16 run12 leap9 stand9 walk8",
    "enforcer": "stand7 walk16 run8 attack10 death14 fdeath11 paina4 painb5 painc8 paind19",
    "fish": "attack18 death21 swim18 pain9",
    "knight": "stand9 runb8 runattack11 pain3 painb11 attackb11 walk14 kneel5 standing4 death10"
    " deathb11",
    "hknight": "stand9 walk20 run8 pain5 death12 deathb9 char_a16 magica14 magicb13 char_b6"
    " slice10 smash11 w_attack22 magicc11",
    "ogre": "stand9 walk16 run8 swing14 smash14 shoot6 pain5 painb3 painc6 paind16 paine15"
    " death14 bdeath10 pull11",
    "demon": "stand13 walk8 run6 leap12 pain6 death9 attacka15",
    "wizard": "hover15 fly14 magatt13 pain4 death8",
    "zombie": "stand15 walk19 run18 atta13 attb14 attc12 paina12 painb28 painc18 paind13 paine30"
    " cruc6",
    "shalrath": "attack11 pain5 death7 walk12",
    "tarbaby": "walk25 run25 jump6 fly4 exp1",
    "shambler": "stand17 walk12 run6 smash12 swingr9 swingl9 magic12 pain6 death11",
    "boss": "rise17 walk31 death9 attack23 shocka10 shockb6 shockc10",
    "oldone": "old46 shake21",
}
SMALL, LARGE = (16, 16, 40), (32, 32, 64)  # a box's upper corner; its floor is at -24
BOXES = {
    **dict.fromkeys(["soldier", "enforcer", "knight", "hknight", "zombie", "wizard"], SMALL),
    **dict.fromkeys(["ogre", "demon", "shalrath", "shambler"], LARGE),
    **{"tarbaby": SMALL, "dog": (32, 32, 40), "fish": (16, 16, 24), "player": (16, 16, 32)},
    **{"boss": (128, 128, 256), "oldone": (160, 128, 256)},
}
WALKERS = sorted(BOXES.keys() - {"fish", "wizard", "boss"})
FLAGS = {
    1: "missile lavaball",
    2: "grenade",
    4: "gib1 gib2 gib3 h_player h_dog h_mega h_guard h_wizard h_knight h_hellkn h_zombie h_shams"
    " h_shal h_ogre h_demon",
    8: "g_shot g_nail g_nail2 g_rock g_rock2 g_light armor backpack quaddama invisibl invulner suit"
    " w_g_key w_s_key m_g_key m_s_key b_g_key b_s_key end1 end2 end3 end4",
    16: "w_spike",
    32: "zom_gib",
    64: "k_spike",
    128: "v_spike",
    0: "bolt bolt2 bolt3 laser eyes spike s_spike teleport s_light flame flame2",
}
IN_HAND = {"v_axe": 9, "v_nail": 9, "v_nail2": 9, "v_light": 5}
IN_HAND |= dict.fromkeys(["v_shot", "v_shot2", "v_rock", "v_rock2"], 7)


@functools.cache
def model(name):
    return read_mdl((OWN_DATA / "progs" / f"{name}.mdl").read_bytes(), name)


def clips(name):
    """The vertices of each clip's frames, found by Quake's numbers and not by our names."""
    poses, found = model(name).positions(), {}
    for clip, count in re.findall(r"(\D+?)(\d+) ?", FRAMES[name]):
        found[clip], poses = poses[: int(count)], poses[int(count) :]
    return found


def at_ease(name):
    found = clips(name)
    return next(found[clip] for clip in ("stand", "hover", "swim", "old", "walk") if clip in found)


def glowing(name):
    """Which of a model's triangles are fullbright."""
    mdl = model(name)
    s, t = mdl.texcoords[mdl.triangles[:, 1:]].mean(axis=1)[:, 1:].round().astype(int).T
    return mdl.pictures[0][t, s] >= 224


@pytest.mark.parametrize("name", FRAMES)
def test_clips_have_quakes_frame_numbers(name):
    expected = [f"{clip}{i + 1}" for clip, poses in clips(name).items() for i in range(len(poses))]
    assert [frame.name for frame in model(name).frames] == expected
    assert len(expected) == sum(map(int, re.findall(r"\d+", FRAMES[name])))


def test_frame_totals_agree_with_librequakes(lq1):
    for name in FRAMES.keys() - {"hknight", "zombie"}:  # it has only stand-ins for those two
        theirs = read_mdl((lq1 / "progs" / f"{name}.mdl").read_bytes(), name)
        assert len(model(name).frames) == len(theirs.frames), name


def test_flags_skins_and_groups_are_quakes():
    for flags, names in FLAGS.items():
        assert {name: model(name).flags for name in names.split()} == dict.fromkeys(
            names.split(), flags
        )
    assert [frame.count for frame in model("flame").frames] == [6]
    assert [frame.count for frame in model("flame2").frames] == [6, 11]
    assert len(model("s_light").frames) == 3
    green, yellow, red = (
        np.bincount(skin.ravel() // 16)[1:].argmax() + 1 for skin in model("armor").pictures
    )
    assert (green, yellow, red) == (3, 12, 4)  # rows of the palette


def test_every_model_is_within_the_limits_of_other_engines():
    for name in MODELS:
        mdl = model(name)
        height, width = mdl.pictures.shape[1:]
        assert len(mdl.texcoords) <= 2000 and height <= 480 and width % 4 == 0, name
        assert (mdl.texcoords[:, 1:] < (width, height)).all() and mdl.pictures.max() < 255, name


@pytest.mark.parametrize("name", sorted(BOXES.keys() - {"player"}))
def test_a_monster_at_ease_fills_its_box_and_barely_leaves_it(name):
    x, y, top = BOXES[name]
    points, height = at_ease(name).reshape(-1, 3), top + 24
    overhang = np.maximum(points - (x, y, top), (-x, -y, -np.inf) - points).max(axis=1)
    assert overhang.max() < height / 8
    assert (overhang > 0).mean() < 0.1
    assert np.ptp(points[:, 2]) > height / 2


@pytest.mark.parametrize("name", WALKERS)
def test_walkers_stand_on_the_floor_and_never_sink_into_it(name):
    assert at_ease(name)[..., 2].min(axis=1) == pytest.approx(-24, abs=0.01)
    assert model(name).positions()[..., 2].min() == pytest.approx(-24, abs=0.01)


@pytest.mark.parametrize("name", FRAMES)
def test_every_clip_moves(name):
    for clip, poses in clips(name).items():
        travel = np.ptp(poses, axis=0).max()
        subtle = re.fullmatch("stand|axstnd|light|nailatt", clip)
        assert travel > (0.5 if subtle else 4) or len(poses) == 1, clip


@pytest.mark.parametrize("name", FRAMES)
def test_looped_clips_do_not_jump_where_they_repeat(name):
    for clip, poses in clips(name).items():
        if re.fullmatch("stand|axstnd|walk|prowl|(ax|rock)?runb?|swim|hover|fly|old|cruc", clip):
            poses = poses[:8] if clip == "hover" else poses
            steps = np.linalg.norm(np.roll(poses, -1, axis=0) - poses, axis=2).mean(axis=1)
            assert steps[-1] < 1.5 * steps[:-1].max(), clip


@pytest.mark.parametrize("name", sorted({*WALKERS, "wizard"} - {"tarbaby", "oldone"}))
def test_the_dead_end_up_lying_on_the_floor(name):
    ends = [poses[-1] for clip, poses in clips(name).items() if re.search("dea?th", clip)]
    ends = ends or [clips("zombie")["paine"][10]]  # a zombie lies on this frame for five seconds
    standing = np.median(at_ease(name)[0][:, 2]) + 24
    for corpse in ends:
        assert corpse[:, 2].min() < -23.5
        assert np.median(corpse[:, 2]) + 24 < standing / 2.5


def test_the_boss_rises_from_under_its_lava_and_sinks_back():
    found = clips("boss")
    assert found["rise"][0][:, 2].max() < 0 and found["death"][-1][:, 2].max() < 0
    assert found["rise"][-1][:, 2].max() > 200


@pytest.mark.parametrize(
    ("name", "clip", "first", "last"),
    [
        *[("knight", "attackb", 7, 9), ("knight", "runattack", 5, 9), ("dog", "attack", 4, 4)],
        *[("hknight", "slice", 5, 9), ("hknight", "smash", 5, 9), ("hknight", "char_a", 6, 11)],
        *[("ogre", "swing", 5, 11), ("ogre", "smash", 6, 11), ("fish", "attack", 3, 3)],
        *[("shambler", "smash", 10, 10), ("shambler", "swingl", 7, 7), ("demon", "attacka", 5, 5)],
        *[("player", "axatt", 3, 3), ("player", "axattb", 3, 3), ("boss", "attack", 9, 9)],
    ],
)
def test_a_blow_reaches_out_on_the_frames_that_hurt(name, clip, first, last):
    reach = clips(name)[clip][..., 0].max(axis=1)
    assert reach[first - 1 : last].max() > reach.max() - 0.2 * np.ptp(reach)


@pytest.mark.parametrize(
    ("name", "clip", "frame"),
    [
        ("soldier", "shoot", 5),
        ("enforcer", "attack", 6),
        ("ogre", "shoot", 3),
        ("player", "shotatt", 1),
    ],
)
def test_a_gun_flashes_on_the_frame_that_fires(name, clip, frame):
    corners = clips(name)[clip][:, model(name).triangles[glowing(name), 1:]]
    sides = corners[:, :, 1:] - corners[:, :, :1]
    shown = np.cross(sides[:, :, 0], sides[:, :, 1]).any(axis=2).sum(axis=1)
    assert np.flatnonzero(shown > shown.min() + 20).tolist() == [frame - 1]


def test_no_two_monsters_have_the_same_silhouette():
    def silhouette(name):
        corners = at_ease(name)[0][model(name).triangles[:, 1:]]
        shares = np.random.RandomState(1).dirichlet((1, 1, 1), 40)
        x, y, z = (shares @ corners).reshape(-1, 3).T // 3
        return {*zip("f" * len(z), y, z, strict=True), *zip("s" * len(z), x, z, strict=True)}

    shapes = {name: silhouette(name) for name in BOXES if name != "player"}
    for first, second in itertools.combinations(shapes, 2):
        overlap = len(shapes[first] & shapes[second]) / len(shapes[first] | shapes[second])
        assert overlap < 0.75, (first, second)


@pytest.mark.parametrize(("name", "frames"), IN_HAND.items())
def test_a_weapon_in_hand_is_in_view_and_leaves_the_crosshair_clear(name, frames):
    poses = model(name).positions()
    assert len(poses) == frames
    assert all(np.abs(pose - poses[0]).max() > 0.3 for pose in poses[1:-1])
    ahead = poses[0][poses[0][:, 0] > 4]
    across, up = ahead[:, 1:].T / ahead[:, 0]
    assert np.hypot(across, up).min() > 0.15
    assert ((up > -0.55) & (np.abs(across) < 1)).mean() > 0.25  # above the status bar


def test_flames_and_bolts_need_no_light():
    assert all(glowing(name).all() for name in ("flame2", "bolt", "bolt2", "bolt3", "laser"))
    assert 0.2 < glowing("flame").mean() < 0.8


@pytest.mark.parametrize(("name", "frames"), [("s_explod", 6), ("s_bubble", 2), ("s_light", 1)])
def test_sprites_have_quakes_frames_and_clear_corners(name, frames):
    sprite = read_spr((OWN_DATA / "progs" / f"{name}.spr").read_bytes(), name)
    assert len({picture.pixels.tobytes() for picture in sprite.pictures}) == frames
    for picture in sprite.pictures:
        assert picture.pixels[0, 0] == 255 and (picture.pixels != 255).mean() > 0.03


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fish", "armor", "flame"])
def test_a_model_is_baked_the_same_every_time(name):
    again = MODELS[name]().bake(name)
    assert (again.poses == model(name).poses).all()
    assert (again.pictures == model(name).pictures).all()
