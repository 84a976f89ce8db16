"""Start Foreshock on a machine that has only Python.

    python run.py [ARGS]         the same as `foreshock ARGS`
    python run.py test [ARGS]    run the tests; ARGS go to pytest

The first run makes `.venv` beside this file and installs into it.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def step(doing: str, command: list[str], advice: str) -> None:
    # Standard output is kept for the game, whose --json must be all that is there.
    print(f"{doing} ...", file=sys.stderr, flush=True)
    if subprocess.run(command, stdout=sys.stderr, cwd=ROOT).returncode:
        sys.exit(f"{doing} failed. {advice}")


def install(target: str) -> None:
    """Install `target` unless that was already done for this pyproject.toml in this folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{'dev' if 'dev' in target else 'game'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
        step(
            "Making a private Python environment in .venv",
            [sys.executable, "-m", "venv", str(VENV)],
            "On Debian or Ubuntu, install python3-venv first.",
        )
    step(
        "Installing Foreshock's libraries (once; about a minute)",
        [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target],
        "Check the network and run this again.",
    )
    # Where Python is told to write no bytecode, every start would otherwise parse all of it.
    subprocess.run([str(PYTHON), "-m", "compileall", "-qq", "engine", "game", "tools"], cwd=ROOT)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Foreshock needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(".[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install(".")
    # -P: a folder named `game` or `tools` where the user stands must not hide ours.
    command = [str(PYTHON), "-P", "-m", "tools", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
