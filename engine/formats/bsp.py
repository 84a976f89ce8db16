"""A compiled map in memory: the same wide records whichever BSP format it came from.

Every array is writable, aligned and C-contiguous, and every index in it has been checked.
The nodes form trees, the world's starting at node 0. Clipnodes may be shared, but never so much
that a walk takes long. Every face has three edges or more, and its lightmaps lie within `light`.
"""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from engine.jit import Array, array_of

NO_STYLE = 255  # ends a face's list of light styles
SPECIAL_TEXTURE = 1  # texinfo flag: sky or liquid, with no lightmap
LUXEL_SIZE = 16  # texels between two light samples
MAX_TREE_DEPTH = 1024  # nodes from a head to a leaf; a walk's stack needs one entry more
MAX_LIGHTMAP_SIDE = 256  # samples
MAX_COORDINATE = 2.0**24


def _record(*fields: tuple[str, str] | tuple[str, str, int | tuple[int, ...]]) -> np.dtype[np.void]:
    return np.dtype(list(fields), align=True)


# Types 0 to 2 face along that axis; 3 to 5 are slanted.
PLANE = _record(("normal", "f4", 3), ("dist", "f4"), ("type", "i4"))
# A negative child c is leaf -1 - c.
NODE = _record(
    ("plane", "i4"),
    ("children", "i4", 2),
    ("mins", "f4", 3),
    ("maxs", "f4", 3),
    ("first_face", "i4"),
    ("face_count", "i4"),
)
# A negative child is a Contents value.
CLIPNODE = _record(("plane", "i4"), ("children", "i4", 2))
LEAF = _record(
    ("contents", "i4"),
    ("vis_offset", "i4"),  # -1: sees everything
    ("mins", "f4", 3),
    ("maxs", "f4", 3),
    ("first_mark", "i4"),
    ("mark_count", "i4"),
    ("ambient", "u1", 4),  # the loudness of water, sky, slime and lava
)
FACE = _record(
    ("plane", "i4"),
    ("side", "i4"),  # 1: faces away from its plane's normal
    ("first_edge", "i4"),
    ("edge_count", "i4"),
    ("texinfo", "i4"),
    ("styles", "u1", 4),
    ("light_offset", "i4"),  # in samples; -1: none
)
TEXINFO = _record(("axes", "f4", (2, 4)), ("texture", "i4"), ("flags", "i4"))
MODEL = _record(
    ("mins", "f4", 3),
    ("maxs", "f4", 3),
    ("origin", "f4", 3),
    ("head_nodes", "i4", 4),  # a node for hull 0, then clipnodes; negative as their children are
    ("vis_leafs", "i4"),
    ("first_face", "i4"),
    ("face_count", "i4"),
)

Planes = Annotated[Array, array_of(PLANE)]
Nodes = Annotated[Array, array_of(NODE)]
Leafs = Annotated[Array, array_of(LEAF)]


@dataclass(frozen=True, eq=False)
class Texture:
    """A named picture of palette indices, shaped (height, width)."""

    name: str  # in lower case when read from a file
    pixels: Array
    palette: Array | None = None  # uint8 (256, 3), for a Half-Life texture; else the game's


@dataclass(eq=False)
class Bsp:
    """A level, or a small brush model such as an ammunition box."""

    name: str  # as messages should name the file
    format: str  # "BSP29", "BSP2", "2PSB" or Half-Life's "BSP30"
    entity_text: str
    planes: Array
    textures: list[Texture]  # missing ones are stand-ins
    vertices: Array  # float32 (n, 3)
    visibility: Array  # uint8, run-length coded rows; empty if there is none
    nodes: Array
    texinfo: Array
    faces: Array
    light: Array  # uint8 (samples, 3): its own colours, the .lit's, or grey; empty if there is none
    clipnodes: Array
    leafs: Array
    marks: Array  # int32 face numbers, in runs that leafs point at
    edges: Array  # int32 (n, 2) vertex numbers
    surfedges: Array  # int32 edge numbers, negative when walked backwards
    models: Array
    checksum: str = ""  # SHA-256 of the file
    extra_lumps: dict[str, bytes] = field(default_factory=dict)  # BSPX's, by name
