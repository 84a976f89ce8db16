import json

import pytest

from engine.app.installs import find_quakes
from tests.conftest import set_user_folder


@pytest.fixture
def user(tmp_path, monkeypatch):
    set_user_folder(monkeypatch, tmp_path)
    return tmp_path


def install(folder, pak="id1/pak0.pak"):
    (folder / pak).parent.mkdir(parents=True)
    (folder / pak).touch()
    return folder


def found_in(folder):
    return [each for each in find_quakes() if folder in each.parents]


def test_quake_in_a_second_steam_library_is_found_with_its_re_release(user):
    quake = install(user / "Big Disk" / "steamapps" / "common" / "Quake", "Id1/PAK0.PAK")
    install(quake / "rerelease")
    listing = user / ".local" / "share" / "Steam" / "steamapps" / "libraryfolders.vdf"
    listing.parent.mkdir(parents=True)
    listing.write_text(
        f'"libraryfolders"\n{{\n\t"1"\n\t{{\n\t\t"path"\t\t"{user}/Big Disk"\n\t}}\n}}'
    )
    assert found_in(user) == [quake, quake / "rerelease"]


def test_usual_folders_count_only_with_game_data(user):
    gog = install(user / "GOG Games" / "quake")
    (user / "Games" / "Quake" / "id1").mkdir(parents=True)
    assert found_in(user) == [gog]


def test_quake_from_epic_is_found(user, monkeypatch):
    quake = install(user / "Epic Games" / "QUAKE_1")
    games = [{"InstallLocation": str(each)} for each in (user / "Other", quake)]
    listing = user / "ProgramData" / "Epic" / "UnrealEngineLauncher" / "LauncherInstalled.dat"
    listing.parent.mkdir(parents=True)
    monkeypatch.setenv("PROGRAMDATA", str(user / "ProgramData"))
    listing.write_text(json.dumps({"InstallationList": games}))
    assert found_in(user) == [quake]
    listing.write_text("[")
    assert found_in(user) == []
