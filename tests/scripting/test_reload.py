"""Editing scripts under a running level."""

import shutil

import pytest

import game as our_game
from engine.api import Playtest, Solid
from tests.scripting.mods import edit, write
from tests.stage import box, entity, stage

CLOCK = """
class Mood(Enum):
    CALM = auto()
    ANGRY = auto()

@entity("clock")
class Clock(Entity):
    rate: float = key(1, "")
    chimes = 0

    def spawn(self):
        self.moods = {Mood.ANGRY: [(Mood.CALM, self.level.player)]}
        self.think_in(1, self.chime)

    def chime(self):
        self.chimes += self.rate
        self.think_in(1, self.chime)

    def is_angry(self):
        return Mood.ANGRY in self.moods and self.moods[Mood.ANGRY][0][0] is Mood.CALM
"""


class Bench:
    """A clock that has chimed once, and will again in half a second."""

    def __init__(self, folder, text=CLOCK):
        self.file = write(folder, clock=text) / "clock.py"
        self.game = Playtest(game=folder, strict=False)
        self.clock = self.game.spawn("clock", (0, 0, 99), colour="7")
        self.game.advance(1.5)

    def change(self, *pairs):
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            edit(self.file, old, new)
        self.game.reload()

    def chimes_after(self, seconds):
        self.game.advance(seconds)
        return self.clock.chimes


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_new_code_runs_with_the_old_state_at_the_old_time(bench):
    bench.change("+= self.rate", "+= 100")
    assert (bench.chimes_after(0.45), bench.chimes_after(0.1)) == (1, 101)
    assert bench.clock.origin == (0, 0, 99)
    assert bench.clock.is_angry()


@pytest.mark.slow
@pytest.mark.parametrize("more", [(), ("+= self.rate", "+= self.rate * 1")])
def test_pending_think_follows_a_renamed_method(bench, more):
    bench.change("def chime(", "def ring(", "self.chime)", "self.ring)", *more)
    assert (bench.chimes_after(0.45), bench.chimes_after(1.1), bench.game.errors) == (1, 3, [])


@pytest.mark.slow
def test_think_of_a_deleted_method_is_dropped_with_a_warning(bench, caplog):
    bench.change("def chime(self):", "def is_angry(self):")
    assert (bench.chimes_after(2), bench.game.errors) == (1, [])
    assert "clock no longer has chime" in caplog.text


def test_added_fields_get_their_defaults(bench):
    fields = 'chimes = 0\n    tone = "low"\n    colour: int = key(1, "")\n    solid = Solid.TRIGGER'
    spawn = """def spawn(self):
        level = self.level
        level.totals.secrets += 1
        self.chimes, self.seen = 0, [level.name]
        self.weights: dict = {n: n * len(self.seen) for n in range(2)}"""
    bench.change("chimes = 0", fields, "def spawn(self):", spawn)
    clock = bench.clock
    assert (clock.tone, clock.colour, clock.solid) == ("low", 7, Solid.TRIGGER)
    assert (clock.seen, clock.weights) == (["fs_room"], {0: 0, 1: 1})
    assert (clock.chimes, bench.game.level.totals.secrets) == (1, 0)


@pytest.mark.slow
def test_added_field_that_cannot_be_worked_out_says_to_restart(bench, caplog):
    bench.change("def spawn(self):", "def spawn(self):\n        self.share = 1 / 0")
    assert "clock gets its new fields only on `restart`" in caplog.text
    assert f"{bench.file}:12" in caplog.text
    assert bench.chimes_after(1) == 2


@pytest.mark.slow
def test_removed_field_harms_neither_play_nor_saves(bench):
    bench.clock.rate = 5
    bench.change('rate: float = key(1, "")', "", "self.rate", "2")
    bench.game.command("save; load")
    (bench.clock,) = bench.game.all("clock")
    assert (bench.chimes_after(1), bench.game.errors) == (3, [])


@pytest.mark.slow
def test_field_can_become_a_method(bench):
    bench.clock.rate = 5
    bench.change('rate: float = key(1, "")', "def rate(self): return 2", "self.rate", "self.rate()")
    assert bench.chimes_after(1) == 3


def test_enum_members_are_kept_by_name(bench):
    bench.change("    CALM = auto()", "    BORED = auto()\n    CALM = auto()")
    assert bench.clock.is_angry()


def test_field_whose_enum_member_is_gone_is_dropped(bench, caplog):
    bench.change("    CALM = auto()\n", "")
    assert not hasattr(bench.clock, "moods")
    assert "clock has lost its moods" in caplog.text


@pytest.mark.slow
def test_deleted_class_runs_on_until_it_comes_back(bench, caplog):
    bench.file.unlink()
    bench.game.reload()
    assert bench.game.level.class_named("clock") is None
    assert "clock is gone" in caplog.text
    assert (bench.chimes_after(1), bench.clock.is_angry()) == (2, True)
    write(bench.file.parent, clock=CLOCK.replace("+= self.rate", "+= 10"))
    bench.game.reload()
    assert (bench.chimes_after(1), bench.clock.is_angry()) == (12, True)


def test_deleting_a_replacement_brings_ours_back(tmp_path):
    text = '@entity("player")\nclass Giant(Player):\n    damage_factor = 9'
    game = Playtest(game=write(tmp_path, giant=text))
    (tmp_path / "giant.py").unlink()
    game.reload()
    assert (type(game.player), game.player.damage_factor) == (our_game.Player, 1)


