"""What each kind of brush becomes."""

import numpy as np
import pytest

from engine.formats.bsp import SPECIAL_TEXTURE
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.formats.surfaces import face_polygons, lightmap_extents
from engine.system.errors import BadFileError
from engine.values.contents import Contents
from tests.compiler import generated
from tests.compiler.brute_force import contents_at
from tests.compiler.sources import PRISM_FACES, box, entity, room, round_solid, solid, start, walls
from tools.compiler import threads
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_text

EMPTY, SOLID = Contents.EMPTY, Contents.SOLID
CRATE = (-32, -32, 0), (32, 32, 64)
IN_CRATE = 0, 0, 40
ROOM_AREA = 2 * 512 * 512 + 4 * 512 * 256


def textures_of(bsp):
    return np.array([bsp.textures[n].name for n in bsp.texinfo["texture"][bsp.faces["texinfo"]]])


def rings(bsp):
    polygons = face_polygons(bsp)
    return np.split(polygons.points.astype(float), polygons.starts[1:-1])


def area(bsp, texture):
    wearing = (
        r - r[0] for r, name in zip(rings(bsp), textures_of(bsp), strict=True) if name == texture
    )
    return sum(np.linalg.norm(np.cross(r, np.roll(r, 1, axis=0)).sum(axis=0)) / 2 for r in wearing)


def in_each_hull(bsp, point, model=0):
    return [contents_at(bsp, point, hull, model)[0] for hull in range(3)]


def test_only_the_inside_of_a_room_is_kept():
    bsp = compile_text(room())
    assert area(bsp, "wall") == ROOM_AREA
    assert (bsp.format, len(bsp.leafs), len(bsp.clipnodes)) == ("BSP29", 2, 12)
    assert in_each_hull(bsp, (0, 0, 100)) == [EMPTY] * 3
    assert in_each_hull(bsp, (0, 0, 1000)) == [SOLID] * 3


def test_faces_run_clockwise_and_look_into_the_open():
    bsp = compile_text(room(box(*CRATE)))
    for face, ring in zip(bsp.faces, rings(bsp), strict=True):
        normal = bsp.planes["normal"][face["plane"]] * (-1 if face["side"] else 1)
        assert np.cross(ring, np.roll(ring, -1, axis=0)).sum(axis=0) @ normal < 0
        assert contents_at(bsp, ring.mean(axis=0) + normal, 0) == EMPTY


@pytest.mark.slow
@pytest.mark.parametrize(
    ("classname", "texture", "contents", "crate_sides", "hidden_floor"),
    [
        ("func_group", "crate", [SOLID] * 3, 5, 1),
        ("func_detail", "crate", [SOLID] * 3, 5, 1),
        ("func_detail_fence", "{grate", [SOLID] * 3, 5, 0),
        ("func_detail_illusionary", "crate", [EMPTY] * 3, 5, 0),
        ("func_group", "CLIP", [EMPTY, SOLID, SOLID], 0, 0),
        ("func_group", "skip", [SOLID] * 3, 0, 1),
        ("func_group", "hint", [EMPTY] * 3, 0, 0),
        ("func_group", "*water", [Contents.WATER, EMPTY, EMPTY], 10, 0),
        ("func_group", "*slime0", [Contents.SLIME, EMPTY, EMPTY], 10, 0),
        ("func_group", "*LAVA1", [Contents.LAVA, EMPTY, EMPTY], 10, 0),
        ("func_group", "*waterskip", [Contents.WATER, EMPTY, EMPTY], 0, 0),
        ("func_group", "sky4", [Contents.SKY, SOLID, SOLID], 5, None),
        ("func_detail_wall", "crate", [SOLID] * 3, 5, 0),
    ],
)
def test_what_a_brush_fills_and_shows(classname, texture, contents, crate_sides, hidden_floor):
    bsp = compile_text(room(entities=[entity(classname, box(*CRATE, texture))]))
    assert in_each_hull(bsp, IN_CRATE) == contents
    assert area(bsp, texture.lower()) == crate_sides * 64 * 64
    if hidden_floor is not None:
        assert area(bsp, "wall") == ROOM_AREA - hidden_floor * 64 * 64
    assert len(bsp.models) == 1
    assert classname not in bsp.entity_text


def test_a_detail_wall_does_not_cut_the_world():
    bsp = compile_text(room(entities=[entity("func_detail_wall", box(*CRATE, "crate"))]))
    assert np.count_nonzero(textures_of(bsp) == "wall") == len(compile_text(room()).faces)


def test_a_face_inside_a_fence_is_still_drawn():
    inlay = box((-8, -8, -8), (8, 8, 0), "inlay")
    bsp = compile_text(room(inlay, entities=[entity("func_detail_fence", box(*CRATE, "{grate"))]))
    assert np.flatnonzero(textures_of(bsp) == "inlay").item() in bsp.marks


