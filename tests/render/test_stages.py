"""Quake III's surfaces, on a floor that is looked at from above."""

import random

import pytest

from tests.formats.quake3.art import EVERY_KEYWORD, STONE, image
from tests.formats.quake3.samples import SHADERS, ibsp
from tests.render.rooms import card, entity
from tools.writers import write_mdl

ABOVE = {"eye": (16, 16, 8), "angles": (90, 0, 0)}  # over the middle of the picture's first texel
LIT = 160 / 255  # the sample map stores a light of 40
ART = {
    "a.tga": image((200, 100, 0)),
    "b.tga": image((0, 0, 100)),
    "faint.tga": image((100, 100, 100, 64)),
    "halves.tga": image([[(200, 0, 0)] * 8 + [(0, 200, 0)] * 8] * 16),
}


def floor(stage, script=None, art=ART, flags=0, contents=1, **changes):
    shaders = [(STONE.encode(), flags, contents)] * len(SHADERS)
    files = art | {"maps/a.bsp": ibsp(patches=(), shaders=shaders, **changes)}
    files["scripts/a.shader"] = b"" if script is None else f"{STONE} {{ {script} }}".encode()
    for name, data in files.items():
        stage.write(name, data)
    stage.open("a", "progs/card.mdl")


def lit(*colour):
    return tuple(LIT * channel for channel in colour)


@pytest.mark.parametrize("lightmaps", [{}, {"lightmaps": b""}], ids=["lightmap", "vertices"])
def test_plain_surface_is_its_picture_times_four_times_its_light(stage, lightmaps):
    floor(stage, art={f"{STONE}.tga": ART["a.tga"]}, **lightmaps)
    assert stage.centre(**ABOVE) == lit(200, 100, 0)


def test_light_that_is_too_bright_keeps_its_hue(stage):
    floor(stage, art={f"{STONE}.tga": image((200,) * 3)}, lightmaps=bytes([200, 100, 0]) * 128**2)
    assert stage.centre(**ABOVE) == (200, 100, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "colour"),
    [
        ("{ map a.tga }", (200, 100, 0)),
        ("{ map a.jpg } { map $lightmap blendFunc filter }", lit(200, 100, 0)),
        ("{ map $lightmap } { map a.tga blendFunc GL_DST_COLOR GL_ZERO }", lit(200, 100, 0)),
        (
            "{ map a.tga } { map b.tga blendFunc add } { map $lightmap blendFunc filter }",
            lit(200, 100, 100),
        ),
        ("{ map a.tga } { map faint.tga blendFunc blend }", (175, 100, 25)),
        ("{ map a.tga } { map gone.tga blendFunc add }", (200, 100, 0)),
        ("{ map b.tga } { map faint.tga alphaFunc GE128 }", (0, 0, 100)),
        ("{ map b.tga } { map faint.tga alphaFunc LT128 }", (100, 100, 100)),
        (
            "{ map faint.tga alphaFunc GE128 } { map a.tga blendFunc add depthFunc equal }",
            (0, 0, 0),
        ),
        ("{ map a.tga blendFunc blend alphaGen const 0.5 }", (100, 50, 0)),
        ("{ map a.tga rgbGen const ( 0.5 1 1 ) }", (100, 100, 0)),
        ("{ map a.tga rgbGen vertex }", lit(200, 100, 0)),
        ("surfaceparm nodraw", (0, 0, 0)),
    ],
)
def test_stages_are_blended_as_their_script_says(stage, script, colour):
    floor(stage, script)
    assert stage.centre(**ABOVE) == colour


@pytest.mark.parametrize(
    ("script", "before", "after"),
    [
        ("{ animMap 2 a.tga b.tga }", (200, 100, 0), (0, 0, 100)),
        ("{ map halves.tga tcMod scroll 1 0 }", (200, 0, 0), (0, 200, 0)),
        ("{ map halves.tga tcMod rotate 360 }", (200, 0, 0), (0, 200, 0)),
        ("{ map a.tga rgbGen wave sawtooth 0.25 1 0 1 }", (50, 25, 0), (150, 75, 0)),
    ],
)
def test_stages_move_with_time(stage, script, before, after):
    floor(stage, script)
    assert stage.centre(**ABOVE) == before
    assert stage.centre(**ABOVE, time=0.5) == after


@pytest.mark.parametrize(("cull", "colour"), [("", (0, 0, 0)), ("cull none", (200, 100, 0))])
def test_only_a_two_sided_surface_is_seen_from_behind(stage, cull, colour):
    floor(stage, cull + " { map a.tga }")
    assert stage.centre(eye=(16, 16, -30), angles=(-90, 0, 0)) == colour


def test_sky_is_its_box_under_its_clouds_and_a_box_needs_no_top(stage, caplog):
    floor(
        stage,
        "skyParms env/x 512 - { map b.tga blendFunc add }",
        ART | {"env/x_dn.tga": ART["a.tga"]},
    )
    assert stage.centre(**ABOVE) == (200, 100, 100)
    assert "stand-ins" not in caplog.text


@pytest.mark.parametrize(
    ("flags", "contents", "shows"),
    [
        (0x80, 1, False),
        (0x4C00, 0x20000040, False),
        (0x4C20, 0x20000000, False),
        (0x404, 1, True),
        (0x4000, 0x20, True),
    ],
    ids=["no-draw", "fog", "flame", "sky", "water"],
)
def test_without_any_art_a_surface_is_known_by_its_flags(stage, flags, contents, shows):
    floor(stage, flags=flags, contents=contents)
    red, _, blue = stage.picture(**ABOVE)[64, 64]
    assert blue > red > 0 if shows else blue == red == 0


def test_map_of_nothing_but_a_flare_is_drawn(stage):
    stage.settings.water_alpha = 0.5
    floor(stage, surfaces=[(0, -1, 4, *[0] * 23)])
    assert stage.centre(**ABOVE) == (0, 0, 0)


def test_model_is_lit_by_the_open_corners_of_the_grid(stage):
    stage.write("progs/card.mdl", write_mdl(card()))
    column = [0] * 8 * 4 + [40, 0, 0, *[0] * 5] + [0, 40, 0, *[0] * 5] + [0] * 8 * 3  # x = 0 and 64
    floor(stage, light_grid=bytes(column) * 9)
    seen = [
        stage.picture(eye=(x - 40, 0, 20), entities=entity((x, 0, 20)))[64, 64]
        for x in (-32, 32, 96)
    ]
    assert [(red > 0, green > 0) for red, green, _ in seen] == [
        (True, False),
        (True, True),
        (False, True),
    ]
    assert seen[0][0] == pytest.approx(2 * seen[1][0], abs=2)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_scripts_with_any_words_changed_are_drawn(stage):
    chance, words = random.Random(1), EVERY_KEYWORD.replace("\n", " \n ").split(" ")
    odd = [word for word in words if word] + [
        "",
        "1e38",
        "-1e38",
        "1e-40",
        "0",
        "nan",
        "../x",
        "\0",
    ]
    floor(stage)
    for _ in range(40):
        text = " ".join(
            chance.choice(odd) if word and chance.random() < 0.08 else word for word in words
        )
        stage.write("scripts/a.shader", text.encode())
        stage.open("a")
        assert stage.picture(**ABOVE, time=chance.choice((0, 0.75, 1e9))).shape == (128, 128, 3)
