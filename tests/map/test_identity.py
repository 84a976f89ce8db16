"""A map stays the same map when its looks change, and only then."""

import re

import pytest

from engine.formats.bsp_reader import read_bsp
from engine.map.content import open_content
from engine.map.identity import ALIASES, identity_of, remember_map
from engine.system.paths import OWN_DATA
from tests.compiler.blocks import box, entity, room
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_text

SOURCE = (
    entity("worldspawn", room((0, 0, 0), (256, 256, 128)) + box((0, 0, 0), (64, 64, 32), "step"))
    + entity("info_player_start", origin=(128, 128, 24))
    + entity("func_door", box((200, 0, 0), (216, 64, 64)), speed=40)
    + entity("light", origin=(99, 99, 99), light=300)
    + entity("light", origin=(60, 99, 99), light=150, targetname="lamp")
)
WORLD = '"classname" "worldspawn"'


@pytest.fixture
def opened(tmp_path):
    def open_map(bsp):
        (tmp_path / "a.bsp").write_bytes(write_bsp(bsp))
        return open_content().level(tmp_path / "a.bsp")

    return open_map


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"300"', '"120"'),
        ('"150"', '"150"\n"_color" "1 0 0"\n"wait" "2"'),
        ("99 99 99", "20 200 99"),
        (WORLD, WORLD + '\n"_sunlight" "200"\n"fog" "0.1"\n"wad" "b.wad"\n"wateralpha" "1"'),
        (" step ", " wall "),
    ],
)
def test_new_light_or_textures_leave_the_identity(opened, old, new):
    assert old in SOURCE
    before = opened(compile_text(SOURCE))
    after = opened(compile_text(SOURCE.replace(old, new), vis=True, light=True))
    assert after.checksum != before.checksum
    assert after.identity == before.identity


def test_changed_texel_and_extra_lump_leave_the_identity(opened):
    before = opened(compile_text(SOURCE))
    bsp = read_bsp(write_bsp(compile_text(SOURCE)), "a.bsp")
    bsp.textures[0].pixels[0, 0] ^= 1
    bsp.extra_lumps["NOTES"] = b"anything"
    after = opened(bsp)
    assert (after.checksum != before.checksum, after.identity) == (True, before.identity)


@pytest.mark.parametrize(
    "source",
    [
        SOURCE.replace('"40"', '"41"'),
        SOURCE.replace('"lamp"', '"other"'),
        SOURCE.replace(WORLD, WORLD + '\n"_practice" "1"'),
        SOURCE.replace(box((0, 0, 0), (64, 64, 32), "step"), box((0, 0, 0), (64, 64, 33), "step")),
        SOURCE.replace(WORLD + "\n", WORLD + "\n" + box((0, 99, 0), (9, 199, 64), "clip")),
    ],
    ids=["door", "switch", "practice", "step", "clip"],
)
def test_other_solids_or_entities_make_another_map(opened, source):
    assert opened(compile_text(source)).identity != opened(compile_text(SOURCE)).identity


def test_ent_file_counts_by_what_it_says(opened, tmp_path):
    bsp = compile_text(SOURCE)
    before = opened(bsp).identity
    (tmp_path / "a.ent").write_text("// laid out anew\n" + bsp.entity_text.replace("\n", "\r\n"))
    assert opened(bsp).identity == before
    (tmp_path / "a.ent").write_text(bsp.entity_text + '{"classname" "item_health"}')
    assert opened(bsp).identity != before


def test_checksum_that_was_seen_outlives_a_relight(opened, home):
    before = opened(compile_text(SOURCE))
    remember_map(before.identity, before.checksum, None)
    assert not (home / ALIASES).exists()  # nothing is stored yet
    (home / "records").mkdir()
    for _ in range(2):
        remember_map(before.identity, before.checksum, None)
    assert len((home / ALIASES).read_text().splitlines()) == 1
    assert before.checksum in opened(compile_text(SOURCE, light=True)).fingerprints


def test_shipped_maps_answer_to_all_their_earlier_names():
    """If this fails after a rebuild, see the head of the list."""
    lines = re.findall(r"^(\w+) (\w+) (\w+)$", (OWN_DATA / ALIASES).read_text(), re.MULTILINE)
    assert len(lines) >= 14
    content = open_content()
    for identity, earlier, name in lines:
        level = content.level(name)
        assert {identity, earlier} <= set(level.fingerprints), f"{level.identity} {identity} {name}"


@pytest.mark.slow
def test_real_map_is_the_same_with_other_textures(shared):
    text = (shared / "librequake" / "src" / "lqdm7.map").read_text("latin-1")
    names = re.findall(r"\) ([a-z]\S+) ", text)
    plain = [name for name in dict.fromkeys(names) if not re.match("sky|clip|skip|trig|hint", name)]
    swapped = re.sub(rf"\) ({'|'.join(map(re.escape, plain))}) ", ") wall ", text)
    assert identity_of(compile_text(swapped)) == identity_of(compile_text(text))
