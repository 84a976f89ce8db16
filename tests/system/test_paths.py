import os
import subprocess
import sys

import pytest

from engine.system.errors import BadFileError
from engine.system.paths import write_atomically


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"data")
    assert os.read(reader, 99) == b"data" and pipe.is_fifo()
    os.close(reader)


def test_a_linked_config_stays_linked(tmp_path):
    kept, link = tmp_path / "dotfiles.cfg", tmp_path / "config.cfg"
    kept.write_bytes(b"old")
    link.symlink_to(kept)
    write_atomically(link, b"new")
    assert link.is_symlink() and kept.read_bytes() == b"new"


def test_a_name_may_be_as_long_as_the_system_allows(tmp_path):
    write_atomically(tmp_path / ("a" * 255), b"data")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"data"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "Is a directory"), ("file/x", "Not a directory"), ("a" * 300, "long"), ("a\0", "null")],
)
def test_a_place_that_cannot_be_written_is_a_message(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(BadFileError, match=f"cannot be written: .*{cause}"):
        write_atomically(tmp_path / name, b"data")


def test_ctrl_c_while_writing_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = tmp_path / "quick.sav"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.slow
def test_with_no_home_to_write_in_kernels_are_cached_nowhere_else(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FORESHOCK_HOME", str(tmp_path / "file" / "home"))
    script = tmp_path / "script.py"
    script.write_text(
        "from engine.jit import kernel\n"
        "@kernel\ndef twice(x: int) -> int: return 2 * x\n"
        "@kernel\ndef unused(x: int) -> int: return x\n"
        "print(twice(21))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.stdout == "42\n" and done.stderr.count("cannot be written") == 1
    assert sorted(each.name for each in tmp_path.iterdir()) == ["file", "script.py"]
