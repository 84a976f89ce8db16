"""The array types of the compiler's kernels, and operations on runs and groups of rows."""

from typing import Annotated

import numpy as np

from engine.jit import Array, array_of

Indices = Annotated[Array, array_of(np.int64)]
IndexTable = Annotated[Array, array_of(np.int64, 2)]
Flags = Annotated[Array, array_of(np.bool_)]
FlagTable = Annotated[Array, array_of(np.bool_, 2)]
# Rows of points (x, y, z), planes (normal, distance) or boxes (lows, highs).
Table = Annotated[Array, array_of(np.float64, 2)]


def starts_of(counts: Array) -> Array:
    """Where runs of these lengths start when laid end to end, and where the last one ends."""
    starts = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=starts[1:])
    return starts


def runs(firsts: Array, counts: Array) -> Array:
    """The ranges `first` to `first + count`, end to end."""
    starts = starts_of(counts)
    indices: Array = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], counts)
    return indices


def successors(starts: Array) -> Array:
    """For each member of these runs the number of the next; the last leads back to the first."""
    following = np.arange(1, starts[-1] + 1)
    following[starts[1:] - 1] = starts[:-1]
    return following


def group_rows(*columns: Array) -> tuple[Array, Array]:
    """Number the distinct rows in sorted order: each row's group, and each group's first row."""
    order = np.lexsort(columns[::-1])
    is_first = np.zeros(len(order), bool)
    is_first[:1] = True
    for column in columns:
        ordered = column[order]
        is_first[1:] |= ordered[1:] != ordered[:-1]
    groups = np.empty(len(order), np.int64)
    groups[order] = np.cumsum(is_first) - 1
    return groups, order[is_first]


def dots(a: Array, b: Array) -> Array:
    """Dot products along the last axis, of its first three numbers."""
    products: Array = a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2]
    return products


def units(vectors: Array) -> Array:
    """The same rows, each of length one; zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Array = vectors / np.where(lengths, lengths, 1)
    return scaled
