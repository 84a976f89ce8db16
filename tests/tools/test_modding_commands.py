"""new-mod and editor-setup."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from engine.api import Playtest
from engine.formats.search_path import EXAMPLE_MODS
from engine.formats.wad import read_wad
from engine.system.paths import data_folder
from tests.conftest import ROOT
from tests.scripting.mods import write
from tools.compiler.pipeline import compile_text
from tools.editor.trenchbroom import user_folder

STRING = r'"[^"\\]*"'
ITEMS = rf"\[(?:\s*\d+ : {STRING}(?: : 0)?)+\s*\]"
PROPERTY = rf"""\w+\((?:
    flags\)\ =\s*{ITEMS.replace(" ", "[ ]")}
  | choices\)\ :\ {STRING}\ :\ \d+\ =\s*{ITEMS.replace(" ", "[ ]")}
  | integer\)\ :\ {STRING}(?:\ :\ -?\d+)?
  | (?:float|string|target_source|target_destination)\)\ :\ {STRING}(?:\ :\ {STRING})?)"""
ENTRY = re.compile(
    rf"@(Base|Point|Solid)Class([^=]*)=\ (\w+)(?:\ :\ {STRING})?\s*\[((?:\s*{PROPERTY})*)\s*\]",
    re.X,
)


def entries(fgd):
    """Name: (kind, header, properties). All of the file must be in the FGD grammar."""
    text = re.sub(r"^//.*", "", fgd.read_text("utf-8"), flags=re.M)
    assert ENTRY.sub("", text).strip() == ""
    return {name: (kind, header, body) for kind, header, name, body in ENTRY.findall(text)}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mymod", "wave", "deep/er/mön mod"])
def test_new_mod_works_at_once(foreshock, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    advice = shlex.split(foreshock("new-mod", name).stdout.splitlines()[-1])
    result = foreshock("sim", "fs_room", "--seconds", 0.1, "--json", *advice[1:])
    assert json.loads(result.stdout)["script_errors"] == []
    assert re.search(r"\d+ trap_mine", result.stderr)
    assert Path(name, "README.md").read_text("utf-8").startswith(f"# {Path(name).name}\n")


def test_new_mod_overwrites_nothing(foreshock, tmp_path):
    (tmp_path / "mine.py").write_text("precious")
    for taken in tmp_path, tmp_path / "mine.py":
        assert foreshock("new-mod", taken).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.fixture
def editor(foreshock, tmp_path):
    def set_up(*arguments):
        result = foreshock("editor-setup", tmp_path / "tb", *arguments)
        assert result.returncode == 0, result.stderr
        return tmp_path / "tb"

    return set_up


def test_configuration_names_only_files_that_are_there(editor):
    folder = editor()
    config = json.loads((folder / "GameConfig.cfg").read_text())
    assert (config["version"], config["name"]) == (9, "Foreshock")
    assert (folder / "assets" / config["materials"]["palette"]).stat().st_size == 768
    (fgd,) = config["entities"]["definitions"]
    models = re.findall(r'"path": "([^"]+)"', (folder / fgd).read_text())
    assert "progs/ogre.mdl" in models
    assert all((folder / "assets" / model).is_file() for model in models)
    for format in config["fileformats"]:
        text = (folder / format["initialmap"]).read_text()
        assert ("[" in text) == (format["format"] == "Valve")
        wad = Path(re.search(r'"wad" "(.*)"', text)[1])
        assert read_wad(wad.read_bytes(), "ours").texture("temple_floor")
        assert len(compile_text(text).faces) < 60  # sealed, so that the outside is gone


def test_fgd_describes_a_mods_class_and_ours(editor, tmp_path):
    text = '''
    @entity("trap_é", box=((-1, -2, -3), (4, 5, 6)))
    class Trap(Entity):
        """Says "boo" \\\\ twice."""
        model_name, skin = "progs/eyes.mdl", 2
        power: float = key(1.5, 'a "number"', name="dmg")
        loud: bool = flag(4, "is loud")
    @entity("func_door")
    class Door(classes.func_door):
        speed = 7
    '''
    found = entries(editor("--game", write(tmp_path / "a mod", a=text)) / "Foreshock-a_mod.fgd")
    kind, header, body = found["trap_é"]
    assert (kind, "size(-1 -2 -3, 4 5 6)" in header, '"skin": 2' in header) == ("Point", True, True)
    assert """dmg(float) : "a 'number'" : "1.5\"""" in body
    assert '4 : "is loud" : 0' in body
    assert found["func_door"][0] == found["func_detail"][0] == found["worldspawn"][0] == "Solid"
    assert 'speed(float) : "units a second" : "7"' in found["func_door"][2]
    assert not {"rocket", "player", "held_axe"} & found.keys()
    bases = {base for _, header, _ in found.values() for base in re.findall(r"\b[A-Z]\w+", header)}
    assert bases == {name for name, (kind, *_) in found.items() if kind == "Base"}


