"""The BSPX lump in which our compiler says what a BSP was made from. It is all SHA-256s.

    source[32]     of the .map
    lit[32]        of the .lit that was written with it
    textures[][32] of each of the mapper's WADs and PNGs
    seal[32]       of the whole BSP before this point, so it ends the file

Other tools keep BSPX lumps when they relight a map. The seal tells their work from ours.
"""

import dataclasses
import hashlib
from typing import NamedTuple

from engine.formats.bsp import Bsp
from engine.formats.bsp_reader import read_extra_lumps
from engine.formats.bsp_writer import write_bsp
from engine.system.errors import BadFileError

LUMP = "FORESHOCK_SOURCE"
_SIZE = 32


class Stamp(NamedTuple):
    """The digests of a BSP's sources and of its .lit."""

    source: bytes
    lit: bytes
    textures: frozenset[bytes]


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def source_digest(source: bytes) -> bytes:
    """The same whichever line ends version control has given the file."""
    return digest(source.replace(b"\r\n", b"\n"))


def write_stamped_bsp(bsp: Bsp, stamp: Stamp) -> bytes:
    lump = b"".join([stamp.source, stamp.lit, *sorted(stamp.textures), bytes(_SIZE)])
    stamped = dataclasses.replace(bsp, extra_lumps={**bsp.extra_lumps, LUMP: lump})
    unsealed = write_bsp(stamped)[:-_SIZE]
    return unsealed + digest(unsealed)


def read_stamp(data: bytes) -> Stamp | None:
    """None unless these are the very bytes that our compiler wrote."""
    try:
        lump = read_extra_lumps(data, "").get(LUMP, b"")
    except BadFileError:
        return None
    if len(lump) < 3 * _SIZE or digest(data[:-_SIZE]) != lump[-_SIZE:]:
        return None
    source, lit, *textures, _ = (lump[at : at + _SIZE] for at in range(0, len(lump), _SIZE))
    return Stamp(source, lit, frozenset(textures))
