"""`foreshock build`, on the checkout and on a small project of its own."""

import sys

import pytest

from engine.system.errors import UserError
from tools.build import ROOT, Builder
from tools.cli import foreshock

SCRIPT = """
from assets.sample_colour import COLOUR
from tools.cli import foreshock
from tools.build import Recipe

RECIPES = (
    Recipe("paint", lambda: {f"out/{COLOUR}.txt": b"paint"}, reads=("notes.txt",)),
    Recipe("wall", lambda: {"out/wall": b"wall"}, after=("paint",)),
    Recipe("door", lambda: {"out/door": b"door"}),
)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Opens a builder on a project whose scripts are read afresh each time."""
    files = {
        "assets/__init__.py": "",
        "assets/sample.py": SCRIPT,
        "assets/sample_colour.py": "COLOUR = 'red'",
        "assets/sample_unused.py": "",
        "notes.txt": "",
    }
    (tmp_path / "assets").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr("assets.__path__", [str(tmp_path / "assets")])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def open_builder():
        builder = Builder(tmp_path)
        for name in ("assets.sample", "assets.sample_colour"):
            sys.modules.pop(name, None)
        return builder

    return open_builder


def build_stale(builder):
    built = []
    for name in builder.plan(builder.recipes):
        if not builder.is_fresh(name):
            builder.build(name)
            built.append(name)
    return built


@pytest.mark.parametrize(
    ("changed", "rebuilt"),
    [
        ("assets/sample_unused.py", []),
        ("assets/sample_colour.py", ["paint", "wall", "door"]),
        ("notes.txt", ["paint"]),
        ("out/wall", ["wall"]),
        ("assets/stamps/door.json", ["door"]),
    ],
)
def test_only_what_has_changed_is_rebuilt(project, tmp_path, changed, rebuilt):
    assert build_stale(project()) == ["paint", "wall", "door"]
    with (tmp_path / changed).open("a") as file:
        file.write("\n# changed")
    assert build_stale(project()) == rebuilt
    assert build_stale(project()) == []


def test_a_file_that_is_no_longer_made_is_removed(project, tmp_path):
    build_stale(project())
    (tmp_path / "assets/sample_colour.py").write_text("COLOUR = 'blue'")
    build_stale(project())
    assert [path.name for path in tmp_path.glob("out/*.txt")] == ["blue.txt"]


def test_a_broken_script_does_not_stop_the_others(project, tmp_path, caplog):
    (tmp_path / "assets/sample_broken.py").write_text("RECIPES = (")
    builder = project()
    assert (builder.broken, builder.plan(["wall"])) == (["assets.sample_broken"], ["paint", "wall"])
    assert "sample_broken" in caplog.text


def test_building_needs_a_checkout(monkeypatch):
    monkeypatch.setitem(sys.modules, "tools.build", None)  # as in a wheel
    with pytest.raises(UserError, match="checkout"):
        foreshock(["build"])


def test_an_unknown_name_is_refused(foreshock):
    result = foreshock("build", "no_such_thing")
    assert result.returncode == 2
    assert "no_such_thing" in result.stderr


@pytest.mark.slow
def test_the_committed_files_are_up_to_date(foreshock):
    result = foreshock("build", "--check")
    assert (result.stdout, result.returncode) == ("up to date\n", 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["palette", "textures", "interface", "fs_room", "b_bh25"])
def test_a_rebuild_gives_the_same_bytes(name):
    for path, data in Builder().recipes[name].make().items():
        assert (ROOT / path).read_bytes() == data, path


def test_a_maps_source_can_be_written_for_an_editor(tmp_path):
    builder = Builder()
    builder.root = tmp_path
    assert '"message" "The Bare Room"' in builder.write_map("fs_room").read_text()
    with pytest.raises(UserError, match="palette is not a map"):
        builder.write_map("palette")


def test_all_the_built_files_fit_in_35_megabytes():
    builder = Builder()
    sizes = [
        (ROOT / path).stat().st_size for name in builder.recipes for path in builder.files(name)
    ]
    assert 1e6 < sum(sizes) <= 35e6
