"""Autosaves during a level."""

import json
from pathlib import Path

import pytest

from engine.server.saves.files import save_in_pieces
from engine.values.vec import ZERO
from tests.saves import save_names, save_path


@pytest.fixture
def player(launch):
    player = launch(commands=(("sv_autosave_interval", "4"),))
    player.console.run("sv_tickrate 20")
    return player


def play(player, seconds, each_second=""):
    saves = player.frontend._midlevel_saves
    for _ in range(seconds):
        player.console.run(each_second)
        for _ in range(5):
            player.host.advance(0.2)
            saves.poll()
    saves.finish()


def later_saves():
    return [name for name in save_names() if "later" in name]


@pytest.mark.slow
def test_calm_player_is_saved_beside_the_levels_start(player):
    start = save_path("auto-fs_room").read_bytes()
    player.console.run("give health 150")
    play(player, 3)
    assert not later_saves()
    play(player, 2)
    assert later_saves() == ["auto-fs_room-later"]
    assert save_path("auto-fs_room").read_bytes() == start
    player.console.run("map fs_hub")
    player.choose("Continue")
    assert player.host.server.library.player_health() == pytest.approx(150, abs=5)
    assert player.host.server.world.time > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "trouble",
    [
        "+attack",
        "god 1",
        "noclip 1",
        "give health 20",
        "+jump; sv_gravity 5",
        "+left",
        "sv_autosave 0",
    ],
)
def test_nothing_is_saved_at_a_bad_moment(player, trouble):
    play(player, 6, trouble)
    assert not later_saves()


@pytest.mark.slow
def test_hurt_player_is_saved_only_after_three_calm_seconds(player):
    play(player, 3)
    player.console.run("give health 99")
    play(player, 2)
    assert not later_saves()
    play(player, 2)
    assert later_saves()


@pytest.mark.slow
def test_new_attempt_keeps_the_last_ones_progress_and_a_loaded_one_goes_on(player):
    play(player, 5)
    first = save_path("auto-fs_room-later").read_bytes()
    player.console.run("map fs_room")
    play(player, 5)
    player.console.run("load auto-fs_room-later-2")
    play(player, 5)
    assert save_path("auto-fs_room-later").read_bytes() == first
    assert later_saves() == [f"auto-fs_room-later{end}" for end in ("", "-2", "-2-previous")]


def test_pieces_make_up_the_plain_json():
    world = {"angles": ZERO, "in": [ZERO], "many": [*range(100)], "none": [], 3: {}, '"': "\udc80"}
    saved = json.loads("".join(save_in_pieces(Path("a.sav"), {"world": world})))
    assert saved["world"] == json.loads(json.dumps(world))
