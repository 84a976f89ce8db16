import os
import shutil
import zlib

import pytest

from engine.formats import downloads
from engine.formats.downloads import install, is_zipped_mod, unpacked
from engine.system.errors import BadFileError
from tests.formats.samples import lay_out, zipped


@pytest.fixture(autouse=True)
def own_cache(home, monkeypatch):
    """The usual one is shared between tests, for its kernels."""
    monkeypatch.setattr("engine.formats.downloads.cache_folder", lambda: home / "unshared")


@pytest.fixture
def zip_of(tmp_path):
    def make(names, name="Down.ZIP"):
        return lay_out(tmp_path, {name: zipped({each: each for each in names.split("|")})}) / name

    return make


def files_in(folder):
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in paths if path != ".download")


@pytest.mark.parametrize(
    ("names", "name", "files"),
    [
        ("PROGS.DAT|Maps/A.bsp", "down", ["maps/a.bsp", "progs.dat"]),
        ("progs.dat|a.bsp|a.lit", "down", ["maps/a.bsp", "maps/a.lit", "progs.dat"]),
        ("readme.txt|Mod/Pak0.PAK|__MACOSX/Mod/._Pak0.PAK", "mod", ["pak0.pak"]),
        ("Quake\\mod\\progs.dat|Quake\\id1\\pak0.pak", "mod", ["progs.dat"]),
        ("id1/pak2.pak", "down", ["pak2.pak"]),
        ("m/pak0.pak|m/src/progs.dat", "m", ["pak0.pak", "src/progs.dat"]),
    ],
)
def test_game_folder_is_found_wherever_it_lies(zip_of, names, name, files):
    assert is_zipped_mod(zip_of(names))
    folder = unpacked(zip_of(names))
    assert (folder.name, files_in(folder)) == (name, files)


def test_map_with_a_progs_among_its_sources_is_a_map_but_can_be_the_game(zip_of):
    path = zip_of("pack/maps/a.bsp|pack/source/progs.dat")
    assert not is_zipped_mod(path)
    assert files_in(unpacked(path)) == ["maps/a.bsp", "source/progs.dat"]


def test_neither_python_nor_a_name_that_leads_outside_is_written(zip_of, tmp_path, home):
    path = zip_of(f"progs.dat|../out|{tmp_path}/out|C:/out|a/../../out|A.PY|b.py.|c/__init__.py")
    assert files_in(install(unpacked(path))) == ["progs.dat"]
    assert not [*tmp_path.rglob("out"), *home.rglob("out")]


def test_zip_that_has_moved_is_the_same_mod_and_is_installed_once(zip_of, tmp_path, home):
    first = unpacked(zip_of("m/progs.dat"))
    assert unpacked(shutil.copy(zip_of("m/progs.dat"), tmp_path / "again.zip")) == first
    assert install(first) == install(first) == home / "mods" / "m"
    assert install(unpacked(zip_of("m/progs.dat|m/new"))) == home / "mods" / "m-2"


def test_cache_keeps_the_latest_four_and_those_of_today(zip_of):
    folders = [unpacked(zip_of(f"m{number}/progs.dat")) for number in range(6)]
    assert all(folder.exists() for folder in folders)
    for number, folder in enumerate(folders):
        os.utime(folder.parent, (number, number))
    unpacked(zip_of("m0/progs.dat"))
    assert [folder.name for folder in folders if folder.exists()] == ["m0", "m3", "m4", "m5"]


@pytest.mark.parametrize("names", ["readme.txt", "progs.dat|a|a/b", f"progs.dat|{'x' * 99}"])
def test_refusal_names_the_zip_and_leaves_nothing(zip_of, home, names, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_UNPACKED_SIZE", 50)
    with pytest.raises(BadFileError, match=r"Down\.ZIP"):
        unpacked(zip_of(names))
    assert not list(home.glob("unshared/downloads/*"))


@pytest.mark.parametrize(
    ("names", "files"),
    [
        ("Mod/Mine.py|Mod/tests/a.py", ["Mine.py", "tests/a.py"]),
        ("mine.py|a.bsp", ["maps/a.bsp", "mine.py"]),
        ("m/a/__init__.py|m/progs/box.bsp", ["a/__init__.py", "progs/box.bsp"]),
        ("m/progs/v_shot.mdl", ["progs/v_shot.mdl"]),
        ("m/progs.dat|m/build.py", ["progs.dat"]),
    ],
)
def test_python_is_unpacked_only_on_request_and_only_if_it_would_run(zip_of, names, files):
    assert is_zipped_mod(zip_of(names))
    assert files_in(unpacked(zip_of(names), with_python=True)) == files
    assert not [*unpacked(zip_of(names)).rglob("*.py")]


def test_other_code_with_the_same_crc_is_another_mod(tmp_path):
    twins = b"plumless", b"buckeroo"
    assert zlib.crc32(twins[0]) == zlib.crc32(twins[1])
    for code in twins:
        lay_out(tmp_path, {"m.zip": zipped({"m/a.py": code})})
        assert (
            install(unpacked(tmp_path / "m.zip", with_python=True)) / "a.py"
        ).read_bytes() == code
