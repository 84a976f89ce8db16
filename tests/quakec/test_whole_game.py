"""What a complete game leans on, and a small one would never notice."""

import math
from collections import Counter

import pytest

from engine.app.host import Options
from engine.protocol.events import Beam
from engine.protocol.level import StaticEntity
from engine.quakec.system import Field
from engine.values.entity_numbers import PLAYER
from tests.quakec.peer import said_by_quakespasm
from tests.quakec.test_game import zone
from tests.quakec.workbench import QuakeCGame, compile_mod
from tests.stage import box, build, entity
from tools.bench.fight import Fight

CENSUS_TICKS = 180


def census(said):
    """The classname and the origin of each thing that was listed."""
    rows = (line.replace("'", " ").split()[1:] for line in said if line.startswith("is "))
    return [(name, [float(each) for each in origin]) for name, *origin in rows]


@pytest.mark.slow
def test_real_map_settles_and_moves_as_in_quakespasm(mod, shared, lq1, program):
    """This one has trains under way, lifts with monsters on them, patrols and teleporters."""
    program("quakespasm"), program("Xvfb", "xvfb")
    game = QuakeCGame(mod, "e0m2", ("scratch1", "1"), basedir=lq1)
    game.tick(dt=0.1)  # as long as Quake's frame in which a map was loaded
    game.tick(CENSUS_TICKS)
    maps = [lq1 / "maps" / "e0m2.bsp"]
    theirs = census(said_by_quakespasm(shared, mod, maps, [[CENSUS_TICKS]], "scratch1 1"))
    ours = census(game.said)
    assert len(ours) == len(theirs) > 250
    for name, origin in theirs:
        assert min(math.dist(origin, it) for kind, it in ours if kind == name) < 0.2, (name, origin)


def test_monster_that_starts_on_a_train_lands_on_it(mod):
    """The train goes to its first corner in the level's first frame, before the monster drops."""
    path = build(
        entity("func_train", box((0, 500, 0), (128, 628, 16)), target="first", targetname="later"),
        entity("path_corner", origin=(300, 300, 100), targetname="first"),
        entity("monster_army", origin=(364, 364, 150), spawnflags=1),
    )
    game = QuakeCGame(mod, path)
    game.run(0.5)
    (rider,) = game.all("monster_army")
    assert game.edicts.vector(rider, Field.ORIGIN).z == pytest.approx(100 + 16 + 24, abs=0.1)


def test_pusher_stands_still_without_a_think(run_quakec):
    game = run_quakec("""
        entity e = spawn(); e.classname = "train"; e.movetype = PUSH; e.velocity = '100 0 0';
        e.think = main; e.nextthink = 0.25;""")
    game.run(1)
    assert game.edicts.vector(game.all("train")[0], Field.ORIGIN) == (25, 0, 0)


def test_players_think_fires_where_they_look_though_a_trigger_turns_v_forward(mod):
    game = QuakeCGame(mod, build(zone("trigger_multiple", -50, 50)))
    game.tick(impulse=8)
    game.tick(30, pitch=-30, attack=True)
    slopes = [(way := it.end - it.start).z / way.x for it in game.all_heard(Beam)]
    assert slopes == pytest.approx([math.tan(math.radians(30))] * 5, abs=0.01)
    assert "progs/bolt2.mdl" in game.view.model_names  # which the game never precached


def test_player_thinks_once_in_a_tick(run_quakec):
    functions = 'void() hurry = { say("thought", ""); self.nextthink = time + 0.001; };'
    game = run_quakec("self.think = hurry; self.nextthink = time;", functions=functions)
    game.tick(10)
    assert len(game.said) == 10


@pytest.mark.parametrize("times", [1, 2])
def test_force_retouch_counts_whole_passes(run_quakec, times):
    game = run_quakec(
        f"""creature('300 0 24'); entity e = spawn(); e.solid = TRIGGER; e.touch = caught;
        setsize(e, '250 -50 0', '350 50 50'); force_retouch = {times};""",
        functions='void() caught = { say("caught", ""); };',
    )
    game.tick(5)
    assert len(game.said) == times


def test_walkmove_keeps_its_answer_through_the_touches_that_it_sets_off(run_quakec):
    game = run_quakec(
        """entity e = creature('300 0 30'); e.solid = TRIGGER; e.touch = caught;
        setorigin(e, e.origin); self = creature('300 0 30'); droptofloor();
        sayf("moved", walkmove(0, 1));""",
        functions='void() caught = { sayf("caught", fabs(7)); };',
    )
    assert game.said == ["caught 7", "moved 1"]


