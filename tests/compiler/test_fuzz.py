"""Damaged sources compile into maps that load, or are refused with a message."""

import random
import re

import pytest

from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.system.errors import BadFileError
from tests.compiler.sources import PRISM_FACES, box, entity, room, solid
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_map, compile_text

RAMP = solid([(x, y, z) for y in (0, 64) for x, z in ((0, 0), (96, 0), (96, 40))], PRISM_FACES)
SAMPLE = room(
    RAMP,
    box((-99, 0, 0), (-20, 64, 30), "*water", "[ 1 0 1 0 ] [ 0 -1 1 0 ] 0 1 1"),
    entities=[
        entity("func_detail", box((0, -90, 0), (50, -9, 70))),
        entity("rotate_door", box((0, 0, 99), (8, 64, 128)), target="hinge"),
        entity("info_rotate", targetname="hinge", origin="0 0 100"),
    ],
)
RADIANT = box((0, 0, 0), (32, 32, 32), "( ( 0.03 0 0.25 ) ( 0 0.06 0 ) ) wall", "0 0 0")
QUARK = box((40, 0, 0), (64, 9, 9), "wall", "0 0 0 1 1 //TX2")
PREFAB = entity("worldspawn", f"{{\nbrushDef\n{RADIANT}}}\n", QUARK)
PREFAB_USER = entity(
    "misc_external_map",
    origin="9 9 9",
    _external_map="part.map",
    _external_map_classname="func_wall",
    _external_map_angles="10 20 30",
    _external_map_scale="1 2 1",
)
NUMBERS = (
    "0",
    "1",
    "-1",
    "64",
    "255.99",
    "1e-5",
    "0.001",
    "-3000",
    "1e6",
    "1048576",
    "-9e8",
    "nan",
)
WORDS = ("sky", "*lava", "clip", "hint", "skip", "origin", "+1a", "{a", '""', "\xff" * 40)
CLASSES = ("worldspawn", "func_detail_fence", "func_detail_illusionary", "func_wall", "")


def damaged(chance, text=SAMPLE):
    for _ in range(chance.choice((1, 2, 4, 12))):
        pattern, choices = chance.choice(
            (
                *[(r"(?<=[ \"])-?[\d.]+", NUMBERS)] * 6,
                (r"(?<=\) )[a-z*]+", WORDS),
                (r'(?<="classname" ")\w*', CLASSES),
                (r"\(.*\n", ("",)),
                (r"\{\n(\(.*\n)+\}\n", ("",)),
                (r"\S", ("", "{", "}", '"', "(", "[", "\0", "//")),
            )
        )
        if places := list(re.finditer(pattern, text)):
            found = chance.choice(places)
            text = text[: found.start()] + chance.choice(choices) + text[found.end() :]
    return text


def load(text):
    bsp = read_bsp(write_bsp(compile_text(text, vis=True)), "fuzz.bsp")
    assert parse_entities(bsp.entity_text, "")[0]["classname"] == "worldspawn"


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_damaged_sources_never_crash():
    loaded = 0
    for seed in range(250):
        try:
            load(damaged(random.Random(seed)))
            loaded += 1
        except BadFileError as error:
            assert str(error).startswith("test.map"), seed  # never the BSP that we wrote
    assert loaded > 100


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_damaged_external_maps_of_other_dialects_never_crash(tmp_path):
    loaded = 0
    for chance in map(random.Random, range(40)):
        texts, which = [PREFAB, PREFAB_USER], chance.choice((0, 0, 1))
        texts[which] = damaged(chance, texts[which])
        (tmp_path / "part.map").write_text(texts[0], "utf-8")
        (tmp_path / "main.map").write_text(room(entities=texts[1:]), "utf-8")
        try:
            compile_map(tmp_path / "main.map", fast=True)
            loaded += 1
        except BadFileError as error:
            assert str(error).startswith(str(tmp_path / "main.map"))
    assert loaded > 10


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("texture", WORDS[:5])
@pytest.mark.parametrize("classname", ["func_group", *CLASSES[1:3]])
def test_a_world_of_one_odd_brush_loads(texture, classname):
    load(entity("worldspawn") + entity(classname, box((0, 0, 0), (8, 8, 8), texture)))
