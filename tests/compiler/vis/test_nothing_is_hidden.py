"""Visibility against brute force, on the real sources and on generated maps."""

import dataclasses

import numpy as np
import pytest

from engine.map.content import open_content
from engine.map.quake import quake_map, visibility_of
from engine.render.renderer import Renderer
from engine.render.screenshots import read_picture
from engine.values.contents import Contents
from tools.offscreen import offscreen_framebuffer, windowless_context
from tools.pictures import bare_scene, comparable_settings

OPAQUE = Contents.SOLID, Contents.SKY
NEAR_PLANE_REACH = 6.2  # an eye that is closer to a wall than this looks through it


def is_clear(bsp, point, radius, node=0):
    if node < 0:
        return bsp.leafs["contents"][-1 - node] not in OPAQUE
    plane, (front, back) = bsp.planes[bsp.nodes["plane"][node]], bsp.nodes["children"][node]
    height = plane["normal"] @ point - plane["dist"]
    return (height < -radius or is_clear(bsp, point, radius, front)) and (
        height > radius or is_clear(bsp, point, radius, back)
    )


def open_points(bsp, count, random, clearance=0.0):
    """Points in the open, as many in small leaves as in large ones."""
    points = []
    leafs = bsp.leafs[1 : bsp.models[0]["vis_leafs"] + 1]
    while len(points) < count:
        leaf = leafs[random.integers(len(leafs))]
        point = random.uniform(leaf["mins"], leaf["maxs"])
        if is_clear(bsp, point, clearance):
            points.append(point)
    return np.array(points)


def leafs_along(bsp, starts, ways):
    """For each ray, the leaves that it crosses before it meets a wall."""
    planes = bsp.planes[bsp.nodes["plane"]]
    normals, dists = planes["normal"].tolist(), planes["dist"].tolist()
    children, contents = bsp.nodes["children"].tolist(), bsp.leafs["contents"].tolist()
    for (x, y, z), (u, v, w) in zip(starts.tolist(), ways.tolist(), strict=True):
        crossed, pending = [], [(0, 0.0, 1e5)]
        while pending:
            node, near, far = pending.pop()
            while node >= 0:
                a, b, c = normals[node]
                height, rise = a * x + b * y + c * z - dists[node], a * u + b * v + c * w
                if near < -height / rise < far:
                    pending.append((children[node][rise < 0], -height / rise, far))
                    far = -height / rise
                node = children[node][height + rise * (near + far) / 2 < 0]
            if contents[-1 - node] in OPAQUE:
                break
            crossed.append(-1 - node)
        yield crossed


@pytest.mark.slow
def test_points_that_see_each_other_are_in_each_others_set(bsp):
    random = np.random.default_rng(1)
    starts = np.repeat(open_points(bsp, 1500, random), 12, axis=0)
    ways = random.normal(size=starts.shape) * (1, 1, 0.2)  # the long views are near the level
    world = visibility_of(bsp)
    table = np.array([world.seen_from(leaf) for leaf in range(len(bsp.leafs))])
    pairs = 0
    for crossed in leafs_along(bsp, starts, ways):
        assert table[np.ix_(crossed, crossed)].all(), f"a line runs through leaves {crossed}"
        pairs += len(crossed) ** 2
    assert pairs > 2 * len(starts)
    assert len(bsp.visibility)


@pytest.mark.parametrize("name", ["old-start", "lqdm7", "e2m3", 1])
def test_much_of_a_map_with_rooms_is_hidden(compiled, name):
    bsp = compiled(name)
    world = visibility_of(bsp)
    is_open = ~np.isin(bsp.leafs["contents"], OPAQUE) & (bsp.leafs["vis_offset"] >= 0)
    assert np.mean([world.seen_from(leaf)[is_open] for leaf in np.flatnonzero(is_open)]) < 0.8


@pytest.mark.slow
def test_a_frame_is_the_same_with_visibility_and_without(bsp, opengl):
    blind = dataclasses.replace(bsp, visibility=bsp.visibility[:0], leafs=bsp.leafs.copy())
    blind.leafs["vis_offset"] = -1
    random = np.random.default_rng(2)
    views = [
        (eye, random.uniform(-20, 20), random.uniform(0, 360))
        for eye in open_points(bsp, 60, random, NEAR_PLANE_REACH)
    ]
    with windowless_context() as ctx:
        target = offscreen_framebuffer(ctx, (160, 90))
        renderers = [Renderer(ctx, open_content(), comparable_settings()) for _ in range(2)]
        for renderer, level in zip(renderers, (bsp, blind), strict=True):
            renderer.load_level(quake_map(level, lambda: open_content().palette), [])

        def frame(renderer, *view):
            renderer.draw(bare_scene(*view), target)
            return read_picture(target)

        def changed(*view):
            return np.not_equal(*(frame(each, *view) for each in renderers)).any(axis=2)

        assert max(frame(renderers[0], *view).std() for view in views[:5]) > 5
        for eye, pitch, yaw in views:
            if (pixels := changed(eye, pitch, yaw)).any():
                # OpenGL's clipping can leave a pinhole between two triangles, through which a far
                # room shows. Unlike a missing face, it is gone after a turn of 1/30 of a pixel.
                pixels &= changed(eye, pitch + 0.02, yaw + 0.01)
            assert not pixels.any(), (eye, pitch, yaw)
