"""The palette, the textures and the interface's pictures, as they are committed."""

import numpy as np
import pytest

from assets.palette import FIRE, GREY, PALETTE, quantise
from assets.textures.wad import TEXTURES
from engine.formats.lmp import read_palette
from engine.formats.wad import read_wad
from engine.system.paths import OWN_DATA
from tools.kit.paint.relief import Relief

WAD = read_wad((OWN_DATA / "foreshock.wad").read_bytes(), "foreshock.wad")
GFX = read_wad((OWN_DATA / "gfx.wad").read_bytes(), "gfx.wad")
TILING = [
    name
    for name in WAD.texture_names()
    if name.startswith(("temple", "works", "deep", "land", "grid", "*", "sky"))
]
ONE_WAY = ("frieze", "cornice", "plinth", "step", "trim", "runes", "beam", "ruler")  # trims


def test_ramps_run_as_quakes_do():
    steps = np.diff(PALETTE.astype(int).sum(axis=1).reshape(16, 16), axis=1)
    assert (steps[:8] > 0).all()
    assert (steps[8:14] < 0).all()
    assert (steps[14] > 0).all()
    assert PALETTE[0].tolist() == [0, 0, 0]


def test_art_made_for_quake_keeps_its_colours_but_the_palette_is_our_own(lq1):
    theirs = read_palette((lq1 / "gfx" / "palette.lmp").read_bytes(), "palette").astype(int)
    apart = np.abs(theirs - PALETTE)[:255].max(axis=1)
    assert apart.mean() < 12
    assert apart.max() < 48
    assert (apart == 0).sum() < 8


def test_a_colour_becomes_fullbright_only_in_a_glowing_ramp():
    colours = np.random.default_rng(0).integers(0, 256, (500, 3))
    assert quantise(colours).max() < 224
    assert quantise(PALETTE[224:240], [FIRE]).tolist() == list(range(224, 240))
    assert quantise(colours, [GREY]).max() < 16


def test_the_colormap_darkens_all_but_the_fullbrights():
    table = np.frombuffer((OWN_DATA / "gfx" / "colormap.lmp").read_bytes()[:-1], np.uint8)
    table = table.reshape(64, 256)
    assert (table[:, 224:] == np.arange(224, 256)).all()
    assert (table[-1, :224] == 0).all()
    assert (np.diff(PALETTE[table[::3, :224]].mean(axis=(1, 2))) < 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("name", TILING)
def test_a_texture_changes_no_more_at_its_seam_than_within(name):
    # Before lighting, which rightly makes one side of a joint at the seam bright and one dark.
    art = TEXTURES[name]()
    picture = np.dstack([art.colour, 16 * art.level])
    for layer in np.hsplit(picture, 2 if name.startswith("sky") else 1):
        for axis in (1,) if name.endswith(ONE_WAY) else (0, 1):
            steps = np.abs(layer - np.roll(layer, 1, axis)).mean(axis=(1 - axis, 2))
            assert steps[0] <= 1.25 * steps[1:].max()


def test_relief_is_lit_from_above_and_the_same_across_the_seam():
    middle, corner = (Relief(32, 32).paint(GREY, 0.5) for _ in range(2))
    stud = middle.dome(middle.disc(16, 16, 8), 8).finish()
    assert stud[10, 16] > stud[0, 0] > stud[22, 16]
    assert (corner.dome(corner.disc(0, 0, 8), 8).finish() == np.roll(stud, 16, (0, 1))).all()


def test_textures_suit_any_quake_engine():
    assert len(TILING) >= 60
    for name in WAD.texture_names():
        pixels = WAD.texture(name).pixels
        assert pixels.shape[0] % 16 == pixels.shape[1] % 16 == 0, name
        assert (pixels == 255).any() == name.startswith("{"), name
        if name.startswith("sky"):
            assert pixels.shape == (128, 256)
            assert 0.2 < (pixels[:, :128] == 0).mean() < 0.8, name


def test_every_printable_character_has_a_glyph_of_its_own_in_both_colours():
    glyphs = GFX.picture("conchars").reshape(16, 8, 16, 8).swapaxes(1, 2).reshape(256, 64)
    assert len({glyph.tobytes() for glyph in glyphs[32:127]}) == 95
    assert not glyphs[32].any()
    assert ((glyphs[32:127] > 0) == (glyphs[160:255] > 0)).all()
    assert (glyphs[33:127] != glyphs[161:255]).any(axis=1).all()


def test_the_status_bar_has_quakes_pictures_at_their_sizes(lq1):
    theirs = read_wad((lq1 / "gfx.wad").read_bytes(), "gfx.wad")
    own_extras = {"ibar.bak", "sb_ammobase", "sb_armorbase"}
    for name in set(theirs.lumps) - own_extras:
        assert GFX.picture(name) is not None, name
        if not name.endswith(("colon", "slash", "backtile")):  # LibreQuake's are larger
            assert GFX.picture(name).shape == theirs.picture(name).shape, name
