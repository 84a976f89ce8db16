import math
import struct

import numpy as np
import pytest

from engine.formats.bsp import MAX_TREE_DEPTH
from engine.formats.bsp_reader import read_bsp
from engine.formats.surfaces import face_polygons, lightmap_extents
from engine.system.errors import BadFileError
from engine.values.contents import Contents
from tests.formats import samples
from tests.formats.samples import BOX, FLOOR, leaf, miptex, model, texture_lump
from tools.compiler.bsp_writer import write_bsp


def load(version="BSP29", lit=None, **changes):
    return read_bsp(samples.bsp(version, **changes), "sample.bsp", lit)


def floor(**fields):
    names = ("plane", "side", "first_edge", "edge_count", "texinfo", "a", "b", "c", "d", "light")
    return [tuple((dict(zip(names, FLOOR, strict=True)) | fields).values())]


def chain(length):
    return [(0, number + 1, -2) for number in range(length - 1)] + [(0, -1, -2)]


@pytest.mark.parametrize("version", ["BSP29", "BSP2", "2PSB"])
def test_each_format_gives_the_same_map(version):
    bsp = load(version)
    assert bsp.format == version
    assert bsp.nodes["children"].tolist() == [[1, -1], [-2, -3]]
    assert bsp.nodes["mins"][0].tolist() == [-64, -64, -64]
    assert bsp.clipnodes["children"].tolist() == [[Contents.EMPTY, Contents.SOLID]]
    assert bsp.leafs["contents"].tolist() == [Contents.SOLID, Contents.EMPTY, Contents.WATER]
    assert bsp.light[:2].tolist() == [[10, 10, 10], [20, 20, 20]]
    assert bsp.textures[0].pixels[1, 2] == 18
    assert face_polygons(bsp).points.tolist() == [[0, 0, 0], [0, 32, 0], [32, 32, 0], [32, 0, 0]]


def test_arrays_suit_kernels():
    arrays = [value for value in vars(load()).values() if isinstance(value, np.ndarray)]
    assert len(arrays) == 13
    assert all(each.flags.writeable and each.flags.c_contiguous for each in arrays)


def test_bsp29_indices_above_32767_are_unsigned():
    count = 40_000
    children = [child if child < count else -1 for child in range(1, 2 * count + 1)]
    clipnodes = [(0, *children[2 * n : 2 * n + 2]) for n in range(count)]
    bsp = load(
        clipnodes=clipnodes,
        faces=[FLOOR] * count,
        surfedges=[(1,), (2,), (-3,), (4,)] * count,
        marks=[(39_999,)],
    )
    assert bsp.clipnodes["children"][19_999].tolist() == [39_999, -1]
    assert bsp.marks.tolist() == [39_999]


@pytest.mark.parametrize(
    ("start", "named"),
    [
        (b"VBSP", "Source"),
        (b"IBSP\x26\0\0\0", "Quake II map"),
        (b"IBSP\x2e\0\0\0", "Quake III"),
        (b"<html>", "not a Quake, Half-Life or Quake III map"),
    ],
)
def test_other_games_maps_are_refused_by_name(start, named):
    with pytest.raises(BadFileError, match=f"other.bsp: .*{named}"):
        read_bsp(start + bytes(200), "other.bsp")


def test_missing_and_empty_textures_get_stand_ins_and_odd_sizes_stay(caplog):
    bsp = load(textures=texture_lump(None, miptex("Gone", 0, 0), miptex("odd", 24, 10)))
    absent, empty, odd = bsp.textures
    assert absent.pixels.size and len(np.unique(absent.pixels)) > 1
    assert (empty.name, empty.pixels.shape) == ("gone", absent.pixels.shape)
    assert odd.pixels.shape == (10, 24) and odd.pixels[1, 0] == 24
    assert not caplog.messages


def test_a_texture_that_is_cut_short_gets_a_stand_in_and_a_warning(caplog):
    assert load(textures=texture_lump(miptex()[:100])).textures[0].name == "missing"
    assert len(caplog.messages) == 1


def test_a_map_with_no_textures_gets_a_stand_in():
    bsp = load(textures=b"")
    assert bsp.textures[bsp.texinfo["texture"][0]].pixels.size


def test_without_light_data_no_face_points_at_any(caplog):
    bsp = load(light=b"")
    assert bsp.light.shape == (0, 3)
    assert bsp.faces["light_offset"].tolist() == [-1]
    assert not caplog.messages


@pytest.mark.parametrize("face", [floor(light=1), floor(b=5), floor(light=2**31 - 1)])
def test_a_lightmap_that_runs_past_the_lump_is_dropped(face, caplog):
    assert load(faces=face).faces["light_offset"].tolist() == [-1]
    assert len(caplog.messages) == 1


