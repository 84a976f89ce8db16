"""A map several times as big in every respect, made by laying copies of one side by side."""

import copy

import numpy as np

from engine.formats.bsp import Bsp
from engine.formats.bsp_layout import LAYOUTS
from engine.formats.entities import parse_entities, parse_vector
from engine.jit import Array
from engine.map.quake import visibility_of
from tools.compiler.bsp_writer import compress_row, write_entities

_LUMPS = (*LAYOUTS["BSP2"], "light")
_NAME_KEYS = ("targetname", "target", "killtarget")
_GAP = 1024


def tiled(bsp: Bsp, copies: int) -> Bsp:
    """The copies lie along x, and share only their textures."""
    world = bsp.models[0]
    step = float(world["maxs"][0] - world["mins"][0]) // _GAP * _GAP + 2 * _GAP
    parts = [_copy(bsp, number, number * step) for number in range(copies)]
    whole = copy.copy(bsp)
    for lump in _LUMPS:
        setattr(whole, lump, np.concatenate([part[lump] for part in parts]))
    whole.models["face_count"][:: len(bsp.models)] = 0  # the one world takes these
    _join_worlds(whole, [part["models"][0] for part in parts])
    _add_visibility(whole, bsp)
    entities = parse_entities(bsp.entity_text, bsp.name)
    whole.entity_text = write_entities(
        entities[:1]
        + [
            _moved(keys, number, number * step, len(bsp.models))
            for number in range(copies)
            for keys in entities[1:]
        ]
    )
    return whole


def _copy(bsp: Bsp, number: int, shift: float) -> dict[str, Array]:
    """The lumps, moved along x, with the indices that they have behind `number` other copies."""
    part = {lump: getattr(bsp, lump).copy() for lump in _LUMPS}
    first = {lump: number * len(records) for lump, records in part.items()}
    nodes, clipnodes, faces, heads = (
        *(part[lump] for lump in ("nodes", "clipnodes", "faces")),
        part["models"]["head_nodes"],
    )
    for indices, lump in (
        *((records["plane"], "planes") for records in (nodes, clipnodes, faces)),
        *((records["first_face"], "faces") for records in (nodes, part["models"])),
        *((each, "nodes") for each in (nodes["children"], heads[:, 0])),
        *((each, "clipnodes") for each in (clipnodes["children"], heads[:, 1:])),
        (faces["first_edge"], "surfedges"),
        (faces["texinfo"], "texinfo"),
        (faces["light_offset"], "light"),
        (part["leafs"]["first_mark"], "marks"),
        (part["marks"], "faces"),
        (part["edges"], "vertices"),
        (part["surfedges"], "edges"),
    ):
        indices[indices >= 0] += first[lump]
    nodes["children"][nodes["children"] < -1] -= first["leafs"]  # all share the solid leaf
    part["surfedges"][part["surfedges"] < 0] -= first["edges"]
    part["vertices"][:, 0] += shift
    part["planes"]["dist"] += part["planes"]["normal"][:, 0] * shift
    part["texinfo"]["axes"][..., 3] -= part["texinfo"]["axes"][..., 0] * shift
    for lump in ("nodes", "leafs", "models"):
        part[lump]["mins"][:, 0] += shift
        part[lump]["maxs"][:, 0] += shift
    return part


def _join_worlds(whole: Bsp, worlds: list[Array]) -> None:
    """Put a chain of nodes over the copies' trees: behind each is a copy, and in front the rest."""
    count = len(worlds)
    planes = np.zeros(count, whole.planes.dtype)
    planes["normal"][:, 0], planes["dist"] = 1, [each["maxs"][0] + _GAP // 2 for each in worlds]
    world = whole.models[0]
    world["maxs"], world["face_count"] = worlds[-1]["maxs"], len(whole.faces)
    for lump, hulls in (("nodes", [0]), ("clipnodes", [1, 2])):
        for hull in hulls:
            _add_chain(whole, lump, hull, worlds)
    whole.planes = np.concatenate([whole.planes, planes])
    # The world's drawing tree has to start at node 0.
    root, nodes = world["head_nodes"][0], whole.nodes
    nodes["children"][nodes["children"] == 0] = root
    nodes[[0, root]], world["head_nodes"][0] = nodes[[root, 0]], 0


def _add_chain(whole: Bsp, lump: str, hull: int, worlds: list[Array]) -> None:
    tree, world = getattr(whole, lump), whole.models[0]
    chain, places = np.zeros(len(worlds), tree.dtype), np.arange(len(worlds))
    chain["plane"] = len(whole.planes) + places
    chain["children"][:, 0] = [*(len(tree) + places[1:]), -1]
    chain["children"][:, 1] = [each["head_nodes"][hull] for each in worlds]
    if lump == "nodes":
        chain["mins"], chain["maxs"] = world["mins"], world["maxs"]
    world["head_nodes"][hull] = len(tree)
    setattr(whole, lump, np.concatenate([tree, chain]))


def _add_visibility(whole: Bsp, bsp: Bsp) -> None:
    """Each leaf sees what it did, within its own copy."""
    visibility, count, rows = visibility_of(bsp), len(bsp.leafs), bytearray()
    for leaf in np.flatnonzero(whole.leafs["vis_offset"] >= 0).tolist():
        seen, first = np.zeros(len(whole.leafs), bool), leaf - leaf % count
        seen[first : first + count] = visibility.seen_from(leaf % count)
        whole.leafs["vis_offset"][leaf] = len(rows)
        rows += compress_row(np.packbits(seen[1:], bitorder="little").tobytes())
    whole.visibility = np.frombuffer(rows, np.uint8)
    whole.models["vis_leafs"][0] = len(whole.leafs) - 1


def _moved(keys: dict[str, str], number: int, shift: float, models: int) -> dict[str, str]:
    keys = keys | {key: f"{keys[key]} {number}" for key in _NAME_KEYS if keys.get(key)}
    model = keys.get("model", "")
    if model[:1] == "*" and model[1:].isdecimal():
        return keys | {"model": f"*{int(model[1:]) + number * models}"}
    x, y, z = parse_vector(keys.get("origin", ""))
    return keys | {"origin": f"{x + shift} {y} {z}"}
