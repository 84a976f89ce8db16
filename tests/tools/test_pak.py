import pytest

from tests.conftest import link
from tests.formats import samples
from tests.formats.samples import lay_out

FILES = {"maps/a.bsp": b"map", "progs/b.mdl": b"model"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path / "here", {"pak0.pak": samples.pak(FILES)}))
    return tmp_path / "here"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_list_gives_sizes_and_names(foreshock):
    assert foreshock("pak", "list", "pak0.pak").stdout.split() == [
        *("3", "maps/a.bsp", "5", "progs/b.mdl")
    ]
    assert foreshock("pak", "list", "pak0.pak", "*.MDL").stdout.split() == ["5", "progs/b.mdl"]
    assert foreshock("pak", "list", "pak0.pak", "*.wav").returncode == 2


def test_extract_replaces_nothing_unless_forced(foreshock, here):
    lay_out(here, {"pak0/progs/b.mdl": "edited"})
    refused = foreshock("pak", "extract", "pak0.pak")
    assert refused.returncode == 2 and "b.mdl: exists already" in refused.stderr
    assert files_in(here / "pak0") == {"progs/b.mdl": b"edited"}
    assert foreshock("pak", "extract", "pak0.pak", "--force").returncode == 0
    assert files_in(here / "pak0") == FILES


def test_extract_writes_nothing_outside(foreshock, here, tmp_path):
    names = ["../up", "../../up", "..\\up", str(here / "absolute")[:55], "ok"]
    lay_out(here, {"pak0.pak": samples.pak(dict.fromkeys(names, b""))})
    assert "unsafe names" in foreshock("pak", "extract", "pak0.pak", "-o", "out").stderr
    assert set(files_in(tmp_path)) == {"here/pak0.pak", "here/out/ok"}


def test_extract_follows_no_link_out_of_its_folder(foreshock, here):
    link(lay_out(here / "out", {}) / "maps", lay_out(here / "elsewhere", {}))
    assert foreshock("pak", "extract", "pak0.pak", "-o", "out").returncode == 2
    assert not files_in(here / "elsewhere")


def test_create_packs_game_data_in_lower_case(foreshock, here):
    files = {"Maps/A.bsp": "map", "progs/b.mdl": "model", ".git/HEAD": "", "mod.py": ""}
    lay_out(here / "mod", files)
    for flags in ([], ["--force"]):  # the second time, the pak is in the folder
        assert foreshock("pak", "create", "mod/pak1.pak", "mod", *flags).returncode == 0
        assert (here / "mod/pak1.pak").read_bytes() == samples.pak(FILES)


@pytest.mark.parametrize("files", [{}, {"x" * 60: ""}, {"a": "", "A": ""}])
def test_create_refuses_what_a_pak_cannot_hold(foreshock, here, files):
    if len(list(lay_out(here / "mod", files).iterdir())) < len(files):
        pytest.skip("names on this disk cannot differ only in case")
    result = foreshock("pak", "create", "new.pak", here / "mod")
    assert result.returncode == 2 and not (here / "new.pak").exists()
