"""The real sources as they are drawn: by QuakeSpasm, and beside another compiler's work."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from engine.formats.bsp_reader import read_bsp
from engine.map.content import open_content
from engine.map.quake import quake_map
from tools.compiler.pipeline import compile_map
from tools.pictures import picture_difference, world_picture

SIZE = 640, 360
# An eye, its pitch and yaw, and the same source as ericw-tools built it.
VIEWS = {
    "old-start": ((-1094, 1728, 60), 5, 0, "variants/old-start-2psb.bsp"),
    "lqdm7": ((-160, -560, 310), 5, 320, "variants/lqdm7-bsp2.bsp"),
    "e2m3": ((1584, -2048, -106), 25, 35, "lq1/maps/e2m3.bsp"),
}


@pytest.fixture(scope="module", params=VIEWS)
def built(request, shared, tmp_path_factory):
    source = shared / "librequake" / "src" / f"{request.param}.map"
    return compile_map(source, tmp_path_factory.mktemp("built") / f"{source.stem}.bsp", fast=True)


@pytest.mark.slow
def test_quakespasm_draws_our_maps_as_we_do(built, opengl, shared, lq1, program, tmp_path):
    for needed in (("quakespasm",), ("fteqcc",), ("Xvfb", "xvfb")):
        program(*needed)
    eye, pitch, yaw, _ = VIEWS[built.stem]
    options = ["--eye", *eye, "--angles", pitch, yaw, "--out", tmp_path / "peer.png"]
    command = [sys.executable, shared / "peers" / "quakespasm.py", "shot", built, *options]
    subprocess.run(list(map(str, command)), check=True, timeout=120)
    peer = np.asarray(Image.open(tmp_path / "peer.png").convert("RGB"))
    content = open_content(lq1)
    ours = world_picture(content, content.level(built), eye, pitch, yaw, SIZE)
    assert picture_difference(ours, peer) <= 3


def test_textures_lie_as_another_compiler_lays_them(built, opengl, shared, lq1):
    *view, peer = VIEWS[built.stem]
    content, pictures = open_content(lq1), []
    for path in (built, shared / "librequake" / peer):
        bsp = read_bsp(path.read_bytes(), path.name)
        bsp.light, bsp.faces["light_offset"] = bsp.light[:0], -1
        pictures.append(
            world_picture(content, quake_map(bsp, lambda: content.palette), *view, SIZE)
        )
    assert pictures[0].std() > 10
    assert (pictures[0] != pictures[1]).any(axis=2).mean() < 0.02
