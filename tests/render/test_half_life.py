"""Half-Life's surfaces, on a floor that is looked at from above."""

import io
import struct

import pytest
from PIL import Image

from engine.formats.worldspawn import map_title
from engine.map.content import open_content
from tests.formats import samples
from tests.formats.samples import FLOOR, model, texture_lump
from tests.render.rooms import entity

ABOVE = {"eye": (16, 16, 8), "angles": (90, 0, 0)}
ORANGE, BLACK = (200, 100, 0), (0, 0, 0)
NORMAL_LIGHT = bytes([124]) * 27  # which the usual light style raises to 128


def flat(name, colour=ORANGE, index=250):
    """Quake would have this index glow."""
    header = samples.miptex(name)[:40]
    palette = bytes(3 * index) + bytes(colour) + bytes(3 * (255 - index))
    return header + bytes([index]) * 340 + struct.pack("<H", 256) + palette


def level(*textures, keys="", things="", light=NORMAL_LIGHT, **changes):
    text = f'{{"classname" "worldspawn" {keys}}}{things}'.encode()
    return samples.bsp30(textures=texture_lump(*textures), entities=text, light=light, **changes)


def show(stage, *textures, **changes):
    stage.write("maps/a.bsp", level(*textures, **changes))
    stage.open("a", "*1" if "models" in changes else "")


def wad(name="wall", colour=ORANGE):
    return samples.wad(b"WAD3", **{name: (b"C", flat(name, colour))})


def test_a_texture_has_its_own_palette_and_takes_coloured_light(stage):
    show(stage, flat("wall"), light=bytes([62, 124, 124]) * 9)
    assert stage.centre(**ABOVE) == (100, 100, 0)


@pytest.mark.parametrize(
    ("texture", "colour"),
    [
        (flat("{grate", (0, 0, 255), 255), BLACK),
        (flat("wall", (0, 0, 255), 255), (0, 0, 255)),
        (flat("AAATRIGGER"), BLACK),
        (flat("skylight"), ORANGE),
        (flat("!water"), ORANGE),
        (samples.external_miptex("{invisible"), BLACK),
    ],
    ids=["hole", "no hole", "tool", "no sky", "liquid", "missing and invisible"],
)
def test_a_textures_name_decides_what_shows(stage, caplog, texture, colour):
    show(stage, texture)
    assert stage.centre(**ABOVE) == colour and not caplog.text


def test_frames_take_turns(stage):
    show(stage, flat("+0lamp"), flat("+1lamp", (0, 50, 0)))
    assert [stage.centre(time=time, **ABOVE) for time in (0.1, 0.3)] == [ORANGE, (0, 50, 0)]


def test_faces_get_all_the_tiles_of_a_set(tmp_path):
    tiles = [flat(f"-{number}rock", (number, 0, 0)) for number in range(3)]
    (tmp_path / "a.bsp").write_bytes(level(*tiles, flat("-0other"), faces=[FLOOR] * 15))
    materials = open_content().level(tmp_path / "a.bsp").surfaces.materials
    assert sorted(each.frames[0].rgba[0, 0, 0] for each in materials) == [0, 1, 2]


@pytest.mark.parametrize(
    ("mode", "colour"),
    [
        (0, (0, 50, 100)),
        (1, (130, 50, 0)),
        (2, (50, 75, 100)),
        (4, (50, 50, 50)),
        (5, (100, 100, 100)),
    ],
)
def test_render_modes_of_a_pane_over_the_floor(stage, mode, colour):
    """In half light the floor is (100, 50, 0). The pane's texture is (0, 100, 200)."""
    keys = f'"model" "*1" "rendermode" "{mode}" "renderamt" "127.5" "rendercolor" "160 50 0"'
    show(
        stage,
        *(flat("wall"), flat("pane", (0, 100, 200))),
        things=f"{{{keys}}}",
        light=bytes([62]) * 27,
        texinfo=[(1, 0, 0, 0, 0, 1, 0, 0, texture, 0) for texture in (0, 1)],
        faces=[FLOOR, (*FLOOR[:4], 1, *FLOOR[5:])],
        models=[model(), model(faces=(1, 1))],
    )
    alpha = float(open_content(stage.folder).level("a").entities[1].get("alpha", 1))
    assert stage.centre(entities=entity((0, 0, 2), alpha=alpha), **ABOVE) == colour


