"""Damaged files either load and can be used, or raise our own error. Nothing else may happen."""

import random
import struct

import numpy as np
import pytest

from engine.formats.brush_list import read_brush_list
from engine.formats.bsp import NO_STYLE
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import atof, parse_entities, read_ent
from engine.formats.images import read_image
from engine.formats.lit import read_lit
from engine.formats.lmp import read_picture
from engine.formats.localization import read_texts
from engine.formats.md3 import read_md3
from engine.formats.mdl import read_mdl
from engine.formats.mdl_normals import NORMALS
from engine.formats.mounts import ZipMount
from engine.formats.pak import Pak
from engine.formats.quake3.reader import read_ibsp
from engine.formats.quake_save import read_quake_save
from engine.formats.spr import read_spr
from engine.formats.surfaces import lightmap_extents
from engine.formats.visibility import add_row
from engine.formats.wad import read_wad
from engine.formats.wav import read_wav
from engine.map.quake import visibility_of
from engine.map.quake3.solids import ibsp_identity, ibsp_solids
from engine.map.visibility import leaf_at, walk_box
from engine.system.errors import BadFileError
from tests.formats import samples
from tests.formats.quake3.art import image
from tests.formats.quake3.samples import ibsp
from tools.compiler.bsp_writer import write_bsp

ROUNDS = 600
AWKWARD = [
    *(struct.pack("<i", number) for number in (0, 1, 2, -1, -2, 255, 65535, 2**31 - 1, -(2**31))),
    *(struct.pack("<f", number) for number in (np.nan, np.inf, -np.inf, 3e38, 1e-40, 1e7)),
    b"\x01\x00\x80\x7f",  # a signalling NaN
    *(b"\0\0", b"\1\0", b"\xff\xff", b'"', b"{", b"}"),
]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        patch = rng.choice(AWKWARD) if rng.random() < 0.7 else rng.randbytes(1)
        at = rng.randrange(len(data) // len(patch)) * len(patch)
        data[at : at + len(patch)] = patch
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.05 else data)


def use_bsp(path):
    """The routines run as Python here, where a bad index raises."""
    bsp = read_bsp(path.read_bytes(), "x", samples.lit())
    tree = visibility_of(bsp).tree
    tree = tree._replace(planes=tree.planes.view(np.recarray), nodes=tree.nodes.view(np.recarray))
    leaf = bsp.leafs[leaf_at(tree.planes, tree.nodes, (5.0, 5.0, 5.0))]
    add_row(bsp.visibility, max(int(leaf["vis_offset"]), 0), np.zeros(len(bsp.leafs), bool))
    walk_box(tree, (-9.0,) * 3, (9.0,) * 3, np.zeros(len(bsp.leafs), np.int32))
    for face, size in zip(bsp.faces, lightmap_extents(bsp).sizes, strict=True):
        assert bsp.textures[bsp.texinfo[face["texinfo"]]["texture"]].pixels.size
        if face["light_offset"] >= 0:
            count = size.prod() * (face["styles"] != NO_STYLE).sum()
            assert face["light_offset"] + count <= len(bsp.light)
    assert len(read_bsp(write_bsp(bsp), "x").faces) == len(bsp.faces)


def use_ibsp(path):
    level = read_ibsp(path.read_bytes(), "x")
    for surface in level.surfaces:
        points = level.vertices["point"][surface["first_vertex"] :][: surface["vertex_count"]]
        corners = level.indices[surface["first_index"] :][: surface["index_count"]]
        assert np.isfinite(points[corners]).all() and len(corners) == surface["index_count"]
    assert np.isfinite(level.planes["normal"][level.sides["plane"]]).all()
    nodes, sides, _ = ibsp_solids(level).brushes
    assert (nodes["first_side"] + nodes["side_count"] <= len(sides)).all() and ibsp_identity(level)


def last_of(group):
    return group.first + group.count - 1


def use_mdl(path):
    model = read_mdl(path.read_bytes(), "x")
    corners = model.positions()[last_of(model.frame(1))][model.triangles[:, 1:]]
    assert np.isfinite(corners).all() and np.isfinite(model.corner_uvs()).all()
    assert NORMALS[model.poses[..., 3]].size and model.pictures[last_of(model.skin(1))].size


