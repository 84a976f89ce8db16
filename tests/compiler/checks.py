"""Compares a compiled map with brute force on its source. Each check returns what was wrong."""

import numpy as np

from engine.collision.trace import NO_BODIES, trace
from engine.collision.world import collision_world
from engine.formats.surfaces import face_polygons
from engine.map.quake import quake_map, visibility_of
from engine.values.contents import Contents, Mask
from tests.compiler.brute_force import (
    BOXES,
    MARGIN,
    contents_at,
    expected_contents,
    first_contact,
    points_near,
)

REACH = 300  # of a test line


def wrong_contents(bsp, brushes, hull, is_void, random, *, count=4000, model=0):
    """Points whose contents are not those of the brush they are in, or solid in the void."""
    points = points_near(brushes, count, hull, random)
    expected, sure = expected_contents(brushes, points, hull)
    expected[is_void(points) & (expected != Contents.SKY)] = Contents.SOLID
    return points[sure & (expected != contents_at(bsp, points, hull, model))]


def open_lines(bsp, brushes, hull, random, count):
    """Lines that start in the open, near the brushes."""
    starts = points_near(brushes, count, hull, random)
    expected, sure = expected_contents(brushes, starts, hull)
    blocked = (Contents.SOLID, Contents.SKY)
    is_open = ~np.isin(expected, blocked) & ~np.isin(contents_at(bsp, starts, hull), blocked)
    starts = starts[sure & is_open]
    steps = random.normal(size=starts.shape)
    return starts, starts + steps * REACH / np.linalg.norm(steps, axis=1, keepdims=True)


def wrong_traces(bsp, brushes, hull, random, count=3000):
    """Lines on which the engine's trace stops in clear air, or passes into a brush."""
    starts, ends = open_lines(bsp, brushes, hull, random, count)
    world = collision_world(quake_map(bsp))
    mins, maxs = (tuple(map(float, each)) for each in BOXES[hull])
    lines = zip(map(tuple, starts), map(tuple, ends), strict=True)
    shares = np.array(
        [trace(world, NO_BODIES, a, mins, maxs, b, Mask.SOLID).fraction for a, b in lines]
    )
    solid = [brush for brush in brushes if brush.contents(hull) == Contents.SOLID]
    sky = [brush for brush in brushes if brush.contents(hull) == Contents.SKY]  # then the void
    earliest = first_contact(solid + sky, starts, ends, hull, 2 * MARGIN).clip(None, 1)
    latest = first_contact(solid, starts, ends, hull, -MARGIN)
    return np.hstack([starts, ends])[(shares < earliest) | (shares > latest)]


def first_faces(bsp, starts, ends):
    """The first solid face of the world that each line meets from its front, and at what share."""
    polygons = face_polygons(bsp)
    faces, shares = np.full(len(starts), -1), np.full(len(starts), np.inf)
    lows, highs = np.minimum(starts, ends).T.copy(), np.maximum(starts, ends).T.copy()
    for number, face in enumerate(bsp.faces[: bsp.models[0]["face_count"]]):
        if bsp.textures[bsp.texinfo["texture"][face["texinfo"]]].name.startswith("*"):
            continue
        ring = polygons.points[slice(*polygons.starts[number : number + 2])].astype(float)
        touches = (lows <= ring.max(axis=0)[:, None]) & (highs >= ring.min(axis=0)[:, None])
        near = np.flatnonzero(touches.all(axis=0))
        normal = bsp.planes["normal"][face["plane"]] * (-1 if face["side"] else 1)
        before, after = (starts[near] - ring[0]) @ normal, (ends[near] - ring[0]) @ normal
        crosses = (before > 0) & (after < 0)
        near, share = near[crosses], before[crosses] / (before - after)[crosses]
        # Engines draw a fan. A line is in a triangle if it passes each edge on the same hand.
        spokes, ahead = ring - starts[near, None], (ends - starts)[near, :, None]
        ribs = np.cross(spokes[:, :1], spokes[:, 1:]) @ ahead
        rim = np.cross(spokes[:, 1:-1], spokes[:, 2:]) @ ahead
        inside = ((ribs[:, :-1] > 0) & (rim > 0) & (ribs[:, 1:] < 0)).any(axis=(1, 2))
        first = inside & (share < shares[near])
        faces[near[first]], shares[near[first]] = number, share[first]
    return faces, shares


def wrong_sights(bsp, brushes, random, count=3000):
    """Lines of sight that meet no face where they meet a brush, or one that would not be drawn."""
    starts, ends = open_lines(bsp, brushes, 0, random, count)
    faces, shares = first_faces(bsp, starts, ends)
    opaque = [brush for brush in brushes if brush.contents(0) in (Contents.SOLID, Contents.SKY)]
    illusions = [brush for brush in brushes if brush.classname == "func_detail_illusionary"]
    earliest = first_contact(opaque + illusions, starts, ends, 0, MARGIN)
    latest = first_contact(opaque, starts, ends, 0, -MARGIN)
    undrawn = [brush for brush in opaque if "skip" in brush.textures]
    latest[first_contact(undrawn, starts, ends, 0, MARGIN) <= latest] = np.inf
    wrong = (shares < earliest) | (shares > latest)

    visibility = visibility_of(bsp)
    mark_leaves = np.arange(len(bsp.leafs)).repeat(bsp.leafs["mark_count"])
    for line in np.flatnonzero(faces >= 0):
        seen = visibility.seen_from(visibility.leaf_at(tuple(starts[line])))
        leaves = mark_leaves[bsp.marks == faces[line]]
        leaves = bsp.leafs[leaves[seen[leaves]]]
        spot = starts[line] + (ends[line] - starts[line]) * shares[line]
        holds_spot = (leaves["mins"] - 1 <= spot) & (spot <= leaves["maxs"] + 1)
        wrong[line] |= not holds_spot.all(axis=1).any()
    return np.hstack([starts, ends])[wrong]
