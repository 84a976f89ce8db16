"""How long a map takes to compile."""

import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from engine.formats.files import read_file
from engine.system.errors import BadFileError
from engine.system.launcher import FORESHOCK

RUNS = 3
_DIRT = re.compile(rb'"_dirt"\s+"[^"]*"')


def compile_seconds(source: Path, *flags: str) -> float:
    """The whole `foreshock compile` command on a copy with `_dirt` off, kernels cached."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, source.name)
        copy.write_bytes(_DIRT.sub(b'"_dirt" "0"', read_file(source)))
        for wad in source.parent.glob("*.wad"):
            shutil.copy(wad, folder)
        times = []
        for _ in range(1 + RUNS):  # the first fills the cache
            began = time.perf_counter()
            command = [*FORESHOCK, "compile", str(copy), *flags]
            if subprocess.run(command, capture_output=True).returncode:
                raise BadFileError(source, "does not compile; run `foreshock compile` to see why")
            times.append(time.perf_counter() - began)
    return round(statistics.median(times[1:]), 2)
