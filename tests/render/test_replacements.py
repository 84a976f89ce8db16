"""External textures and skins, and MD3s."""

import numpy as np
import pytest

from engine.map.content import open_content
from tests.formats.samples import md3
from tests.render.rooms import BLUE, GREEN, RED, ahead, card, entity, halves, plain, room
from tests.render.test_atmosphere import encoded
from tests.render.test_models import AHEAD, show, sprite
from tools.compiler.bsp_writer import write_bsp
from tools.writers import write_mdl

TEAL = 10, 90, 110


def flat(colour, kind="TGA", side=4):
    return encoded(np.full((side, side, len(colour)), colour), kind)


def enter(stage, *panels):
    stage.write("maps/room.bsp", write_bsp(room(*panels)))
    stage.open("room")


def test_texture_of_any_size_covers_the_same_wall_and_the_maps_own_folder_wins(stage):
    enter(stage, ahead(halves("Sign", RED, BLUE)))
    before = stage.picture()
    larger = np.zeros((64, 64, 3))
    larger[:, :32, 0] = larger[:, 32:, 2] = 200
    stage.write("textures/sign.tga", flat(TEAL))
    stage.open("room")
    assert stage.centre() == TEAL
    stage.write("textures/room/SIGN.png", encoded(larger, "PNG"))
    stage.open("room")
    assert (stage.picture() == before).all()


@pytest.mark.parametrize("ending", ["_glow", "_luma"])
def test_luma_is_added_to_the_lit_texture(stage, ending):
    stage.write("textures/sign.pcx", flat((100, 100, 100), "PCX"))
    stage.write(f"textures/sign{ending}.tga", flat((80, 0, 0), side=2))
    enter(stage, ahead(plain("sign", RED), light=((0, 62),)))
    assert stage.centre() == (130, 50, 50)


def test_liquids_star_is_a_hash_and_a_fences_alpha_makes_holes(stage):
    stage.write("textures/#water.tga", flat(TEAL))
    stage.write("textures/{net.tga", flat((255, 0, 0, 20)))
    enter(stage, ahead(plain("*water", BLUE), special=True), ahead(plain("{net", RED), place=32))
    assert stage.centre() == TEAL


def test_damaged_texture_gives_one_warning_and_the_maps_own(stage, caplog):
    stage.write("textures/sign.png", flat(TEAL, "PNG")[:40])
    enter(stage, ahead(plain("sign", RED)), ahead(plain("sign", RED), place=80))
    assert stage.centre() == (200, 0, 0)
    assert len(caplog.records) == 1 and "sign.png" in caplog.text


@pytest.mark.parametrize("model", [card(skins=(RED, GREEN)), sprite(colours=(RED, GREEN))])
def test_each_skin_is_replaced_by_its_number(stage, model):
    stage.write("progs/thing.mdl_1.tga", flat((0, 0, 200)))
    stage.settings.fullbright = True
    show(stage, model)
    assert stage.box(RED, entities=entity(AHEAD)) is not None
    second = entity(AHEAD, skin=1, frame=len(model.frames) - 1)
    assert stage.box(BLUE, entities=second) is not None


def test_base_games_replacements_do_not_fit_a_mods_model(stage):
    stage.write("id1/progs/thing.mdl_0.tga", flat(TEAL))
    stage.write("id1/progs/thing.md3", md3())
    stage.write("mod/progs/thing.mdl", write_mdl(card()))
    content = open_content(stage.folder, stage.folder / "mod")
    model = content.model("progs/thing.mdl")
    assert (content.replacements.skins(model), content.replacements.md3(model)) == ([None], [])


@pytest.mark.parametrize("name", ["progs/body_0", "textures/body", "models/own", "art/listed"])
def test_md3_is_drawn_in_place_of_the_mdl(stage, name):
    stage.write("progs/thing.md3", md3())
    stage.write(f"{name}.tga", flat((0, 0, 200)))
    if "listed" in name:
        stage.write("progs/thing.md3_0.skin", b"head,art/other\r\nBody,art/listed.tga\r\n")
    stage.settings.fullbright = True
    show(stage, card(skins=(RED,)))
    assert stage.box(BLUE, entities=entity(AHEAD)) == (-20, -10, 20, 10)
    assert stage.box(BLUE, entities=entity(AHEAD, frame=1)) == (-25, -10, 15, 10)
    stage.settings.enhanced_models = False
    show(stage, card(skins=(RED,)))
    assert stage.box(RED, entities=entity(AHEAD)) == (-8, -8, 8, 8)


@pytest.mark.parametrize("data", [md3()[:-1], md3()], ids=["cut short", "with no picture"])
def test_unusable_md3_gives_one_warning_and_the_mdl(stage, caplog, data):
    stage.write("progs/thing.md3", data)
    show(stage, card(skins=(RED,)))
    assert stage.box(RED, entities=entity(AHEAD)) == (-8, -8, 8, 8)
    assert len(caplog.records) == 1 and "thing.md3" in caplog.text
