"""Keeps a level's memory from pausing the game, and from outliving the level."""

import contextlib
import ctypes
import gc
import sys
from collections.abc import Iterator

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # options of glibc's mallopt
_LARGE_BLOCK, _SPARE_HEAP = 256 << 10, 4 << 20


@contextlib.contextmanager
def making_level() -> Iterator[None]:
    """What a level makes lives as long as it does. Frozen, it costs the collector nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        if gc.get_freeze_count():  # an earlier level's
            gc.unfreeze()
            gc.collect()
        gc.freeze()


def return_large_blocks() -> None:
    """Have large arrays go back to the system when they are freed.

    Left alone, glibc moves them onto its heap after the first level, where their holes add a
    third to the memory held.
    """
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        tune(_MMAP_THRESHOLD, _LARGE_BLOCK)
        tune(_TRIM_THRESHOLD, _SPARE_HEAP)
