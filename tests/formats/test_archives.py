import numpy as np
import pytest

from engine.formats.bsp import Texture
from engine.formats.lmp import read_palette, read_picture
from engine.formats.pak import Pak
from engine.formats.wad import read_wad
from engine.system.errors import BadFileError, UserError
from tests.formats import samples
from tools.writers import write_pak, write_picture, write_wad


def test_a_wad_gives_textures_pictures_and_the_font_in_any_letter_case():
    lumps = {
        "Wall": (b"D", samples.miptex("wall", 32, 16)),
        "NUM_0": (b"B", samples.lmp(3, 2)),
        "CONCHARS": (b"D", bytes(128 * 128)),
    }
    wad = read_wad(samples.wad(**lumps), "x.wad")
    assert wad.texture_names() == ["wall"]
    assert wad.texture("WALL").pixels.shape == (16, 32)
    assert wad.picture("num_0").shape == (2, 3)
    assert wad.picture("conchars").shape == (128, 128)
    assert wad.picture("wall") is wad.texture("num_0") is wad.texture("absent") is None


def test_a_written_wad_reads_back():
    pixels = np.arange(128 * 128).reshape(128, 128).astype(np.uint8)
    data = write_wad([Texture("*water", pixels[:16])], {"face": pixels[:3, :5], "conchars": pixels})
    wad = read_wad(data, "x.wad")
    assert np.array_equal(wad.texture("*water").pixels, pixels[:16])
    assert np.array_equal(wad.picture("face"), pixels[:3, :5])
    assert bytes(wad.lumps["conchars"].data) == pixels.tobytes()


def test_a_half_life_wad_gives_textures_with_their_palettes_and_no_pictures():
    lumps = {"Wall": (b"C", samples.coloured_miptex("wall")), "face": (b"B", samples.lmp())}
    wad = read_wad(samples.wad(b"WAD3", **lumps), "x.wad")
    assert wad.texture_names() == ["wall"] and wad.picture("face") is None
    assert wad.texture("WALL").palette[9].tolist() == [9, 246, 7]


def test_a_picture_is_written_as_it_is_read():
    assert write_picture(read_picture(samples.lmp(), "x")) == samples.lmp()


def test_a_palette_is_three_bytes_a_colour():
    palette = bytes(range(256)) * 3
    assert read_palette(palette, "x")[1].tolist() == [3, 4, 5]


def test_a_pak_is_written_as_quake_lays_it_out():
    files = {"maps/a.bsp": b"first", "empty": b"", "b.cfg": b"second"}
    assert write_pak(files) == samples.pak(files)


@pytest.mark.parametrize("name", ["../x", "/x", "x" * 56, "ж.txt"])
def test_a_pak_is_not_written_with_a_name_that_it_cannot_hold(name):
    with pytest.raises(UserError):
        write_pak({name: b""})


def test_names_that_lead_outside_are_left_out_of_a_pak(tmp_path, caplog):
    names = ["../x", "/etc/x", "a/../../x", "..\\x", "c:/x", ".. /x", "Sound\\OK.wav"]
    (tmp_path / "a.pak").write_bytes(samples.pak(dict.fromkeys(names, b"data")))
    pak = Pak(tmp_path / "a.pak")
    assert list(pak.entries) == ["sound/ok.wav"]
    assert pak.read("sound/ok.wav") == b"data"
    assert len(caplog.messages) == 1


def test_a_pak_that_is_cut_short_is_refused(tmp_path):
    data = samples.pak({"a": b"data"})
    for length in (0, 8, 20, len(data) - 1):
        (tmp_path / "a.pak").write_bytes(data[:length])
        with pytest.raises(BadFileError, match=r"a\.pak"):
            Pak(tmp_path / "a.pak")
