"""Input that is too big, or was typed in an unusual way."""

import struct

import pytest

from engine.formats.bsp_reader import read_bsp
from engine.movement.profile import load_profile
from engine.render.painter import wrapped
from engine.system.errors import BadFileError
from tests.formats import samples


def test_lumps_that_each_claim_the_whole_file_are_refused():
    data = samples.bsp()
    with pytest.raises(BadFileError, match="lumps overlap"):
        read_bsp(data[:4] + struct.pack("<2i", 0, len(data)) * 15 + data[124:], "a.bsp")


@pytest.mark.parametrize(
    "text",
    ["# mine\rsv_gravity = 300\r", "sv_gravity\xa0=\xa0300", 'version = "1"\nsv_gravity=300'],
)
def test_a_profile_may_be_pasted_or_saved_oddly(tmp_path, text):
    (tmp_path / "a.toml").write_bytes(text.encode())
    assert load_profile(str(tmp_path / "a.toml"))["sv_gravity"] == 300


def test_a_config_may_have_spaces_from_a_web_page(foreshock, home):
    (home / "autoexec.cfg").write_bytes("physics\xa0vq3".encode())
    assert "physics: vq3" in foreshock("sim", "fs_room", "--seconds", 0.1).stdout


@pytest.mark.parametrize("flags", [["--world-only"], ["-o", "trace.csv"]])
def test_a_trace_too_long_to_keep_is_refused_at_once(foreshock, flags):
    done = foreshock("sim", "fs_room", "--seconds", 1e7, *flags)
    assert done.returncode == 2 and "--seconds is at most" in done.stderr


def test_only_the_start_of_an_endless_message_is_laid_out():
    assert wrapped("a" * 2_000_000, 64) == ["a" * 64] * 128
