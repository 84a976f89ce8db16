"""Has glibc give freed memory back to the system. Elsewhere it does nothing."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # options of mallopt
_LARGE_BLOCK, _SPARE_HEAP = 256 << 10, 4 << 20


def return_large_blocks() -> None:
    """Have large arrays go back when they are freed. Only for a process that is ours.

    Left alone, glibc moves them onto its heap after the first level, where their holes add a
    third to the memory held.
    """
    _call("mallopt", _MMAP_THRESHOLD, _LARGE_BLOCK)
    _call("mallopt", _TRIM_THRESHOLD, _SPARE_HEAP)


def return_holes() -> None:
    """Give back the free pages among the small blocks."""
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
