"""What other editors write, and what `misc_external_map` brings in."""

import numpy as np
import pytest

from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.formats.search_path import SearchPath
from engine.formats.surfaces import texture_coordinates
from engine.system.errors import BadFileError
from engine.workshop.builds import Build
from tests.compiler.light.probe import faces_at
from tests.compiler.sources import box, entity, room
from tools.compiler.pipeline import compile_map, compile_text

CRATE = (0, 0, 0), (64, 32, 16)


def texel_at(bsp, point, normal, model=0):
    texinfo = bsp.texinfo[bsp.faces["texinfo"][next(faces_at(bsp, point, normal, model))]]
    return texture_coordinates(np.array([point]), texinfo["axes"])[0].tolist()


@pytest.mark.parametrize(("word", "extra"), [("brushDef\n", "0 0 0"), ("", "")])
def test_radiants_matrix_counts_in_whole_tiles(word, extra):
    brush = box(*CRATE, "( ( 0.03125 0 0.25 ) ( 0 0.0625 0 ) ) temple_floor", extra)
    bsp = compile_text(room(f"{{\n{word}{brush}}}\n"))
    tile = next(each.pixels.shape[::-1] for each in bsp.textures if each.name == "temple_floor")
    # On a floor s runs along y and t along x; on a wall s is level and t runs down.
    assert texel_at(bsp, (8, 16, 16), (0, 0, 1)) == pytest.approx(np.multiply(tile, (0.75, 0.5)))
    assert texel_at(bsp, (64, 16, 8), (1, 0, 0)) == pytest.approx(np.multiply(tile, (0.75, -0.5)))


@pytest.mark.parametrize(("mark", "texel"), [("TX1", [32, -4]), ("TX2", [4, -32])])
def test_quarks_points_are_corners_of_128_texels(mark, texel):
    *sides, _top, end = box(*CRATE).splitlines(keepends=True)
    top = f"( 0 0 16 ) ( 0 256 16 ) ( 64 0 16 ) wall 9 9 9 9 9 //{mark}\n"
    bsp = compile_text(room("".join([*sides, top, end])))
    assert texel_at(bsp, (16, 8, 16), (0, 0, 1)) == pytest.approx(texel)


@pytest.mark.parametrize("offset", ["nan", "-nan(ind)", "1e99"])
def test_an_offset_that_is_no_number_is_mended_with_a_warning(offset, caplog):
    text = room(box(*CRATE, "wall", f"[ 1 0 0 {offset} ] [ 0 -1 0 0 ] 0 1 1"))
    assert texel_at(compile_text(text), (8, 4, 16), (0, 0, 1)) == [8, -4]
    assert "line 51: a texture of the brush has unusable axes" in caplog.text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"message" "a \bb c\b d"', "a \xe2\xa0\xe3 d"),
        (r'"message" "\ba\nb"', "\xe1\\n\xe2"),
        (r'"message" "sounds\bell.wav"', r"sounds\bell.wav"),
        ("message hello", "hello"),
        ('" message " hello // a note', "hello"),
    ],
)
def test_gold_letters_and_bare_words(written, meant):
    bsp = compile_text(room().replace("\n", f"\n{written}\n", 1))
    assert parse_entities(bsp.entity_text, "")[0]["message"] == meant


def with_prefab(folder, classname="func_door", path="Parts\\Crate.map", **keys):
    (folder / "parts").mkdir(exist_ok=True)
    (folder / "parts" / "crate.map").write_text(
        entity("worldspawn") + entity("func_group", box(*CRATE))
    )
    keys = {f"_external_map{name}": value for name, value in keys.items()}
    keys |= {"_external_map": path, "_external_map_classname": classname}
    user = entity("misc_external_map", origin="100 0 50", targetname="lid", **keys)
    (folder / "main.map").write_text(room(entities=[user]))
    return folder / "main.map"


def compiled(source):
    return read_bsp(compile_map(source, fast=True).read_bytes(), "main.bsp")


@pytest.mark.parametrize(
    ("keys", "low", "high", "mark"),
    [
        ({}, (100, 0, 50), (164, 32, 66), (108, 4, 66)),
        ({"_angle": 90}, (68, 0, 50), (100, 64, 66), (96, 8, 66)),
        ({"_scale": 2}, (100, 0, 50), (228, 64, 82), (116, 8, 82)),
        ({"_scale": "-1 1 2", "_angles": "0 90 0"}, (68, -64, 50), (100, 0, 82), (96, -8, 82)),
        ({"_angles": "90 0 0"}, (100, 0, -14), (116, 32, 50), None),
    ],
)
def test_an_external_map_is_scaled_turned_and_moved_with_its_textures(
    tmp_path, keys, low, high, mark
):
    bsp = compiled(with_prefab(tmp_path, **keys))
    assert (*bsp.models[1]["mins"] - 1, *bsp.models[1]["maxs"] + 1) == (*low, *high)
    assert not mark or texel_at(bsp, mark, (0, 0, 1), 1) == pytest.approx([8, -4])
    door = {"classname": "func_door", "origin": "0 0 0", "targetname": "lid", "model": "*1"}
    assert parse_entities(bsp.entity_text, "")[-1] == door


def test_an_external_map_can_join_the_world_and_its_change_makes_the_bsp_stale(tmp_path):
    source = with_prefab(tmp_path, "func_detail")
    bsp = compiled(source)
    assert (len(bsp.models), len([*faces_at(bsp, (108, 4, 66))])) == (1, 1)
    assert Build(source, SearchPath()).is_fresh
    (tmp_path / "parts" / "crate.map").write_text(entity("worldspawn", box((0, 0, 0), (8, 8, 8))))
    assert not Build(source, SearchPath()).is_fresh


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"path": "gone.map"}, "gone.map: not found"),
        ({"classname": ""}, "needs _external_map and _external_map_classname"),
        ({"_angles": "0,90,0"}, "_external_map_angles: needs three numbers"),
        ({"_scale": "1 0 1"}, "_external_map_scale: needs one or three numbers"),
    ],
)
def test_an_external_map_that_cannot_be_had_is_refused_at_its_line(tmp_path, keys, cause):
    with pytest.raises(BadFileError, match=f"main.map: line 56: .*{cause}"):
        compile_map(with_prefab(tmp_path, **keys))
