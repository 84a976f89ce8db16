import struct

import pytest

from engine.formats.brush_list import read_brush_list
from engine.system.errors import BadFileError
from tests.formats.samples import brush_list
from tools.compiler.bsp_writer import write_brush_list


def test_brushes_are_read_and_written_as_ericw_tools_lays_them_out():
    listed = read_brush_list(brush_list(), "x.bsp", 2)
    assert listed.models.tolist() == [0, 0, 1]
    assert listed.brushes[["contents", "planes"]].tolist() == [(-2, 0), (-8, 1), (-3, 0)]
    assert listed.brushes["maxs"][1].tolist() == [64, 64, 48]
    assert listed.planes["normal"].tolist() == [pytest.approx([-0.6, 0, 0.8])]
    assert write_brush_list(listed) == brush_list()


@pytest.mark.parametrize(
    ("lump", "cause"),
    [
        (brush_list()[:-2], "cut short"),
        (struct.pack("<4i", 2, 0, 0, 0), "version 2"),
        (struct.pack("<4i", 1, 0, -1, 0), "cut short"),
        (brush_list(), "a brush's model is 1"),
        (struct.pack("<4i6fhH", 1, 0, 1, 0, *[float("nan")] * 6, -2, 0), "not a number"),
    ],
)
def test_damage_is_named(lump, cause):
    with pytest.raises(BadFileError, match=f"x.bsp: .*{cause}"):
        read_brush_list(lump, "x.bsp", 1)
