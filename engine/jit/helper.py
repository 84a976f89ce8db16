"""A second process that fills the kernel cache, so that a first start uses two cores.

It works from the far end of the list, and the game finds those kernels on disk when it gets there.
"""

import contextlib
import gc
import os
import subprocess
import sys
from collections.abc import Iterator

from engine.jit.cache import compiled_kernel
from engine.system.launcher import load_tools


@contextlib.contextmanager
def compiling_too(names: list[str]) -> Iterator[None]:
    """Have the kernels "module:function" compiled, last first, for as long as the block runs."""
    helper = None
    if len(names) > 1 and (os.cpu_count() or 1) > 1:
        with contextlib.suppress(OSError):
            command = [sys.executable, "-P", "-m", __name__, *reversed(names)]
            helper = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        if helper:
            helper.kill()
            helper.wait()


if __name__ == "__main__":
    gc.disable()  # it is soon killed, and collecting takes a fifth of its time
    load_tools()
    for name in sys.argv[1:]:
        compiled_kernel(name)
