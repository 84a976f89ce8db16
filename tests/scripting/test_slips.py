"""Slips that would do nothing, or fail only later, are answered at their line."""

import pytest

from engine.api import Playtest
from tests.scripting.mods import write


def errors_of(folder, body):
    """The body's first line is line 4 of its file."""
    text = f'@entity("a")\nclass A(Entity):\n{body}'
    game = Playtest(game=write(folder, a=text), strict=False)
    game.spawn("a", (99, 0, 0))
    game.advance(0.05)
    return [each.removeprefix(str(folder / "a.py")) for each in game.errors]


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        ("self.movetype = MoveType.TOSS", "use move_type"),
        ("self.avelocity = Vec3(0, 9, 0)", "use angular_velocity"),
        ("self.level.player.armorvalue = 5", "use armour"),
        ("self.flags |= 1", "use on_ground"),
        ("print(self.waterlevel)", "use water_level"),
        ("self.then = lambda: 0", "a.then cannot be saved: a function"),
        ("self.level.player.pets = {1: [object()]}", "player.pets cannot be saved"),
        ("self.seen = []; self.seen.append(range(3))", "a range is not plain data"),
        ("self.level.spawn(classes.info_notnull, then=print)", "then cannot be saved"),
        ("self.sound('misc/' + 'tlak.wav')", "misc/tlak.wav is missing"),
        ("self.set_model('progs/no.glb')", "progs/no.glb is missing"),
        ("self.level.hud.picture('a', 'gfx/no.png')", "gfx/no.png is missing"),
    ],
)
def test_statement(tmp_path, statement, answer):
    (error,) = errors_of(tmp_path, f"    def spawn(self):\n        {statement}")
    assert error.startswith(":5: ")
    assert answer in error


def test_quakec_name_in_a_class_body(tmp_path):
    (error,) = errors_of(tmp_path, "    health = 5\n    solid, movetype = Solid.BOX, 6")
    assert error == ":5: movetype is QuakeC's; here, use move_type"


@pytest.mark.parametrize(("more", "warnings"), [("", 1), ("; self.frame = self.scale", 0)])
def test_plausible_name_is_the_mods_own_if_it_is_read(tmp_path, caplog, more, warnings):
    assert not errors_of(tmp_path, f"    def spawn(self):\n        self.scale = 2{more}")
    assert caplog.text.count("a.py:5: scale is QuakeC's; here, use model_scale") == warnings


def test_wrong_sound_in_a_table(tmp_path):
    text = '@entity("held_a")\nclass A(Weapon):\n    fire_sound = "sound/weapons/ax1.wav"'
    with pytest.raises(AssertionError, match=r"a\.py:4: sound/weapons/ax1\.wav is missing"):
        Playtest(game=write(tmp_path, a=text))


ROWS = {name: f"{name} = Animation([0])" for name in ("stand", "walk", "run", "death")}


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        *(({name: ""}, f"needs an animation: {name} = ") for name in ROWS),
        ({"melee": "melee = 'attack'"}, "melee = Attack"),
        ({"melee": "melee = Attack([0], at={0: 'bite'})"}, "names bite"),
        ({"melee": "melee = Attack([0], then='gloat')"}, "names gloat"),
    ],
)
def test_monster_with_a_gap_in_its_table_does_not_load(tmp_path, change, answer):
    rows = "\n    ".join((ROWS | change).values())
    with pytest.raises(Exception, match=rf"a\.py:2: .*{answer}"):
        Playtest(game=write(tmp_path, a=f'@entity("a")\nclass A(Monster):\n    {rows}'))


@pytest.mark.parametrize(("between", "hooks"), [("", 1), ("-hook", 0)])
@pytest.mark.parametrize("press", ["+hook", "alias +a +hook; alias -a -hook; +a"])
def test_load_lets_go_of_what_is_no_longer_held(between, hooks, press):
    game = Playtest(game="grapple")
    game.command(f"{press}; save a; {between}; load a")
    assert len(game.all("grapple_hook")) == hooks


def test_load_gives_the_impulse_of_an_alias_that_was_let_go():
    game = Playtest()
    game.command('alias +axe "impulse 1"; alias -axe "impulse 2; echo again"; +axe')
    game.tick()
    game.command("save a; -axe")
    game.tick()
    assert "again" not in game.command("load a")
    assert game.player.weapon.title == "axe"
    game.tick()
    assert game.player.weapon.title == "shotgun"
