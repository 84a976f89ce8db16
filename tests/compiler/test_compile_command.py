"""Sources as people have them, the files that come out, and what the mapper is told."""

import json

import numpy as np
import pytest

from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.values.contents import Contents
from tests.compiler.brute_force import contents_at
from tests.compiler.sources import box, entity, face, room, start, walls
from tests.conftest import ROOT
from tools.compiler.pipeline import compile_map, compile_text

LAMP = entity("light", origin="0 0 128", _color="1 0.5 0")
CRATE = box((0, 0, 0), (64, 64, 64))
HOLE_AT = 100  # in the ceiling, east of this x
LEAKY = entity("worldspawn", *walls()[:5], box((-272, -272, 256), (HOLE_AT, 272, 272))) + entity(
    "info_player_start", origin="-200 8 24"
)


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "my map.map"
    path.write_text(room(entities=[LAMP]))
    return path


def read(path):
    return read_bsp(path.read_bytes(), path.name)


def line_of(part, text):
    return text[: text.index(part)].count("\n") + 1


def test_compile_writes_a_lit_map_with_a_bar_for_each_stage(foreshock, source):
    result = foreshock("compile", source)
    assert (result.returncode, result.stdout) == (0, f"{source.with_suffix('.bsp')}\n")
    assert all(stage in result.stderr.lower() for stage in ("geometry", "vis", "light"))
    facts = json.loads(foreshock("inspect", source.with_suffix(".bsp"), "--json").stdout)
    assert facts["has_vis"] and facts["has_coloured_light"]


def test_the_output_may_go_elsewhere(foreshock, source, tmp_path):
    assert foreshock("compile", source, "-o", tmp_path / "new" / "a.bsp", "--fast").returncode == 0
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == ["a.bsp", "a.lit"]


def test_the_source_is_never_overwritten(foreshock, source):
    before = source.read_bytes()
    assert foreshock("compile", source, "-o", source).returncode == 2
    assert source.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (room()[:-20], "line "),
        ("", "no worldspawn"),
        (entity("worldspawn") + start(), "no brushes"),
    ],
    ids=["cut short", "empty", "no brushes"],
)
def test_a_failed_compile_leaves_the_previous_files_whole(foreshock, source, text, cause):
    compile_map(source)
    source.write_text(text)
    before = {path: path.read_bytes() for path in source.parent.iterdir()}
    result = foreshock("compile", source)
    assert result.returncode == 2
    assert source.name in result.stderr and cause in result.stderr
    assert {path: path.read_bytes() for path in source.parent.iterdir()} == before


def test_a_leak_is_named_traced_and_playable(source, caplog):
    source.write_text(LEAKY)
    bsp = read(compile_map(source))
    assert "leak from info_player_start at -200 8 24" in caplog.text
    assert not len(bsp.visibility)
    assert contents_at(bsp, [(-200, 8, 25), (-200, 8, 23)], 1).tolist() == [-1, Contents.SOLID]
    trail = np.loadtxt(source.with_suffix(".pts"))
    assert trail[0].tolist() == [-200, 8, 24]
    assert (abs(trail[-1]) > 272).any()
    in_ceiling = (trail[:, 2] > 256) & (trail[:, 2] < 272)
    assert in_ceiling.any() and (trail[in_ceiling, 0] >= HOLE_AT).all()


def test_mending_a_leak_removes_its_trail(source):
    source.write_text(LEAKY)
    compile_map(source)
    source.write_text(room())
    compile_map(source)
    assert not source.with_suffix(".pts").exists()


@pytest.mark.parametrize(
    ("lid", "sealed"),
    [
        (entity("func_group", walls(texture="sky1")[5]), True),
        (entity("func_group", box((-272, -272, 256.01), (272, 272, 272))), True),
        (entity("func_group", box((-272, -272, 273), (272, 272, 280))), False),
        (entity("func_group", walls(texture="*water")[5]), False),
        (entity("func_group", walls(texture="clip")[5]), False),
        (entity("func_detail", walls()[5]), False),
        (entity("func_wall", walls()[5]), False),
    ],
    ids=["sky", "hairline", "gap", "water", "clip", "detail", "entity"],
)
def test_what_seals_a_map(lid, sealed):
    sides = [wall.replace(" 272 ) ", " 256 ) ") for wall in walls()[:5]]
    bsp = compile_text(entity("worldspawn", *sides) + lid + start(), vis=True)
    assert bool(len(bsp.visibility)) == sealed


