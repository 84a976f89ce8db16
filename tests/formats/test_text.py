"""Text as people type it, and as Quake's font has it."""

import json

import pytest

from engine.api import Playtest
from engine.formats.charset import decode_game_text, encode_game_text, glyphs_of, plain
from engine.formats.search_path import SearchPath
from engine.formats.text import decode_text_file
from engine.formats.worldspawn import map_title
from engine.system.paths import data_folder
from tests.compiler.sources import entity, room, start
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_map, compile_text

ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "cp1252"
TITLE = "Café Müller"


def gold(text):
    return bytes(code | 128 for code in text.encode())


def read(data):
    return decode_game_text(data.decode("latin-1"))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", [TITLE, "é", "ÀÉ", "bind ° +jump", "“5 €”", "x" * 9999 + "ß"])
def test_short_western_texts_are_read_in_each_encoding(text, encoding):
    assert decode_text_file(text.encode(encoding)) == text


def test_an_empty_file_is_read_without_a_word(caplog):
    assert decode_text_file(b"") == decode_text_file(b"\xef\xbb\xbf") == caplog.text == ""


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", [TITLE, "CAFÉ", "Größe", "Über allem", "Retour à Paris", "Tom\u2019s den"]
)
def test_accents_in_a_games_text_are_accents(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (gold("The Slipgate Complex"), "The Slipgate Complex"),
        (b"Find the " + gold("key") + b"\\n" + gold("now"), "Find the key\\nnow"),
        (gold("T") + b"he " + gold("E") + b"lder God", "The Elder God"),
        (b"\x90\x93\x92\x91 left", "[10] left"),
    ],
)
def test_quakes_second_colour_keeps_its_glyphs(data, shown):
    assert plain(read(data)) == shown
    assert glyphs_of(read(data)) == encode_game_text(read(data)) == data


def test_the_font_shows_the_nearest_letter_in_each_place():
    assert glyphs_of(TITLE + "\u2019s") == b"Cafe Muller's"


def titles(mod):
    """As the game and the player's screen have it. A save must too."""
    game = Playtest("cafe", game=mod)
    game.command("save seen")
    (save,) = data_folder().rglob("seen.sav")
    assert TITLE in json.loads(save.read_bytes())["description"]
    return {game._host.server.world.title, game._host.client.world.title}


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_title_in_a_source_comes_out_right_everywhere(foreshock, tmp_path, encoding):
    source = tmp_path / "mod" / "maps" / "cafe.map"
    source.parent.mkdir(parents=True)
    source.write_text(room(message=TITLE), encoding)
    for file in (source, compile_map(source)):
        assert json.loads(foreshock("inspect", file, "--json").stdout)["title"] == TITLE
    assert map_title(SearchPath(game=tmp_path / "mod").find("maps/cafe.bsp")) == TITLE
    assert titles(tmp_path / "mod") == {TITLE}


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_title_in_an_ent_comes_out_right(tmp_path, encoding):
    bsp = tmp_path / "mod" / "maps" / "cafe.bsp"
    bsp.parent.mkdir(parents=True)
    bsp.write_bytes(write_bsp(compile_text(room())))
    bsp.with_suffix(".ent").write_text(entity("worldspawn", message=TITLE) + start(), encoding)
    assert titles(tmp_path / "mod") == {TITLE}
