import struct

import numpy as np
import pytest

from engine.formats.mdl import ModelFlags, read_mdl
from engine.formats.mdl_normals import NORMALS
from engine.formats.spr import Orientation, read_spr
from engine.render.animation import between, group_rows
from engine.system.errors import BadFileError
from tests.formats import samples
from tools.writers import nearest_normals, write_mdl, write_spr


@pytest.fixture(params=["as read", "written and read again"])
def model(request):
    model = read_mdl(samples.mdl(), "x.mdl")
    return model if request.param == "as read" else read_mdl(write_mdl(model), "x.mdl")


def showing(group, time):
    return between(group_rows([group]).view(np.recarray), (0, 1), 0, time)


def test_vertices_are_scaled_and_moved(model):
    assert model.positions()[:, 0].tolist() == [[1, 2, 3], [3, 4, 5], [5, 6, 7]]
    assert model.bounds() == ((1, 2, 3), (5, 6, 7))
    assert model.flags == ModelFlags.ROTATE
    assert [frame.name for frame in model.frames] == ["stand", "run1"]


def test_frame_and_skin_groups_loop_by_their_times(model):
    times = (0.05, 0.15, 0.29, 0.35)
    assert [showing(model.frame(0), time)[0] for time in times] == [0, 0, 0, 0]
    assert [showing(model.frame(1), time)[0] for time in times] == [1, 2, 2, 1]
    assert bytes(model.pictures[showing(model.skin(1), time)[0], 0, 0] for time in times) == b"bccb"
    assert showing(model.frame(1), 0.25) == (2, 1, pytest.approx(0.75))


def test_a_seam_vertex_of_a_back_triangle_is_half_a_skin_over(model):
    assert (model.corner_uvs()[0] * (4, 2)).tolist() == [[2.5, 0.5], [1.5, 0.5], [1.5, 1.5]]


def test_a_number_out_of_range_shows_the_first_with_one_warning(model, caplog):
    assert [model.frame(number).first for number in (2, -1, 99)] == [0, 0, 0]
    assert caplog.messages == ["x.mdl has no frame 2; showing frame 0"]
    assert model.skin(5).first == 0
    assert len(caplog.messages) == 2


@pytest.mark.parametrize("ends", [(0.1, 0.1), (0, 0), (float("nan"), 1)])
def test_group_times_that_do_not_rise_still_animate(ends):
    group = read_mdl(samples.mdl(ends=ends), "x").frame(1)
    assert [showing(group, time)[0] for time in (0.05, 0.15, 0.25)] == [1, 2, 1]


@pytest.mark.parametrize("vertex", [3, -1])
def test_a_triangle_with_a_bad_vertex_is_refused(vertex):
    with pytest.raises(BadFileError, match="a triangle names a vertex"):
        read_mdl(samples.mdl(triangle=(1, 0, 1, vertex)), "x")


@pytest.mark.parametrize("offset", range(48, 72, 4))
@pytest.mark.parametrize("count", [0, -1, 200, 2**31 - 1])
def test_lying_counts_are_refused(offset, count):
    data = bytearray(samples.mdl())
    struct.pack_into("<i", data, offset, count)
    with pytest.raises(BadFileError):
        read_mdl(bytes(data), "x")


def test_the_normals_cover_the_sphere():
    directions = np.random.default_rng(1).normal(size=(500, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    assert np.linalg.norm(NORMALS, axis=1) == pytest.approx(np.ones(162), abs=1e-3)
    assert (NORMALS[nearest_normals(directions)] * directions).sum(axis=1).min() > 0.98


@pytest.mark.parametrize("orientation", Orientation)
def test_a_sprite_keeps_its_pictures_groups_and_orientation(orientation):
    first = read_spr(samples.spr(orientation), "x.spr")
    for sprite in (first, read_spr(write_spr(first), "x.spr")):
        picture = sprite.pictures[0]
        assert (sprite.orientation, picture.left, picture.top) == (orientation, -1, 2)
        assert picture.pixels[1].tobytes() == b"def"
        shown = [sprite.pictures[showing(sprite.frame(1), time)[0]] for time in (0.2, 0.7)]
        assert [each.pixels.tobytes() for each in shown] == [b"x", b"y"]


def test_a_sprite_with_an_unknown_orientation_is_refused():
    with pytest.raises(BadFileError, match="type is 5"):
        read_spr(samples.spr(5), "x.spr")
