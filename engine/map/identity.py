"""What makes a map the same map: its solids and its entities, but not its looks.

Version 1 of each stored format names a map by the checksum of its file instead. Two lists, ours
and the user's, therefore say what else a map has been called. A line is `IDENTITY EARLIER`, and in
the user's list then the file in which it was seen, quoted as in a URL.
"""

import contextlib
import functools
import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

import numpy as np

from engine.formats.bsp import Bsp
from engine.formats.entities import parse_entities
from engine.formats.files import read_file
from engine.jit import Array
from engine.system.errors import BadFileError
from engine.system.paths import OWN_DATA, data_folder
from engine.system.stored import locked, store

ALIASES = "map_aliases.txt"
MAX_ALIASES, _MAX_ALIASES_SIZE = 2000, 1 << 22
_ALIAS = re.compile(r"^([0-9a-f]{64}) ([0-9a-f]{64}) ?(\S*)", re.MULTILINE)
# Keys that start with _ are the compilers', but for two of ours.
_LOOKS = re.compile(r"_(?!physics$|practice$).*|wad|mapversion|light|sky.*|fog.*|.+alpha")
_STORED = ("saves", "records", "demos")
_LIGHT_KEYS = ("classname", "origin", "spawnflags", "targetname")


class _Alias(NamedTuple):
    identity: str
    earlier: str
    file: str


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
    aliases = [*_read_aliases(OWN_DATA), *_read_aliases(data_folder())]
    found = [identity, checksum]
    for name in found:  # which grows
        found += [it.earlier for it in aliases if it.identity == name and it.earlier not in found]
    return tuple(dict.fromkeys(found))


def paths_of(fingerprint: str) -> list[Path]:
    """The files in which that map has been opened, the latest first."""
    aliases = [it for it in _read_aliases(data_folder()) if it.file and fingerprint in it]
    return [Path(os.fsdecode(unquote_to_bytes(each.file))) for each in aliases]


def remember_map(identity: str, checksum: str, path: Path | None) -> None:
    """Let what is stored on this file, if anything can be, outlive a relight or a move."""
    folder, seen = data_folder(), _Alias(identity, checksum, quote(os.fsencode(path or "")))
    has_stored = any(os.path.isdir(folder / name) for name in _STORED)  # noqa: PTH112
    is_known = path is None and checksum in fingerprints_of(identity, identity)
    if not has_stored or is_known or seen in _read_aliases(folder):
        return
    with contextlib.suppress(BadFileError), locked():
        aliases = [seen, *_read_aliases(folder)]
        # The oldest stay too, for they are of the files that version 1 knew.
        del aliases[MAX_ALIASES // 2 : -MAX_ALIASES // 2]
        store(folder / ALIASES, "".join(" ".join(each) + "\n" for each in aliases).encode())


def _read_aliases(folder: Path) -> list[_Alias]:
    try:
        return _aliases_in(read_file(folder / ALIASES, size=_MAX_ALIASES_SIZE))
    except BadFileError:
        return []


@functools.lru_cache(maxsize=2)
def _aliases_in(data: bytes) -> list[_Alias]:
    return [*map(_Alias._make, _ALIAS.findall(data.decode("latin-1")))][:MAX_ALIASES]
