import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.api import Playtest
from engine.formats.files import absolute
from engine.system.errors import BadFileError
from engine.system.paths import cache_folder, write_atomically
from tests.conftest import WINDOWS, link, posix_only, windows_only


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"data")
    assert os.read(reader, 99) == b"data" and pipe.is_fifo()
    os.close(reader)


def test_a_linked_config_stays_linked(tmp_path):
    kept, config = tmp_path / "dotfiles.cfg", tmp_path / "config.cfg"
    kept.write_bytes(b"old")
    link(config, kept)
    write_atomically(config, b"new")
    assert config.is_symlink() and kept.read_bytes() == b"new"


def test_a_name_may_be_as_long_as_the_system_allows(tmp_path):
    longest = 258 - len(str(tmp_path)) if WINDOWS else 255  # there the limit is the whole path's
    write_atomically(tmp_path / ("a" * longest), b"data")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"data"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "Is a directory"), ("file/x", "Not a directory"), ("a" * 300, "long"), ("a\0", "null")],
)
def test_a_place_that_cannot_be_written_is_a_message(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(BadFileError, match=f"cannot be written: .*{'[a-z]' if WINDOWS else cause}"):
        write_atomically(tmp_path / name, b"data")


@windows_only
def test_a_file_is_replaced_once_another_program_has_finished_reading_it(tmp_path):
    path = tmp_path / "quick.sav"
    path.write_bytes(b"old")
    threading.Timer(0.2, path.open("rb").close).start()
    write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_stays_in_use_is_a_message_and_is_kept(tmp_path, monkeypatch):
    def refuse(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    path, waits = tmp_path / "quick.sav", []
    path.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("engine.system.paths.time", SimpleNamespace(sleep=waits.append))
    with pytest.raises(BadFileError, match="cannot be written: Access is denied"):
        write_atomically(path, b"new")
    assert 0.5 < sum(waits) < 2
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("name", ["nul.sav", "CON.png", "aux .dem", "com1.a.csv"])
def test_a_name_that_windows_keeps_for_a_device_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(BadFileError, match="for a device"):
        write_atomically(tmp_path / name, b"data")
    write_atomically(tmp_path / "null.sav", b"data")
    assert [each.name for each in tmp_path.iterdir()] == ["null.sav"]


def test_the_cache_can_be_apart_from_the_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FORESHOCK_CACHE", str(tmp_path))
    assert cache_folder() == tmp_path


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
    monkeypatch.delenv("FORESHOCK_CACHE", raising=False)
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


def test_a_file_uri_names_the_same_file(tmp_path):
    path = tmp_path / "a b;é.map"
    assert absolute(path.as_uri()) == path


@windows_only
@pytest.mark.parametrize("command", ["save nul", "record con"])
def test_no_save_or_demo_goes_to_a_device(command):
    assert "for a device" in Playtest("fs_room").command(command)
