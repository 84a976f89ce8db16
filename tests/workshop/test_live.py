"""Saved files reach a game that is paused behind the editor."""

import numpy as np
import pytest
from PIL import Image

from engine.api import MoveType, Playtest
from engine.formats.search_path import EXAMPLE_MODS
from engine.system.paths import OWN_MAPS
from tests.compiler.sources import room
from tests.desktop import running_game
from tests.scripting.mods import PRELUDE, write
from tests.stage import box, build, entity
from tests.workshop.desk import watching

YARD = (EXAMPLE_MODS / "starter" / "maps" / "yard.map").read_text()


@pytest.mark.slow
def test_profiles_reload_and_a_broken_one_changes_nothing(tmp_path):
    profile = tmp_path / "elsewhere" / "moon.toml"
    profile.parent.mkdir()
    profile.write_text("sv_gravity = 100")
    game = Playtest(physics=str(profile), strict=False)
    with watching(game, tmp_path) as desk:
        desk.save(profile, "sv_gravity = 200", expect="Reloaded the profile moon")
        desk.save(profile, "sv_gravity = = 300", expect="moon.toml: is not TOML")
        assert game.level.gravity == 200
        desk.save(profile, "sv_gravity = 300", expect="Reloaded the profile moon")
        assert (game.level.gravity, game.errors) == (300, [])
        desk.save(tmp_path / "brush.glsl", "", expect="shaders")


@pytest.mark.slow
def test_new_bsp_keeps_the_players_place_view_and_weapons(tmp_path):
    pillar = build(brushes=box((0, 0, 0), (200, 200, 200))).read_bytes()
    lit = build(entity("info_notnull", origin=(9, 9, 9))).read_bytes()
    game = Playtest(path := build())
    game.command("give 7; god; setpos 100 100 50 10 45")
    game.tick()
    place = game.player.origin
    with watching(game, tmp_path) as desk:
        desk.save(path, lit, expect="Reloaded the map")
        player = game.player
        assert (player.origin, player.god, len(player.weapons)) == (place, True, 3)
        assert game._host.client.input.angles == (10, 45, 0)
        assert (len(game.all("info_notnull")), player.move_type) == (1, MoveType.WALK)
        desk.save(path, pillar, expect="noclip is on")
        desk.save(path, pillar[:500], expect="stage.bsp")
        assert game.player.move_type == MoveType.NOCLIP


@pytest.mark.slow
def test_saving_a_source_shows_it_and_leaves_a_bsp_that_is_not_ours(tmp_path):
    source, shipped = tmp_path / "maps" / "fs_yard.map", (OWN_MAPS / "fs_room.bsp").read_bytes()
    shipped += b"relit by another tool"
    source.parent.mkdir()
    source.write_text(YARD)
    source.with_suffix(".bsp").write_bytes(shipped)
    game = Playtest("fs_yard", game=tmp_path, strict=False)
    with watching(game, tmp_path) as desk:
        for title in ("One", "Two"):
            desk.save(source, room(message=title), expect="Reloaded the map")
            assert game._host.server.world.title == title
    assert source.with_suffix(".bsp").read_bytes() == shipped


@pytest.mark.slow
def test_broken_map_is_shown_and_a_leak_is_drawn(tmp_path):
    source = tmp_path / "my yard.map"
    source.write_text(YARD)
    game = Playtest(source, game=EXAMPLE_MODS / "starter", strict=False)
    level = game.level
    with watching(game, tmp_path) as desk:
        desk.save(source, YARD + '{\n"classname"', expect="my yard.map: ")
        assert game.level is level
        desk.save(
            source,
            YARD.replace(
                "( -256 0 0 ) ( -256 1 0 ) ( -256 0 1 ) sky", "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) sky"
            ),
            expect="Reloaded the map",
        )
    assert game.errors == []
    assert game._host.client.world.lines["end"][:, 2].max() >= 192


@pytest.mark.slow
@pytest.mark.usefixtures("opengl")
def test_window_shows_an_error_until_the_script_is_put_right(display, program, home, tmp_path):
    def share_in_red():
        for old in home.glob("screenshots/*.png"):
            old.unlink()
        game.xdotool("sleep", 0.3, "key", "F12")
        game.until(lambda: list(home.glob("screenshots/*.png")))
        red, green, _ = np.asarray(Image.open(next(home.glob("screenshots/*.png"))), int).T[:3]
        return (red > 2 * green + 20).mean()

    script = write(tmp_path, a="") / "a.py"
    with running_game(display, program("xdotool"), "fs_room", "--game", tmp_path) as game:
        game.until(lambda: script.write_text("def broken(:") and share_in_red() > 0.03)
        script.write_text(PRELUDE + '@command("hello", "")\ndef hi(player, _): player.print("Hi!")')
        game.await_line("Reloaded the scripts")
        game.type_command("hello")
        game.await_line("Hi!")
        assert share_in_red() < 0.01
        game.type_command("quit")
        assert game.process.wait(30) == 0
