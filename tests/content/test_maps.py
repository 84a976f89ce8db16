"""Our compiled maps, walked through by the real game."""

import itertools
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from engine.api import Playtest
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities, parse_vector
from engine.map.content import open_content
from engine.map.quake import visibility_of
from engine.system.paths import OWN_MAPS
from tools.build import ROOT
from tools.compiler.pipeline import compile_text
from tools.kit.brushes.fittings import button
from tools.kit.brushes.land import cliff
from tools.kit.brushes.level import Level
from tools.kit.brushes.looks import room
from tools.kit.brushes.masonry import arch_outline
from tools.kit.brushes.recipes import source_of
from tools.kit.brushes.shapes import box, sweep
from tools.pictures import picture_difference, world_picture

ROCK = "land_cliff"
PRACTICE = ["school", "longjump", "bhop1", "bhop2", "bhop3", "strafe", "surf", "flat", "horizon"]


def entities(name, classname):
    found = parse_entities(open_content().level(name).entity_text, name)
    return [entity for entity in found if entity["classname"] == classname]


def walk(game, start, yaw, until, within=10):
    game.command("setpos {} {} {}".format(*start))
    game.look(0, yaw)
    game.hold("forward")
    game.advance_until(until, within)
    game.release("forward")


@pytest.fixture
def hub():
    return Playtest("fs_hub")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fs_hub", "fs_flat", "fs_horizon"])
def test_a_map_is_sealed_and_lit_and_the_player_starts_on_its_floor(name):
    bsp = read_bsp((OWN_MAPS / f"{name}.bsp").read_bytes(), name)
    assert len(bsp.visibility) and len(bsp.light)
    assert visibility_of(bsp).leaf_at((0, 0, 10_000)) == 0
    game = Playtest(name)
    start = game.player.origin
    game.advance(0.5)
    assert game.player.origin == pytest.approx(start, abs=1.1)


def test_the_hub_opens_without_a_warning(caplog):
    Playtest("fs_hub").advance(0.2)
    assert not caplog.records


def test_the_hub_has_a_gate_to_every_map_with_no_intermission():
    gates = entities("fs_hub", "trigger_changelevel")
    expected = [f"fs_{name}" for name in (*PRACTICE, "kz")] + ["fs_e1m1"] * 3
    assert sorted(gate["map"] for gate in gates) == sorted(expected)
    assert {gate["spawnflags"] for gate in gates} == {"1"}


def test_walking_straight_on_from_the_start_passes_the_doors_and_crosses_the_lava(hub):
    walk(hub, hub.player.origin, 90, lambda: hub.player.origin.y > 1830, within=15)
    assert hub.player.health == 100


@pytest.mark.slow
@pytest.mark.parametrize(("x", "skill"), [(-208, 0), (0, 1), (208, 2)])
def test_each_of_the_episodes_gates_sets_its_skill(hub, x, skill):
    hub.command(f"skill {(skill + 1) % 3}")
    walk(hub, (x, 1830, 25), 90, lambda: hub.player.origin.y > 1890)
    assert f'"{skill}"' in hub.command("skill")


def test_the_lift_rises_to_the_terrace(hub):
    walk(hub, (540, -384, 25), 0, lambda: hub.player.origin.x > 700)
    walk(hub, (720, -400, 25), 270, lambda: hub.player.origin.y < -590)
    hub.advance_until(lambda: hub.player.origin.z > 311)
    walk(hub, hub.player.origin, 90, lambda: hub.player.origin.y > -420)
    walk(hub, (720, -384, 313), 180, lambda: hub.player.origin.x < 540)
    assert hub.player.origin.z == pytest.approx(312, abs=0.1)


def test_a_swimmer_can_climb_out_of_the_pool(hub):
    hub.command("setpos -150 150 -60")
    hub.look(-30, 180)
    hub.hold("forward")
    hub.advance_until(lambda: hub.player.origin.x < -270)


def test_the_teleporter_behind_the_start_leads_to_the_terrace(hub):
    walk(hub, hub.player.origin, 270, lambda: hub.player.origin.z > 300)
    hub.advance(1)
    assert hub.player.origin.z == pytest.approx(312, abs=0.1)


@pytest.mark.slow
def test_the_gates_lead_to_the_flat_floor_and_back(hub):
    walk(hub, (-500, 384, 25), 180, lambda: hub.level.name == "fs_flat")
    walk(hub, (-3700, 0, 25), 180, lambda: hub.level.name == "fs_hub")
    assert hub.errors == []


