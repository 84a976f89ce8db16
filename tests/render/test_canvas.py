"""2D drawing."""

import numpy as np
import pytest

from engine.map.content import open_content
from engine.render.canvas import Canvas
from engine.render.screenshots import read_picture
from tests.render.rooms import BLUE, GREEN, GREY, HOLE, PALETTE, RED
from tools.writers import write_picture, write_wad

FONT = np.random.default_rng(1).choice([0, GREY], (128, 128)).astype(np.uint8)
ICON = np.array([[RED, HOLE, GREEN], [BLUE, RED, HOLE]], np.uint8)


def glyph(character):
    row, column = divmod(ord(character), 16)
    return PALETTE[FONT[8 * row : 8 * row + 8, 8 * column : 8 * column + 8]]


@pytest.fixture
def canvas(stage):
    stage.write("gfx.wad", write_wad([], {"conchars": FONT, "icon": ICON}))
    for number in range(3):
        stage.write(f"gfx/big{number}.lmp", write_picture(np.full((1500, 1500), RED + number)))
    stage.framebuffer.use()
    stage.framebuffer.clear()
    canvas = Canvas(stage.ctx, open_content(stage.folder))
    canvas.begin(128, 128)
    return canvas


@pytest.fixture
def drawn(stage, canvas):
    def finish():
        canvas.flush()
        return read_picture(stage.framebuffer).astype(int)

    return finish


@pytest.mark.parametrize("scale", [1, 2, 3, 5])
def test_text_is_sharp_at_any_whole_scale(canvas, drawn, scale):
    canvas.text("A \ue0e9\nzü", 3.4, 7, scale)
    blank = np.zeros((8, 8, 3))
    lines = [glyph("A"), blank, glyph("\xe9")], [glyph("z"), glyph("u"), blank]
    expected = np.vstack([np.hstack(line) for line in lines]).repeat(scale, 0).repeat(scale, 1)
    assert (drawn()[7 : 7 + 16 * scale, 3 : 3 + 24 * scale] == expected).all()


def test_text_is_tinted_over_its_shadow(canvas, drawn):
    canvas.rectangle(0, 0, 128, 128, (0, 0, 1, 1))
    canvas.text("A", 0, 0, colour=(1, 0.5, 0, 1), shadow=True)
    picture, ink = drawn()[:9, :9], np.pad(glyph("A")[..., 0] > 0, (0, 1))
    shadow = np.roll(ink, (1, 1), (0, 1)) & ~ink
    assert (picture[ink] == (100, 50, 0)).all()
    assert (picture[shadow][:, 2] < 100).all()
    assert (picture[~ink & ~shadow] == (0, 0, 255)).all()


def test_picture_has_holes_and_is_scaled_or_stretched(canvas, drawn):
    canvas.picture("icon", 0, 0, scale=2)
    canvas.picture("icon", 0, 10, size=(30, 2))
    picture, expected = drawn(), PALETTE[np.where(ICON == HOLE, 0, ICON)]
    assert (picture[:4, :6] == expected.repeat(2, 0).repeat(2, 1)).all()
    assert (picture[10:12, :30] == expected.repeat(10, 1)).all()
    assert canvas.picture_size("icon") == (3, 2)


def test_missing_picture_gives_one_warning(canvas, drawn, caplog):
    for _ in range(2):
        canvas.picture("absent", 0, 0)
    assert not drawn().any()
    assert len(caplog.records) == 1


def test_more_pictures_than_the_atlas_holds(canvas, drawn):
    for number in range(3):
        canvas.picture(f"gfx/big{number}.lmp", 10 * number, 0, size=(10, 10))
    canvas.text("A", 30, 0)
    picture = drawn()
    assert (picture[5, 5:30:10] == PALETTE[[RED, GREEN, BLUE]]).all()
    assert (picture[:8, 30:38] == glyph("A")).all()


def test_rectangles_blend_in_order(canvas, drawn):
    canvas.rectangles(
        np.array([[0, 0, 4, 4], [4, 0, 4, 2]]), np.array([[1, 0, 0, 1], [0, 1, 0, 1]])
    )
    canvas.rectangle(2, 0, 4, 1, (0, 0, 1, 0.6))
    picture = drawn()
    assert picture[0, 0:8:2].tolist() == [[255, 0, 0], [102, 0, 153], [0, 102, 153], [0, 255, 0]]
    assert picture.any(axis=2).sum() == 16 + 8


def test_polyline_has_its_width_and_colours(canvas, drawn):
    colours = np.array([[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]])
    canvas.polyline(np.array([[10, 10], [30, 10], [30, 50]]), colours, width=4)
    canvas.polyline(np.zeros((1, 2)), (1, 1, 1, 1))
    picture = drawn()
    assert picture[:, 20, 0].nonzero()[0].tolist() == [8, 9, 10, 11]
    assert picture[40, :, 1].nonzero()[0].tolist() == [28, 29, 30, 31]
