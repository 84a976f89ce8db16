"""Fuzzes files of some kinds, and says how each case ended.

python -m tests.fuzz.campaign bsp entities --seeds 100 400
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from engine.system.paths import cache_folder
from tests.fuzz.arena import write_arena

ROOT = Path(__file__).resolve().parents[2]


class Ending(NamedTuple):
    kind: str
    seed: int
    outcome: str  # "used", "refused" or "fault"
    detail: str
    cpu_seconds: float


def run_cases(plan, folder):
    """`plan` has the seeds for each kind. All that the cases write goes into `folder`."""
    write_arena(folder)
    (folder / "home").mkdir()
    environment = os.environ | {
        "FORESHOCK_HOME": str(folder / "home"),
        "FORESHOCK_CACHE": str(cache_folder().absolute()),
        "NUMBA_BOUNDSCHECK": "1",
        "PYTHONPATH": str(ROOT),
        "LP_NUM_THREADS": "0",
    }
    child = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-m", "tests.fuzz.child", folder],
        input=json.dumps({kind: list(seeds) for kind, seeds in plan.items()}),
        capture_output=True,
        text=True,
        cwd=folder,
        env=environment,
    )
    endings = [Ending(*json.loads(line)) for line in child.stdout.splitlines()]
    unfinished = [(kind, seed) for kind, seeds in plan.items() for seed in seeds][len(endings) :]
    if unfinished:
        cause = f"the process ended with status {child.returncode}\n{child.stderr[-3000:]}"
        endings.append(Ending(*unfinished[0], "fault", cause, 0.0))
    return endings


def describe_faults(endings):
    """Each distinct fault once, with the first case that showed it."""
    faults = {}
    for kind, seed, outcome, detail, _ in endings:
        if outcome == "fault":
            place = [line for line in detail.splitlines() if line.startswith("  File")][-1:]
            faults.setdefault(str(place or detail[:60]), f"--- {kind} {seed}\n{detail[-2500:]}")
    return "\n".join(faults.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("kinds", nargs="+", help="as in the names of the methods in cases.py")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 100), metavar=("FIRST", "END"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        endings = run_cases(dict.fromkeys(arguments.kinds, range(*arguments.seeds)), Path(folder))
    print(describe_faults(endings))
    for kind in arguments.kinds:
        own = [each for each in endings if each.kind == kind]
        seconds = sum(each.cpu_seconds for each in own)
        print(kind, dict(Counter(each.outcome for each in own)), f"{seconds:.1f} s")
    return any(each.outcome == "fault" for each in endings)


if __name__ == "__main__":
    sys.exit(main())
