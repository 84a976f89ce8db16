import json

import pytest

from engine.app.menus.folders import Folders

LATER = json.dumps({"version": 2, "base": None, "has_chosen": True, "mods": [], "more": 1})


@pytest.mark.parametrize("text", ['{"base": "/qua', LATER])
def test_file_that_cannot_be_read_is_kept(home, text):
    (home / "folders.json").write_text(text)
    Folders.read().add_mod(home / "mod")
    assert (home / "folders.json.old").read_text() == text
    assert Folders.read().mods == [home / "mod"]


def test_two_windows_keep_each_others_folders(home):
    first, second = Folders.read(), Folders.read()
    first.add_mod(home / "a")
    second.choose_base(home / "quake")
    second.add_mod(home / "b")
    assert Folders.read() == Folders(home / "quake", True, [home / "b", home / "a"])