@pytest.mark.slow
def test_the_gate_beside_the_start_leads_to_the_kz_course_and_back(hub):
    walk(hub, (-300, -568, 25), 180, lambda: hub.level.name == "fs_kz")
    walk(hub, hub.player.origin, 180, lambda: hub.level.name == "fs_hub")
    assert hub.errors == []


def test_the_horizons_zones_run_in_order_over_100_000_units():
    models = open_content().level("fs_horizon").models
    kinds = ("trigger_run_start", "trigger_run_checkpoint", "trigger_run_finish")
    zones = [zone for kind in kinds for zone in entities("fs_horizon", kind)]
    far_sides = [models[int(zone["model"][1:])]["maxs"][0] for zone in zones]
    assert far_sides == sorted(far_sides)
    assert far_sides[-1] - far_sides[0] > 100_000
    assert [zone["order"] for zone in zones[1:-1]] == list("1234567")


@pytest.mark.parametrize("name", ["fs_bhop1", "fs_bhop2", "fs_bhop3", "fs_strafe", "fs_surf"])
def test_no_scenery_stands_on_a_courses_route_or_in_its_finish(name):
    bsp = read_bsp((OWN_MAPS / f"{name}.bsp").read_bytes(), name)
    places = [parse_vector(each["origin"]) for each in entities(name, "info_run_waypoint")]
    (finish,) = entities(name, "trigger_run_finish")
    zone = bsp.models[int(finish["model"][1:])]
    low, high = zone["mins"] + 32, zone["maxs"] - 32
    places += itertools.product(np.linspace(low[0], high[0], 8), (low[1], high[1]), [low[2]])
    leaf_at = visibility_of(bsp).leaf_at
    assert [place for place in places if leaf_at(tuple(map(float, place))) == 0] == []


def test_our_boxes_have_quakes_names_and_no_lit_files_to_clash_with_its_own(lq1):
    theirs = {path.name for path in (lq1 / "maps").glob("b_*.bsp")}
    assert {path.name for path in OWN_MAPS.glob("b_*.bsp")} == theirs
    assert not list(OWN_MAPS.glob("b_*.lit"))


def test_the_manuals_example_compiles_sealed(caplog):
    manual = (ROOT / "docs" / "content.md").read_text("utf-8")
    example = {}
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[-1], example)
    leaf_at = visibility_of(compile_text(source_of(example["level"]()))).leaf_at
    assert leaf_at((500, 0, 150)) != 0  # under the passage's vault
    assert leaf_at((500, 60, 150)) == leaf_at((0, 0, 600)) == 0
    assert not caplog.records


@pytest.mark.slow
@pytest.mark.parametrize("eye", [(0, -512, 94), (-60, 1290, 96)])
def test_quakespasm_draws_the_hub_as_we_do(eye, opengl, shared, lq1, program, tmp_path):
    for name, package in (("quakespasm", None), ("fteqcc", None), ("Xvfb", "xvfb")):
        program(name, package)
    command = [sys.executable, shared / "peers" / "quakespasm.py", "shot", OWN_MAPS / "fs_hub.bsp"]
    command += ["--eye", *map(str, eye), "--angles", "0", "90", "--out", tmp_path / "theirs.png"]
    subprocess.run(command, check=True, timeout=120)
    content = open_content(lq1)  # whose palette QuakeSpasm uses
    ours = world_picture(content, content.level("fs_hub"), eye, 0, 90, (640, 360))
    theirs = np.asarray(Image.open(tmp_path / "theirs.png").convert("RGB"))
    assert picture_difference(ours, theirs) <= 3


def test_a_winding_tunnel_from_under_a_cliff_compiles_sealed(caplog):
    path = [(0, 0, 0), (400, 0, 0), (700, 260, -96), (640, 700, -96), (300, 900, 40)]
    cave = Level("A cave").air(box((-512, -256, -64), (0, 256, 256), room(ROCK, ROCK, "sky_night")))
    cave.air(sweep(arch_outline(128, 64), path, ROCK))
    cave.detail(cliff((-512, -256), (0, -256), [(96, -64), (64, 96), (32, 256)], ROCK))
    cave.add(button("nothing"), at=(-512, 0, 96)).entity("info_player_start", (-200, 0, 80))
    leaf_at = visibility_of(compile_text(source_of(cave))).leaf_at
    for near, far in itertools.pairwise(np.array(path)):
        for point in np.linspace(near, far, 20, endpoint=False):
            assert leaf_at(tuple(point + np.array([0.5, 0, 60]))) != 0
    assert leaf_at((400, 400, 0)) == leaf_at((-200, -230, -40)) == 0
    assert not caplog.records
