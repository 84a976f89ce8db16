"""The BSPX lump in which our compiler says what a BSP was made from. It is all SHA-256s.

    source[32]     of the .map
    lit[32]        of the .lit that was written with it
    textures[][32] of each of the mapper's WADs and PNGs
    seal[32]       of the whole BSP before this point, so it ends the file

Other tools keep BSPX lumps when they relight a map. The seal tells their work from ours.
"""

import hashlib
from typing import NamedTuple

from engine.formats.bsp_reader import read_extra_lumps
from engine.system.errors import BadFileError

LUMP = "FORESHOCK_SOURCE"
DIGEST_SIZE = 32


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


def read_stamp(data: bytes) -> Stamp | None:
    """None unless these are the very bytes that our compiler wrote."""
    try:
        lump = read_extra_lumps(data, "").get(LUMP, b"")
    except BadFileError:
        return None
    if len(lump) < 3 * DIGEST_SIZE or digest(data[:-DIGEST_SIZE]) != lump[-DIGEST_SIZE:]:
        return None
    source, lit, *textures, _ = (
        lump[at : at + DIGEST_SIZE] for at in range(0, len(lump), DIGEST_SIZE)
    )
    return Stamp(source, lit, frozenset(textures))
