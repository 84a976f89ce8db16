"""The keys and classes that shape geometry, and the warnings for those that do nothing."""

import re

import numpy as np
import pytest

from engine.formats.bsp import SPECIAL_TEXTURE
from engine.map.quake import visibility_of
from engine.values.contents import Contents
from tests.compiler.light.probe import UP, faces_at
from tests.compiler.sources import box, entity, room
from tests.conftest import ROOT
from tests.stage import stage
from tools.compiler.pipeline import compile_text

BLOCK, NEXT_BLOCK = ((0, 0, 0), (64, 64, 64)), ((64, 0, 0), (128, 64, 64))
DOWN, EAST = (0, 0, -1), (1, 0, 0)


def textures_at(bsp, point, normal=UP, model=0):
    worn = bsp.texinfo["texture"][bsp.faces["texinfo"]]
    return [bsp.textures[worn[face]].name for face in faces_at(bsp, point, normal, model)]


def is_sealed(*entities):
    bsp = compile_text(room(entities=entities))
    return visibility_of(bsp).leaf_at((0, 0, 999)) == 0


@pytest.mark.parametrize("origin", ["0 0 272", "0 0 -16", "272 0 9", "0 -272 9", "272 272 272"])
def test_an_entity_on_an_outer_face_is_no_leak(origin):
    assert is_sealed(entity("light", origin=origin))


def test_an_entity_just_outside_is_a_leak_unless_it_has_nofill():
    assert not is_sealed(entity("light", origin="0 0 272.1"))
    assert is_sealed(entity("light", origin="0 0 272.1", _nofill=1))


@pytest.mark.parametrize(
    ("keys", "winner"), [({}, "late"), ({"_chop_order": 1}, "early"), ({"_chop": 0}, "early")]
)
def test_chop_order_decides_between_flush_faces(keys, winner):
    early = entity("func_group", box(*BLOCK, "early"), **keys)
    bsp = compile_text(room(entities=[early, entity("func_group", box(*BLOCK, "late"))]))
    assert textures_at(bsp, (9, 9, 64)) == [winner]


@pytest.mark.parametrize("classname", ["func_detail_illusionary", "func_detail_fence"])
@pytest.mark.parametrize("unclipped", [0, 1])
def test_noclipfaces_keeps_the_faces_between_brushes(classname, unclipped):
    pair = entity(classname, box(*BLOCK), box(*NEXT_BLOCK), _noclipfaces=unclipped)
    assert len(textures_at(compile_text(room(entities=[pair])), (64, 9, 9), EAST)) == unclipped


@pytest.mark.parametrize(("keys", "below"), [({}, ["*water"]), ({"_mirrorinside": 0}, [])])
def test_a_liquid_shows_from_below_unless_told_not_to(keys, below):
    bsp = compile_text(room(entities=[entity("func_group", box(*BLOCK, "*water"), **keys)]))
    assert textures_at(bsp, (9, 9, 64), DOWN) == below


@pytest.mark.parametrize("classname", ["func_group", "func_wall"])
def test_omitted_brushes_and_null_faces_are_not_drawn(classname):
    omitted = entity(classname, box(*BLOCK, "gone"), _omitbrushes=1)
    bsp = compile_text(room(box(*NEXT_BLOCK, "NULL"), entities=[omitted]))
    assert ([each.name for each in bsp.textures], len(bsp.models)) == (["wall"], 1)


@pytest.mark.parametrize("physics", ["qw", "vq3"])
def test_hulls_say_what_a_brush_entity_stops(physics):
    first = entity("func_wall", box((100, -64, 0), (116, 64, 128)), _hulls=5)
    second = entity("func_wall", box((200, -64, 0), (216, 64, 128)), _hulls=6)
    game = stage(first, second, world={"_physics": physics})
    assert game.level.trace((0, 0, 40), (150, 0, 40)).fraction < 1
    assert game.level.trace((150, 0, 40), (300, 0, 40), ignore=game.player).fraction == 1
    game.hold("forward")
    game.advance(1.5)
    assert game.player.origin.x == pytest.approx(184, abs=1.2)


def test_a_vis_blocker_is_empty_and_hides_what_is_behind_it():
    curtain = entity("func_illusionary_visblocker", box((0, -256, 0), (16, 256, 256), "*water"))
    bsp = compile_text(room(entities=[curtain]), vis=True)
    west, within, east = (visibility_of(bsp).leaf_at((x, 0, 99)) for x in (-99, 8, 99))
    assert bsp.leafs["contents"][within] == Contents.EMPTY
    assert bsp.visibility[bsp.leafs["vis_offset"][west]] == 1 << west - 1
    assert bsp.visibility[bsp.leafs["vis_offset"][east]] == 1 << east - 1