def test_random_is_even_within_a_call_and_from_call_to_call(run_quakec):
    draw = 'sayf("", floor(random() * 10));'
    game = run_quakec(
        f"for (parm3 = 0; parm3 < 300; parm3++) {draw} self.think = again; self.nextthink = time;",
        functions=f"void() again = {{ {draw} self.nextthink = time; }};",
    )
    game.tick(300)
    for draws in (game.said[:300], game.said[300:]):
        counts = Counter(draws)
        assert sorted(counts) == list("0123456789")
        assert sum((count - 30) ** 2 / 30 for count in counts.values()) < 27.9  # chi-square, 0.1%


def test_cutscenes_camera_turns_without_fixangle(run_quakec):
    game = run_quakec(
        """WriteByte(ALL, 34); WriteString(ALL, ""); self.movetype = NONE;
        self.think = pan; self.nextthink = time + 0.1;""",
        functions="void() pan = { self.angles = '10 135 5'; };",
    )
    game.tick(10, yaw=30)
    assert game.view.forced_angles == (10, 135, 5)


def test_maps_alpha_and_scale_need_no_field(fteqcc, tmp_path):
    functions = """void() test = {};
        void() pane = { setmodel(self, self.model); if (self.health) makestatic(self); };"""
    folder = compile_mod(fteqcc, tmp_path, functions)
    data = (folder / "progs.dat").read_bytes()
    (folder / "progs.dat").write_bytes(data.replace(b"\0alpha\0", b"\0other\0"))
    glass = box((100, 0, 0), (108, 64, 64))
    static = entity("pane", glass, alpha=0.25, scale=3, health=1)
    path = build(entity("pane", glass, alpha=0.5, scale=2), static)
    game = QuakeCGame(folder, path)
    assert "alpha" not in game.edicts.definitions
    assert game.world.store.rows[game.all("pane")[0]].alpha == 0.5
    assert game.all_heard(StaticEntity)[0].alpha == pytest.approx(0.25, abs=1 / 254)
    assert game.world.store.rows[game.all("pane")[0]].scale == 2
    assert game.all_heard(StaticEntity)[0].scale == 3


def test_deathmatch_respawn_leaves_a_body_and_items_come_back(mod):
    path = build(entity("item_rockets", origin=(100, -16, 8)))
    game = QuakeCGame(mod, path, ("deathmatch", "1"))
    level, item = game.world, game.world.store.rows[game.all("item_rockets")[0]]
    game.tick(60, forward=1)
    assert (game.view.data.ammo, item.model_index) == (15, 0)
    game.command("kill")
    game.tick(100, attack=True)
    game.tick(30)
    assert (game.world, game.view.data.health, game.view.data.ammo) == (level, 100, 10)
    assert game.host.client.origin == pytest.approx((0, 0, 24), abs=0.1)
    models = level.entities["model_index"].tolist()
    assert item.model_index and models.count(models[PLAYER]) == 2


def test_bench_finds_copies_and_wakes_the_games_monsters(mod, monkeypatch):
    monkeypatch.setattr("tools.bench.fight.prepare_kernels", lambda: None)
    blind = (entity("monster_ogre", origin=(x, 800, 30), spawnflags=1) for x in (-500, 500))
    fight = Fight(Options(str(build(*blind)), game=str(mod)))
    fight.multiply_monsters(3)
    fight.begin()
    edicts = fight.host.server.library.level.edicts
    assert [edicts.cell(each, Field.ENEMY) for each in fight.monsters] == [PLAYER] * 6


@pytest.mark.slow
def test_levels_gravity_lasts_through_restart_and_load_and_no_further(mod, lq1):
    game = QuakeCGame(mod, "e1m8", basedir=lq1)
    for command, gravity in (("restart; save low", 100), ("map fs_room", 800), ("load low", 100)):
        game.command(command)
        assert game.world.gravity == gravity


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "leaves"),
    [
        *((each, 1) for each in ("disconnect", "map fs_flat", "load slot")),
        *((each, 0) for each in ("restart", "changelevel fs_flat", "map missing", "load missing")),
    ],
)
def test_client_disconnect_runs_when_a_game_ends_and_not_between_levels(mod, command, leaves):
    game = QuakeCGame(mod)
    game.command(f"save slot; {command}")
    assert game.said.count("left player") == leaves
    game.host.close()
    assert game.said.count("left player") == leaves + (command != "disconnect")


@pytest.mark.parametrize("command", ["disconnect", "map fs_flat"])
def test_client_disconnect_runs_when_the_game_itself_leaves(fteqcc, tmp_path, command):
    source = f'void() test = {{ localcmd("{command}\\n"); }};'
    game = QuakeCGame(compile_mod(fteqcc, tmp_path, source))
    game.tick()
    assert game.host.console.variables["saved4"].value == 1
