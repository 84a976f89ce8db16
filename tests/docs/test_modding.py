"""Follows docs/modding.md from top to bottom, with the page's own commands and files."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.api import Playtest
from tests.conftest import ROOT
from tests.docs.pages import blocks, files_in
from tests.workshop.desk import watching

PAGE = "modding.md"


def shots_in_a_second(game):
    game.sounds.clear()
    game.hold("attack")
    game.advance(0.98)
    game.release("attack")
    game.advance(0.5)
    return game.sounds.count("weapons/guncock.wav")


@pytest.mark.slow
def test_new_user_can_follow_the_guide(foreshock, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [shlex.split(line) for text in blocks(PAGE, "sh") for line in text.splitlines()]
    new_mod, (_, map_name, _, mod), inspect, run_tests, pack, editor_setup = lines
    console_line, map_entity = blocks(PAGE, "")
    files = files_in(PAGE)
    assert len(files) == len(blocks(PAGE, "python"))

    assert foreshock(*new_mod[1:]).returncode == 0
    game = Playtest(map_name, game=mod)
    with watching(game, tmp_path / mod) as desk:

        def save(name):
            desk.save(Path(name), files.pop(name), expect="Reloaded the scripts")

        assert shots_in_a_second(game) == 2
        save("mymod/shotgun.py")
        assert shots_in_a_second(game) == 10

        save("mymod/spring.py")
        game.command(console_line)
        assert [spring.speed for spring in game.all("trap_spring")] == [300]

        game.hold("moveleft")
        game.advance(0.3)
        place, source = game.player.origin, Path("mymod/maps/yard.map")
        desk.save(source, source.read_text() + map_entity, expect="Reloaded the map")
        assert [spring.speed for spring in game.all("trap_spring")] == [400]
        assert game.player.origin == place

    shutil.copytree(ROOT / "mods" / "armoury" / "progs", "mymod/progs")
    assert "walk" in foreshock(*inspect[1:]).stdout
    for name, text in files.items():
        Path(name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    tests = subprocess.run([sys.executable, "-m", *run_tests], capture_output=True, text=True)
    assert " 4 passed" in tests.stdout, tests.stdout

    assert foreshock(*editor_setup[1:], tmp_path / "editor").returncode == 0
    assert "= trap_spring :" in next((tmp_path / "editor").glob("*.fgd")).read_text()

    assert foreshock(*pack[1:]).returncode == 0
    shutil.rmtree(mod)
    monkeypatch.setenv("FORESHOCK_HOME", str(tmp_path / "friend"))
    play = '--seconds 4 --json +ent_spawn monster_scuttler origin "-192 96 24" +ent_use *scuttler'
    agreed = foreshock("sim", "--game", "mymod.zip", *shlex.split(play))
    facts = json.loads(agreed.stdout)
    assert (facts["map"], facts["script_errors"], facts["health"] < 100) == ("yard", [], True)
    assert "warning" not in agreed.stderr
    unasked = foreshock("sim", "mymod.zip", "--seconds", "0.1", "--json")
    assert json.loads(unasked.stdout)["unknown_classes"] == ["trap_mine", "trap_spring"]
    assert "runs only if you agree" in unasked.stderr

    game = Playtest(game="mymod.zip")
    game.command("impulse 20; impulse 2")
    game.advance(0.1)
    assert '"30"' in game.command("fov")
