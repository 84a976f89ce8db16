import functools
import gzip
import zipfile

import numpy as np
import pytest
from pytest import approx

from engine.collision.trace import BODY, NO_BODIES, point_contents, trace
from engine.collision.world import pack_solids
from engine.formats.bsp_reader import read_bsp
from engine.formats.quake3.reader import read_ibsp
from engine.map.quake import quake_map
from engine.map.quake3.solids import ibsp_identity, ibsp_solids
from engine.movement.batch import move_players
from engine.movement.profile import load_profile
from engine.movement.state import COMMAND, new_states
from engine.system.errors import BadFileError
from engine.values.contents import Contents, Mask, Surface
from tests.compiler import generated
from tests.compiler.sources import PRISM_FACES, box, entity, room, solid
from tests.formats.quake3.samples import FLOOR, SHADERS, ibsp
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_text

BOXES = {
    "point": ((0.0, 0.0, 0.0), (0.0, 0.0, 0.0)),
    "stand": ((-15.0, -15.0, -24.0), (15.0, 15.0, 32.0)),
    "duck": ((-15.0, -15.0, -24.0), (15.0, 15.0, 16.0)),
}
HULL_1 = (-16.0, -16.0, -24.0), (16.0, 16.0, 32.0)
NEARLY_HULL_1 = HULL_1[0], (16.0, 16.0, 32.000001)  # which therefore meets the brushes
TRUE_PLAYER = Mask.STOPS_PLAYERS | Mask.TRUE_BOX


def quake3_world(data):
    return pack_solids(ibsp_solids(read_ibsp(data, "x.bsp")))


def compiled_world(text):
    return pack_solids(quake_map(read_bsp(write_bsp(compile_text(text)), "x.bsp")).solids)


def sweep(world, start, end, size=BOXES["stand"], mask=TRUE_PLAYER, bodies=NO_BODIES):
    return trace(world, bodies, tuple(map(float, start)), *size, tuple(map(float, end)), mask)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dm6ish", "oa_dm5", "oa_rpg3dm2"])
def test_traces_and_contents_are_quake_3s(shared, openarena, name):
    with zipfile.ZipFile(openarena / "pak1-maps.pk3") as maps:
        world = quake3_world(maps.read(f"maps/{name}.bsp"))
    with gzip.open(shared / f"reference/quake3/box/{name}.csv.gz") as file:
        rows = np.genfromtxt(file, delimiter=",", names=True, dtype=None, encoding="ascii")
    right = []
    for row in rows:
        start, end, point, normal = (
            tuple(float(np.float32(row[f"{column}_{axis}"])) for axis in "xyz")
            for column in ("start", "end", "hit", "normal")
        )
        hit = sweep(world, start, end, BOXES[row["box"]])
        errors = np.subtract(hit.end, point), np.subtract(hit.normal, normal) * (hit.fraction > 0)
        flags = (hit.start_solid, hit.all_solid) == (row["startsolid"], row["allsolid"])
        right.append(flags and np.abs(errors).max() <= 0.01)
        kinds = [Contents[bit.name] for bit in Mask(int(row["start_contents"]) & 0x39)]
        assert point_contents(world, start) in (kinds or [Contents.EMPTY])
    assert np.mean(right) >= 0.995


@pytest.mark.parametrize(
    ("name", "facets"), [("dm6ish", 323), ("oa_dm5", 256), ("oa_rpg3dm2", 261)]
)
def test_patches_have_as_many_facets_as_in_quake_3(openarena, name, facets):
    with zipfile.ZipFile(openarena / "pak1-maps.pk3") as maps:
        nodes = ibsp_solids(read_ibsp(maps.read(f"maps/{name}.bsp"), name)).brushes.nodes
    world = nodes[: nodes["next"][0]]
    assert np.count_nonzero(world["is_facet"] & (world["side_count"] > 0)) == facets


def test_the_mask_picks_the_brushes_and_the_side_gives_its_flags():
    slabs = [((-64, -64, 40), (64, 64, 48), "clip"), ((-64, -64, 0), (64, 64, 8), "slick")]
    drop = functools.partial(sweep, quake3_world(ibsp([FLOOR, *slabs])), (0, 0, 200), (0, 0, -200))
    player, shot = drop(), drop(BOXES["point"], Mask.STOPS_SHOTS)
    assert (player.end[2], player.contents) == (approx(72.125), Mask.PLAYER_CLIP)
    assert (shot.end[2], shot.contents, shot.surface) == (approx(8.125), Mask.SOLID, Surface.SLICK)


def test_a_submodel_is_met_where_it_has_moved_and_turned_to():
    world = quake3_world(ibsp(submodels=[[((-8, -64, 0), (8, 64, 128), "stone")]], patches=()))
    door = np.array(
        [(7, 1, Mask.SOLID, (200, 0, 0), (0, 90, 0), (-8, -64, 0), (8, 64, 128), 0)], BODY
    )
    hit = sweep(world, (0, 0, 50), (400, 0, 50), bodies=door)
    assert (hit.entity, hit.end[0]) == (7, approx(200 - 64 - 15 - 0.125))
    assert hit.normal == approx((-1, 0, 0))


