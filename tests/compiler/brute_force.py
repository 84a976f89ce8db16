"""What a map's text says about a point, worked out with nothing of the compiler's."""

import itertools

import numpy as np

from engine.values.contents import Contents

BOXES = (((0, 0, 0), (0, 0, 0)), ((-16, -16, -24), (16, 16, 32)), ((-32, -32, -24), (32, 32, 64)))
MARGIN = 0.06  # a point nearer than this to a brush's surface may fall either way


class Brush:
    """A convex solid, with its corners found by trying every three planes."""

    def __init__(self, source, classname):
        points = np.array([face.points for face in source.faces]).reshape(-1, 3, 3)
        normals = np.cross(points[:, 0] - points[:, 1], points[:, 2] - points[:, 1])
        self.normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
        distances = (self.normals * points[:, 0]).sum(axis=1)
        triples = np.array(list(itertools.combinations(range(len(points)), 3)))
        triples = triples[abs(np.linalg.det(self.normals[triples])) > 1e-9]
        corners = np.linalg.solve(self.normals[triples], distances[triples][..., None])[..., 0]
        self.corners = corners[(corners @ self.normals.T - distances).max(axis=1) < 1e-5]
        self.textures = [face.texture.lower() for face in source.faces]
        self.classname = classname

    def contents(self, hull):
        """What the brush fills its space with; None if it is not in this hull."""
        in_world = self.classname in ("worldspawn", "func_group") or "detail" in self.classname
        for texture in self.textures:
            if texture in ("hint", "hintskip", "origin"):
                return None
            if texture == "clip":
                return Contents.SOLID if hull else None
            if in_world and texture.startswith("sky"):
                return Contents.SOLID if hull else Contents.SKY
            if in_world and texture.startswith("*"):
                kinds = {"*lava": Contents.LAVA, "*slim": Contents.SLIME}
                return None if hull else kinds.get(texture[:5], Contents.WATER)
        return None if self.classname == "func_detail_illusionary" else Contents.SOLID

    def slabs(self, hull):
        """Every axis that could separate the brush from a box, and where on each they overlap."""
        first, second = np.triu_indices(len(self.normals), 1)
        edges = np.cross(self.normals[first], self.normals[second])
        axes = np.vstack(
            [self.normals, np.eye(3), np.cross(edges[:, None], np.eye(3)).reshape(-1, 3)]
        )
        lengths = np.linalg.norm(axes, axis=1, keepdims=True)
        axes = (axes / np.maximum(lengths, 1e-9))[lengths[:, 0] > 1e-9]
        box = np.array(list(itertools.product(*zip(*BOXES[hull], strict=True)))) @ axes.T
        brush = self.corners @ axes.T
        return axes, brush.min(axis=0) - box.max(axis=0), brush.max(axis=0) - box.min(axis=0)

    def clearance(self, points, hull):
        """How far a box at each point is from the brush; negative inside."""
        axes, lows, highs = self.slabs(hull)
        return np.maximum(points @ axes.T - highs, lows - points @ axes.T).max(axis=1)

    def entry(self, starts, ends, hull, margin):
        """The share of each line at which a box comes within `margin`; infinite if never."""
        axes, lows, highs = self.slabs(hull)
        at, speeds = starts @ axes.T, (ends - starts) @ axes.T
        speeds[speeds == 0] = 1e-30
        near, far = (lows - margin - at) / speeds, (highs + margin - at) / speeds
        enters = np.where(speeds > 0, near, far).max(axis=1).clip(0)
        leaves = np.where(speeds > 0, far, near).min(axis=1).clip(None, 1)
        return np.where(enters <= leaves, enters, np.inf)


def first_contact(brushes, starts, ends, hull, margin):
    """The share of each line at which a box first comes within `margin` of any brush."""
    shares = np.full(len(starts), np.inf)
    lows = np.minimum(starts, ends) + BOXES[hull][0] - 1
    highs = np.maximum(starts, ends) + BOXES[hull][1] + 1
    for brush in brushes:
        near = ((lows < brush.corners.max(axis=0)) & (highs > brush.corners.min(axis=0))).all(
            axis=1
        )
        if near.any():
            entries = brush.entry(starts[near], ends[near], hull, margin)
            shares[near] = np.minimum(shares[near], entries)
    return shares


def models_of(entities):
    """The brushes of the world, then of each brush entity."""
    models = [[]]
    for entity in entities:
        brushes = [Brush(brush, entity.classname) for brush in entity.brushes]
        if entity.classname in ("worldspawn", "func_group") or "detail" in entity.classname:
            models[0] += brushes
        elif brushes:
            models.append(brushes)
    return models


def expected_contents(brushes, points, hull):
    """Each point's contents, not counting the void, and whether it is clear of all surfaces."""
    order = (Contents.EMPTY, Contents.WATER, Contents.SLIME, Contents.LAVA, Contents.SKY)
    order = (*order, Contents.SOLID)
    strength, sure = np.zeros(len(points), int), np.ones(len(points), bool)
    by_x = np.argsort(points[:, 0])
    xs = points[by_x, 0]
    for brush in brushes:
        if (contents := brush.contents(hull)) is None:
            continue
        low = brush.corners.min(axis=0) - BOXES[hull][1] - 1
        high = brush.corners.max(axis=0) - BOXES[hull][0] + 1
        near = by_x[slice(*np.searchsorted(xs, (low[0], high[0])))]
        near = near[((points[near] > low) & (points[near] < high)).all(axis=1)]
        if len(near):
            clearance = brush.clearance(points[near], hull)
            inside = near[clearance < 0]
            strength[inside] = np.maximum(strength[inside], order.index(contents))
            sure[near[abs(clearance) < MARGIN]] = False
    return np.array(order)[strength], sure


def points_near(brushes, count, hull, random):
    """Points gathered round the corners and edges of the grown brushes, where mistakes are."""
    points = []
    for brush in brushes:
        size = count // len(brushes) + 1
        a, b, c = brush.corners[random.integers(len(brush.corners), size=(3, size))]
        along = a + (b - a) * random.random((size, 1)) ** 2
        points.append(along + (c - along) * random.random((size, 1)) ** 4)
    points = np.vstack(points)
    points -= np.where(random.random(points.shape) < 0.5, *BOXES[hull])
    return points + random.normal(size=points.shape) * random.choice((0.5, 4, 40), (len(points), 1))


def contents_at(bsp, points, hull, model=0):
    """What the compiled map says is at each point."""
    nodes = bsp.clipnodes if hull else bsp.nodes
    points = np.asarray(points, float).reshape(-1, 3)
    places = np.full(len(points), bsp.models["head_nodes"][model, hull])
    while len(moving := np.flatnonzero(places >= 0)):
        planes = bsp.planes[nodes["plane"][places[moving]]]
        behind = (points[moving] * planes["normal"]).sum(axis=1) < planes["dist"]
        places[moving] = nodes["children"][places[moving], behind.astype(int)]
    return places if hull else bsp.leafs["contents"][~places]
