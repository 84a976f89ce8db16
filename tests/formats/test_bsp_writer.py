import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from engine.formats.bsp import Texture
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from tests.formats import samples
from tools.compiler.bsp_writer import write_bsp, write_lit
from tools.writers import write_texture


def assert_same_map(one, other):
    for field, value in vars(one).items():
        if isinstance(value, np.ndarray):
            assert np.array_equal(value, getattr(other, field)), field
    assert one.entity_text == other.entity_text
    for ours, theirs in zip(one.textures, other.textures, strict=True):
        assert ours.name == theirs.name and np.array_equal(ours.pixels, theirs.pixels)


@pytest.fixture
def bsp():
    return read_bsp(samples.bsp(), "sample.bsp", samples.lit((200, 100, 0)))


@pytest.mark.parametrize("version", ["BSP29", "BSP2", "2PSB"])
def test_a_real_map_survives_each_format(lq1, version):
    maps = lq1 / "maps"
    bsp = read_bsp((maps / "lqdm3.bsp").read_bytes(), "a", (maps / "lqdm3.lit").read_bytes())
    again = read_bsp(write_bsp(bsp, version), "b", write_lit(bsp.light))
    assert again.format == version
    assert_same_map(bsp, again)


def test_a_small_map_is_bsp29_with_aligned_lumps_and_grey_light(bsp):
    data = write_bsp(bsp)
    version, *places = struct.unpack_from("<31i", data)
    assert version == 29
    assert all(offset % 4 == 0 for offset in places[::2])
    assert read_bsp(data, "grey").light.tolist() == [[200, 200, 200]] * 9


def test_far_coordinates_need_bsp2(bsp):
    bsp.nodes["maxs"][0, 0] = 32768
    assert write_bsp(bsp).startswith(b"BSP2")


def test_many_clipnodes_need_bsp2(bsp):
    bsp.clipnodes = np.repeat(bsp.clipnodes, 32768)
    assert write_bsp(bsp).startswith(b"BSP2")


def test_short_bounds_are_rounded_outwards(bsp):
    bsp.leafs["mins"][1], bsp.leafs["maxs"][1] = (-1.5, 1.5, 0), (-1.5, 1.5, 0)
    leaf = read_bsp(write_bsp(bsp), "x").leafs[1]
    assert (leaf["mins"].tolist(), leaf["maxs"].tolist()) == ([-2, 1, 0], [-1, 2, 0])


def test_a_texture_has_four_mip_levels_of_the_same_picture():
    halves = np.repeat(np.array([[5, 9]], np.uint8), 16, axis=1).repeat(16, axis=0)
    record = write_texture(Texture("halves", halves))
    assert struct.unpack_from("<16s6I", record)[1:] == (32, 16, 40, 552, 680, 712)
    assert record[712:] == bytes([5, 5, 9, 9] * 2)


@pytest.mark.slow
def test_quakespasm_draws_a_map_that_we_wrote_as_it_draws_the_original(
    shared, lq1, program, tmp_path
):
    program("quakespasm"), program("fteqcc"), program("Xvfb", "xvfb")
    original = (lq1 / "maps/start.bsp").read_bytes()
    bsp = read_bsp(original, "start")
    start = next(e for e in parse_entities(bsp.entity_text, "") if "player_start" in e["classname"])

    def picture(data):
        (tmp_path / "a.bsp").write_bytes(data)
        command = [sys.executable, shared / "peers/quakespasm.py", "shot", tmp_path / "a.bsp"]
        command += ["--eye", *start["origin"].split(), "--angles", "10", "90"]
        command += ["--size", "320", "200", "--out", tmp_path / "a.png"]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
        return np.asarray(Image.open(tmp_path / "a.png"), float)

    theirs = picture(original)
    assert theirs.std() > 10
    for version in ("BSP29", "BSP2"):
        assert np.abs(picture(write_bsp(bsp, version)) - theirs).mean() < 0.1
