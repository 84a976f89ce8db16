"""Outside practice, the screen and the keys are a game's."""

import pytest


@pytest.mark.slow
def test_practice_keys_do_nothing_until_the_coach_is_on(launch):
    player = launch("fs_e1m1")
    console, speed = player.console, player.console.variables["host_timescale"]
    console.run("bind k pos_load; clear")
    player.press("r x g f b n t k")
    assert (list(console.scrollback), speed.value) == ([], 1)
    console.run("pos_save")
    assert list(console.scrollback) == ["Saved position"]
    for key in "hth":
        player.press(key)
    assert speed.value == 0.5
    for key in "ttt":
        player.press(key)
    assert speed.value == 1
    console.run("map fs_flat; coach 0")
    player.press("t")
    assert speed.value == 0.5


@pytest.mark.slow
def test_totals_name_the_skill_that_the_level_began_with(launch):
    player = launch(commands=(("skill", "2"),))
    player.console.run("scr_welcome 0; +showscores; pause")
    hard = player.frame()[-48:]
    player.console.run("skill 0")
    assert (player.frame()[-48:] == hard).all()
    player.console.run("map fs_room; pause")
    assert (player.frame()[-48:-24, -100:] != hard[:24, -100:]).any()
