"""Which Python a mod supplies, and what it can change."""

import io
import json
import sys
import zipfile

import pytest

import game as our_game
from engine.api import Playtest, UserError
from engine.app.host import Options
from engine.system.paths import OWN_MAPS
from tests.compiler.blocks import entity, room
from tests.scripting.mods import write
from tools.launch import make_host
from tools.writers import write_pak

MARK = '@entity("mark")\nclass Mark(Entity):\n    size_of = {}\n'
TRAP = b"raise RuntimeError('this must not run')"


def test_modules_import_each_other_in_every_way_and_run_once(tmp_path):
    mod = write(
        tmp_path / "mön mod.2",
        a="""
        import parts.gears, shared
        from . import shared as same
        from .parts.gears import TEETH
        from parts import gears
        assert same is shared and gears is parts.gears
        @entity("mark")
        class Mark(Entity):
            size_of = TEETH, len(shared.RUNS)
            def spawn(self):
                from shared import RUNS
                self.late = RUNS is shared.RUNS
        """,
        shared="RUNS = []",
    )
    write(mod / "parts", __init__="", gears="from ..shared import RUNS\nRUNS.append(1)\nTEETH = 9")
    mark = Playtest(game=mod).spawn("mark", (0, 0, 0))
    assert (mark.size_of, mark.late) == ((9, 1), True)
    assert not list(mod.rglob("__pycache__"))


def test_dataclasses_with_postponed_annotations_work(tmp_path):
    text = "from __future__ import annotations\nimport dataclasses\n"
    (tmp_path / "a.py").write_text(f"{text}@dataclasses.dataclass\nclass Event:\n    size: int\n")
    assert Playtest(game=tmp_path).errors == []


def test_tests_leftovers_and_other_folders_are_not_run(tmp_path):
    names = "test_a.py", "a_test.py", "conftest.py", ".#a.py", "a.old.py", "art/paint.py"
    for name in (*names, "tests/__init__.py", ".venv/__init__.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(TRAP)
    assert Playtest(game=write(tmp_path, a=MARK.format(1))).level.class_named("mark")


def test_no_code_comes_from_a_pak_a_zip_a_maps_folder_or_the_base_game(tmp_path):
    base, mod = tmp_path / "id1", tmp_path / "mod"
    for folder in base, mod:
        folder.mkdir()
        (folder / "pak0.pak").write_bytes(write_pak({"a.py": TRAP, "__init__.py": TRAP}))
    (base / "a.py").write_bytes(TRAP)
    (tmp_path / "a.py").write_bytes(TRAP)
    with zipfile.ZipFile(tmp_path / "level.zip", "w") as archive:
        archive.write(OWN_MAPS / "fs_room.bsp", "maps/level.bsp")
        archive.writestr("a.py", TRAP)
    game = Playtest(tmp_path / "level.zip", game=mod, basedir=base)
    game.reload()
    assert game.level.name == "level"


@pytest.mark.slow
def test_two_mods_in_one_process_stay_apart(tmp_path):
    slow = '@entity("held_shotgun")\nclass Slow(classes.held_shotgun):\n    refire = 9\n'
    one = Playtest(game=write(tmp_path / "1" / "mod", a=MARK.format(1), gun=slow))
    two = Playtest(game=write(tmp_path / "2" / "mod", a=MARK.format(2)))
    assert [each.spawn("mark", (0, 0, 0)).size_of for each in (one, two)] == [1, 2]
    assert [each.player.weapon.refire for each in (one, two)] == [9, 0.5]
    assert Playtest().level.class_named("mark") is None
    assert not {"mod", "mod.a", "a", "gun"} & sys.modules.keys()


@pytest.mark.slow
def test_saved_enum_returns_as_this_mods_own(tmp_path):
    text = MARK.format(0) + "    def spawn(self): self.mood = Mood.CALM\nclass Mood(Enum): CALM = 1"
    game, other = (Playtest(game=write(tmp_path / "mod", a=text)) for _ in range(2))
    mood = game.spawn("mark", (0, 0, 0)).mood
    assert other.spawn("mark", (0, 0, 0)).mood is not mood
    game.command("save; load")
    assert game.all("mark")[0].mood is mood


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef f(:", "a.py:3: SyntaxError"),
        ("import random\nrandom.choice([])", "a.py:3: IndexError"),
        ("import nowhere", "a.py:2: ModuleNotFoundError: No module named 'nowhere'"),
        ("from . import nowhere", "a.py:2: ImportError"),
        ("raise SystemExit(3)", "a.py:2: SystemExit"),
        ("x = '\0'", "a.py:1: SyntaxError"),
        ("@entity\nclass A(Entity): pass", "a.py:2: TypeError: @entity needs a name"),
        ("@entity('a')\nclass A: pass", "a.py:2: TypeError: a must be a class that derives"),
        ("class A(Entity):\n  x: list = key(1, '')", "a.py:2: TypeError: the key x must be"),
        ("@entity('player')\nclass A(Entity): pass", 'a.py: to be "player", derive A'),
        ("Run(range(3), [1, 2])", "a.py:2)"),
        ("Run(range(3), at={3: 'fire'})", "a.py:2)"),
        ("@entity('a')\nclass A(Entity):\n  def __init__(self): 0", "a.py:2: TypeError: A cannot"),
        ("@entity('a')\nclass A(Entity): model = 'a.mdl'", "a.py:2: TypeError: A cannot"),
        ("@entity('a')\nclass A(Entity): f = on(Died)(id)", "a.py:2: TypeError: A.f must be"),
        ("@on\ndef f(event): pass", "a.py:2: TypeError: @on needs the class"),
        ("Setting('a', None, '')", "a.py:2: TypeError: the default of a must be"),
    ],
)
def test_broken_mod_is_refused_with_its_file_and_line(tmp_path, foreshock, text, message):
    result = foreshock("sim", "fs_room", "--seconds", 0.1, "--game", write(tmp_path, a=text))
    assert result.returncode == 2
    assert f"{tmp_path}/{message}" in result.stderr
    assert "Traceback" not in result.stderr