@pytest.mark.parametrize("suffix", ["tga", "bmp"])
def test_the_sky_is_the_box_that_the_map_names(stage, caplog, suffix):
    for side in ("rt", "lf", "ft", "bk", "up", "dn"):
        file = io.BytesIO()
        Image.new("RGB", (4, 4), ORANGE if side == "dn" else (0, 0, 99)).save(file, suffix)
        stage.write(f"gfx/env/Dusk{side}.{suffix}", file.getvalue())
    show(stage, flat("sky", BLACK), keys='"skyname" "DUSK"')
    assert stage.centre(**ABOVE) == ORANGE and not caplog.text


def test_missing_textures_and_sky_are_calm_and_cost_one_warning(stage, caplog):
    show(
        stage,
        *(samples.external_miptex("wall"), flat("sky")),
        keys='"wad" "a.wad;b.wad"',
        texinfo=[(1, 0, 0, 0, 0, 1, 0, 0, texture, 0) for texture in (0, 1)],
        faces=[FLOOR, (*FLOOR[:4], 1, *FLOOR[5:])],
    )
    picture = stage.picture(**ABOVE)
    assert picture.min() > 80 and picture.std(axis=(0, 1)).max() < 12
    assert len(caplog.messages) == 1 and "2 of its pictures (a.wad: not found, b.wad" in caplog.text


EXTERNAL = level(
    samples.external_miptex("Wall"), keys=r'"message" "Far" "wad" "\sierra\gone.wad;C:\My\ART.WAD;"'
)


@pytest.mark.parametrize(
    ("files", "opened", "basedir"),
    [
        ({"a.bsp": EXTERNAL, "Art.wad": wad()}, "a.bsp", None),
        ({"get/maps/a.bsp": EXTERNAL, "get/art.wad": wad()}, "get/maps/a.bsp", None),
        ({"cstrike/maps/a.bsp": EXTERNAL, "valve/art.wad": wad()}, "cstrike/maps/a.bsp", None),
        (
            {"a.zip": samples.zipped({"x/maps/a.bsp": EXTERNAL, "x/art.wad": wad()})},
            "a.zip",
            None,
        ),
        ({"a.zip": samples.zipped({"maps/a.bsp": EXTERNAL, "maps/art.wad": wad()})}, "a.zip", None),
        ({"get/a.bsp": EXTERNAL, "hl/valve/art.wad": wad()}, "get/a.bsp", "hl"),
        ({"hl/cstrike_downloads/maps/a.bsp": EXTERNAL, "hl/valve/art.wad": wad()}, None, "hl"),
        ({"hl/cstrike/maps/a.bsp": EXTERNAL, "hl/valve/art.wad": wad()}, None, "hl/cstrike"),
    ],
)
def test_a_wad_is_found_by_its_file_name(tmp_path, caplog, files, opened, basedir):
    samples.lay_out(tmp_path, files)
    content = open_content(basedir and tmp_path / basedir)
    (material,) = content.level(tmp_path / opened if opened else "a").surfaces.materials
    assert material.frames[0].rgba[0, 0].tolist() == [*ORANGE, 255] and not caplog.text
    assert map_title(content.search_path.find("maps/a.bsp")) == "Far"


def test_half_lifes_other_files_hide_none_of_ours(tmp_path):
    theirs = {"gfx/palette.lmp": bytes(768), "autoexec.cfg": "quit", "gfx.wad": wad("conchars")}
    samples.lay_out(tmp_path / "valve", theirs)
    content, plain = open_content(tmp_path), open_content()
    assert content.search_path.find("autoexec.cfg") is None
    assert (content.picture("conchars") == plain.picture("conchars")).all()


@pytest.mark.parametrize("name", ["hl_gym", "hl_start", "hl_lqdm7"])
def test_a_real_map_has_all_its_textures(shared, name):
    level = open_content().level(shared / f"reference/halflife/maps/{name}.bsp")
    frames = [frame for each in level.surfaces.materials for frame in getattr(each, "frames", ())]
    assert len(frames) > 8 and not any(frame.is_stand_in for frame in frames)
