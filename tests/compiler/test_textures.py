import numpy as np
import pytest
from PIL import Image

from engine.formats.bsp import Texture
from engine.formats.bsp_reader import read_bsp
from engine.map.content import open_content
from tests.compiler.sources import box, entity, start, walls
from tests.formats import samples
from tools.compiler.pipeline import compile_map
from tools.writers import write_wad


def plain(name, index):
    return Texture(name, np.full((16, 16), index, np.uint8))


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


@pytest.fixture
def compiled(tmp_path):
    """Compile a room with a block in each texture, and return the BSP's pictures by name."""

    def run(*names, content=None, **keys):
        blocks = [box((40 * n, 0, 8), (40 * n + 32, 32, 32), name) for n, name in enumerate(names)]
        text = entity("worldspawn", *walls(texture="skip"), *blocks, **keys) + start()
        put(tmp_path / "maps" / "a.map", text.encode())
        output = compile_map(tmp_path / "maps" / "a.map", content=content)
        return {each.name: each.pixels for each in read_bsp(output.read_bytes(), "a").textures}

    return run


def firsts(pictures):
    return {name: pixels[0, 0] for name, pixels in pictures.items()}


def test_names_are_found_in_any_letter_case(compiled, tmp_path, caplog):
    wad = write_wad([plain("{FENCE", 1), plain("*Water", 2), plain("+0lamp", 3), plain("spare", 4)])
    put(tmp_path / "maps" / "a.wad", wad)
    found = compiled("{fence", "*WATER", "+0Lamp", wad="a.wad")
    assert firsts(found) == {"{fence": 1, "*water": 2, "+0lamp": 3}
    assert not caplog.text


def test_an_animation_brings_all_its_frames_with_no_gap(compiled, tmp_path):
    put(tmp_path / "maps" / "a.wad", write_wad([plain(f"+{frame}b", 1) for frame in "013a"]))
    assert sorted(compiled("+1b", wad="a.wad")) == ["+0b", "+1b", "+2b", "+3b", "+ab"]


@pytest.mark.parametrize(
    ("key", "place"),
    [
        ("C:\\Users\\Zoë\\quake\\ROCKS.WAD", "maps/rocks.wad"),
        ("/home/someone/wads/rocks.wad", "maps/wads/Rocks.wad"),
        ("..\\art\\rocks.wad", "art/rocks.wad"),
        ("rocks", "maps/rocks.wad"),
        ("felsé.wad", "maps/felsé.wad"),
        ("D:\\q\\rocks.wad", "id1/rocks.wad"),
        ("gfx/rocks.wad", "id1/gfx/rocks.wad"),
    ],
)
def test_a_wad_is_found_wherever_it_has_moved(compiled, tmp_path, key, place, caplog):
    put(tmp_path / place, write_wad([plain("rock", 7)]))
    (tmp_path / "id1").mkdir(exist_ok=True)
    assert firsts(compiled("rock", wad=key, content=open_content(tmp_path))) == {"rock": 7}
    assert not caplog.text


def test_the_first_of_several_wads_counts(compiled, tmp_path):
    put(tmp_path / "maps" / "a.wad", write_wad([plain("rock", 1)]))
    put(tmp_path / "maps" / "b.wad", write_wad([plain("rock", 2), plain("moss", 2)]))
    assert firsts(compiled("rock", "moss", wad="a.wad; b.wad;")) == {"rock": 1, "moss": 2}


def test_what_is_missing_or_damaged_is_named_and_stood_in_for(compiled, tmp_path, caplog):
    put(tmp_path / "maps" / "bad.wad", b"WAD2")
    put(tmp_path / "maps" / "textures" / "torn.png", b"\x89PNG")
    found = compiled("no_such", "torn", "sky_gone", wad="lost.wad;bad.wad")
    assert all(name in caplog.text for name in ("lost.wad", "bad.wad", "no_such", "torn.png"))
    assert sorted(found) == ["no_such", "sky_gone", "torn"]
    assert found["sky_gone"].shape == (128, 256)


def test_pngs_take_the_palette_and_glow_only_on_purpose(compiled, tmp_path, caplog):
    palette = np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(256, 3)
    put(tmp_path / "id1" / "gfx" / "palette.lmp", palette.tobytes())
    rgba = np.zeros((16, 32, 4), np.uint8)
    rgba[0, :4] = (50, 50, 50, 255), (99, 100, 101, 255), (240, 240, 240, 255), (240, 241, 240, 255)
    (tmp_path / "maps" / "art" / "wet").mkdir(parents=True)
    for name in ("{Grate.png", "wet/#pool.PNG"):
        Image.fromarray(rgba).save(tmp_path / "maps" / "art" / name)
    found = compiled("{grate", "wet/#pool", wad="art", content=open_content(tmp_path))
    assert found["{grate"][0, :5].tolist() == [50, 100, 240, 223, 255]
    assert found["*pool"][0, :5].tolist() == [50, 100, 240, 223, 0]
    assert not caplog.text


def test_a_png_of_an_odd_size_is_stretched_for_other_engines(compiled, tmp_path, caplog):
    (tmp_path / "maps" / "textures").mkdir(parents=True)
    Image.new("RGB", (30, 70)).save(tmp_path / "maps" / "textures" / "odd.png")
    assert compiled("odd")["odd"].shape == (64, 32)
    assert "odd.png" in caplog.text


def test_a_half_life_texture_is_turned_into_the_games_palette(compiled, tmp_path):
    palette = open_content().palette
    backwards = samples.miptex("wall") + b"\0\1" + palette[::-1].tobytes()
    put(tmp_path / "maps" / "a.wad", samples.wad(b"WAD3", wall=(b"C", backwards)))
    pixels = compiled("wall", wad="a.wad")["wall"]
    assert palette[pixels.ravel()[1:]].tolist() == palette[::-1][1:].tolist()