@pytest.mark.parametrize("classname", ["func_detail_illusionary", "func_illusionary"])
def test_mirrorinside_shows_faces_from_within(classname):
    bush = entity(classname, box((0, 0, 64), (64, 64, 128), "{leaves"), _mirrorinside=1)
    assert area(compile_text(room(entities=[bush])), "{leaves") == 12 * 64 * 64


def test_detail_shares_one_row_of_visibility_and_a_hint_divides_it():
    def rows(*parts):
        return len(set(compile_text(room(entities=parts), vis=True).leafs["vis_offset"][1:]))

    def leaves(*brushes):
        return len(compile_text(room(*brushes)).leafs) - 1

    screen = box((-8, -200, 0), (8, 200, 256)), box((-200, -8, 0), (200, 8, 256))
    assert rows(entity("func_detail", *screen)) == 1 < rows(entity("func_group", *screen))
    assert leaves(box((0, -256, 0), (16, 256, 256), ["hint"] + ["hintskip"] * 5)) == 2


def test_the_later_of_two_flush_brushes_shows():
    bsp = compile_text(room(box(*CRATE, "first"), box(*CRATE, "second")))
    assert (area(bsp, "first"), area(bsp, "second")) == (0, 5 * 64 * 64)


def test_a_floor_of_many_brushes_is_merged():
    tiles = [box((x, y, 0), (x + 32, y + 32, 8), "tile") for x in (0, 32, 64) for y in (0, 32, 64)]
    assert np.count_nonzero(textures_of(compile_text(room(*tiles))) == "tile") == 5


def test_a_sharp_wedge_does_not_reach_out_into_the_air():
    corners = [(x, y, z) for z in (0, 200) for x, y in ((-100, -8), (-100, 8), (100, 0))]
    bsp = compile_text(room(solid(corners, PRISM_FACES)))
    assert contents_at(bsp, [(115.9, 0, 50), (116.1, 0, 50)], 1).tolist() == [SOLID, EMPTY]


def test_every_edge_of_a_sealed_world_is_met_by_another():
    """With a T-junction, one long edge would lie against two short ones."""
    bsp = compile_text(room(box(*CRATE), box((40, 0, 0), (256, 50, 30), "step")))
    edges = [(*a, *b) for r in rings(bsp) for a, b in zip(r, np.roll(r, -1, axis=0), strict=True)]
    assert sorted(edges) == sorted(edge[3:] + edge[:3] for edge in edges)
    assert len(bsp.edges) - 1 == len(edges) / 2


@pytest.mark.parametrize("placement", ["0 0 0 1 1", "7 3 33 0.25 1.7", "0 0 0 0 0"])
def test_lightmaps_fit_the_original_engine(placement):
    text = entity("worldspawn", *walls(high=(1000, 777, 512), placement=placement)) + start()
    assert lightmap_extents(compile_text(text)).sizes.max() == 256 // 16 + 1


def test_sky_is_left_whole_but_has_no_more_corners_than_engines_take():
    *sides, top = walls(high=(16000, 256, 256))
    bsp = compile_text(entity("worldspawn", *sides, top.replace("wall", "sky1")) + start())
    is_sky = textures_of(bsp) == "sky1"
    assert ((bsp.texinfo["flags"][bsp.faces["texinfo"]] == SPECIAL_TEXTURE) == is_sky).all()
    assert is_sky.sum() < 10
    assert bsp.faces["edge_count"].max() <= 60
    assert area(bsp, "sky1") == pytest.approx(16256 * 512)


@pytest.mark.parametrize(
    ("placement", "axes"),
    [
        ("8 4 0 2 0.5", [[0.5, 0, 0, 8], [0, -2, 0, 4]]),
        ("0 0 90 1 1", [[0, 1, 0, 0], [1, 0, 0, 0]]),
        ("[ 0 1 0 3 ] [ 0.6 0.8 0 5 ] 45 2 1", [[0, 0.5, 0, 3], [0.6, 0.8, 0, 5]]),
        ("[ 0 0 1 0 ] [ 0 1 0 0 ] 0 1 1", [[1, 0, 0, 0], [0, -1, 0, 0]]),  # edge on
    ],
)
def test_how_a_texture_lies_on_a_floor(placement, axes):
    bsp = compile_text(room(box(*CRATE, ["side"] * 5 + ["top"], placement)))
    top = bsp.faces[textures_of(bsp) == "top"][0]
    assert bsp.texinfo["axes"][top["texinfo"]] == pytest.approx(np.array(axes))


