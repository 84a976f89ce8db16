"""Settings, binds, and the first run's hint."""

import pytest

from engine.app.menus.pages.keys import ACTIONS
from engine.app.menus.rows import Picker, Slider
from engine.console.config import SettingsKeeper, save_settings


def values(player):
    return {name: variable.value for name, variable in player.console.variables.items()}


@pytest.mark.slow
def test_every_option_changes_a_setting_that_lasts(player, launch):
    for page in ("Video", "Sound", "Mouse", "HUD and view", "Coach"):
        player.choose("Options", page)
        for row in [row for row in player.page.rows if isinstance(row, Picker | Slider)]:
            before = values(player)
            player.select(row.label)
            player.press("leftarrow" if getattr(row, "share", 0) else "rightarrow")
            assert values(player) != before, row.label
        player.menu.close()
    save_settings(player.console)
    assert values(launch()) == values(player)


@pytest.mark.slow
def test_settings_reach_the_disk_without_a_clean_exit(player, home):
    keeper = SettingsKeeper(player.console)
    keeper.advance(1)
    assert not (home / "config.cfg").exists()
    player.console.run("fov 110")
    keeper.advance(1)
    assert 'fov "110"' in (home / "config.cfg").read_text()


@pytest.mark.slow
def test_sensitivity_is_typed_exactly_and_shown_in_centimetres(player):
    player.choose("Options", "Mouse", "Sensitivity")
    player.type("fast")
    player.press("enter")
    assert "takes a number" in player.menu.complaint
    player.press("backspace " * 4)
    player.type("2,25")
    player.press("enter")
    player.choose("Your mouse's DPI")
    player.type("400")
    player.press("enter")
    # 360 / (2.25 * 0.022) = 7,273 counts = 18.18 inches
    assert player.table()["Sensitivity"] == ("2.25 = 46.2 cm/turn",)
    player.choose("Invert")
    assert player.console.variables["m_pitch"].value == -0.022


@pytest.mark.slow
@pytest.mark.parametrize("key", ["j", "`", "mouse2", "mwheelup", "f12", "enter", "backspace"])
def test_any_key_can_be_bound(player, key):
    player.choose("Options", "Keys", "Swim up")
    player.press(key)
    assert player.console.binds[key] == "+moveup"
    assert player.screen.modal_layer is player.menu
    assert player.page.selected.label == "Swim up"


@pytest.mark.slow
def test_keys_are_taken_away_and_the_defaults_come_back(player, launch):
    defaults = dict(player.console.binds)
    player.choose("Options", "Keys", "Forwards")
    player.press("escape enter w")
    assert player.table()["Forwards"] == ("Up",)
    player.press("del")
    assert "+forward" not in player.console.binds.values()
    player.choose("Use the defaults...", "Do it")
    save_settings(player.console)
    assert player.console.binds == launch().console.binds == defaults


@pytest.mark.slow
def test_every_bind_is_listed(player):
    player.console.run('alias +squint "fov 40"; bind k "echo hello"')
    player.choose("Options", "Keys")
    assert (player.table()["echo hello"], player.table()["+squint"]) == (("K",), ("-",))
    named = {command.split()[0] for actions in ACTIONS.values() for command in actions}
    assert named <= set(player.console.names())


@pytest.mark.slow
def test_keys_are_shown_at_the_first_start_only(player, launch):
    first = player.frame()
    player.press("escape")
    player.frame()
    save_settings(player.console)
    second = launch().frame()
    assert (first[290:330, 280:360] != second[290:330, 280:360]).mean() > 0.9
    assert (first[100:280] == second[100:280]).all()
