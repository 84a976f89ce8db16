"""Maps that once gave a script error or a hang, and what they do now."""

import pytest

from engine.api import Playtest, UserError
from engine.formats.bsp_reader import read_bsp
from engine.map.quake import quake_map
from engine.practice.courses import courses_of
from tests.stage import box, build, entity, every, first, stage
from tools.bench.tiling import tiled
from tools.compiler.bsp_writer import write_bsp, write_entities

SLAB = box((200, -32, 0), (232, 32, 64))


def relay(name, target, **keys):
    return entity("trigger_relay", targetname=name, target=target, **keys)


def fire(game, name):
    for each in game.level.named(name):
        game.level.guarded(each.use, game.player)
    game.tick()


def with_entities(keys, count):
    path = build()
    entities = [{"classname": "worldspawn"}, *[keys] * count]
    path.with_suffix(".ent").write_text(write_entities(entities))
    return path


@pytest.mark.parametrize("copies", [1, 8])
def test_a_loop_of_relays_is_cut_with_one_warning(copies, caplog):
    game = stage(entity("func_door", SLAB, targetname="a", angle=-1), *[relay("a", "a")] * copies)
    fire(game, "a")
    assert caplog.text.count("without end") == 1
    assert first(game, "func_door").velocity.z > 0


def test_a_long_line_of_relays_is_not_cut(caplog):
    game = stage(
        *(relay(f"r{link}", f"r{link + 1}") for link in range(90)),
        entity("trigger_relay", targetname="r90", message="Through"),
    )
    fire(game, "r0")
    assert game.messages == ["Through"] and not caplog.text


@pytest.mark.slow
def test_relays_that_double_at_each_step_end(caplog):
    game = stage(*[relay(f"r{link}", f"r{link + 1}") for link in range(24)] * 2)
    game.level.guarded(game.level.named("r0")[0].use, game.player)
    assert "without end" in caplog.text


@pytest.mark.slow
def test_delayed_relays_that_double_do_not_fill_the_level(caplog):
    game = stage(*[relay("a", "a", delay=0.001)] * 2)
    fire(game, "a")
    for _ in range(12):
        game.tick()
    assert 0 < len(every(game, "delayed_firing")) <= 1024
    assert caplog.text.count("the later ones are lost") == 1


def test_a_very_long_chain_of_explosions_is_no_error():
    places = [(x, y, 0) for x in range(100, 900, 40) for y in range(-300, 300, 40)]
    game = stage(*(entity("misc_explobox", origin=place) for place in places), start=(-900, 0, 24))
    crate = first(game, "misc_explobox")
    game.level.guarded(crate.die, type("Hit", (), {"attacker": game.player}))
    game.tick()
    assert len(every(game, "misc_explobox")) < len(places) - 50


def test_the_world_outlives_a_killtarget():
    game = stage(relay("a", "", killtarget="all"), world={"targetname": "all"})
    fire(game, "a")
    assert not game.level.world.removed


@pytest.mark.parametrize(("given", "used"), [("1e38", 100_000), ("-1e6", -100_000)])
def test_a_gravity_out_of_range_is_the_nearest_allowed(given, used):
    assert stage(world={"gravity": given}).level.gravity == used


@pytest.mark.parametrize("classname", ["door_sensor", "lift_sensor"])
def test_a_sensor_that_a_map_places_does_nothing(classname):
    assert not stage(entity(classname, origin=(0, 0, 24))).errors


@pytest.mark.slow
@pytest.mark.parametrize("model", ["*0", "*1", "*-1", "*x", "*" + "9" * 5000])
def test_a_brush_model_that_is_not_there_is_a_warning(model, caplog):
    Playtest(with_entities({"classname": "func_door", "model": model}, 1)).advance(0.1)
    assert "has no brush model" in caplog.text


@pytest.mark.slow
def test_a_map_with_too_many_entities_is_refused():
    with pytest.raises(UserError, match=r"stage\.bsp: has more than 24,000 live entities"):
        Playtest(with_entities({"classname": "path_corner"}, 40_000))


def test_a_map_with_too_many_brush_models_is_refused():
    path = build(entity("func_wall", SLAB))
    bsp = read_bsp(path.read_bytes(), "")
    bsp.models = bsp.models[[0, *[1] * 9000]]
    bsp.models["face_count"][1:] = 0
    path.write_bytes(write_bsp(bsp))
    with pytest.raises(UserError, match=r"stage\.bsp: has more than 7,000 brush models"):
        Playtest(path)


def test_there_is_an_end_to_the_unknown_classes_that_are_named(caplog):
    path = build()
    entities = [{"classname": "worldspawn"}, *({"classname": f"odd{n}"} for n in range(1100))]
    path.with_suffix(".ent").write_text(write_entities(entities))
    Playtest(path)
    assert caplog.text.count("no entity class") == 1024


def test_a_missing_start_and_a_missing_classname_are_pointed_out(caplog):
    path = build()
    entities = [{"classname": "worldspawn"}, {"origin": "0 0 0"}]
    path.with_suffix(".ent").write_text(write_entities(entities))
    Playtest(path)
    assert "stage.bsp: has no info_player_start" in caplog.text
    assert "stage.bsp: an entity has no classname" in caplog.text


def test_there_is_an_end_to_a_maps_courses(caplog):
    bsp = read_bsp(build(entity("func_wall", SLAB)).read_bytes(), "")
    bsp.entity_text = write_entities(
        {"classname": f"trigger_run_{kind}", "model": "*1", "course": f"c{number}"}
        for number in range(150)
        for kind in ("start", "finish")
    )
    assert len(courses_of(quake_map(bsp))) == 128 and "first 128 courses" in caplog.text


def test_each_copy_of_a_tiled_map_has_its_walls_and_doors():
    """`foreshock bench` makes its big map this way."""
    path = build(entity("func_door", SLAB), entity("monster_dog", origin=(500, 500, 24)), vis=True)
    path.write_bytes(write_bsp(tiled(read_bsp(path.read_bytes(), ""), 3)))
    game = Playtest(path)
    doors = every(game, "func_door")
    assert game.level.totals.monsters == len({door.centre for door in doors}) == 3
    for door in doors:
        eye, east = door.centre - (216, 0, 0), (2000, 0, 0)
        assert game.level.trace(eye, eye + east).entity is door
        assert game.level.trace(eye, eye - east).end.x == pytest.approx(eye.x - 1024, abs=0.1)
