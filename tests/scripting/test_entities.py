"""The life of a script's entity: keys, thinks, removal, events and errors."""

import pytest

from engine.api import (
    Entity,
    Jumped,
    LevelStarted,
    MoveType,
    Playtest,
    Setting,
    Solid,
    Spawned,
    Vec3,
    command,
    entity,
    flag,
    key,
    on,
)
from game.weapons.projectiles import Rocket
from tests.stage import entity as map_entity
from tests.stage import first, stage


@entity("gadget")
class Gadget(Entity):
    rate: float = key(2.5, "a float")
    count: int = key(3, "an int")
    label: str = key("none", "text", name="_label")
    offset: Vec3 = key(Vec3(1, 2, 3), "a vector")
    loud: bool = flag(4, "a flag")

    def spawn(self):
        self.times = []

    def beat(self):
        self.times.append(self.level.time)
        self.think_in(0.1, self.beat)


@entity("faulty")
class Faulty(Entity):
    move_type, velocity = MoveType.NOCLIP, Vec3(100, 0, 0)
    calls = 0

    def use(self, activator):
        self.fail()

    def fail(self):
        self.calls += 1
        self.think_in(0.1, self.fail)
        raise ZeroDivisionError("on purpose")


def fields(gadget):
    return gadget.rate, gadget.count, gadget.label, gadget.offset, gadget.loud


def test_keys_are_read_as_quake_reads_them():
    game = Playtest(scripts=[Gadget])
    keys = {"rate": "300 ", "count": "7.9x", "_label": "{a}", "offset": "4 5", "spawnflags": "260"}
    assert fields(game.spawn("gadget", (0, 0, 0), **keys)) == (300, 7, "{a}", (4, 5, 0), True)
    empty = game.spawn("gadget", (0, 0, 0), rate="", count="0", spawnflags="3")
    assert fields(empty) == (2.5, 3, "none", (1, 2, 3), False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("angle", "direction"), [(90, (0, 1, 0)), (-1, (0, 0, 1)), (-2, (0, 0, -1))]
)
def test_angle_gives_a_direction(angle, direction):
    gadget = Playtest(scripts=[Gadget]).spawn("gadget", (0, 0, 0), angle=angle)
    assert gadget.direction == pytest.approx(direction, abs=1e-12)


def test_scale_key_sizes_the_model_unless_the_class_has_its_own_use_for_it():
    @entity("weighbridge")
    class Weighbridge(Entity):
        scale: float = key(1.0, "tonnes to a mark")

    game = Playtest(scripts=[Gadget, Weighbridge])
    assert game.spawn("gadget", (0, 0, 0), scale="2").model_scale == 2
    bridge = game.spawn("weighbridge", (0, 0, 0), scale="2")
    assert (bridge.scale, bridge.model_scale) == (2, 0)


def test_map_cannot_set_what_the_class_does_not_offer():
    gadget = Playtest(scripts=[Gadget]).spawn("gadget", (0, 0, 0), spawn="1", level="2", health="3")
    assert (gadget.health, gadget.times) == (0, [])


@pytest.mark.slow
def test_chain_of_thinks_does_not_drift_with_the_tick():
    game = Playtest()
    gadget = game.spawn(Gadget, (0, 0, 0))
    gadget.beat()
    game.advance(10.05)
    assert len(gadget.times) == 101
    assert gadget.times[-1] - gadget.times[0] == pytest.approx(10)


def test_think_must_be_a_method_that_a_save_can_name():
    gadget = Playtest().spawn(Gadget, (0, 0, 0))
    with pytest.raises(TypeError, match="method of the same entity"):
        gadget.think_in(1, lambda: None)


def test_removed_entity_cannot_touch_the_next_owner_of_its_number():
    game = Playtest()
    old = game.spawn(Gadget, (1, 2, 3))
    number = old._edict.number
    old.remove()
    game.advance(0.6)
    new = game.spawn(Gadget, (7, 8, 9))
    assert (new._edict.number, old.removed, old.origin) == (number, True, (1, 2, 3))
    old.origin, old.solid = Vec3(), Solid.BOX
    old.think_in(0, old.beat)
    old.remove()
    game.advance(0.1)
    assert (new.origin, new.solid, new.removed, old.times) == ((7, 8, 9), Solid.NOT, False, [])


def test_nan_is_refused_where_it_is_set():
    with pytest.raises(ValueError, match="velocity cannot be"):
        Playtest().player.velocity = Vec3(float("nan"), 0, 0)


