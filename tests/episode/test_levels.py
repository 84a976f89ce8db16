"""The episode's levels as they are built, and as they stand when the player arrives."""

import collections
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from engine.api import Contents, Playtest, Vec3
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities, parse_vector
from engine.map.content import open_content
from engine.map.quake import visibility_of
from engine.system.paths import OWN_MAPS
from game import Ammo, Monster, Pickup, WeaponPickup
from game.items.supplies import AmmoBox, Health
from game.scenery.markers import IntermissionCamera
from tools.pictures import picture_difference, world_picture

LEVELS = ("fs_e1m1", "fs_e1m2", "fs_e1m3")
SKILLS = (0, 1, 2)
DAMAGE = {Ammo.SHELLS: 24, Ammo.NAILS: 9, Ammo.ROCKETS: 110, Ammo.CELLS: 30}  # Quake's, a round
STARTING_SHELLS = 25


def entities(name):
    return parse_entities(open_content().level(name).entity_text, name)


@pytest.fixture(scope="module", params=LEVELS)
def name(request):
    return request.param


def test_it_is_sealed_and_lit_in_colour(name):
    path = OWN_MAPS / f"{name}.bsp"
    bsp = read_bsp(path.read_bytes(), name, path.with_suffix(".lit").read_bytes())
    assert len(bsp.visibility)
    assert np.ptp(bsp.light, axis=-1).any()
    assert visibility_of(bsp).leaf_at((0, 0, 4000)) == 0


def test_every_target_names_something_and_every_name_is_a_target(name):
    everything = entities(name)
    targets = {keys["target"] for keys in everything if "target" in keys}
    names = {keys["targetname"] for keys in everything if "targetname" in keys}
    assert targets - {"lightning"} == names  # that one marks the electrodes, as in Quake


@pytest.mark.slow
@pytest.mark.parametrize("skill", SKILLS)
def test_nothing_starts_in_a_wall_or_in_the_air_or_in_sight_of_the_player(name, skill, caplog):
    game = Playtest(name, skill=skill)
    things = [*game.level.all(Monster), *game.level.all(Pickup)]
    placed = {thing: thing.origin for thing in things}
    game.advance(0.3)
    for thing, origin in placed.items():
        where = f"{thing.classname} at {origin}"
        assert thing.stuck_in() is None, where
        assert abs(thing.origin.z - origin.z) < 8, where
        assert thing.on_ground or thing.flies or thing.swims, where
        assert (game.level.contents_at(thing.origin) == Contents.WATER) >= thing.swims, where
    game.advance(2)
    assert not [monster for monster in game.level.all(Monster) if monster.enemy]
    assert not caplog.records


@pytest.mark.slow
def test_every_monster_that_waits_to_be_teleported_lands_in_the_open(name):
    game = Playtest(name, skill=2)
    waiting = [monster for monster in game.level.all(Monster) if monster.origin.z < -1000]
    assert waiting
    for monster in waiting:
        near = game.level.in_radius(monster.centre, 32)
        (net,) = (each for each in near if each.classname == "trigger_teleport")
        net.use(game.player)
        game.advance_until(lambda monster=monster: monster.origin.z > -1000, within=0.2)
        assert monster.stuck_in() is None, f"{monster.classname} at {monster.origin}"
        monster.remove()


@pytest.mark.slow
def test_harder_skills_have_more_monsters_and_each_has_supplies_to_match(name):
    counts = []
    for skill in SKILLS:
        level = Playtest(name, skill=skill).level
        monsters = level.all(Monster)
        rounds = collections.Counter({Ammo.SHELLS: STARTING_SHELLS})
        for box in level.all(AmmoBox):
            rounds[box.ammo] += box.amount
        for pickup in level.all(WeaponPickup):
            rounds[pickup.weapon.ammo] += pickup.amount
        toughness = sum(monster.health for monster in monsters)
        assert sum(DAMAGE[ammo] * count for ammo, count in rounds.items()) > 1.5 * toughness
        assert sum(kit.amount for kit in level.all(Health)) > 8 * len(monsters)
        counts.append(len(monsters))
    assert counts[0] < counts[1] < counts[2]


@pytest.mark.slow
def test_the_intermission_looks_out_over_the_level(name):
    level = Playtest(name).level
    (camera,) = level.all(IntermissionCamera)
    ahead = camera.origin + camera.mangle.axes()[0] * 256
    assert level.trace(camera.origin, ahead, brushes_only=True).fraction == 1


def test_the_episode_has_every_weapon_and_every_monster_but_the_last_of_quakes():
    kinds = {keys["classname"] for name in LEVELS for keys in entities(name)}
    assert len({kind for kind in kinds if kind.startswith("weapon_")}) == 6
    assert len({kind for kind in kinds if kind.startswith("monster_")} - {"monster_oldone"}) == 14


@pytest.mark.slow
def test_quakespasm_draws_it_as_we_do(name, opengl, shared, lq1, program, tmp_path):
    for needed, package in (("quakespasm", None), ("fteqcc", None), ("Xvfb", "xvfb")):
        program(needed, package)
    start = next(keys for keys in entities(name) if keys["classname"] == "info_player_start")
    eye, yaw = parse_vector(start["origin"]) + Vec3(0, 0, 22), float(start["angle"])
    command = [sys.executable, shared / "peers" / "quakespasm.py", "shot", OWN_MAPS / f"{name}.bsp"]
    command += [
        "--eye",
        *map(str, eye),
        "--angles",
        "0",
        str(yaw),
        "--out",
        tmp_path / "theirs.png",
    ]
    subprocess.run(command, check=True, timeout=120)
    content = open_content(lq1)  # whose palette QuakeSpasm uses
    ours = world_picture(content, content.level(name), eye, 0, yaw, (640, 360))
    theirs = np.asarray(Image.open(tmp_path / "theirs.png").convert("RGB"))
    assert picture_difference(ours, theirs) <= 3
