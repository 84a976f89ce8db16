"""What the geometry stage hands to the visibility stage."""

from dataclasses import dataclass

from engine.jit import Array


@dataclass(frozen=True, eq=False)
class Portals:
    """The convex openings between clusters: groups of leaves that differ only by detail.

    Portal p's corners are `points[starts[p] : starts[p + 1]]`, counter-clockwise as seen from
    `clusters[p, 0]`: the right-hand normal points into that cluster.
    """

    points: Array  # float64 (n, 3)
    starts: Array  # int32 (portals + 1,)
    clusters: Array  # int32 (portals, 2)
    leaf_clusters: Array  # int32, one per world leaf, leaf 0 included; -1 for solid
