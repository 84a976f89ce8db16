"""`convert` and `pack`, and the example in docs/art.md."""

import json
import shlex
import shutil
import zipfile

import numpy as np
import pytest

from engine.api import Playtest
from engine.formats.mdl import read_mdl
from engine.formats.pak import Pak
from engine.formats.search_path import EXAMPLE_MODS
from engine.map.content import open_content
from tests.conftest import WINDOWS, link
from tests.docs.pages import files_in
from tests.formats.mesh_samples import Gltf, png
from tests.formats.samples import lay_out
from tests.formats.test_downloads import own_cache  # noqa: F401 (a fixture)
from tools.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(line))
        printed = capsys.readouterr()
        assert ending.value.code == status, printed
        return printed

    return run


def test_converted_model_keeps_its_shape_colours_and_animations(run, tmp_path):
    gltf = Gltf().paint(png([(250, 0, 0), (250, 250, 250)]))
    gltf.animate("hop", "translation", [0, 0.2], [(0, 0, 0), (0, 1, 0)])
    lay_out(tmp_path, {"a.glb": gltf.glb()})
    assert "hop: frames 1 to 2" in run("convert a.glb").out
    model = read_mdl((tmp_path / "a.mdl").read_bytes(), "a.mdl")
    corners = model.triangles[0, 1:]
    expected = {(0, 0, 32): (150, 0, 0), (0, 32, 32): (150,) * 3, (0, 0, 96): (150, 0, 0)}
    for point, (_, s, t) in zip(
        model.positions()[2, corners], model.texcoords[corners], strict=True
    ):
        colour = open_content().palette[model.pictures[0, t, s]]
        assert np.allclose(colour, expected.pop(tuple(point.round())), atol=20)
    assert not expected
    assert "exists already" in run("convert a.glb", 2).err
    assert "is an input" in run("convert a.glb -o a.glb", 2).err
    assert json.loads(run("inspect a.glb --json").out)["animations"] == {"hop": 2}


def test_only_what_is_for_others_is_packed(run, tmp_path):
    kept = "Mine.py", "secrets.py", "sound/misc/secret.wav"
    private = ".env .git/config __pycache__/a.pyc a.py~ env/pyvenv.cfg id_rsa my_token.txt a.pem"
    lay_out(tmp_path / "m", {name: name for name in (*kept, *private.split())})
    lay_out(tmp_path, {"m/notes": "-----BEGIN EC PRIVATE KEY-----", "diary": "Dear diary"})
    if not WINDOWS:
        link(tmp_path / "m" / "readme.txt", tmp_path / "diary")
    assert "my_token.txt is left out" in run("pack m").err
    assert zipfile.ZipFile(tmp_path / "m.zip").namelist() == [f"m/{name}" for name in kept]
    assert "exists already" in run("pack m", 2).err
    run("pak create m.pak m")
    assert [*Pak(tmp_path / "m.pak").entries] == ["sound/misc/secret.wav"]


def test_manuals_weapon_has_two_fires_and_an_icon(tmp_path):
    shutil.copytree(EXAMPLE_MODS / "armoury", tmp_path / "mymod", ignore=lambda *it: ["stall.py"])
    lay_out(tmp_path, files_in("art.md"))
    game = Playtest(game=tmp_path / "mymod")
    game.command("give riveter; give rivets 50; impulse 4")
    game.press("attack2")
    assert (game.player.ammo["rivets"], [*game.hud.values()]) == (45, ["gfx/rivets.png"])