def test_a_lit_colours_the_light():
    assert load(lit=samples.lit((1, 2, 3))).light.tolist() == [[1, 2, 3]] * 9


@pytest.mark.parametrize("lit", [samples.lit(samples=8), samples.lit(samples=10), b"", b"QLIT\2"])
def test_a_lit_that_does_not_fit_gives_one_warning_and_grey(lit, caplog):
    assert load(lit=lit).light[:, 2].tobytes() == samples.GREYS
    assert len(caplog.messages) == 1 and "sample.lit" in caplog.text


def with_lump(name, lump, **options):
    bsp = load()
    bsp.extra_lumps = {name: lump}
    return read_bsp(write_bsp(bsp), "sample.bsp", **options)


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("RGBLIGHTING", bytes([128, 64, 255])),
        # 1, 0.5 and 3 are 128, 64 and 384 times 2 ** (17 - 24).
        ("LIGHTING_E5BGR9", (17 << 27 | 384 << 18 | 64 << 9 | 128).to_bytes(4, "little")),
    ],
)
def test_a_bspx_lump_colours_the_light_unless_a_lit_does(name, sample, caplog):
    assert with_lump(name, sample * 9).light.tolist() == [[128, 64, 255]] * 9
    assert with_lump(name, sample * 9, lit=samples.lit((1, 2, 3))).light[0].tolist() == [1, 2, 3]
    assert with_lump(name, sample * 8).light[:, 2].tobytes() == samples.GREYS
    assert len(caplog.messages) == 1 and name in caplog.text


@pytest.mark.parametrize(
    ("lumps", "scale", "offset", "named"),
    [
        ({"LMSHIFT": b"\3"}, "", 0, "LMSHIFT"),
        ({}, "8", 0, "LMSHIFT"),
        ({"DECOUPLED_LM": bytes(40)}, "", -1, "DECOUPLED_LM"),
        ({"LMSHIFT": b"\4"}, "16", 0, ""),
        ({"LMSHIFT": b"\3", "LMOFFSET": bytes(4)}, "8", 0, ""),
        ({"DECOUPLED_LM": bytes(40)}, "", 0, ""),
    ],
)
def test_light_that_is_only_of_another_scale_is_named(lumps, scale, offset, named, caplog):
    bsp = load()
    bsp.extra_lumps, bsp.faces["light_offset"] = lumps, offset
    bsp.entity_text = f'{{"classname" "worldspawn" "_lightmap_scale" "{scale}"}}'
    assert read_bsp(write_bsp(bsp), "sample.bsp").faces["light_offset"].tolist() == [offset]
    assert len(caplog.messages) == bool(named) and named in caplog.text


def test_lightmap_size_is_summed_in_double_and_rounded_once():
    # In float32, 0.1 is a little over, so that s is 16.0000002: rounded once it is 16, not over.
    square = [(0, 0, 0), (0, 32, 0), (160, 32, 0), (160, 0, 0)]
    bsp = load(vertices=square, texinfo=[(0.1, 0, 0, 0, 0, 1, 0, 0, 0, 0)])
    assert lightmap_extents(bsp).sizes.tolist() == [[2, 3]]
    # Here s is 2**24 + 1 - (2**24 - 16) = 17. A float32 sum would lose the 1, and a sample.
    sliver = [(4096, 1, 0), *[(4096, 0, 0)] * 3]
    bsp = load(vertices=sliver, texinfo=[(4096, 1, 0, 16 - 2**24, 0, 0, 0, 0, 0, 0)])
    mins, sizes = lightmap_extents(bsp)
    assert (mins.tolist(), sizes.tolist()) == ([[16, 0]], [[2, 1]])


def test_entity_text_is_latin_1_and_needs_no_final_nul():
    assert load(entities=b'{"message" "caf\xe9"}').entity_text == '{"message" "café"}'


def test_a_model_without_clip_hulls_is_empty_to_them():
    heads = load(clipnodes=[]).models["head_nodes"]
    assert heads.tolist() == [[0, Contents.EMPTY, Contents.EMPTY, Contents.EMPTY]]


def test_currents_are_water():
    assert load(leafs=[leaf(-2), leaf(-9), leaf(-14)]).leafs["contents"].tolist() == [-2, -3, -3]


def test_a_face_with_too_few_edges_becomes_a_point():
    points = face_polygons(load(faces=floor(edge_count=0))).points
    assert len(points) == 3 and (points == points[0]).all()


def test_the_deepest_allowed_tree_loads():
    assert len(load(clipnodes=chain(MAX_TREE_DEPTH)).clipnodes) == MAX_TREE_DEPTH


