import sys

import av
import numpy as np
import pytest
from PIL import Image

from engine.app.host import Options
from engine.formats.search_path import SearchPath
from engine.practice.runs import load_run
from engine.system.errors import UserError
from tests.conftest import link
from tools.video import Film, write_video

SMALL = "--size", 160, 120, "--fps", 10


def decoded(path):
    with av.open(path) as file:
        pictures = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
    with av.open(path) as file:
        return np.array(pictures, int), np.hstack([it.to_ndarray() for it in file.decode(audio=0)])


@pytest.mark.slow
def test_a_demo_is_filmed_with_its_sound_as_shot_sees_it(foreshock, shared, lq1, tmp_path):
    demo = shared / "librequake" / "demos" / "e1m1-666.dem", "--basedir", lq1
    done = foreshock("video", *demo, *SMALL, "--start", 1, "--seconds", 2, "-o", tmp_path / "a.mp4")
    assert done.returncode == 0, done.stderr
    pictures, sound = decoded(tmp_path / "a.mp4")
    assert pictures.shape == (20, 120, 160, 3)
    assert sound.shape[1] / 48_000 == pytest.approx(2, abs=0.1) and np.abs(sound).max() > 0.01
    foreshock("shot", *demo, *SMALL[:3], "-o", tmp_path / "a.png", "+demo_seek", 2.5, "+demo_pause")
    differences = np.abs(pictures - np.array(Image.open(tmp_path / "a.png"))).mean(axis=(1, 2, 3))
    assert differences.argmin() == 15


@pytest.mark.slow
def test_a_run_is_filmed_on_its_own_map(foreshock, tmp_path):
    run = SearchPath().find("runs/fs_school/strafe.run").path
    done = foreshock("video", run, *SMALL, "+watch_speed", 8, "-o", tmp_path / "a.webm")
    assert done.returncode == 0, done.stderr
    pictures, _ = decoded(tmp_path / "a.webm")
    assert len(pictures) >= load_run(run).time / 8 * 10
    assert np.abs(pictures[0] - pictures[-1]).mean() > 5


@pytest.mark.slow
def test_a_video_that_fails_leaves_what_was_there(foreshock, shared, lq1, tmp_path):
    demo, film = tmp_path / "films" / "a.dem", tmp_path / "films" / "a.mp4"
    demo.parent.mkdir()
    demo.write_bytes(data := (shared / "librequake" / "demos" / "e1m1-666.dem").read_bytes())
    link(film, demo)
    done = foreshock("video", demo, "--basedir", lq1, "-o", film)
    assert done.returncode == 2 and "is an input" in done.stderr
    assert demo.read_bytes() == data and set(demo.parent.iterdir()) == {demo, film}


def test_without_the_extra_the_message_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(UserError, match=r"`video` extra.*pip install av"):
        write_video(Options("a.dem"), Film((160, 120), 10), tmp_path / "a.mp4")
