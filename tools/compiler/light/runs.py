"""Indexing by runs of different lengths, without a loop."""

import numpy as np

from engine.jit import Array


def runs(firsts: Array, lengths: Array) -> Array:
    """`range(first, first + length)` for each first and length, joined into one array."""
    shifts = np.repeat(firsts - (np.cumsum(lengths) - lengths), lengths)
    numbers: Array = np.arange(len(shifts)) + shifts
    return numbers
