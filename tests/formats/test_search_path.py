import os

import pytest

from engine.formats.search_path import Layer, SearchPath
from engine.system.errors import BadFileError
from tests.conftest import posix_only
from tests.formats.own_data import own  # noqa: F401
from tests.formats.samples import lay_out, pak


def test_the_mod_hides_the_base_game_which_hides_ours(tmp_path):
    lay_out(tmp_path, {"own/a": "own", "own/b": "own", "own/c": "own", "own/own_maps/m": "map"})
    lay_out(tmp_path, {"id1/pak0.pak": pak({"a": b"base", "b": b"base"}), "mod/a": "mod"})
    path = SearchPath(tmp_path, "mod")
    assert [path.read(name) for name in "abcd"] == [b"mod", b"base", b"own", None]
    assert [found.layer for found in path.find_all("a")] == [Layer.MOD, Layer.BASE, Layer.OWN]
    assert (path.read("a", Layer.BASE), path.read("b", Layer.MOD)) == (b"base", None)
    assert (path.read("maps/m"), path.read("m")) == (b"map", None)


def test_later_paks_hide_earlier_ones_and_loose_files(tmp_path):
    paks = {f"pak{n}.pak": pak({"a": b"%d" % n}) for n in (0, 2, 10)}
    path = SearchPath(lay_out(tmp_path / "id1", {**paks, "a": "loose"}))
    assert [found.read() for found in path.find_all("a")] == [b"10", b"2", b"0", b"loose"]


def test_letter_case_does_not_matter(tmp_path):
    files = {"Id1/PAK0.PAK": pak({"Progs/Player.MDL": b"model"}), "Id1/Maps/A.BSP": "a"}
    path = SearchPath(lay_out(tmp_path, {**files, "Id1/maps/b.bsp": "b", "MyMod/X": "x"}), "mymod")
    names = ("progs/player.mdl", "PROGS\\player.mdl", "maps/a.bsp", "maps/B.bsp", "x")
    assert [path.read(name) for name in names] == [b"model", b"model", b"a", b"b", b"x"]


@pytest.mark.parametrize(
    "basedir", ["Mes jeux/Quäke", "Mes jeux/Quäke/id1/", "Mes jeux/Quäke/id1/."]
)
def test_basedir_is_a_quake_folder_or_the_game_folder(tmp_path, basedir):
    lay_out(tmp_path / "Mes jeux/Quäke", {"id1/maps/a.bsp": "a", "mod/b": "b"})
    path = SearchPath(f"{tmp_path}/{basedir}", "mod")
    assert (path.read("maps/a.bsp"), path.read("b")) == (b"a", b"b")


def test_a_mod_is_found_by_path_here_or_among_the_users(tmp_path, home, monkeypatch):
    lay_out(tmp_path, {"work/mine/a": "mine"})
    lay_out(home, {"mods/installed/a": "installed"})
    monkeypatch.chdir(tmp_path / "work")
    games = (tmp_path / "work/mine", "mine", "../work/mine", "installed")
    assert [SearchPath(None, game).read("a") for game in games] == [b"mine"] * 3 + [b"installed"]


def test_the_base_game_is_not_its_own_mod(tmp_path):
    assert SearchPath(lay_out(tmp_path, {"id1/a": ""}), "id1").mod_folder is None


def test_wrong_folders_are_named(tmp_path, caplog):
    with pytest.raises(BadFileError, match="nowhere: is not a folder"):
        SearchPath(tmp_path / "nowhere")
    with pytest.raises(BadFileError, match="absent: there is no such mod"):
        SearchPath(None, "absent")
    SearchPath(tmp_path)
    assert "holds no id1" in caplog.text


def test_a_folder_is_listed_across_the_layers(tmp_path):
    packed = pak({"maps/B.bsp": b"", "maps/a.bsp": b"", "maps/deep/c.bsp": b"", "x.bsp": b""})
    lay_out(tmp_path, {"id1/pak0.pak": packed, "id1/MAPS/A.bsp": "", "id1/MAPS/a.lit": ""})
    lay_out(tmp_path, {"own/own_maps/fs.bsp": ""})
    path = SearchPath(tmp_path)
    assert path.names("maps", ".bsp") == ["maps/a.bsp", "maps/b.bsp", "maps/fs.bsp"]
    assert path.names("Maps/", layer=Layer.OWN) == ["maps/fs.bsp"]
    assert path.names("", ".bsp") == ["x.bsp"]


def test_no_name_leads_outside(tmp_path):
    path = SearchPath(lay_out(tmp_path, {"id1/maps/a": "", "secret": "secret"}))
    names = ["../secret", "maps/../../secret", "..\\secret", str(tmp_path / "secret"), "a\0", ""]
    assert [path.read(name) for name in [*names, "maps", "x" * 5000]] == [None] * 8
    assert path.names("..") == path.names(str(tmp_path)) == []


@posix_only
def test_a_pipe_is_not_a_file(tmp_path):
    os.mkfifo(lay_out(tmp_path / "id1", {}) / "pak0.pak")
    assert SearchPath(tmp_path).read("pak0.pak") is None
