"""What makes a map the same map: its solids and its entities, but not its looks."""

import hashlib

import numpy as np

from engine.formats.bsp import Bsp
from engine.formats.entities import parse_entities

_LOOKS = ("wad", "sky", "fog", "light")  # besides the compilers' keys, which start with _


def identity_of(bsp: Bsp) -> str:
    """A SHA-256 that new light, new textures and extra lumps leave as it was."""
    digest = hashlib.sha256()
    children = bsp.nodes["children"]
    links = np.where(children >= 0, children, bsp.leafs["contents"][np.maximum(-1 - children, 0)])
    for nodes, ends in ((bsp.nodes, links), (bsp.clipnodes, bsp.clipnodes["children"])):
        planes = bsp.planes[nodes["plane"]]
        for column in (planes["normal"], planes["dist"], ends):
            digest.update(column.tobytes())
    digest.update(bsp.models["head_nodes"].tobytes())
    for keys in parse_entities(bsp.entity_text, bsp.name):
        if keys.get("classname") != "light" or "targetname" in keys:
            kept = [pair for pair in keys.items() if pair[0][:1] != "_" and pair[0] not in _LOOKS]
            digest.update(repr(sorted(kept)).encode())
    return digest.hexdigest()


def fingerprints_of(identity: str, checksum: str) -> tuple[str, ...]:
    """Version 1 of each stored format names a map by the checksum of its file."""
    return identity, checksum
