import struct
import zipfile

import pytest

from engine.formats.quake3.ibsp import SurfaceKind
from engine.formats.quake3.reader import read_ibsp
from engine.system.errors import BadFileError
from tests.formats.quake3 import samples


def surface(shader=0, kind=1, vertices=(0, 4), indices=(0, 6), size=(0, 0), fog=-1):
    return (shader, fog, kind, *vertices, *indices, 0, *[0] * 16, *size)


@pytest.mark.parametrize("version", [46, 47])
def test_every_lump_is_read(version):
    ibsp = read_ibsp(samples.ibsp(version=version), "x.bsp")
    assert ibsp.format == f"IBSP{version}" and ibsp.entity_text == samples.ENTITIES
    assert ibsp.shader_names[0] == "textures/base/stone"
    assert ibsp.planes["dist"][ibsp.sides["plane"]].tolist() == [256, 256, 256, 256, 16, 0]
    assert ibsp.surfaces["kind"].tolist() == [SurfaceKind.FLAT, SurfaceKind.PATCH]
    assert ibsp.vertices["point"][4:].tolist() == [list(point) for point in samples.HUMP]
    assert ibsp.lightmaps.shape == (1, 128, 128, 3) and ibsp.visibility.tolist() == [[3], [3]]


def test_rubbish_in_fields_that_are_not_used_is_no_damage():
    flare = surface(kind=4, vertices=(-7, 0), indices=(99, 5), fog=12)
    ibsp = read_ibsp(samples.ibsp(surfaces=[surface(), flare]), "x.bsp")
    assert ibsp.surfaces[["first_vertex", "index_count", "fog"]][1].tolist() == (0, 0, -1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"models": []}, "it has no world"),
        ({"nodes": [(0, 0, -1, *[0] * 6)]}, "nodes loop"),
        ({"nodes": [(0, -1, -3, *[0] * 6)]}, "a node's child is -3"),
        ({"brushes": [(1, 6, 0)]}, "a brush's sides run past"),
        ({"sides": [(7, 0)] * 6}, "a side's plane is 7"),
        ({"leaf_brushes": [(1,)]}, "a leaf's brush is 1"),
        ({"indices": [(4,)] * 6}, "a triangle's vertex is 4"),
        ({"surfaces": [surface(indices=(3, 6))] * 2}, "a surface's last index"),
        ({"surfaces": [surface(kind=2, size=(2, 2))] * 2}, "not an odd number"),
        ({"surfaces": [surface(kind=2, size=(3, 3))] * 2}, "too few control points"),
        ({"visibility": struct.pack("<2iB", 1, 1, 1)}, "a leaf's cluster is 1"),
        ({"planes": b"short"}, "planes end in the middle"),
    ],
)
def test_damage_is_refused_with_its_cause(changes, cause):
    with pytest.raises(BadFileError, match=f"^x.bsp: .*{cause}"):
        read_ibsp(samples.ibsp(**changes), "x.bsp")


@pytest.mark.parametrize(("name", "brushes"), [("dm6ish", 699), ("oa_rpg3dm2", 1953)])
def test_a_real_map_has_the_brushes_that_quake_3_finds(openarena, name, brushes):
    with zipfile.ZipFile(openarena / "pak1-maps.pk3") as maps:
        ibsp = read_ibsp(maps.read(f"maps/{name}.bsp"), name)
    assert ibsp.models["brush_count"][0] == brushes
