"""Art that is saved while the game runs."""

import pytest

from engine.api import Playtest
from engine.map.content import open_content
from tests.conftest import ROOT
from tests.formats.mesh_samples import Gltf, png
from tests.formats.samples import lay_out, wav
from tests.workshop.desk import watching
from tools.writers import write_pak


def hopping(seconds):
    return Gltf().animate("hop", "translation", [0, seconds], [(0, 0, 0), (0, 1, 0)]).glb()


@pytest.mark.parametrize("command", ["restart", "map fs_room", "reload"])
def test_model_that_appears_or_changes_is_loaded(tmp_path, command):
    game = Playtest(game=lay_out(tmp_path, {"progs/other.glb": hopping(0.1)}))
    with pytest.raises(ValueError, match="missing"):
        game.level.frames("progs/a.glb", "hop")
    for files, count in (
        ({"progs/a.glb": hopping(0.2)}, 2),
        ({"progs/a.glb": hopping(0.3)}, 3),
        ({"pak0.pak": write_pak({"progs/a.glb": hopping(0.4)})}, 4),
        ({"pak0.pak": write_pak({"first": b"x", "progs/a.glb": hopping(0.5)})}, 5),
    ):
        lay_out(tmp_path, files)
        game.command(command)
        assert len(game.level.frames("progs/a.glb", "hop")) == count


def test_side_files_pictures_and_sounds_are_loaded_again_and_the_rest_is_kept(tmp_path):
    files = {"a.glb": Gltf().paint("skin.png").glb(), "b.glb": Gltf().glb()}
    content = open_content(game=lay_out(tmp_path, files))
    content.refresh()
    kept = content.model("b.glb")
    for red in 100, 200:
        lay_out(tmp_path, {"skin.png": png([(red, 0, 0)] * red), "sound/c.wav": wav(bytes(red))})
        assert content.refresh() == {"skin.png", "c.wav"}
        assert content.model("a.glb").parts[0].rgba[0, 0, 0] == red * 0.6
        assert content.picture("skin.png")[0, 0].tolist() == [red, 0, 0, 255]
        assert content.model("skin.png").size == (red, 1)
        assert len(content.sound("c.wav").samples) == red // 2
    assert content.model("b.glb") is kept


def test_mods_ogg_stands_in_for_a_wav(tmp_path):
    tones = (ROOT / "tests" / "audio" / "tones.ogg").read_bytes()
    content = open_content(game=lay_out(tmp_path, {"sound/weapons/guncock.ogg": tones}))
    sound = content.sound("weapons/guncock.wav")
    assert (sound.name.endswith(".ogg"), sound.samples.max() > 1000) == (True, True)


@pytest.mark.slow
def test_rebuilt_progs_runs_at_once(tmp_path):
    progs = (ROOT / "tests" / "released" / "quakec" / "progs.dat").read_bytes()
    game = Playtest(game=lay_out(tmp_path, {"progs.dat": progs}))
    with watching(game, tmp_path) as desk:
        rebuilt = progs.replace(b"\0netname\0", b"\0netnome\0")
        desk.save(tmp_path / "progs.dat", rebuilt, expect="Reloaded the map")
        assert "netnome" in desk.host.server.library.level.edicts.definitions