@pytest.mark.slow
def test_patches_without_end_are_refused():
    bowl = [(x, y, 1e6 * (x == 0 or y == 0)) for y in (-4e4, 0, 4e4) for x in (-4e4, 0, 4e4)]
    with pytest.raises(BadFileError, match=r"x\.bsp: its patches have more than"):
        quake3_world(ibsp(patches=[bowl] * 9))


@pytest.mark.slow
@pytest.mark.parametrize("kind", generated.KINDS)
def test_a_compiled_maps_brushes_stop_a_box_where_its_hull_does(kind):
    random = np.random.default_rng(1)
    world, gaps = compiled_world(kind(random)), []
    for start, end in random.uniform((-240, -240, 24), (240, 240, 224), (1500, 2, 3)):
        by_hull, by_brushes = (sweep(world, start, end, size) for size in (HULL_1, NEARLY_HULL_1))
        if not by_hull.start_solid:  # which it also is in a closed pocket that was filled
            assert not by_brushes.start_solid
            assert not sweep(world, by_brushes.end, by_brushes.end, NEARLY_HULL_1).start_solid
            gaps.append(np.linalg.norm(np.subtract(by_hull.end, by_brushes.end)))
    assert len(gaps) > 200 and np.mean(np.array(gaps) < 0.25) >= 0.99


def test_a_compiled_map_lets_a_crouched_box_under_a_roof_and_keeps_its_clip_and_doors():
    roof, clip = box((0, -256, 44), (64, 256, 256)), box((128, -256, 0), (136, 256, 256), "clip")
    pool, door = box((-100, -99, 0), (-50, 99, 99), "*water"), box((0, 0, 0), (8, 8, 8))
    world = compiled_world(room(roof, clip, pool, entities=[entity("func_door", door)]))
    walk = functools.partial(sweep, world, (-200, 0, 25), (200, 0, 25))
    assert walk().end[0] == approx(-15 - 1 / 32)
    assert walk(BOXES["duck"]).end[0] == approx(128 - 15 - 1 / 32)
    moved = np.array([(7, 1, Mask.SOLID, (90, 0, 0), (0, 0, 0), (0, 0, 0), (8, 8, 8), 0)], BODY)
    assert walk(BOXES["duck"], bodies=moved).end[0] == approx(90 - 15 - 1 / 32)


def test_a_map_whose_brushes_are_damaged_plays_on_its_hulls(caplog):
    bsp = compile_text(room())
    bsp.extra_lumps["BRUSHLIST"] = bsp.extra_lumps["BRUSHLIST"][:-1]
    hit = sweep(pack_solids(quake_map(bsp).solids), (0, 0, 50), (400, 0, 50))
    assert hit.end[0] == approx(256 - 16 - 1 / 32) and "only its hulls are used" in caplog.text


@pytest.mark.parametrize("profile", ["surf", "cs"])
def test_sliding_along_a_ramp_of_many_brushes_catches_on_no_seam(profile):
    yaw, profile = np.radians(17), load_profile(profile)
    turn = np.array([[np.cos(yaw), np.sin(yaw), 0], [-np.sin(yaw), np.cos(yaw), 0], [0, 0, 1]])
    section = np.array([(x, y, z) for x in (0, 128) for y, z in ((0, 0), (1500, 0), (0, 2000))])
    pieces = [solid((section + np.array([128 * n, 0, 0])) @ turn, PRISM_FACES) for n in range(30)]
    states, across = new_states(20), np.linspace(200, 400, 20)
    states["origin"] = np.column_stack([across * 0 + 100, across, 2070 - across * 4 / 3]) @ turn
    states["velocity"] = 1500 * turn[0]
    commands = np.zeros((20, round(1.5 / profile.tick)), COMMAND)
    commands["yaw"], commands["side"] = 17, profile.key_move
    world = compiled_world(entity("worldspawn", *pieces))
    move_players(world, NO_BODIES, profile, states, commands, threads=1)
    assert states["velocity"] @ turn[0] == approx(1500, abs=1)
    assert (states["origin"] @ (0.8 * turn[1] + 0.6 * turn[2]) < 1200 + 50).all()  # still on it


def test_a_quake_3_maps_identity_is_its_solids_and_entities():
    def identity(**changes):
        return ibsp_identity(read_ibsp(ibsp(**changes), "x.bsp"))

    renamed = [(b"other", flags, contents) for _, flags, contents in SHADERS.values()]
    assert identity(shaders=renamed, lightmaps=b"", visibility=b"") == identity()
    others = {"world": [(*FLOOR[:2], "slick")]}, {"patches": ()}, {"entities": '{"gravity" "9"}'}
    assert len({identity(), *(identity(**each) for each in others)}) == 4