def use_spr(path):
    sprite = read_spr(path.read_bytes(), "x")
    assert sprite.pictures[last_of(sprite.frame(1))].pixels.size


def use_wav(path):
    sound = read_wav(path.read_bytes(), "x")
    assert sound.seconds >= 0 and sound.samples.dtype == np.int16
    assert sound.loop_start is None or 0 <= sound.loop_start < len(sound.samples)


def use_wad(path):
    wad = read_wad(path.read_bytes(), "x")
    for name in wad.lumps:
        wad.texture(name), wad.picture(name)


def use_pak(path):
    pak = Pak(path)
    assert all(len(pak.read(name)) == size for name, (_, size) in pak.entries.items())


def use_zip(path):
    mount = ZipMount(path)
    mount.read(mount.level)


def use_image(path):
    assert read_image(path.read_bytes(), "x").shape[2] == 4


def use_ent(path):
    for entity in parse_entities(read_ent(path.read_bytes(), "x"), "x"):
        assert all(np.isfinite(atof(value)) for value in entity.values())


TEXTURES = samples.texture_lump(samples.miptex("a", 4, 4))  # small, so that damage lands elsewhere
COLOURED = samples.coloured_miptex("a", 8, 8)
PARSERS = {
    "BSP29": (use_bsp, samples.bsp("BSP29", textures=TEXTURES)),
    "BSP2": (use_bsp, samples.bsp("BSP2", textures=TEXTURES)),
    "2PSB": (use_bsp, samples.bsp("2PSB", textures=TEXTURES)),
    "BSP30": (use_bsp, samples.bsp30(textures=samples.texture_lump(COLOURED))),
    "IBSP": (use_ibsp, ibsp(lightmaps=b"")),
    "BRUSHLIST": (lambda path: read_brush_list(path.read_bytes(), "x", 2), samples.brush_list()),
    "mdl": (use_mdl, samples.mdl()),
    "spr": (use_spr, samples.spr()),
    "wav": (use_wav, samples.wav(range(8), after=samples.cue(2))),
    "wad": (use_wad, samples.wad(a=(b"D", samples.miptex("a", 4, 4)), b=(b"B", samples.lmp()))),
    "WAD3": (use_wad, samples.wad(b"WAD3", a=(b"C", COLOURED))),
    "pak": (use_pak, samples.pak({"maps/a.bsp": b"data", "b": b"more"})),
    "zip": (use_zip, samples.zipped({"maps/a.bsp": b"data" * 9})),
    "pk3 in a zip": (use_zip, samples.zipped({"a.pk3": samples.zipped({"maps/a.bsp": b"data"})})),
    **{kind: (use_image, image((9, 99, 199), kind, 4)) for kind in ("TGA", "PNG", "JPEG", "PCX")},
    "ent": (use_ent, b'{"classname" "light" // c\n"light" "3e2"}\n{"origin" "1 2 3"}'),
    "Quake's save": (read_quake_save, samples.quake_save()),
    "md3": (lambda path: read_md3(path.read_bytes(), "x"), samples.md3()),
    "lit": (lambda path: read_lit(path.read_bytes(), "x"), samples.lit()),
    "lmp": (lambda path: read_picture(path.read_bytes(), "x"), samples.lmp()),
}


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", PARSERS)
def test_damaged_files_load_or_are_refused(kind, tmp_path):
    (use, original), rng, path, refused = PARSERS[kind], random.Random(kind), tmp_path / "x", 0
    for _ in range(ROUNDS):
        path.write_bytes(damaged(original, rng))
        try:
            use(path)
        except BadFileError:
            refused += 1
    assert 0 < refused < ROUNDS


def test_damaged_texts_keep_the_lines_that_are_whole():
    rng = random.Random(0)
    for _ in range(ROUNDS):
        texts = read_texts(damaged(b'a = "x\\n{0}"\nb = c\n', rng) + b'\nlast = "whole"\n')
        assert texts["last"] == "whole"
