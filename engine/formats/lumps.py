"""What every kind of BSP needs: cutting a file into lumps, and checking their indices."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from engine.formats.binary import MAX_SHARING, Cursor
from engine.formats.bsp import MAX_TREE_DEPTH
from engine.jit import Array
from engine.system.errors import BadFileError

MAX_BRUSH_SIDES = 16384  # with its bevels
MAX_NORMAL = 1.01  # a unit vector's component, with room for rounding


class DamageError(Exception):
    """What a check found. `naming_damage` adds the file's name."""


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except DamageError as damage:
        raise BadFileError(name, f"is damaged: {damage}") from None


def cut_lumps(data: bytes, name: str, lumps: Iterable[str], places: Array) -> dict[str, bytes]:
    """The bytes of each lump, given a row of offset and length for each."""
    views = {
        lump: Cursor(data, name, offset if length else 0).array("u1", (length,), lump)
        for lump, (offset, length) in zip(lumps, places.tolist(), strict=True)
    }
    if sum(map(len, views.values())) > 2 * len(data):  # each would be a copy of the whole file
        raise BadFileError(name, "is damaged: its lumps overlap")
    return {lump: view.tobytes() for lump, view in views.items()}


def lump_records(lump: bytes, record: np.dtype[Any], name: str, what: str) -> Array:
    """A read-only view of a lump that is all records."""
    if len(lump) % record.itemsize:
        raise BadFileError(name, f"is damaged: its {what} end in the middle of a record")
    return np.frombuffer(lump, record)


def check_sizes(values: Array, limit: float, what: str) -> None:
    if not (np.abs(values) <= limit).all():
        raise DamageError(f"{what} is not a number or is beyond {limit:g}")


def check_indices(values: Array, first: int, end: int | Array, what: str) -> None:
    wrong = values[(values < first) | (values >= end)]
    if len(wrong):
        raise DamageError(f"{what} is {wrong[0]}, which does not exist")


def check_runs(firsts: Array, counts: Array, length: int, what: str) -> None:
    """Each run lies within a list of this length, and together they are not much longer."""
    ends = firsts.astype(np.int64) + counts
    if ((firsts < 0) | (counts < 0) | (ends > length)).any():
        raise DamageError(f"{what} run past the end of their list")
    if counts.sum(dtype=np.int64) > MAX_SHARING * length:
        raise DamageError(f"{what} are shared by too many others")


def check_trees(children: Array, max_visits: int, what: str) -> None:
    """Walk down from every node without a parent, a whole level at a time."""
    reached = np.ones(len(children), bool)
    reached[children[children >= 0]] = False
    level = np.flatnonzero(reached)
    visits = depth = 0
    while len(level) and visits <= max_visits:
        visits, depth = visits + len(level), depth + 1
        if depth > MAX_TREE_DEPTH:
            raise DamageError(f"its {what} loop or are nested more than {MAX_TREE_DEPTH} deep")
        reached[level] = True
        below = children[level].ravel()
        level = below[below >= 0]
    if visits > max_visits or not reached.all():  # only a loop has no way in from the top
        raise DamageError(f"its {what} loop or are shared too often")


def run_indices(firsts: Array, counts: Array) -> Array:
    """Every index of every run, in order."""
    indices: Array = np.repeat(firsts - (np.cumsum(counts) - counts), counts)
    return indices + np.arange(len(indices))
