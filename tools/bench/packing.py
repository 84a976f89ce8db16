"""The memory that packing a large mod takes."""

import subprocess
import sys
import tempfile
from pathlib import Path

from engine.system.launcher import FORESHOCK

MEGABYTES = 500
# A child's peak counts its parent's size, so a small process stands between.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def packing_memory() -> dict[str, float]:
    """The peak of the whole process, which packs one file of that size. Only where Unix tells."""
    if sys.platform == "win32":
        return {}

    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        (mod := Path(scratch, "large")).mkdir()
        with (mod / "music.ogg").open("wb") as file:
            file.truncate(MEGABYTES * 10**6)
        commands = {
            "pak_create_mb": ["pak", "create", f"{mod}.pak", str(mod)],
            "pack_mb": ["pack", str(mod), "-o", f"{mod}.zip"],
        }
        for name, arguments in commands.items():
            line = [sys.executable, "-c", _PEAK, *FORESHOCK, *arguments]
            peak = int(subprocess.run(line, capture_output=True, check=True).stdout.split()[-1])
            figures[name] = round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
    return figures
