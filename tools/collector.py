"""Keeps Python's garbage collector from pausing the game. Only for a process that is ours."""

import functools
import gc

_MANY_OBJECTS = 300_000
# The middle generation is collected while it is small, and the oldest hardly ever in play.
_MIDDLE_THRESHOLD, _OLDEST_THRESHOLD = 0, 10_000


def collect_rarely() -> None:
    """For imports and compiling, which make many objects and little garbage."""
    gc.set_threshold(_MANY_OBJECTS)


@functools.cache
def freeze_imports() -> None:
    """Hide what the process keeps for good, so that a full collection looks only at levels."""
    gc.freeze()
    gc.set_threshold(gc.get_threshold()[0], _MIDDLE_THRESHOLD, _OLDEST_THRESHOLD)
