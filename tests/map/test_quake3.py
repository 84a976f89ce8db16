"""Finding Quake III's maps and their art, and what the adapter makes of them."""

import numpy as np
import pytest

from engine.console.scripts import game_script
from engine.map.content import open_content
from engine.map.pictures import PictureFinder
from engine.map.pvs import Pvs
from engine.system.errors import BadFileError
from tests.formats import samples
from tests.formats.quake3.art import STONE, image
from tests.formats.quake3.samples import ibsp
from tests.formats.samples import lay_out, zipped

RED, GREEN = image((200, 0, 0)), image((0, 200, 0))
MAP = {"maps/a.bsp": ibsp()}


def stone(level):
    return level.surfaces.materials[0].stages[0].frames[0].rgba[1, 1, :3].tolist()


@pytest.mark.parametrize("game", ["baseq3", "BaseOA"])
def test_the_pk3_whose_name_sorts_later_wins_and_a_damaged_one_is_passed_by(tmp_path, game, caplog):
    files = {"pak0.pk3": zipped(MAP | {f"{STONE}.tga": RED}), f"{STONE}.tga": RED, "zz.pk3": "junk"}
    lay_out(tmp_path / game, files | {"Z.PK3": zipped({f"{STONE}.TGA": GREEN})})
    assert stone(open_content(tmp_path).level("a")) == [0, 200, 0]
    assert len(caplog.messages) == 1 and "zz.pk3: is not a readable zip" in caplog.text


def test_pk3s_beside_quakes_paks_are_left_alone(tmp_path):
    lay_out(tmp_path, {"pak0.pak": samples.pak({"b": b"b"}), "z.pk3": zipped({"b": b"z"})})
    assert open_content(tmp_path).search_path.read("b") == b"b"


def test_config_in_a_pk3_never_runs(tmp_path):
    lay_out(tmp_path, {"a.pk3": zipped({"default.cfg": b"unbindall"})})
    assert "unbindall" not in (
        game_script(open_content(None, tmp_path).search_path, "default.cfg") or ""
    )


@pytest.mark.parametrize("name", ["a.pk3", "a.zip"])
def test_a_downloaded_pk3_brings_its_art_even_from_inside_a_zip(tmp_path, name):
    pk3 = zipped(MAP | {f"{STONE}.jpg": GREEN})
    lay_out(tmp_path, {"a.pk3": pk3, "a.zip": zipped({"readme.txt": b"", "A/map-a.pk3": pk3})})
    level = open_content().level(str(tmp_path / name))
    assert (level.name, level.game, level.physics) == ("maps/a.bsp", "quake3", "vq3")
    assert stone(level) == [0, 200, 0]


@pytest.mark.parametrize(
    "picture", [{}, {f"{STONE}.tga": "junk"}, {f"{STONE}.png": image([[(0, 0, 0)] * 4097], "PNG")}]
)
def test_a_missing_damaged_or_huge_picture_is_a_calm_stand_in_and_one_warning(
    tmp_path, picture, caplog
):
    level = open_content(lay_out(tmp_path, MAP | picture)).level("a")
    rgb = level.surfaces.materials[0].stages[0].frames[0].rgba[..., :3]
    assert 90 < rgb.mean() < 180 and rgb.mean(axis=2).std() < 10
    assert len(caplog.messages) == 1 and STONE in caplog.text.replace("\\", "/")


def test_pictures_past_the_limit_are_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.map.pictures.MAX_TEXELS", 20)
    files = {"a.tga": RED, "b.tga": RED, "xrt.tga": RED, "yrt.tga": RED}
    pictures = PictureFinder(open_content(lay_out(tmp_path, files)).search_path)
    assert pictures.find("a") and pictures.find_box("x")
    assert pictures.find("b") is pictures.find_box("y") is None


def test_a_patch_follows_its_curve_and_faces_as_the_floor_does(tmp_path):
    surfaces = open_content(lay_out(tmp_path, MAP)).level("a").surfaces
    a, b, c = surfaces.vertices[surfaces.triangles, :3].reshape(-1, 3, 3).swapaxes(0, 1)
    assert (np.cross(b - a, c - a)[:, 2] < 0).all()
    x, _, z = a[a[:, 2] > 0].T
    assert len(set(x)) > 3 and z == pytest.approx(32 - (x - 128) ** 2 / 128, abs=0.01)


def test_too_many_curves_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.map.quake3.mesh.MAX_SPANS", 0)
    with pytest.raises(BadFileError, match="spans of curves"):
        _ = open_content(lay_out(tmp_path, MAP)).level("a").surfaces


@pytest.mark.parametrize(
    ("rows", "sees_across"), [(b"\1\0\3\0", False), (b"\3\0\2\0", True), (None, True)]
)
def test_a_cluster_sees_what_its_row_says(tmp_path, rows, sees_across):
    lump = b"\2\0\0\0\2\0\0\0" + rows if rows else b""
    pvs = Pvs(open_content(lay_out(tmp_path, {"maps/a.bsp": ibsp(visibility=lump)})).level("a"))
    pvs.look_from((50, 0, 50), (50, 0, 50))
    assert pvs.might_see((90, 0, 50)) and pvs.might_see((-50, 0, 50)) == sees_across
