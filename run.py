"""Start Foreshock on a machine that has only Python.

    python run.py [ARGS]         the same as `foreshock ARGS`
    python run.py test [ARGS]    run the tests; ARGS go to pytest

The first run makes `.venv` beside this file and installs into it.
"""

import contextlib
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


def expose_only_public_packages() -> None:
    """pip puts this whole folder on `sys.path`, where `tools` or `tests` could hide a user's own.

    Links to `engine` and `game` take its place. Unlike an import hook, they work for editors too.
    """
    links = VENV / "packages"
    links.mkdir(exist_ok=True)
    with contextlib.suppress(OSError):  # Windows lets few users make links
        for name in ("engine", "game"):
            (links / name).unlink(missing_ok=True)
            (links / name).symlink_to(ROOT / name, target_is_directory=True)
        for listing in VENV.glob("**/site-packages/*foreshock.pth"):
            listing.write_text(os.path.relpath(links, listing.parent))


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
    expose_only_public_packages()
    # Where Python is told to write no bytecode, every start would otherwise parse all of it.
    subprocess.run([str(PYTHON), "-m", "compileall", "-qq", "engine", "game", "tools"], cwd=ROOT)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Foreshock needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(".[dev]")
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", *(arguments[1:] or ["-n", "auto"])], cwd=ROOT
        )
    install(".")
    # -P: nothing in the folder where the user stands may hide a module of ours.
    command = [str(PYTHON), "-P", "-m", "engine.system.launcher", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
