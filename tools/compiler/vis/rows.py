"""Gives each leaf of a map its row of visible leaves."""

from collections.abc import Sequence

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array
from engine.system.errors import log
from tools.compiler.bsp_writer import compress_row
from tools.compiler.progress import Progress
from tools.compiler.vis.ambient import add_ambient_sound
from tools.compiler.vis.gates import build_network
from tools.compiler.vis.portals import Portals
from tools.compiler.vis.solve import visible_clusters

MAX_PORTALS = 40_000  # the memory needed grows as the square, and is 800 MB here


def add_visibility(
    bsp: Bsp, portals: Portals, *, fast: bool, progress: Progress, silent: Sequence[int] = ()
) -> None:
    """Fill in the map's visibility, and its leaves' offsets into it and ambient sound.

    Faces whose texinfo is `silent` make none.
    """
    clusters = portals.leaf_clusters
    if len(portals.clusters) > MAX_PORTALS:
        log.warning(
            "no visibility: the map has %d portals and the limit is %d; "
            "put more of its brushes in func_detail",
            len(portals.clusters),
            MAX_PORTALS,
        )
        return
    if clusters.max(initial=-1) < 0:
        return
    count = max(clusters.max(), portals.clusters.max(initial=0)) + 1
    visible = visible_clusters(build_network(portals, count), fast=fast, progress=progress)
    _store_rows(bsp, clusters, visible)
    add_ambient_sound(bsp, clusters, visible, silent)


def _store_rows(bsp: Bsp, clusters: Array, visible: Array) -> None:
    """Equal rows are stored once."""
    offsets: dict[bytes, int] = {}
    cluster_offsets = np.zeros(len(visible), np.int32)
    size, is_open = 0, clusters >= 0
    for cluster in np.unique(clusters[is_open]):
        seen = (visible[cluster][clusters] & is_open)[1:]  # leaf 0 has no bit
        row = compress_row(np.packbits(seen, bitorder="little").tobytes())
        if row not in offsets:
            offsets[row], size = size, size + len(row)
        cluster_offsets[cluster] = offsets[row]
    bsp.visibility = np.frombuffer(b"".join(offsets), np.uint8).copy()
    bsp.leafs["vis_offset"][: len(clusters)] = np.where(is_open, cluster_offsets[clusters], -1)
