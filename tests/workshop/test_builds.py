"""When a source is compiled for play, and which files that may replace."""

import json
import os

import pytest
from PIL import Image

from engine.formats.bsp_reader import read_bsp
from engine.system.paths import data_folder
from tests.compiler.sources import entity, room
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_map
from tools.writers import write_pak

LAMP = entity("light", origin="0 0 128", _color="1 0.5 0")


def text(title):
    return room(entities=[LAMP], message=title)


def files(folder):
    found = filter(os.path.isfile, folder.rglob("*"))
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


def paint(source, colour):
    (source.parent / "textures").mkdir(exist_ok=True)
    Image.new("RGB", (16, 16), colour).save(source.parent / "textures" / "wall.png")


def wall_of(source):
    return read_bsp(source.with_suffix(".bsp").read_bytes(), "").textures[0].pixels.tolist()


@pytest.fixture
def source(tmp_path):
    """In a mod, beside the BSP that our compiler made of it."""
    path = tmp_path / "mod" / "maps" / "yard.map"
    path.parent.mkdir(parents=True)
    path.write_text(text("Shipped"))
    paint(path, "red")
    compile_map(path, fast=True)
    return path


@pytest.fixture
def play(foreshock, source):
    """Gives the title of the map that was played last."""

    def title(*arguments):
        mod = source.parents[1]
        result = foreshock("sim", *arguments, "--game", mod, "--seconds", 0.1, "+save", "seen")
        assert result.returncode == 0, result.stderr
        (save,) = data_folder().rglob("seen.sav")
        return json.loads(save.read_bytes())["world"]["title"]

    return title


def made_elsewhere(bsp):
    level = read_bsp(bsp.read_bytes(), "")
    level.extra_lumps.clear()
    bsp.write_bytes(write_bsp(level))


def relit_elsewhere(bsp):
    level = read_bsp(bsp.read_bytes(), "")
    level.light //= 2
    bsp.write_bytes(write_bsp(level))


def with_another_lit(bsp):
    bsp.with_suffix(".lit").write_bytes(bsp.with_suffix(".lit").read_bytes()[:-1] + b"\7")


def in_capitals(bsp):
    made_elsewhere(bsp)
    bsp.rename(bsp.with_name("YARD.BSP"))


def in_a_pak(bsp):
    (bsp.parents[1] / "pak0.pak").write_bytes(write_pak({"maps/yard.bsp": bsp.read_bytes()}))
    bsp.unlink()


@pytest.mark.slow
@pytest.mark.parametrize(
    "ship", [made_elsewhere, relit_elsewhere, with_another_lit, in_capitals, in_a_pak]
)
def test_what_is_not_ours_plays_by_name_and_is_never_replaced(source, play, ship):
    ship(source.with_suffix(".bsp"))
    source.write_text(text("Edited"))
    before = files(source.parents[1])
    assert play(source) == "Edited"
    assert play("yard") == play("fs_room", "+changelevel", "yard") == "Shipped"
    assert files(source.parents[1]) == before


@pytest.mark.slow
def test_compile_makes_a_bsp_ours(source, play, foreshock):
    made_elsewhere(source.with_suffix(".bsp"))
    assert foreshock("compile", source).returncode == 0
    source.write_text(text("Edited"))
    assert play("yard") == "Edited"


@pytest.mark.slow
def test_the_same_source_is_not_compiled_again_however_it_was_unpacked(source, play):
    source.write_bytes(source.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    os.utime(source.with_suffix(".bsp"), (0, 0))
    (source.parent / "textures" / "wall.png").unlink()
    before = files(source.parent)
    assert play("yard") == play(source) == "Shipped"
    assert files(source.parent) == before


def test_a_changed_source_is_compiled_however_old_and_keeps_textures_that_are_gone(source, play):
    red = wall_of(source)
    source.write_text(text("Edited"))
    os.utime(source, (0, 0))
    (source.parent / "textures" / "wall.png").unlink()
    assert play("yard") == "Edited"
    assert b"Edited" in source.with_suffix(".bsp").read_bytes() and wall_of(source) == red


def test_a_changed_texture_is_compiled_in(source, play):
    red = wall_of(source)
    paint(source, "blue")
    play(source)
    assert wall_of(source) != red


@pytest.mark.slow
def test_a_read_only_mod_plays_its_source_from_the_cache(source, play, monkeypatch):
    for suffix in (".bsp", ".lit"):
        source.with_suffix(suffix).unlink()
    before = files(source.parent)
    monkeypatch.setattr(os, "access", lambda path, _: path != source.parent)  # even as root
    assert play("fs_room", "+changelevel", "yard") == play("yard") == play(source) == "Shipped"
    assert files(source.parent) == before


@pytest.mark.slow
def test_a_build_in_the_cache_finds_its_ent_and_its_saves(source, play):
    made_elsewhere(source.with_suffix(".bsp"))
    source.with_suffix(".ent").write_text(entity("worldspawn", message="Ent") + LAMP)
    assert play(source, "+save", "kept") == "Ent"
    assert play("fs_room", "+load", "kept") == "Ent"
