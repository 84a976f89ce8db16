import zipfile

import pytest

from engine.formats.notes import FileNotes
from engine.formats.search_path import SearchPath


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FORESHOCK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def noted(path, fresh, *facts):
    """In a new start, which would work out `fresh`."""
    notes = FileNotes("test")
    note = notes.get(path, lambda: fresh, *facts)
    notes.save()
    return note


@pytest.mark.parametrize("inside", ["", "maps/a.bsp"])
def test_a_note_outlasts_a_start_but_no_change_of_its_file_or_archive(tmp_path, inside):
    (file := tmp_path / "file").write_bytes(b"one")
    assert [noted(file / inside, each) for each in "ab"] == ["a", "a"]
    file.write_bytes(b"another")
    assert noted(file / inside, "c") == "c"
    assert noted(file / inside, "d", "skill 3") == "d"


def test_damaged_notes_are_made_again(tmp_path, cache):
    (file := tmp_path / "file").touch()
    noted(file, "old")
    whole = (cache / "test.notes").read_bytes()
    for size in range(0, len(whole), 7):
        (cache / "test.notes").write_bytes(whole[:size])
        assert noted(file, size) == size


def test_a_listing_gives_the_files_that_count(tmp_path):
    for name in ("id1/maps/a.bsp", "id1/maps/b.bsp", "id1/maps/C.BSP", "mod/Maps/A.bsp"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    with zipfile.ZipFile(tmp_path / "id1" / "z.pk3", "w") as archive:
        archive.writestr("maps/B.bsp", "zipped")
    files = SearchPath(tmp_path, "mod").files("maps", ".bsp")
    read = {found.stem: found.read() for found in files if len(found.stem) == 1}
    assert read == {"a": b"mod/Maps/A.bsp", "b": b"zipped", "c": b"id1/maps/C.BSP"}