def test_clipnodes_may_be_shared_a_little():
    assert len(load(clipnodes=[(0, 1, 1), (1, -1, -2)]).clipnodes) == 2


DAMAGE = {
    "a vertex is not a number": {"vertices": [(math.nan, 0, 0)] * 4},
    "a plane's distance": {"planes": [(0, 0, 1, math.inf, 2)] * 2},
    "a plane's normal": {"planes": [(0, 0, 9, 0, 2)] * 2},
    "a plane's type": {"planes": [(0, 0, 1, 0, -1)] * 2},
    "a texture's axis": {"texinfo": [(math.nan, *[0] * 9)]},
    "a bounding box": {"models": [(math.nan, *model()[1:])]},
    "an edge's vertex": {"edges": [(0, 4)] * 5},
    "a face's edge is": {"surfedges": [(-(2**31),)] * 4},
    "a face's edges": {"faces": floor(first_edge=2**31 - 1)},
    "a face's plane": {"faces": floor(plane=2)},
    "a face's texinfo": {"faces": floor(texinfo=1)},
    "shared by too many": {"faces": [FLOOR] * 17},
    "a model's faces": {"models": [model(faces=(0, 2))]},
    "a model's first node": {"models": [model(), model(heads=(7, 0, 0, 0))]},
    "a model's first clipnode": {"models": [model(heads=(0, 5, 0, 0))]},
    "no world": {"models": []},
    "a node's plane": {"nodes": [(2, -1, -2, *BOX, 0, 0)]},
    "a node's child": {"nodes": [(0, -1, -4, *BOX, 0, 0)]},
    "a node's faces": {"nodes": [(0, -1, -2, *BOX, 1, 1)]},
    "its nodes loop": {"nodes": [(0, 1, -1, *BOX, 0, 0), (0, 0, -1, *BOX, 0, 0)]},
    "nodes loop or are shared": {"nodes": [(0, 1, 1, *BOX, 0, 0), (0, -1, -2, *BOX, 0, 0)]},
    "a leaf's contents": {"leafs": [leaf(-2), leaf(3), leaf()]},
    "a leaf's faces": {"leafs": [leaf(-2), leaf(marks=(1, 1)), leaf()]},
    "a leaf's face is": {"marks": [(1,)]},
    "a clipnode's plane": {"clipnodes": [(-1, -1, -2)]},
    "a clipnode's child": {"clipnodes": [(0, 9, -2)]},
    "its clipnodes loop": {"clipnodes": [(0, 1, -2), (0, 1, -2)]},
    "nested more than": {"clipnodes": chain(MAX_TREE_DEPTH + 1)},
    "shared too often": {"clipnodes": [(0, n + 1, n + 1) for n in range(99)] + [(0, -1, -2)]},
    "middle of a record": {"faces": bytes(21)},
    "texture count": {"textures": struct.pack("<i", 2**30)},
    "textures overlap": {"textures": struct.pack("<100i", 99, *[400] * 99) + miptex("a", 64, 64)},
}


@pytest.mark.parametrize("version", ["BSP29", "BSP2"])
@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_is_refused_with_its_cause(version, cause):
    with pytest.raises(BadFileError, match=f"sample.bsp: .*{cause}"):
        load(version, **DAMAGE[cause])


def test_a_file_cut_anywhere_is_refused():
    data = samples.bsp()
    for length in range(0, len(data), 7):
        with pytest.raises(BadFileError):
            read_bsp(data[:length], "cut.bsp")


def test_a_half_life_map_has_palettes_and_coloured_light():
    textures = texture_lump(samples.coloured_miptex("a", 32, 16), samples.external_miptex("B"))
    light = bytes(6) + bytes([200, 100, 0]) * 9
    bsp = read_bsp(samples.bsp30(textures=textures, light=light, faces=floor(light=6)), "x")
    stored, external = bsp.textures
    assert bsp.format == "BSP30" and stored.palette[stored.pixels[0, 5]].tolist() == [5, 250, 7]
    assert external.name == "b" and external.palette is None
    assert bsp.light[bsp.faces["light_offset"][0] :].tolist() == [[200, 100, 0]] * 9


def test_a_half_life_maps_fourth_hull_is_checked():
    with pytest.raises(BadFileError, match="first clipnode is 9"):
        read_bsp(samples.bsp30(models=[model(heads=(0, 0, 0, 9))]), "x")


def test_blue_shifts_swapped_lumps_are_read():
    plain = samples.bsp30()
    swapped = read_bsp(plain[:4] + plain[12:20] + plain[4:12] + plain[20:], "x")
    assert "Sample" in swapped.entity_text and swapped.planes["type"].tolist() == [2, 0]