def test_unknown_class_warns_once_and_the_map_plays(caplog):
    game = stage(*[map_entity("monster_dragon")] * 3)
    assert caplog.text.count("monster_dragon") == 1
    assert game.player.on_ground


def test_exception_is_told_once_with_its_line_and_stops_only_that_entity(caplog):
    game = Playtest(strict=False)
    faulty = [game.spawn(Faulty, (0, y, 100)) for y in (100, 200)]
    gadget = game.spawn(Gadget, (0, 0, 0))
    gadget.beat()
    for each in faulty:
        each.think_in(0, each.fail)
    game.advance(1.05)
    line = Faulty.fail.__code__.co_firstlineno + 3
    assert game.errors == [f"{__file__}:{line}: in Faulty.fail: ZeroDivisionError: on purpose"]
    assert caplog.text.count("on purpose") == 1
    assert [(each.calls, each.origin.x) for each in faulty] == [(1, 0), (1, 0)]
    assert len(gadget.times) == 11


def test_exception_in_a_target_does_not_stop_whoever_fired():
    things = map_entity("faulty", targetname="t"), map_entity("light", targetname="t", style=32)
    game = stage(*things, map_entity("trigger_relay", target="t"), scripts=[Faulty], strict=False)
    first(game, "trigger_relay").use(game.player)
    assert (first(game, "faulty").calls, first(game, "light").off) == (1, True)


def test_strict_playtest_fails_on_a_script_error():
    game = Playtest()
    faulty = game.spawn(Faulty, (0, 0, 0))
    faulty.think_in(0, faulty.fail)
    with pytest.raises(AssertionError, match="on purpose"):
        game.tick()


def test_subclass_under_the_same_name_replaces_the_games():
    @entity("rocket")
    class Slow(Rocket):
        pass

    game = Playtest(scripts=[Slow])
    game.command("give all; impulse 7")
    game.press("attack")
    assert type(first(game, "rocket")) is Slow


def test_engine_emits_its_events():
    seen = []
    handlers = [on(kind)(seen.append) for kind in (Spawned, LevelStarted, Jumped)]
    game = Playtest(scripts=handlers)
    game.advance(0.2)
    game.press("jump")
    assert seen[0] == Spawned(game.level.world)
    assert seen[-2:] == [LevelStarted(game.level), Jumped(game.player)]


def test_script_adds_a_command_and_a_variable_and_draws_on_the_hud():
    greeting = Setting("greeting", "hello", "what greet says")

    @command("greet", "say it")
    def greet(player, arguments):
        player.level.hud.text("greeting", f"{player.level.setting(greeting)} {arguments[0]}")
        player.level.hud.bar("mood", 0.5)

    game = Playtest(scripts=[greeting, greet])
    game.command("greeting welcome; greet you")
    game.tick()
    assert game.hud == {"greeting": "welcome you", "mood": 0.5}
    game.level.hud.remove("mood")
    game.tick()
    assert list(game.hud) == ["greeting"]


@pytest.mark.slow
def test_entities_are_found_oldest_first_through_renames_removals_and_a_save():
    @entity("tagged")
    class Tagged(Gadget):
        targetname = "b"

    game = Playtest(scripts=[Gadget, Tagged])
    made = [game.spawn(kind, (x, 0, 0)) for x, kind in enumerate([Gadget, Tagged] * 3)]
    made[4].targetname = made[1].targetname = made[0].targetname = "a"
    made[2].targetname = ""
    made[3].remove()
    made[3].targetname = "a"
    for _ in range(2):
        level = game.level
        found = [level.named("a"), level.named("b"), level.named(""), level.all(Gadget)]
        places = [[each.origin.x for each in group] for group in found]
        assert places == [[0, 1, 4], [5], [], [0, 1, 2, 4, 5]]
        assert game.command("save; load") == "Saved as quick"


def test_search_does_not_look_at_the_other_entities():
    @entity("bystander")
    class Bystander(Entity):
        def __getattribute__(self, name):
            looks.append(name)
            return super().__getattribute__(name)

    looks, game = [], Playtest()
    game.spawn(Bystander, (0, 0, 0), targetname="other")
    wanted = game.spawn(Gadget, (0, 0, 0), targetname="wanted")
    looks.clear()
    assert game.level.named("wanted") == game.level.all(Gadget) == [wanted]
    assert not looks