def test_a_map_with_nobody_inside_says_why_it_has_no_visibility(source, caplog):
    source.write_text(entity("worldspawn", *walls()) + start(0, 0, -8))
    compile_map(source)
    assert "no entity stands in an enclosed space" in caplog.text


def test_a_box_of_nails_is_no_leak(source, caplog):
    source.write_text(entity("worldspawn", box((0, 0, 0), (32, 32, 24), "trigger")) + LAMP)
    assert len(read(compile_map(source)).faces) == 6
    assert not caplog.text
    assert not source.with_suffix(".pts").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("brush", "complaint", "kept"),
    [
        (CRATE.replace(" 64 )", " 0 )"), "no volume", False),
        ("{\n}\n", "no volume", False),
        ("{\n" + CRATE.split("\n", 2)[2], "is open", False),
        (box((0, 0, 0), (2e6, 64, 64)), "beyond 1,048,576", False),
        (CRATE[:-2] + CRATE.split("\n")[1] + "\n}\n", "same plane twice", True),
        (CRATE[:-2] + face((0, 0, 0), (1, 1, 1), (2, 2, 2)) + "}\n", "in one line", True),
    ],
    ids=["flat", "no faces", "open", "too large", "repeated plane", "no plane"],
)
def test_a_faulty_brush_is_named_by_its_line(brush, complaint, kept, caplog):
    text = room(brush, box((100, 100, 0), (164, 164, 64)))
    bsp = compile_text(text)
    (message,) = caplog.messages
    assert f"line {line_of(brush, text)}: " in message and complaint in message
    assert (contents_at(bsp, (32, 32, 32), 0) == Contents.SOLID) == kept
    assert contents_at(bsp, (132, 132, 32), 0) == Contents.SOLID


def test_a_door_with_no_sound_brush_is_left_out(caplog):
    doors = entity("func_door", "{\n}\n"), entity("func_plat", CRATE)
    listed = parse_entities(compile_text(room(entities=doors)).entity_text, "")
    assert listed[2:] == [{"classname": "func_plat", "model": "*1"}]
    assert "func_door has no brush left" in caplog.text


def test_layers_omitted_from_export_take_all_their_members_along():
    def layer(number, brush, **keys):
        return entity("func_group", brush, _tb_type="_tb_layer", _tb_id=number, **keys)

    def block(x):
        return box((x, 0, 0), (x + 16, 16, 16))

    parts = [
        layer(1, block(0), _tb_layer_omit_from_export=1),
        entity("func_group", block(32), _tb_type="_tb_group", _tb_id=2, _tb_layer=1),
        entity("func_detail", block(64), _tb_group=2),
        entity("monster_dog", origin="0 0 99", _tb_group=2),
        layer(3, block(96)),
        entity("monster_ogre", origin="0 0 99", _tb_layer=3),
    ]
    bsp = compile_text(room(entities=parts))
    solid = contents_at(bsp, [(x + 8, 8, 8) for x in (0, 32, 64, 96)], 0) == Contents.SOLID
    assert solid.tolist() == [False, False, False, True]
    assert parse_entities(bsp.entity_text, "")[2:] == [
        {"classname": "monster_ogre", "origin": "0 0 99"}
    ]


def test_the_default_layer_may_be_omitted_too():
    layer = entity("func_group", *walls(), _tb_type="_tb_layer", _tb_id=1)
    bsp = compile_text(entity("worldspawn", CRATE, _tb_layer_omit_from_export=1) + LAMP + layer)
    assert contents_at(bsp, (32, 32, 32), 0) == Contents.EMPTY
    assert parse_entities(bsp.entity_text, "") == [{"classname": "worldspawn"}]


def test_inspect_describes_a_source(foreshock, source):
    facts = json.loads(foreshock("inspect", source, "--json").stdout)
    assert (facts["format"], facts["brushes"], facts["entities"]) == ("MAP", 6, 3)
    assert facts["texture_names"] == ["wall"]


def test_the_first_map_in_the_manual_compiles_without_a_word(source, caplog):
    source.write_text((ROOT / "docs" / "mapping.md").read_text("utf-8").split("```\n")[1])
    bsp = read(compile_map(source))
    assert len(bsp.visibility) and len(bsp.light)
    assert not caplog.text
