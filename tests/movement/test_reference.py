"""Against rows recorded from id Software's code. Rounding tips a few decisions either way."""

import gzip

import numpy as np
import pytest

from engine.collision.trace import NO_BODIES, point_contents, trace
from engine.collision.world import collision_world
from engine.map.content import open_content
from engine.movement.profile import load_profile
from engine.values.contents import Mask
from tests.movement.worlds import HULL_BOXES
from tools.traces import read_rows, simulate_world_only

TOLERANCE = 0.01


def table_in(path):
    with gzip.open(path, "rt") as file:
        names = file.readline().strip().split(",")
        return dict(zip(names, np.loadtxt(file, delimiter=",").T, strict=True))


def recordings(shared, basedir, folder):
    """Each file of rows, its map and its columns."""
    reference, content = shared / "reference", open_content(basedir)
    for path in sorted((reference / folder).glob("*.csv.gz")):
        name = path.name.removesuffix(".csv.gz")
        own = [*reference.glob(f"{name}.bsp"), *reference.glob(f"halflife/maps/{name}.bsp")]
        yield path, content.level(own[0] if own else name), table_in(path)


def errors_in(shared, basedir, folder, physics):
    """For each file, the largest error of each row; and its columns."""
    profile, errors = load_profile(physics), {}
    for path, level, columns in recordings(shared, basedir, folder):
        rows = simulate_world_only(level, profile, read_rows(path, profile)).rows
        by_column = [
            abs(np.array([row[name] for row in rows]) - expected)
            for name, expected in columns.items()
            if name.startswith("out_")
        ]
        errors[path.name] = np.max(by_column, axis=0), columns
    assert errors
    return errors


def assert_enough_match(matches):
    assert matches
    for name, rows in matches.items():
        assert rows.mean() >= 0.995, f"{name}: rows {np.flatnonzero(~rows)}"
    assert np.concatenate(list(matches.values())).mean() >= 0.998


def test_hull_traces_match(shared, lq1):
    matches = {}
    for path, bsp, columns in recordings(shared, lq1, "hull"):
        world = collision_world(bsp)
        starts, ends, hits, normals = (
            np.stack([columns[f"{name}_{axis}"] for axis in "xyz"], axis=1)
            for name in ("start", "end", "hit", "normal")
        )
        results = []
        for row, hull in enumerate(columns["hull"].astype(int)):
            mins, maxs = (tuple(map(float, corner)) for corner in HULL_BOXES[hull])
            hit = trace(
                world, NO_BODIES, tuple(starts[row]), mins, maxs, tuple(ends[row]), Mask.SOLID
            )
            results.append([*hit.end, *hit.normal, hit.start_solid, hit.all_solid])
            if hull == 0:
                contents = point_contents(world, tuple(starts[row]))
                results[-1][0] += abs(contents - columns["start_contents"][row])
        expected = np.column_stack([hits, normals, columns["startsolid"], columns["allsolid"]])
        matches[path.name] = (abs(np.array(results) - expected) <= TOLERANCE).all(axis=1)
    assert_enough_match(matches)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["qw", "nq", "vq3"])
def test_movement_matches(shared, lq1, kind):
    errors = errors_in(shared, lq1, kind, kind)
    assert_enough_match({name: rows <= TOLERANCE for name, (rows, _) in errors.items()})


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["hl", "cs"])
def test_half_life_matches(shared, lq1, kind):
    for name, (rows, _) in errors_in(shared, lq1, f"halflife/{kind}", kind).items():
        assert (rows <= TOLERANCE).mean() >= 0.998, name


@pytest.mark.slow
def test_quake_2_matches(shared, lq1):
    for name, (rows, _) in errors_in(shared, lq1, "quake2", "q2").items():
        assert (rows <= TOLERANCE).mean() >= 0.993 and (rows <= 1 / 8).mean() >= 0.998, name


@pytest.mark.slow
def test_quake_3_matches_on_its_own_maps(shared, openarena):
    files = errors_in(shared, openarena, "quake3/vq3", "vq3").values()
    matches = np.concatenate([rows <= TOLERANCE for rows, _ in files])
    on_patch = np.concatenate([columns["patch"] != 0 for _, columns in files])
    assert matches[~on_patch].mean() >= 0.998 and matches[on_patch].mean() >= 0.97
