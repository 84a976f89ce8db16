import os
import subprocess
import sys

import pytest

from engine.system import stored
from engine.system.errors import BadFileError
from engine.system.stored import file_name, locked, remove_partial_files, set_aside, store
from tests.conftest import ROOT
from tests.formats.samples import lay_out

COUNTER = """
import sys
from pathlib import Path
from engine.system.stored import locked, store
path = Path(sys.argv[1])
print(flush=True), input()
for _ in range(25):
    with locked():
        store(path, path.read_bytes() + b".")
"""
HOLDER = "from engine.system.stored import locked\nwith locked(): print(flush=True), input()"


def python(code, *arguments):
    """A process that has got as far as its first line of output, and waits for one of input."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", code, *arguments], cwd=ROOT, **pipes)
    process.stdout.readline()
    return process


def test_different_names_stay_apart_and_inside_their_folder(tmp_path):
    texts = ["日本", "中国", "é", "è", "a/b", "a:b", "a_b", "a b", "..", ".", ".a", "a", "con"]
    texts += ["x" * 300 + "1", "x" * 300 + "2", "語" * 99, "\udcff", "\udcfe", "a.", "../a", "\0"]
    for text in texts:
        (tmp_path / f"{file_name(text)}.{'p' * 60}.run").touch(exist_ok=False)
    assert len(list(tmp_path.glob("[!.]*"))) == len(texts)
    assert file_name(file_name("a/b")) == file_name("a/b")
    assert file_name("Cafe\u0301") == "café"


@pytest.mark.slow
def test_two_processes_take_turns(home):
    path = home / "count.json"
    path.touch()
    both = [python(COUNTER, path) for _ in range(2)]
    for process in both:
        process.stdin.write(b"\n"), process.stdin.flush()
    for process in both:
        process.communicate()
    assert len(path.read_bytes()) == 50


def test_a_stuck_process_gives_an_error_and_a_killed_one_frees_the_lock(home, monkeypatch):
    monkeypatch.setattr(stored, "_LOCK_SECONDS", 0.05)
    with python(HOLDER) as holder:
        with pytest.raises(BadFileError, match="held by another"), locked():
            pass
        holder.kill()
    store(home / "a.json", b"1")
    assert (home / "a.json").read_bytes() == b"1"


def test_a_home_that_cannot_be_written_is_reported_by_the_files_name(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FORESHOCK_HOME", str(tmp_path / "file/home"))
    remove_partial_files()
    with pytest.raises(BadFileError, match=r"a\.json: cannot be written"):
        store(tmp_path / "file/home/a.json", b"")


def test_setting_aside_replaces_nothing(home):
    for text in "abc":
        (home / "x.cfg").write_text(text)
        set_aside(home / "x.cfg")
    assert [(home / f"x.cfg.old{number}").read_text() for number in ("", 2, 3)] == [*"abc"]


def test_what_a_kill_left_is_cleared_and_nothing_else(home):
    left = [
        "screenshots/.a.png.k3_x9a0b",
        ".config.cfg.k3_x9a0b",
        "saves/mod/.quick.sav.k3_x9a0b",
        f"records/a/.{'n' * 32}.k3_x9a0b",
    ]
    others = [".config.cfg.swp", ".notes.txt.k3_x9a0b", "mods/a/.b.cfg.k3_x9a0b", "config.cfg"]
    lay_out(home, dict.fromkeys([*left, *others], ""))
    os.utime(home / left[0], (0, 0))
    lay_out(home, {"screenshots/.being-written.png.k3_x9a0b": ""})
    remove_partial_files()
    assert [name for name in (*left, *others) if (home / name).exists()] == others
    assert any((home / "screenshots").iterdir())
