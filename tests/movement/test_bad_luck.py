"""Random ticks in each profile, on each kind of map, at up to 3,500 u/s."""

import functools

import numpy as np
import pytest

from engine.collision.trace import NO_BODIES, trace
from engine.collision.world import CollisionWorld, collision_world
from engine.formats.entities import parse_vector
from engine.jit import Floats, kernel, routine
from engine.jit.vectors import advance, length, raised, sub, triple
from engine.map.content import open_content
from engine.movement.batch import move_players
from engine.movement.profile import load_profile, profile_names
from engine.movement.state import COMMAND, MOVE_REPORT, Context, MoveReports, new_states
from engine.values.vec import Triple
from tests.movement.worlds import box, brush_world_of, world_of

pytestmark = pytest.mark.slow
PLAYERS, TICKS, TICKS_PER_WHIM = 1260, 100, 10
THINNEST_WALL = 30.0  # to a player, a wall of no thickness is as thick as the player
STEP = 18.0


@routine
def is_solid(world: CollisionWorld, mask: int, half: float, top: float, point: Triple) -> bool:
    mins, maxs = (-half, -half, -24.0), (half, half, top)
    return trace(world, NO_BODIES, point, mins, maxs, point, mask).start_solid


@kernel
def solid_along(
    world: CollisionWorld, mask: int, starts: Floats, ends: MoveReports, result: Floats
) -> None:
    """Sample each line, or the same line a step higher; no sweep is trusted here."""
    for row in range(len(result)):
        start = starts[3 * row], starts[3 * row + 1], starts[3 * row + 2]
        end, half, top = triple(ends[row].origin), ends[row].half_width, ends[row].top
        line = sub(end, start)
        result[row] = np.inf if is_solid(world, mask, half, top, end) else 0.0
        if length(line) > THINNEST_WALL:
            low = high = 0
            for sample in range(16):
                point = advance(start, line, (sample + 0.5) / 16)
                low += is_solid(world, mask, half, top, point)
                high += is_solid(world, mask, half, top, raised(point, STEP))
            result[row] += length(line) * min(low, high) / 16


def solid_between(world, profile, starts, reports):
    result = np.empty(reports.shape)
    solid_along(world, profile.mask, starts.ravel(), reports.ravel(), result.ravel())
    return result


def free_places(level, profile):
    bounds, places = level.models[0], np.zeros(20_000, MOVE_REPORT)
    points = np.random.default_rng(0).uniform(bounds["mins"], bounds["maxs"], (len(places), 3))
    if level.game == "quake3":  # a patch stops nobody who comes from behind, so start in the open
        points = np.resize(
            [
                parse_vector(keys["origin"])
                for keys in level.entities
                if "origin" in keys and keys["classname"] != "light"
            ],
            points.shape,
        )
    places["origin"], places["half_width"], places["top"] = points, profile.maxs.x, profile.maxs.z
    return points[solid_between(collision_world(level), profile, points, places) == 0]


def random_play(world, profile, places, random):
    states = new_states(PLAYERS)
    states["origin"] = states["safe_origin"] = starts = random.choice(places, PLAYERS)
    ways = random.normal(size=(PLAYERS, 3)) * (1, 1, 0.4)
    speeds = np.minimum(random.uniform(0, 5000, (PLAYERS, 1)), 3500)
    states["velocity"] = ways / np.linalg.norm(ways, axis=1, keepdims=True) * speeds
    whims = np.zeros((PLAYERS, TICKS // TICKS_PER_WHIM), COMMAND)
    for name in "forward", "side":
        whims[name] = random.integers(-1, 2, whims.shape) * profile.key_move
    for name in "jump", "crouch":
        whims[name] = random.random(whims.shape) < 0.3
    whims["yaw"], whims["pitch"] = random.uniform(-90, 90, (2, *whims.shape))
    whims["yaw"] += random.uniform(0, 360, (PLAYERS, 1))
    commands = np.repeat(whims, TICKS_PER_WHIM, axis=1)
    reports = move_players(world, NO_BODIES, profile, states, commands, every_tick=True, threads=1)
    return np.concatenate([starts[:, None], reports["origin"][:, :-1]], axis=1), reports


@functools.cache
def level_in(basedir, name):
    return open_content(basedir).level(name)


def assert_no_bad_luck(name, levels):
    profile, random = load_profile(name), np.random.default_rng(3)
    assert levels
    for level in levels:
        world = collision_world(level)
        starts, reports = random_play(world, profile, free_places(level, profile), random)
        assert np.isfinite(reports["origin"]).all() and np.isfinite(reports["velocity"]).all()
        solid = solid_between(world, profile, starts, reports)
        assert np.isfinite(solid).all(), (level.name, reports["origin"][np.isinf(solid)])
        passed = (solid >= THINNEST_WALL) & (reports["context"] != Context.WATER)
        passed &= np.diff(reports["top"], prepend=0) == 0  # the line is sampled with one box
        assert not passed.any(), (level.name, starts[passed], reports["origin"][passed])


@pytest.mark.parametrize("name", profile_names())
def test_player_never_ends_in_a_wall_passes_through_one_or_gets_a_nan(lq1, name):
    paths = sorted((lq1 / "maps").glob("[!b]*.bsp"))
    assert len(paths) * PLAYERS * TICKS > 1_000_000
    assert_no_bad_luck(name, [level_in(lq1, path) for path in paths])


@pytest.mark.parametrize("name", profile_names())
def test_nor_on_half_lifes_hulls_or_our_own_brushes(shared, name):
    maps = [*sorted((shared / "reference/halflife/maps").glob("*.bsp")), "fs_school", "fs_surf"]
    assert_no_bad_luck(name, [level_in(None, each) for each in maps])


@pytest.mark.parametrize("name", profile_names())
def test_nor_on_quake_3s_brushes_and_patches(openarena, name):
    assert_no_bad_luck(name, [level_in(openarena, each) for each in ("dm6ish", "oa_rpg3dm2")])


@pytest.mark.parametrize("make", [world_of, brush_world_of])
@pytest.mark.parametrize("name", profile_names())
def test_nobody_escapes_from_a_room_with_paper_walls(name, make):
    walls = []
    for axis in np.eye(3):
        walls += [
            box(np.where(axis, side, -101), np.where(axis, side + 1, 101)) for side in (-101, 100)
        ]
    random = np.random.default_rng(4)
    places = random.uniform(-50, 50, (100, 3))
    _, reports = random_play(make(walls), load_profile(name), places, random)
    assert abs(reports["origin"]).max() < 100
