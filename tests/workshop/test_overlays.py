import os

import numpy as np
import pytest

from engine.api import Playtest
from tests.stage import build, entity, stage
from tests.workshop.test_entity_commands import DOOR, TRIGGER


def lines_of(game):
    game.tick()
    return game._host.client.world.lines


@pytest.mark.slow
def test_trigger_is_outlined_until_it_is_gone():
    game = stage(DOOR, TRIGGER)
    assert len(lines_of(game)) == 0
    game.command("show_triggers 1")
    lines = lines_of(game)
    assert (lines["start"].min(0).tolist(), lines["end"].max(0).tolist()) == (
        [100, -64, 0],
        [132, 64, 128],
    )
    assert sorted(np.abs(lines["end"] - lines["start"]).sum(1)) == [32] * 4 + [128] * 8
    game.command("ent_remove trigger_once")
    assert len(lines_of(game)) == 0


@pytest.mark.slow
def test_link_runs_from_an_entity_to_its_target_on_every_level():
    game = stage(DOOR, TRIGGER)
    game.command("show_links 1; wait; restart")
    for _ in range(3):
        shaft = lines_of(game)[0]
        assert (shaft["start"].tolist(), shaft["end"].tolist()) == ([116, 0, 64], [308, 0, 64])


@pytest.mark.slow
def test_boxes_name_the_entity_aimed_at_even_while_paused():
    game = stage(entity("monster_army", origin=(400, 0, 24)))
    game.command("pause; show_boxes 1")
    game._host.advance(0.01)
    assert [text.split()[1] for text in game.hud.values()] == ["monster_army"]
    game.command("show_boxes 0")
    game._host.advance(0.01)
    assert (game.hud, len(game._host.client.world.lines)) == ({}, 0)


@pytest.mark.slow
def test_leak_line_is_shown_unless_the_map_is_newer():
    bsp = build()
    bsp.with_suffix(".pts").write_text("0 0 10\n0 0 20\n\n5 0 20\n")
    game = Playtest(bsp)
    assert lines_of(game)["end"].tolist() == [[0, 0, 20], [5, 0, 20]]
    assert not game._host.server.world.cheats
    os.utime(bsp.with_suffix(".pts"), (0, 0))
    game.command("restart")
    assert len(lines_of(game)) == 0
