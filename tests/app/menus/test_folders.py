import json

import pytest

from engine.app.menus.folders import Folders, choose_base, remember_mod

LATER = json.dumps({"version": 2, "base": None, "has_chosen": True, "mods": [], "more": 1})


@pytest.mark.parametrize("text", ['{"base": "/qua', LATER])
def test_file_that_cannot_be_read_is_kept(home, text):
    (home / "folders.json").write_text(text)
    remember_mod(home / "mod")
    assert (home / "folders.json.old").read_text() == text
    assert Folders.read().mods == [home / "mod"]


def test_each_choice_keeps_the_others_in_the_file(home):
    remember_mod(home / "a")
    choose_base(home / "quake")
    remember_mod(home / "b")
    assert Folders.read() == Folders(home / "quake", True, [home / "b", home / "a"])
