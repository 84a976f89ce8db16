"""Against rows recorded from id Software's code. Rounding tips a few decisions either way."""

import gzip

import numpy as np
import pytest

from engine.collision.flags import Mask
from engine.collision.trace import NO_BODIES, point_contents, trace
from engine.collision.world import collision_world
from engine.formats.bsp_reader import read_bsp
from engine.map.quake import quake_map
from engine.movement.profile import load_profile
from tests.movement.worlds import HULL_BOXES
from tools.traces import read_rows, simulate_world_only

TOLERANCE = 0.01


def recordings(shared, lq1, kind):
    for path in sorted((shared / "reference" / kind).iterdir()):
        name = path.name.replace(".csv.gz", ".bsp")
        level = shared / "reference" / name if kind == "vq3" else lq1 / "maps" / name
        with gzip.open(path, "rt") as file:
            names = file.readline().strip().split(",")
            table = np.loadtxt(file, delimiter=",")
        yield (
            path,
            quake_map(read_bsp(level.read_bytes(), name)),
            dict(zip(names, table.T, strict=True)),
        )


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


@pytest.mark.parametrize("kind", ["qw", "nq", "vq3"])
def test_movement_matches(shared, lq1, kind):
    profile, matches = load_profile(kind), {}
    for path, bsp, columns in recordings(shared, lq1, kind):
        rows = simulate_world_only(bsp, profile, read_rows(path, profile)).rows
        errors = [
            abs(np.array([row[name] for row in rows]) - expected)
            for name, expected in columns.items()
            if name.startswith("out_")
        ]
        matches[path.name] = np.max(errors, axis=0) <= TOLERANCE
    assert_enough_match(matches)