@pytest.mark.slow
@pytest.mark.parametrize("broken", ["chimes = = 0", "chimes = nothing"])
def test_broken_file_leaves_the_last_good_code_running(bench, broken):
    write(bench.file.parent, another='@command("half", "")\ndef half(*_): pass')
    bench.change("chimes = 0", broken, "+= self.rate", "+= 10")
    (error,) = bench.game.errors
    assert error.startswith(f"{bench.file}:9: ")
    assert bench.chimes_after(1) == 2
    assert "Unknown" in bench.game.command("half")
    bench.change(broken, "chimes = 0")
    assert (bench.chimes_after(1), bench.game.errors) == (12, [])


@pytest.mark.slow
def test_entity_whose_think_failed_tries_it_again_after_a_reload(bench):
    bench.change("+= self.rate", "+= self.rait")
    assert bench.chimes_after(3) == 1
    assert bench.game.errors[0].startswith(f"{bench.file}:16: in Clock.chime: AttributeError")
    bench.change("self.rait", "self.rate")
    assert (bench.chimes_after(0.1), bench.chimes_after(1), bench.game.errors) == (2, 3, [])


@pytest.mark.slow
def test_entity_whose_spawn_failed_is_spawned_again(tmp_path):
    bench = Bench(tmp_path, CLOCK.replace("self.level.player", "self.levle.player"))
    bench.change("levle", "level")
    assert (bench.chimes_after(1.1), bench.clock.is_angry()) == (1, True)


@pytest.mark.slow
def test_entity_stopped_in_mid_flight_flies_on(tmp_path):
    text = '@entity("rocket")\nclass Dud(classes.rocket):\n    def use(self, activator): oops'
    game = Playtest(game=write(tmp_path, dud=text), strict=False)
    game.press("attack")
    game.command("give all; impulse 7; +attack")
    game.advance_until(lambda: game.all("rocket"))
    game.command("-attack; ent_use rocket")
    game.advance(9)
    (rocket,) = game.all("rocket")
    game.reload()
    assert rocket.velocity.x == pytest.approx(1000)
    game.advance_until(lambda: rocket.removed, within=1.1)


def test_commands_variables_and_handlers_are_replaced(tmp_path):
    text = """
    KEPT, RETUNED, GONE = Setting("kept", 1, ""), Setting("retuned", 1, ""), Setting("gone", 1, "")
    SKILL = Setting("skill", 1, "")
    @command("old", "")
    def speak(player, words): player.print(f"{player.level.setting(KEPT)}")
    @on(Jumped)
    def cheer(event): event.player.print("hop")
    """
    game = Playtest(game=write(tmp_path, a=text))
    game.command("kept 5")
    for old, new in ('"retuned", 1', '"retuned", 2.5'), ('"old"', '"new"'), ('"gone"', '"come"'):
        edit(tmp_path / "a.py", old, new)
    game.reload()
    game.advance(0.2)
    game.command("new")
    game.press("jump")
    assert game.messages == ["5", "hop"]
    assert '"2.5"' in game.command("retuned")
    assert all("Unknown" in game.command(name) for name in ("old", "gone"))


def test_script_cannot_take_the_engines_names_away(tmp_path, caplog):
    game = Playtest(game=tmp_path)
    write(tmp_path, a='S = Setting("skill", 1, "")\n@command("god", "")\ndef god(*_): pass')
    game.reload()
    (tmp_path / "a.py").unlink()
    game.reload()
    assert "the console already has god" in caplog.text
    assert game.command("god") == "god on"
    assert "nightmare" in game.command("skill")


@pytest.mark.slow
def test_editing_the_game_itself_changes_only_what_was_edited(tmp_path):
    """Two fights from one seed stay alike, though one has every class swapped half way through."""
    door = entity("func_door", box((100, -64, 0), (116, 64, 128)), angle=-1, targetname="d")
    monsters = [entity(f"monster_{name}", origin=(400, y, 24)) for name, y in MONSTERS]
    text = '@entity("player")\nclass Own(Player): pass'
    games = [stage(door, *monsters, game=write(tmp_path / "mod", a=text)) for _ in range(2)]
    copy = shutil.copytree(our_game.__path__[0], tmp_path / "game")
    games[0]._host.server.library.loader.game_folder = copy
    for game in games:
        game.command("god; give all; give quad; impulse 4; ent_use d; ent_use monster_*; +attack")
        game.advance(0.6)
    edit(copy / "weapons" / "arsenal.py", 'title = "nailgun"', 'title = "stapler"')
    games[0].reload()
    for game in games:
        game.advance(5)
    edited, plain = (game.command("ent_list; ent_show player ammo health") for game in games)
    assert edited == plain
    assert games[0].level.totals.killed > 0
    assert [game.player.weapon.title for game in games] == ["stapler", "nailgun"]
    games[0].command("save; load")
    games[0].advance(1)


MONSTERS = ("ogre", 0), ("army", 200), ("knight", -200)


def test_entity_is_still_found_by_its_name_and_by_its_new_class(bench):
    level, bench.clock.targetname = bench.game.level, "big ben"
    bench.change("chimes = 0", "chimes = 1")
    assert level.named("big ben") == level.all(level.class_named("clock")) == [bench.clock]
    bench.clock.remove()
    assert level.named("big ben") == bench.game.all("clock") == []
