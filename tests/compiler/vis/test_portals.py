"""Small cases whose answers can be seen by eye."""

import numpy as np
import pytest

from engine.map.quake import visibility_of
from tests.compiler.blocks import entity, room
from tests.compiler.sources import box
from tests.compiler.vis.conftest import maze
from tools.compiler import threads
from tools.compiler.pipeline import compile_text
from tools.compiler.progress import quiet
from tools.compiler.vis import rows, solve
from tools.compiler.vis.gates import build_network
from tools.compiler.vis.portals import Portals

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 8.0


def ends_see_each_other(windows, *, fast=False, shape=SQUARE, offset=0):
    """In a row of rooms along x, with a window at each (x, y, z) from one to the next."""
    outline = np.column_stack([np.zeros(len(shape)), shape])
    count = len(windows)
    portals = Portals(
        points=np.vstack([outline + centre for centre in windows]) + offset,
        starts=np.arange(count + 1) * len(shape),
        clusters=np.column_stack([np.arange(count) + 1, np.arange(count)]),
        leaf_clusters=np.arange(-1, count + 1),
    )
    table = solve.visible_clusters(build_network(portals, count + 1), fast=fast, progress=quiet)
    assert table[0, -1] == table[-1, 0]
    return table[0, -1]


@pytest.mark.parametrize("offset", [0, 1_000_000])
@pytest.mark.parametrize("way", [(0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
def test_a_view_closes_exactly_when_no_line_fits(way, offset):
    def with_middle_window_moved(by, **options):
        middle = np.add((100, 0, 0), np.multiply(way, by))
        return ends_see_each_other([(0, 0, 0), middle, (200, 0, 0)], offset=offset, **options)

    assert with_middle_window_moved(15.9)
    assert not with_middle_window_moved(16.1)
    assert with_middle_window_moved(16.1, fast=True)


def test_a_paper_thin_room_is_seen_through():
    assert ends_see_each_other([(0, 0, 0), (100, 0, 0), (100.0001, 0, 0), (200, 0, 0)])


def test_windows_may_have_any_number_of_corners():
    turns = np.linspace(0, 2 * np.pi, 100, endpoint=False)
    circle = 8 * np.column_stack([np.cos(turns), np.sin(turns)])
    for shift, is_seen in ((11, True), (11.6, False)):  # 11.3 each way is a diameter
        windows = [(0, 0, 0), (100, shift, shift), (200, 0, 0)]
        assert ends_see_each_other(windows, shape=circle) == is_seen


def test_a_view_may_pass_through_hundreds_of_windows():
    assert ends_see_each_other([(16 * number, 0, 0) for number in range(300)])


def test_the_number_of_cores_changes_nothing(compiled, monkeypatch):
    expected = compiled(1)
    for module in (threads, solve):
        monkeypatch.setattr(module, "core_count", lambda: 7)
    bsp = compile_text(maze(1), vis=True)
    assert bsp.visibility.tobytes() == expected.visibility.tobytes()
    assert (bsp.leafs == expected.leafs).all()


def test_too_many_portals_leave_everything_visible(monkeypatch, caplog):
    monkeypatch.setattr(rows, "MAX_PORTALS", 10)
    bsp = compile_text(maze(1), vis=True)
    assert "func_detail" in caplog.text
    assert len(bsp.visibility) == 0
    assert visibility_of(bsp).seen_from(1)[1:].all()


def test_water_and_sky_are_heard_where_they_are_seen():
    pool = room((0, 0, 0), (256, 256, 256)) + box((0, 0, 0), (256, 256, 32), "*water")
    yard = room((320, 0, 0), (576, 256, 256), "sky1")
    cellar = room((640, 0, 0), (896, 256, 256))
    ears = [(x, 128, 128) for x in (128, 448, 768)]
    starts = "".join(entity("info_player_start", origin=ear) for ear in ears)
    bsp = compile_text(entity("worldspawn", pool + yard + cellar) + starts, vis=True)
    heard = [bsp.leafs["ambient"][visibility_of(bsp).leaf_at(ear)].tolist() for ear in ears]
    assert heard == [[255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 0, 0]]
