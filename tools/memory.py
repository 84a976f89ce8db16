"""Keeps a level's memory from pausing the game, and from outliving the level."""

import contextlib
import ctypes
import functools
import gc
import sys
from collections.abc import Iterator

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # options of glibc's mallopt
_MANY_OBJECTS = 300_000
_YOUNG_COLLECTIONS = 1000  # for each full one: over an hour of play
_LARGE_BLOCK, _SPARE_HEAP = 256 << 10, 4 << 20


def collect_rarely() -> None:
    """For imports and compiling, which make many objects and little garbage."""
    gc.set_threshold(_MANY_OBJECTS)


@functools.cache
def freeze_imports() -> None:
    """Hide what the process keeps for good from the collector, which leaves it only the levels."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _YOUNG_COLLECTIONS)


@contextlib.contextmanager
def making_level() -> Iterator[None]:
    """Free the last level, and put this one's objects where collections in play do not look."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect(1)
        _call_glibc("malloc_trim", 0)  # the holes that loading has left


def return_large_blocks() -> None:
    """Have large arrays go back to the system when they are freed.

    Left alone, glibc moves them onto its heap after the first level, where their holes add a
    third to the memory held.
    """
    _call_glibc("mallopt", _MMAP_THRESHOLD, _LARGE_BLOCK)
    _call_glibc("mallopt", _TRIM_THRESHOLD, _SPARE_HEAP)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