def test_brush_entities_get_models_in_order():
    door = entity("func_door", box(*CRATE, "*water"), angle=90)
    trigger = entity("trigger_once", box((64, 0, 0), (128, 64, 64), "trigger"))
    barrier = entity("func_wall", box(*CRATE, "clip"))
    bsp = compile_text(room(entities=[door, trigger, barrier]))
    listed = parse_entities(bsp.entity_text, "")
    assert listed[2] == {"classname": "func_door", "angle": "90", "model": "*1"}
    assert [each.get("model") for each in listed] == [None, None, "*1", "*2", "*3"]
    assert bsp.models["face_count"][1:].tolist() == [6, 6, 0]
    assert in_each_hull(bsp, IN_CRATE) == [EMPTY] * 3
    assert in_each_hull(bsp, IN_CRATE, model=1) == [SOLID] * 3
    assert in_each_hull(bsp, IN_CRATE, model=3) == [EMPTY, SOLID, SOLID]
    # Quake adds a unit all round as it loads them.
    assert (bsp.models["mins"][3] - 1).tolist() == list(CRATE[0])
    assert (bsp.models["maxs"][3] + 1).tolist() == list(CRATE[1])


BLADE = box((100, 40, 60), (180, 60, 68), "blade", "3 5 0 1 1")


@pytest.mark.parametrize(
    "parts",
    [
        entity("func_rotating", BLADE, box((92, 42, 56), (108, 58, 72), "origin")),
        entity("rotate_object", BLADE, target="hub")
        + entity("info_rotate", targetname="hub", origin="100 50 64"),
    ],
    ids=["origin brush", "info_rotate"],
)
def test_a_model_that_turns_is_made_round_its_origin(parts):
    bsp = compile_text(room(entities=[parts]))
    assert parse_entities(bsp.entity_text, "")[2]["origin"] == "100 50 64"
    assert contents_at(bsp, [(75, 0, 0), (-4, 0, 0)], 0, model=1).tolist() == [SOLID, EMPTY]

    def texels(compiled):
        polygons = face_polygons(compiled)
        return sorted(polygons.texels[textures_of(compiled)[polygons.faces] == "blade"].tolist())

    assert texels(bsp) == texels(compile_text(room(entities=[entity("func_wall", BLADE)])))


def test_a_room_a_million_units_away_is_the_same_room():
    def built(offset):
        def moved(*points):
            return [np.add(point, offset) for point in points]

        brushes = *walls(*moved((-256, -256, 0), (256, 256, 256))), box(*moved(*CRATE))
        text = entity("worldspawn", *brushes) + start(*moved((100, 100, 100))[0])
        return read_bsp(write_bsp(compile_text(text, vis=True)), "far.bsp")

    offset = np.array([1_000_000, -1_000_000, 1_000_000])
    near, far = built(0 * offset), built(offset)
    assert far.format == "BSP2"
    assert (len(far.clipnodes), len(far.leafs)) == (len(near.clipnodes), len(near.leafs))
    assert area(far, "wall") == area(near, "wall")
    assert abs(face_polygons(far).texels).max() < 2**15
    random = np.random.default_rng(0)
    points = random.integers(-40, 40, (4000, 3)) * 8 + random.choice((-1, 1), (4000, 3)) / 64
    for hull in range(3):
        assert (contents_at(far, points + offset, hull) == contents_at(near, points, hull)).all()


@pytest.mark.slow
def test_a_course_may_be_over_100_000_units_long():
    pads = [box((x, -64, 0), (x + 96, 64, 32), "pad") for x in range(0, 120_000, 400)]
    bsp = compile_text(entity("worldspawn", *walls(high=(120_000, 256, 256)), *pads) + start())
    assert area(bsp, "pad") == len(pads) * (96 * 128 + 2 * 32 * (96 + 128))
    assert contents_at(bsp, [(119_650, 0, 55.99), (119_650, 0, 56.01)], 1).tolist() == [
        SOLID,
        EMPTY,
    ]


def test_a_floor_too_large_to_light_is_refused_at_once():
    text = entity("worldspawn", *walls((-1e6, -1e6, 0), (1e6, 1e6, 256))) + start()
    with pytest.raises(BadFileError, match="more than 1,000,000 faces"):
        compile_text(text)


def test_a_speck_with_many_sides_is_not_divided_for_ever():
    speck = round_solid(np.array([0, 0, 99]), np.random.default_rng(0).normal(size=(100, 3)), 0.01)
    assert contents_at(compile_text(room(speck)), np.array([(0.0, 0.0, 99.0)]), 1) == [SOLID]


def test_the_number_of_cores_changes_no_byte(monkeypatch):
    text, files = generated.rubble(np.random.default_rng(0)), set()
    for cores in (1, 2, 8):
        monkeypatch.setattr(threads, "core_count", lambda cores=cores: cores)
        files.add(write_bsp(compile_text(text)))
    assert len(files) == 1
