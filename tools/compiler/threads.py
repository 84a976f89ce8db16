"""One thread per core. Kernels release the interpreter's lock, so threads run side by side."""

import contextlib
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor


def core_count() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """A pool that drops its waiting jobs after an error or Ctrl-C."""
    pool = ThreadPoolExecutor(core_count())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
