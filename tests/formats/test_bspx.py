import struct

import pytest

from engine.formats.bsp_reader import read_bsp
from tests.formats import samples
from tools.compiler.bsp_writer import write_bsp


def with_one_lump(count=1, length=3):
    data = samples.bsp()
    data += bytes(-len(data) % 4)
    return data + struct.pack("<4si24s2i", b"BSPX", count, b"NOTE", len(data) + 40, length) + b"abc"


def test_lumps_after_the_last_are_read_by_name():
    assert read_bsp(with_one_lump(), "a.bsp").extra_lumps == {"NOTE": b"abc"}


@pytest.mark.parametrize("damage", [{"count": -1}, {"count": 9}, {"length": 4}, {"length": -1}])
def test_a_map_plays_without_damaged_extra_lumps(damage, caplog):
    assert read_bsp(with_one_lump(**damage), "a.bsp").extra_lumps == {}
    assert "a.bsp" in caplog.text and "BSPX" in caplog.text


def test_extra_lumps_are_written_aligned_after_an_unchanged_map():
    bsp = read_bsp(samples.bsp(), "a.bsp")
    plain = write_bsp(bsp)
    bsp.extra_lumps = {"ONE": b"1", "TWO": b"22"}
    start = len(plain) + 72
    table = struct.pack("<i24s2i24s2i", 2, b"ONE", start, 1, b"TWO", start + 4, 2)
    assert write_bsp(bsp) == plain + b"BSPX" + table + b"1\0\0\0" + b"22\0\0"
    assert read_bsp(write_bsp(bsp), "b.bsp").extra_lumps == bsp.extra_lumps
