"""What makes a map the same map: its solids and its entities, but not its looks.

Version 1 of each stored format names a map by the checksum of its file instead. Two lists, ours
and the user's, therefore say what else a map has been called. A line is `IDENTITY EARLIER`.
"""

import functools
import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from engine.formats.bsp import Bsp
from engine.formats.entities import parse_entities
from engine.formats.files import read_file
from engine.jit import Array
from engine.system.errors import BadFileError, log
from engine.system.paths import OWN_DATA, data_folder
from engine.system.stored import locked, store

ALIASES = "map_aliases.txt"
MAX_ALIASES_SIZE = 1 << 19  # some 4,000 maps; those that are met first after an upgrade matter
_ALIAS = re.compile(r"^([0-9a-f]{64}) ([0-9a-f]{64})\b", re.MULTILINE)
# Keys that start with _ are the compilers', but for two of ours.
_LOOKS = re.compile(r"_(?!physics$|practice$).*|wad|mapversion|light|sky.*|fog.*|.+alpha")
_LIGHT_KEYS = ("classname", "origin", "spawnflags", "targetname")


def identity_of(bsp: Bsp) -> str:
    """A SHA-256 that new light, textures, visibility and extra lumps leave as it was."""
    children = bsp.nodes["children"]
    links = np.where(children >= 0, children, bsp.leafs["contents"][np.maximum(-1 - children, 0)])
    solids = [bsp.models["head_nodes"]]
    for nodes, ends in ((bsp.nodes, links), (bsp.clipnodes, bsp.clipnodes["children"])):
        planes = bsp.planes[nodes["plane"]]
        solids += planes["normal"], planes["dist"], ends
    return identity_from(solids, parse_entities(bsp.entity_text, bsp.name))


def identity_from(solids: Iterable[Array], entities: Iterable[Mapping[str, str]]) -> str:
    """For any format. Users' files hold the result, so what it is made from must never change."""
    digest = hashlib.sha256()
    for column in solids:
        digest.update((column.astype("<f8") + 0.0).tobytes())  # the sum has no -0.0
    for keys in filter(None, map(_in_play, entities)):
        digest.update(json.dumps(keys, sort_keys=True).encode())
    return digest.hexdigest()


def _in_play(keys: Mapping[str, str]) -> dict[str, str]:
    classname = keys.get("classname", "")
    if classname == "info_null" or (classname == "light" and not keys.get("targetname")):
        return {}
    if classname.startswith("light"):
        return {key: keys[key] for key in _LIGHT_KEYS if key in keys}
    return {key: value for key, value in keys.items() if not _LOOKS.fullmatch(key)}


def fingerprints_of(identity: str, checksum: str) -> tuple[str, ...]:
    """The identity, the checksum, and all that either list gives for them, step by step."""
    lists = _read_aliases(OWN_DATA / ALIASES), _read_aliases(data_folder() / ALIASES)
    found = [identity, checksum]
    for name in found:  # which grows
        for aliases in lists:
            found += [each for each in aliases.get(name, ()) if each not in found]
    return tuple(found)


def remember_checksum(identity: str, checksum: str) -> None:
    """Let what version 1 stored on this file outlive its next relight, if there can be any."""
    folder = data_folder()
    has_stored = any(os.path.isdir(folder / name) for name in ("saves", "records"))  # noqa: PTH112
    if not has_stored or checksum in fingerprints_of(identity, identity):
        return
    path = folder / ALIASES
    try:
        with locked():
            before = read_file(path) if path.exists() else b""
            if len(before) < MAX_ALIASES_SIZE:
                store(path, f"{identity} {checksum}\n".encode() + before)
    except BadFileError as error:
        log.debug("%s", error)


def _read_aliases(path: Path) -> dict[str, list[str]]:
    try:
        return _aliases_in(read_file(path, size=2 * MAX_ALIASES_SIZE))
    except BadFileError:
        return {}


@functools.lru_cache(maxsize=2)
def _aliases_in(data: bytes) -> dict[str, list[str]]:
    aliases: dict[str, list[str]] = {}
    for identity, earlier in _ALIAS.findall(data.decode("latin-1")):
        aliases.setdefault(identity, []).append(earlier)
    return aliases