def test_fgd_has_every_key_and_class_in_the_mappers_docs(editor):
    fgd = (editor() / "Foreshock.fgd").read_text()
    pages = [(ROOT / "docs" / name).read_text("utf-8") for name in ("lighting.md", "mapping.md")]
    cells = re.findall(r"^\| (`[^|]*)\|", "".join(pages), re.M)
    names = {name for cell in cells for name in re.findall(r"`((?:_|func_)\w+)`", cell)}
    assert len(names) > 40
    assert {name for name in names if f" {name}(" not in fgd and f"= {name} :" not in fgd} <= {
        "_sun_mangle"
    }


@pytest.mark.slow
def test_users_profiles_and_other_mods_survive(editor):
    file = editor() / "CompilationProfiles.cfg"
    config = json.loads(file.read_text())
    config["profiles"][0]["tasks"][0]["enabled"] = True  # as TrenchBroom saves it
    config["profiles"][1]["workdir"] = "edited"
    config["profiles"].append({"name": "Mine", "workdir": "x", "tasks": []})
    file.write_text(json.dumps(config))
    for arguments in (), (), ("--game", "statue"):
        folder = editor(*arguments)
    profiles = json.loads(file.read_text())["profiles"]
    assert [each["workdir"] for each in profiles[1:4:2]] == ["edited", "x"]
    assert len({each["name"] for each in profiles}) == len(profiles) == 3 + 1 + 1 + 3
    definitions = json.loads((folder / "GameConfig.cfg").read_text())["entities"]["definitions"]
    assert definitions == ["Foreshock-statue.fgd", "Foreshock.fgd"]
    file.write_text("// with a comment\n{}")
    editor()
    assert file.read_text() == "// with a comment\n{}"


@pytest.mark.slow
def test_edited_files_stay_and_the_others_are_brought_up_to_date(editor, tmp_path, caplog):
    def with_class(name):
        return editor("--game", write(tmp_path / "mod", a=f'@entity("{name}")\nclass A(Entity): 1'))

    folder = with_class("trap_one")
    edited = [folder / name for name in ("GameConfig.cfg", "first_valve.map", "foreshock.wad")]
    for file in edited:
        file.write_text("mine")
    with_class("trap_two")
    fgd = folder / "Foreshock-mod.fgd"
    assert "trap_two" in fgd.read_text() and not caplog.text
    fgd.write_text("mine")
    with_class("trap_three")
    assert {file.read_text() for file in (*edited, fgd)} == {"mine"}
    assert "trap_three" in (folder / "Foreshock-mod.fgd.new").read_text()
    assert "Foreshock-mod.fgd.new" in caplog.text


def test_a_file_that_was_there_before_the_first_set_up_stays(editor, tmp_path):
    (tmp_path / "tb").mkdir()
    (tmp_path / "tb" / "Foreshock.fgd").write_text("mine")
    assert (editor() / "Foreshock.fgd").read_text() == "mine"


ODD_FOLDERS = ["it's ${HOME}", *(['a "b" %41', "c\\"] if os.name == "posix" else [])]


@pytest.mark.slow
@pytest.mark.parametrize("folder", [None, *ODD_FOLDERS])
def test_compile_profile_builds_the_map_that_the_launch_profile_plays(
    editor, foreshock, tmp_path, folder
):
    def words(parameters):
        """As TrenchBroom reads them: it has no way to escape a quote."""
        values = {"MAP_DIR_PATH": tmp_path, "MAP_FULL_NAME": "yard.map", "MAP_BASE_NAME": "yard"}
        values["'$'"] = "$"
        line = re.sub(r"\$\{(.*?)\}", lambda match: str(values[match[1]]), parameters)
        assert "\\" not in line.replace(str(tmp_path), "")
        return shlex.split(line.removeprefix("-P -m engine.system.launcher "))

    (tmp_path / "yard.map").write_bytes((EXAMPLE_MODS / "starter/maps/yard.map").read_bytes())
    wanted = write(tmp_path / folder, a="") if folder else data_folder() / "mods" / "my_maps"
    folder = editor(*(["--game", wanted] if folder else []))
    (task,) = json.loads((folder / "CompilationProfiles.cfg").read_text())["profiles"][0]["tasks"]
    (launch,) = json.loads((folder / "GameEngineProfiles.cfg").read_text())["profiles"]
    assert Path(task["tool"]).is_file()
    assert foreshock(*words(task["parameters"])).returncode == 0
    _, name, _, mod = words(launch["parameters"])
    assert Playtest(name, game=mod).level.name == "yard"
    assert (wanted / "maps" / "yard.bsp").is_file()


def test_default_folder_is_trenchbrooms_own(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    assert user_folder() == Path.home() / ".TrenchBroom" / "games" / "Foreshock"
