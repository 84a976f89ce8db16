"""Faces as triangles."""

import itertools

import numpy as np
import pytest

from engine.formats.bsp_reader import read_bsp
from engine.formats.surfaces import face_polygons
from engine.map.quake import quake_map


def doubled_areas(first, second, third):
    return np.linalg.norm(np.cross(second - first, third - first), axis=-1)


@pytest.mark.slow
def test_triangles_cover_each_face_and_pass_no_corner_by(lq1):
    bsp = read_bsp((lq1 / "maps/lqdm7.bsp").read_bytes(), "lqdm7")
    polygons = face_polygons(bsp)
    mesh, points, split_once = quake_map(bsp).surfaces, polygons.points.astype(float), 0
    for face, (first, last) in zip(mesh.faces, itertools.pairwise(polygons.starts), strict=True):
        ring, indices = points[first:last], mesh.triangles[face["first_index"] :]
        areas = doubled_areas(*points[indices[: face["index_count"]].reshape(-1, 3).T])
        onward = np.roll(ring, -1, axis=0)
        assert np.isclose(areas.sum(), doubled_areas(ring.mean(axis=0), ring, onward).sum(), atol=1)
        turns = doubled_areas(np.roll(ring, 1, axis=0), ring, onward)
        if (turns == 0).sum() == (turns < 16).sum() == 1:  # one edge is split for a neighbour
            split_once += 1
            assert areas.min() > 0
    assert split_once > 50
