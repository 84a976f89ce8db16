"""A script's slip is that script's error. It never surfaces later, in the engine."""

import pytest

from engine.api import Bolt, Playtest
from tests.scripting.mods import write

SLIPS = """
level.hud.text("a", 5)
level.hud.text(5, "a")
level.hud.text("a", "é€\\0" * 9000)
level.hud.text("a", "a", colour=(1, 0, 0))
level.hud.text("a", "a", anchor="top")
level.hud.text("a", "a", scale=None)
level.hud.bar("a", "half")
level.hud.bar("a", 1, size=5)
level.hud.picture("a", None)
player.centre_print(5)
level.show_intermission(5)
player.sound(5)
player.sound("misc/talk.wav", "voice")
player.sound("misc/talk.wav", 99, 99, 99)
player.sound("misc/talk.wav", volume=None)
player.set_model(None)
level.precache(5)
level.effects.burst(Burst.SPIKE, "abc")
level.effects.burst(Burst.SPIKE, (float("nan"), 0, 0))
level.effects.beam(Bolt.BOSS, player, player.eye, (None, 0, 0))
level.effects.particles(player.eye, 1, 1, "abc")
level.effects.sound("misc/talk.wav", "abc")
level.effects.ambient_sound("misc/talk.wav", player.eye, "loud")
level.effects.light_style(1, 5)
level.effects.light_style(1.5, "a")
level.effects.music(1.5)
player.flash_damage(1, 1, player)
player.look("abc")
player.health = None
player.health = float("nan")
player.ammo[Ammo.SHELLS] = 2.5
player.ammo[Ammo.SHELLS] = -1
player.ammo[Ammo.SHELLS] = "lots"
player.weapon.view_model = None
player.weapon.item = 2**40
player.recoil = float("inf")
level.totals.killed = 1.5
level.totals.killed = None
level.change_level(5)
level.gravity = "low"
level.trace("abc", player.eye)
level.spawn("rocket")
player.think_in(0, (lambda self: 0).__get__(player))
player.think_in(float("nan"), player.kill)
"""


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    text = """
    @command("slip", "")
    def slip(player, words):
        level = player.level
        exec(SLIPS[int(words[0])], globals(), locals())
    """
    return write(tmp_path_factory.mktemp("mod"), a=f"{text}SLIPS = {SLIPS.splitlines()!r}")


@pytest.mark.slow
@pytest.mark.parametrize(("number", "slip"), list(enumerate(SLIPS.splitlines()))[1:])
def test_game_goes_on(mod, number, slip):
    game = Playtest(game=mod, strict=False)
    game.command(f"slip {number}")
    began = game.level.time
    game.advance(0.05)
    assert game.level.time > began, slip


def test_wrong_value_is_blamed_on_the_line_that_gave_it(tmp_path):
    text = '@on(LevelStarted)\ndef show(event):\n    event.level.hud.bar("a", 1, colour=(1, 0, 0))'
    (error,) = Playtest(game=write(tmp_path, a=text), strict=False).errors
    assert error.startswith(f"{tmp_path / 'a.py'}:4: in show: TypeError: a value is of the wrong")


def test_beam_needs_no_precache():
    game = Playtest()
    game.level.effects.beam(Bolt.GRAPPLE, game.player, (0, 0, 9), (99, 0, 9))
    game.tick()
    assert "progs/beam.mdl" in game._host.client.world.model_names


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('@entity("a")\nclass A(Entity):\n    def spawn(): pass', 4),
        ("@on(Spawned)\ndef f(): pass", 2),
        ('@command("go", "")\ndef f(player): pass', 2),
        ('@entity("a")\nclass A(Entity):\n    def remove(self): 1 / 0', 4),
        ('@entity("a")\nclass A(Mover):\n    def spawn(self): self.move_to(ZERO, lambda: 0)', 4),
    ],
)
def test_badly_made_callback_is_blamed_on_its_own_line(tmp_path, text, line):
    game = Playtest(game=write(tmp_path, a=text), strict=False)
    game.command("go; ent_spawn a; ent_remove a")
    (error,) = game.errors
    assert f"{tmp_path / 'a.py'}:{line}" in error
