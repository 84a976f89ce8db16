"""The compiled trees and faces against the brushes themselves."""

import functools

import numpy as np
import pytest

from engine.formats.bsp_reader import read_bsp
from engine.values.contents import Contents
from tests.compiler import generated
from tests.compiler.brute_force import contents_at, expected_contents, models_of, points_near
from tests.compiler.checks import wrong_contents, wrong_sights, wrong_traces
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.geometry.draw_hull import survey
from tools.compiler.leaks import occupants
from tools.compiler.level import prepare_level
from tools.compiler.map_source import parse_map_source
from tools.compiler.pipeline import compile_text

HULLS = (0, 1, 2)
# What ericw-tools 0.18.1 makes of each source: its BSP, and its counts of faces and clipnodes.
REAL = {
    "old-start": ("variants/old-start-2psb.bsp", 1324, 1445),
    "lqdm7": ("variants/lqdm7-bsp2.bsp", 5713, 3196),
    "e2m3": ("lq1/maps/e2m3.bsp", 11154, 8239),
}


def nowhere(points):
    return np.zeros(len(points), bool)


def compiled(text, **stages):
    """The map as it is read back from its file, and the brushes of each model."""
    bsp = read_bsp(write_bsp(compile_text(text, **stages)), "test.bsp")
    return bsp, models_of(parse_map_source(text, "test.map"))


@pytest.fixture(scope="module", params=REAL)
def real(request, shared):
    text = (shared / "librequake" / "src" / f"{request.param}.map").read_text("latin-1")
    return request.param, text, *compiled(text)


@pytest.mark.slow
def test_real_sources_are_sealed(real):
    name, text, _, _ = real
    level = prepare_level(parse_map_source(text, name), name, lambda texture: (64, 64))
    assert survey(level, occupants(level)[1]).interior.sealed


def test_real_sources_need_few_faces_and_clipnodes(real):
    name, _, bsp, _ = real
    _, faces, clipnodes = REAL[name]
    assert len(bsp.faces) <= 1.3 * faces
    assert len(bsp.clipnodes) <= 1.3 * clipnodes


@pytest.mark.slow
def test_real_worlds_are_solid_in_brushes_and_in_the_void(real, shared):
    """Another compiler says where the void is. It also fills closed pockets, which we leave."""
    name, _, bsp, models = real
    peer = read_bsp((shared / "librequake" / REAL[name][0]).read_bytes(), name)
    random = np.random.default_rng(1)
    for hull in HULLS:
        points = points_near(models[0], 20_000, hull, random)
        expected, sure = expected_contents(models[0], points, hull)
        found = contents_at(bsp, points, hull)
        filled = sure & (contents_at(peer, points, 0) == Contents.SOLID)
        right = (found == expected) | (filled & (found == Contents.SOLID))
        assert not points[sure & ~right].tolist()
        void = filled & (expected == Contents.EMPTY)
        assert (found[void] == Contents.SOLID).mean() > 0.9


@pytest.mark.slow
def test_real_brush_entities_are_solid_exactly_in_their_brushes(real):
    _, _, bsp, models = real
    random = np.random.default_rng(2)
    assert len(bsp.models) == len(models)
    for model, brushes in enumerate(models[1:], 1):
        for hull in HULLS:
            wrong = wrong_contents(bsp, brushes, hull, nowhere, random, count=200, model=model)
            assert not wrong.tolist(), (model, hull)


@pytest.mark.slow
def test_real_worlds_have_no_invisible_walls_and_no_holes(real):
    _, _, bsp, models = real
    random = np.random.default_rng(3)
    assert not wrong_traces(bsp, models[0], 1, random, 10_000).tolist()
    assert not wrong_sights(bsp, models[0], random).tolist()


@functools.cache
def made(kind, seed):
    return compiled(kind(np.random.default_rng(seed)), vis=True)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", generated.KINDS)
class TestGeneratedMaps:
    def test_points_are_solid_exactly_in_brushes_and_in_the_void(self, kind, seed):
        bsp, (world, *entities) = made(kind, seed)
        # The first five brushes are walls, whose outer corners span the room.
        normals, corners = world[0].normals, np.vstack([wall.corners for wall in world[:5]])

        def is_void(points):
            return (points @ normals.T > (corners @ normals.T).max(axis=0)).any(axis=1)

        random = np.random.default_rng(seed)
        assert len(bsp.visibility)
        for hull in HULLS:
            assert not wrong_contents(bsp, world, hull, is_void, random).tolist()
            for model, brushes in enumerate(entities, 1):
                wrong = wrong_contents(bsp, brushes, hull, nowhere, random, count=200, model=model)
                assert not wrong.tolist()

    def test_a_player_stops_at_brushes_and_nowhere_else(self, kind, seed):
        bsp, (world, *_) = made(kind, seed)
        assert not wrong_traces(bsp, world, 1, np.random.default_rng(seed)).tolist()

    def test_every_line_of_sight_ends_on_a_face_that_is_drawn(self, kind, seed):
        bsp, (world, *_) = made(kind, seed)
        assert not wrong_sights(bsp, world, np.random.default_rng(seed)).tolist()


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "seed"), [(generated.masonry, 7), (generated.terrain, 2)])
def test_nearly_coplanar_faces_leave_no_holes(kind, seed):
    bsp, (world, *_) = made(kind, seed)
    assert not wrong_sights(bsp, world, np.random.default_rng(seed), 20_000).tolist()


@pytest.mark.slow
def test_a_pillar_of_many_sides_makes_a_tree_that_engines_can_walk():
    bsp = compile_text(generated.pillar(1200))
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 500)
    ring = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(500)])
    assert (contents_at(bsp, ring * 149.9 + (0, 0, 64), 0) == Contents.SOLID).all()
    assert (contents_at(bsp, ring * 150.1 + (0, 0, 64), 0) == Contents.EMPTY).all()
