"""The frame rate benchmark runs; what it finds is not a test's business."""

import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT

SCRIPT = """
from engine.map.content import open_content
from engine.map.quake import quake_map
from tests.render.rooms import room
from tools.bench.world import world_fps
print(world_fps(open_content(), quake_map(room()), (0, 0, 0), (64, 48)))
"""


@pytest.mark.slow
def test_world_fps_brings_its_own_display(opengl, program):
    program("Xvfb", "xvfb")
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, "-c", SCRIPT]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert float(result.stdout) > 0