def test_any_class_can_be_changed_by_its_name(tmp_path):
    lines = [
        f'@entity("{name}")\nclass Own_{name}(classes.{name}): changed = True'
        for name in our_game.classes.__all__
    ]
    game = Playtest("fs_hub", game=write(tmp_path, a="\n".join(lines)))
    game.command("give all; impulse 7; +attack; ent_spawn monster_ogre")
    game.advance(0.1)
    assert game.all("rocket")
    assert all(each.changed for name in our_game.classes.__all__ for each in game.all(name))


def test_weapon_can_be_replaced_by_one_that_is_no_kin(tmp_path):
    text = '@entity("held_shotgun")\nclass Wand(Weapon):\n    fire_sound = "misc/talk.wav"'
    game = Playtest(game=write(tmp_path, a=text))
    game.command("give 2")
    game.press("attack")
    assert (game.sounds, len(game.player.weapons)) == (["misc/talk.wav"], 2)


def test_class_that_derives_from_a_later_files_wins(tmp_path):
    text = 'import z\n@entity("mark")\nclass Better(z.Mark):\n    size_of = 2'
    game = Playtest(game=write(tmp_path, a=text, z=MARK.format(1)))
    assert game.spawn("mark", (0, 0, 0)).size_of == 2


@pytest.mark.slow
def test_exit_leads_to_a_map_that_has_yet_to_be_compiled(tmp_path):
    (tmp_path / "maps").mkdir()
    text = entity("worldspawn", room((-64, -64, -64), (64, 64, 64))) + entity("info_player_start")
    (tmp_path / "maps" / "next.map").write_text(text)
    (tmp_path / "maps" / "broken.map").write_text("{")
    host = make_host(Options(game=str(tmp_path)), io.StringIO())
    host.open_map("fs_room")
    for name, reached in (
        ("broken", "fs_room"),
        (tmp_path / "maps/next.map", "fs_room"),
        ("next",) * 2,
    ):
        assert not (tmp_path / "maps" / "next.bsp").exists()
        host.server.library.level.change_level(name)
        host.tick()
        assert host.server.world.name == reached


def test_examples_are_found_by_name(foreshock):
    result = foreshock("sim", "fs_room", "--game", "statue", "--seconds", 0.1, "--json")
    assert json.loads(result.stdout)["monsters"] == 1


def test_playtest_fails_on_a_misspelt_name():
    game = Playtest()
    for mistake in (lambda: game.hold("foward"), lambda: game.all("rockit")):
        with pytest.raises(AssertionError):
            mistake()
    with pytest.raises(UserError, match="no such mod"):
        Playtest(game="nowhere")


def test_command_of_a_script_needs_a_running_level():
    game = Playtest()
    game.command("save slot; disconnect")
    assert game.command("give all") == "give needs a level"
    assert "needs a level" not in game.command("load slot; give all")
