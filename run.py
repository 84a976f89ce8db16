"""Start Foreshock on a machine that has only Python.

    python run.py [ARGS]         the same as `foreshock ARGS`
    python run.py test [ARGS]    run the tests; ARGS go to pytest

The first run makes `.venv` beside this file and installs into it.
"""

from __future__ import annotations  # so that an old Python gets as far as being told

import contextlib
import hashlib
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)  # the newest is numba's


def step(doing: str, command: list[str], advice: str) -> None:
    # Standard output is kept for the game, whose --json must be all that is there.
    print(f"{doing} ...", file=sys.stderr, flush=True)
    if subprocess.run(command, stdout=sys.stderr, cwd=ROOT).returncode:
        sys.exit(f"{doing} failed. {advice}")


def obstacle(platform: str, version: tuple[int, ...], *, is_64_bit: bool) -> str | None:
    """Why this Python has no ready-made libraries, and what to do. `platform` is sysconfig's."""
    if not is_64_bit:
        return "This Python is 32-bit, and numba needs a 64-bit one."
    if platform.startswith("macosx") and platform.endswith("x86_64"):
        return (
            "numba is no longer made for Intel Macs. On Apple silicon, use an arm64 Python, "
            "and a terminal that is not under Rosetta."
        )
    if platform == "win-arm64":
        return "moderngl is not made for Windows on ARM. Use the x64 Python, which runs there too."
    if version[:2] > NEWEST_PYTHON:
        return "numba is not made for this Python yet. Use {}.{} or older.".format(*NEWEST_PYTHON)
    if platform.startswith("linux") and platform != "linux-x86_64":
        return (
            "On this processor moderngl has to be compiled. On Debian or Ubuntu, "
            "install g++, python3-dev and libx11-dev first."
        )
    return None


def install_advice() -> str:
    platform = sysconfig.get_platform()
    if sys.platform == "darwin":  # a universal build does not say which half is running
        platform = f"macosx-{os.uname().machine}"
    found = obstacle(platform, sys.version_info[:2], is_64_bit=sys.maxsize > 2**32)
    if found:
        return f"{found} Then delete .venv and run this again."
    return "If pip gives no other cause above, check the network and run this again."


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
            (links / name).stat()  # Wine only says that it has made one
        for listing in VENV.glob("**/site-packages/*foreshock.pth"):
            listing.write_text(os.path.relpath(links, listing.parent))


def install(target: str) -> None:
    """Install `target` unless that was already done for this pyproject.toml in this folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{'dev' if 'dev' in target else 'game'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    try:
        VENV.mkdir(exist_ok=True)
    except OSError as error:
        sys.exit(f"{VENV} cannot be made: {error.strerror}. Move Foreshock to a folder of yours.")
    if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
        step(
            "Making a private Python environment in .venv",
            [sys.executable, "-m", "venv", str(VENV)],
            "On Debian or Ubuntu, install python3-venv first.",
        )
    step(
        "Installing Foreshock's libraries (once; about a minute)",
        [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target],
        install_advice(),
    )
    expose_only_public_packages()
    # Where Python is told to write no bytecode, every start would otherwise parse all of it.
    subprocess.run([str(PYTHON), "-m", "compileall", "-qq", "engine", "game", "tools"], cwd=ROOT)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Foreshock needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if not (ROOT / "pyproject.toml").is_file():  # Explorer takes out only the file that was opened
        sys.exit("run.py needs the rest of Foreshock beside it. Unpack the whole zip first.")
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
    try:
        sys.exit(main(sys.argv[1:]))
    except SystemExit as stop:
        # After a double click, Windows closes the terminal as soon as this ends.
        if os.name == "nt" and isinstance(stop.code, str) and not sys.argv[1:] and os.isatty(0):
            input(f"{stop.code}\nPress Enter to close. ")
            sys.exit(1)
        raise
