"""A million random ticks in each profile, on real maps, at up to 3,500 u/s."""

import functools

import numpy as np
import pytest

from engine.collision.hulls import SOLID, HullNodes, hull_contents
from engine.collision.trace import NO_BODIES
from engine.collision.world import pack_solids
from engine.formats.bsp_reader import read_bsp
from engine.jit import Floats, kernel
from engine.jit.vectors import advance, length, raised, sub
from engine.map.quake import quake_map
from engine.movement.batch import move_players
from engine.movement.profile import load_profile, profile_names
from engine.movement.state import COMMAND, Context, new_states
from tests.movement.worlds import box, hulls_of

PLAYERS, TICKS, TICKS_PER_WHIM = 1260, 100, 10
THINNEST_WALL = 32.0  # in the player's hull, a wall of no thickness is as thick as the player
STEP = 18.0


@kernel
def solid_along(nodes: HullNodes, head: int, starts: Floats, ends: Floats, result: Floats) -> None:
    """Sample each line, or the same line a step higher; no trace is trusted here."""
    for row in range(len(result)):
        start = starts[3 * row], starts[3 * row + 1], starts[3 * row + 2]
        end = ends[3 * row], ends[3 * row + 1], ends[3 * row + 2]
        line = sub(end, start)
        result[row] = np.inf if hull_contents(nodes, head, end) == SOLID else 0.0
        if length(line) > THINNEST_WALL:
            low = high = 0
            for sample in range(16):
                point = advance(start, line, (sample + 0.5) / 16)
                low += hull_contents(nodes, head, point) == SOLID
                high += hull_contents(nodes, head, raised(point, STEP)) == SOLID
            result[row] += length(line) * min(low, high) / 16


def solid_between(hulls, starts, ends):
    result = np.empty(starts.shape[:-1])
    solid_along(hulls.nodes, int(hulls.heads[0, 1]), starts.ravel(), ends.ravel(), result.ravel())
    return result


@functools.cache
def level(path):
    bsp = read_bsp(path.read_bytes(), path.name)
    hulls, world = quake_map(bsp).solids, bsp.models[0]
    points = np.random.default_rng(0).uniform(world["mins"], world["maxs"], (100_000, 3))
    return hulls, points[solid_between(hulls, points, points) == 0]


def random_play(hulls, profile, places, random):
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
    world = pack_solids(hulls), NO_BODIES, profile
    reports = move_players(*world, states, commands, every_tick=True, threads=1)
    return np.concatenate([starts[:, None], reports["origin"][:, :-1]], axis=1), reports


@pytest.mark.parametrize("name", profile_names())
def test_player_never_ends_in_a_wall_passes_through_one_or_gets_a_nan(lq1, name):
    profile, random, ticks = load_profile(name), np.random.default_rng(3), 0
    for path in sorted((lq1 / "maps").glob("[!b]*.bsp")):
        hulls, places = level(path)
        starts, reports = random_play(hulls, profile, places, random)
        assert np.isfinite(reports["origin"]).all() and np.isfinite(reports["velocity"]).all()
        solid = solid_between(hulls, starts, reports["origin"])
        assert np.isfinite(solid).all(), f"in a wall of {path.name}"
        passed = (solid >= THINNEST_WALL) & (reports["context"] != Context.WATER)
        assert not passed.any(), (path.name, starts[passed], reports["origin"][passed])
        ticks += reports.size
    assert ticks > 1_000_000


@pytest.mark.parametrize("name", profile_names())
def test_nobody_escapes_from_a_room_with_paper_walls(name):
    walls = []
    for axis in np.eye(3):
        walls += [
            box(np.where(axis, side, -101), np.where(axis, side + 1, 101)) for side in (-101, 100)
        ]
    random = np.random.default_rng(4)
    places = random.uniform(-60, 60, (100, 3))
    _, reports = random_play(hulls_of(walls), load_profile(name), places, random)
    assert abs(reports["origin"]).max() < 100