@pytest.mark.parametrize(("silent", "volume"), [(0, 255), (1, 0)])
def test_noambient_silences_a_liquid(silent, volume):
    pool = entity("func_group", box(*BLOCK, "*water"), _noambient=silent)
    assert compile_text(room(entities=[pool]), vis=True).leafs["ambient"].max() == volume


def test_a_sea_is_left_unlit_with_a_warning(caplog):
    sea = box((-50_000, -50_000, 0), (50_000, 50_000, 8), "*water")
    bsp = compile_text(entity("worldspawn", sea))
    assert (
        bsp.texinfo["flags"][bsp.faces["texinfo"][next(faces_at(bsp, (0, 0, 8)))]]
        == SPECIAL_TEXTURE
    )
    assert "line 3: the liquid is too large to be lit" in caplog.text


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (entity("light", _project_texture="a"), "58: _project_texture is not supported"),
        (entity("light", _colour="1 0 0"), "58: _colour means nothing .* did you mean _color"),
        (entity("light", _color="1,0,0"), '58: _color needs three numbers, not "1,0,0"'),
        (entity("light", light="bright"), "58: light needs a number"),
        (entity("light", _phong=1), "58: _phong has no effect on light"),
        (entity("light", _falloff=9, delay=2), "58: _falloff has no effect unless"),
        (entity("light", wait=1).replace("}", '"wait" "2"\n}'), "59: wait is set again"),
        (entity("func_detail", box(*BLOCK), targetname="a"), "58: targetname has no effect"),
        (entity("func_group", box(*BLOCK), _hulls=2), "58: _hulls has no effect on func_group"),
        (entity("func_wall", box(*BLOCK), _lmscale=2), "58: _lmscale is not supported"),
        (entity("func_group", box(*BLOCK, "origin")), "58: an origin brush has no effect"),
        (entity("func_group", box(*BLOCK, ["a"] * 5 + ["sky1"])), "58: .* all of it is sky"),
        (entity("rotate_object", box(*BLOCK), target="a"), "56: it has no target or origin"),
        (entity("worldspawn", message="a"), "56: a second worldspawn"),
        (entity("light", _dirtmode=1) * 2, r"58: _dirtmode .* \(also at line 62\)"),
        (entity("light", _samples=999), "58: _samples needs a number from 0 to 256"),
        (entity("light", mangle="0,-90,0"), "58: mangle needs a yaw and a pitch"),
        (entity("info_null", origin="1,2,3"), "58: origin needs three numbers"),
        (entity("func_detail_fense", box(*BLOCK)), "56: .* did you mean func_detail_fence"),
        (entity("func_wall", box(*BLOCK), _external_map_scales=2), "58: .* means nothing"),
    ],
    ids=range(20),
)
def test_what_has_no_effect_gets_one_warning_with_its_line(text, warning, caplog):
    compile_text(room(entities=[text]))
    (said,) = caplog.messages
    assert re.match(f"test.map: line {warning}", said)


def test_the_games_own_keys_and_harmless_values_get_no_warning(caplog):
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "game").rglob("*.py"))
    keys = dict.fromkeys(re.findall(r'name="(_\w+)"', sources), "1 1 1")
    lamp = entity("light", _light_channel_mask=1, _tb_group=1, **keys)
    compile_text(room(entities=[lamp], _fog="0.1 1 1 1", _wateralpha=0.5, _dirtmode=0))
    assert len(keys) > 2
    assert not caplog.messages


@pytest.mark.parametrize(
    ("first", "other", "contents"),
    [
        ("wall", "*teleport", Contents.SOLID),
        ("*teleport", "wall", Contents.WATER),
        ("skip", "*lava", Contents.LAVA),
        ("wall", "clip", Contents.SOLID),
    ],
)
def test_the_first_face_decides_what_a_mixed_brush_is(first, other, contents):
    """id's E3M4 has a wall with a teleporter's texture on a hidden face."""
    bsp = compile_text(room(box(*BLOCK, [first] + [other] * 5)))
    assert bsp.leafs["contents"][visibility_of(bsp).leaf_at((32, 32, 32))] == contents


def test_a_liquids_two_sides_share_no_edge():
    """A software renderer would show it as a crack."""
    bsp = compile_text(room(box((-256, -256, 0), (256, 256, 64), "*water"), _litwater=0))
    faces = (bsp.faces[next(faces_at(bsp, (0, 0, 64), way))] for way in (UP, DOWN))
    above, below = (abs(bsp.surfedges[it["first_edge"] :][: it["edge_count"]]) for it in faces)
    assert not np.intersect1d(above, below).size
