"""Gates: portals taken one way. Sets of gates are rows of bits."""

from typing import Annotated, NamedTuple

import numpy as np

from engine.jit import Array, Ints, Record, array_of, routine
from engine.jit.vectors import dot
from tools.compiler.arrays import Table, successors, units
from tools.compiler.vis.portals import Portals

# Points this near a plane are on it. A line of sight that only grazes is no line of sight.
ON_PLANE = 1e-3
MAX_CORNERS = 32

GATE = np.dtype(
    [
        ("normal", "f8", 3),  # the way through; the corners run counter-clockwise about it
        ("dist", "f8"),
        ("centre", "f8", 3),
        ("radius", "f8"),
        ("first_point", "i4"),
        ("end_point", "i4"),
        ("into", "i4"),  # a cluster
        ("reverse", "i4"),  # the same portal, the other way
    ],
    align=True,
)
GateSet = Annotated[Array, array_of(np.int64)]
GateSets = Annotated[Array, array_of(np.int64, 2)]

_PARALLEL = 1 - 1e-9  # the cosine between two normals


class Network(NamedTuple):
    """All gates. Those out of cluster c are `gates[exits[c] : exits[c + 1]]`."""

    gates: Annotated[Array, array_of(GATE)]
    points: Table
    exits: Ints


def build_network(portals: Portals, cluster_count: int) -> Network:
    """Two gates for each portal, in the order of the clusters that they leave."""
    portals = _without_large_windings(portals)
    count, total = len(portals.clusters), len(portals.points)
    firsts, ends = portals.starts[:-1], portals.starts[1:]
    gates = np.zeros((2, count), GATE)
    if count:
        normals, centres, gates["radius"] = _measure(portals)
        gates["normal"], gates["centre"] = (normals, -normals), centres
        gates["dist"] = (gates["normal"] * centres).sum(axis=2)
    gates["first_point"] = firsts, 2 * total - ends
    gates["end_point"] = ends, 2 * total - firsts
    gates["into"] = portals.clusters.T
    origins = gates["into"][::-1].ravel()
    order = np.argsort(origins, kind="stable")
    gates = gates.ravel()[order]
    gates["reverse"] = np.roll(np.argsort(order), count)[order]
    exits = np.searchsorted(origins[order], np.arange(cluster_count + 1)).astype(np.int32)
    return Network(gates, np.concatenate([portals.points, portals.points[::-1]]), exits)


def _without_large_windings(portals: Portals) -> Portals:
    """The same openings, with those of too many corners cut into slices like a cake."""
    if np.diff(portals.starts).max(initial=0) <= MAX_CORNERS:
        return portals
    slices, owners = [], []
    for number, corners in enumerate(np.split(portals.points, portals.starts[1:-1])):
        for first in range(1, len(corners) - 1, MAX_CORNERS - 2):
            slices.append(np.vstack([corners[:1], corners[first : first + MAX_CORNERS - 1]]))
            owners.append(number)
    starts = np.cumsum([0, *map(len, slices)])
    return Portals(np.vstack(slices), starts, portals.clusters[owners], portals.leaf_clusters)


def _measure(portals: Portals) -> tuple[Array, Array, Array]:
    """Each portal's normal, and the centre and radius of a sphere around it."""
    firsts, sizes = portals.starts[:-1], np.diff(portals.starts)
    centres = np.add.reduceat(portals.points, firsts) / sizes[:, None]
    spokes = portals.points - np.repeat(centres, sizes, axis=0)
    normals = np.add.reduceat(np.cross(spokes, spokes[successors(portals.starts)]), firsts)
    return units(normals), centres, np.maximum.reduceat(np.linalg.norm(spokes, axis=1), firsts)


def empty_sets(count: int, network: Network) -> Array:
    """`count` sets, each with room for every gate."""
    return np.zeros((count, (len(network.gates) + 63) // 64), np.int64)


def members(gate_set: Array) -> Array:
    """The numbers of the gates in a set."""
    return np.flatnonzero(np.unpackbits(gate_set.view(np.uint8), bitorder="little"))


@routine(forceinline=True)
def has(gate_set: Array, gate: int) -> bool:
    """Whether the gate is in the set."""
    return bool((gate_set[gate >> 6] >> (gate & 63)) & 1)


@routine(forceinline=True)
def add(gate_set: Array, gate: int) -> None:
    """Put the gate in the set."""
    gate_set[gate >> 6] |= 1 << (gate & 63)


@routine(forceinline=True)
def discard(gate_set: Array, gate: int) -> None:
    """Take the gate out of the set."""
    gate_set[gate >> 6] &= ~(1 << (gate & 63))


@routine(forceinline=True)
def are_parallel(a: Record, b: Record) -> bool:
    """Whether two gates face the same way.

    Such gates can lie closer together than ON_PLANE and still be seen through.
    """
    return dot(a.normal, b.normal) > _PARALLEL
