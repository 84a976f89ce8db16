"""The builtins whose work shows outside QuakeC. Those that give an answer are in `probes`."""

import re
from pathlib import Path

import pytest

from engine.console.config import save_settings
from engine.protocol import messages
from engine.protocol.codes import Bolt, Burst, Stat
from engine.protocol.events import AmbientSound, Beam, PointEffect, Sound
from engine.protocol.level import StaticEntity
from engine.quakec.builtins.table import BUILTINS
from engine.server.snapshot import take_snapshot
from tests.quakec.probes import PROBES
from tests.quakec.workbench import SOURCES


def test_each_of_quakes_builtins_is_declared_and_called_by_some_test():
    declared = dict(re.findall(r"(\w+) = #(\d+);", (SOURCES / "defs.qc").read_text()))
    quakes = [row.number for row in BUILTINS if 0 < row.number <= 78 and not row.extension]
    assert sorted(map(int, declared.values())) == quakes
    here = Path(__file__).parent
    tests = (here / "test_builtins.py").read_text() + (here / "test_faults.py").read_text()
    tests += " ".join(code for code, _ in PROBES.values()) + "ftos( vtos("  # by sayf and sayv
    assert [name for name in declared if not re.search(rf"\b{name}\(", tests)] == []


def test_prints_reach_the_player_alone(run_quakec):
    game = run_quakec("""
        bprint("one ", "two"); sprint(self, " three\\n"); sprint(world, "lost\\n");
        centerprint(self, "in the ", "middle"); centerprint(world, "lost");""")
    assert list(game.host.console.scrollback) == ["one two three"]
    assert game.view.centre_text == "in the middle"


def test_dprint_is_silent_without_developer(run_quakec):
    assert run_quakec('say("a", "b");', ("developer", "0")).said == []


def test_precaches_give_their_name_back_and_may_come_late(run_quakec):
    game = run_quakec("""
        say(precache_model("progs/bolt.mdl"), precache_model2("progs/gib1.mdl"));
        say(precache_sound("misc/talk.wav"), precache_sound2("misc/null.wav"));""")
    assert game.said == ["progs/bolt.mdl progs/gib1.mdl", "misc/talk.wav misc/null.wav"]
    assert game.view.model_names[-2:] == ["progs/bolt.mdl", "progs/gib1.mdl"]
    assert game.world.outbox.sounds.names[-2:] == ["misc/talk.wav", "misc/null.wav"]


def test_setmodel_gives_each_kind_of_model_its_box(run_quakec, lq1):
    """The figures for LibreQuake's two models are what QuakeSpasm prints."""
    names = ("progs/player.mdl", "progs/s_explod.spr", "progs/missing.mdl")
    calls = "".join(
        f'setmodel(self, "{it}"); sayv("", self.mins); sayv("", self.maxs);' for it in names
    )
    assert run_quakec(calls, basedir=lq1).said == [
        *("'-44.2 -34.5 -35.1'", "' 39.2 30.1 48.5'", "'-32.0 -32.0 -32.0'", "' 32.0 32.0 32.0'"),
        *("' 0.0 0.0 0.0'",) * 2,
    ]


def test_sounds_and_particles_are_sent(run_quakec):
    game = run_quakec("""
        sound(creature('100 0 50'), 2, "misc/talk.wav", 1, 2);
        ambientsound('1 2 3', "ambience/hum1.wav", 1, 3);
        particle('4 5 6', '0 0 2', 73, 20); lightstyle(33, "az"); lightstyle(-1, "a");""")
    sounds = game.world.outbox.sounds.names
    talk, hum = sounds.index("misc/talk.wav"), sounds.index("ambience/hum1.wav")
    assert game.all_heard(Sound) == [(3, 2, talk, (100, 0, 54), 1, 2)]
    assert game.all_heard(AmbientSound) == [(hum, (1, 2, 3), 1, 3)]
    assert game.all_heard(messages.Particles) == [((4, 5, 6), (0, 0, 2), 20, 73)]
    assert game.all_heard(messages.LightStyle) == [(33, "az")]


def test_makestatic_goes_by_the_models_name(run_quakec):
    game = run_quakec("""
        entity e = spawn(); e.model = "progs/player.mdl"; e.frame = 3; e.origin = '1 2 3';
        makestatic(e);""")
    (static,) = game.all_heard(StaticEntity)
    assert (game.view.model_names[static.model], static.frame) == ("progs/player.mdl", 3)


def test_written_messages_arrive_from_each_destination(run_quakec):
    game = run_quakec("""
        msg_entity = self;
        WriteByte(ALL, 31); WriteByte(BROADCAST, 23); WriteString(ALL, "The end");
        WriteByte(BROADCAST, 6); WriteEntity(BROADCAST, self);
        for (parm3 = 0; parm3 < 6; parm3++) WriteCoord(BROADCAST, parm3 - 2.125);
        WriteByte(ONE, 10); WriteAngle(ONE, 45); WriteAngle(ONE, -90); WriteChar(ONE, 0);
        WriteByte(INIT, 3); WriteByte(INIT, 12); WriteLong(INIT, 100000);
        WriteByte(INIT, 23); WriteByte(INIT, 3);
        WriteShort(INIT, 8); WriteShort(INIT, -16); WriteChar(INIT, -1); WriteChar(INIT, -1);""")
    ends = (-2.125, -1.125, -0.125), (0.875, 1.875, 2.875)
    assert game.all_heard(Beam) == [(Bolt.LIGHTNING_GUN, 1, *ends)]
    assert game.all_heard(PointEffect) == [(Burst.EXPLOSION, (1, -2, -0.125))]
    assert (game.view.centre_text, game.view.forced_angles) == ("The end", (45, -90, 0))
    assert game.view.stats[Stat.TOTAL_MONSTERS] == 100000


def test_written_coordinates_suit_the_protocol(run_quakec):
    code = "WriteByte(0, 23); WriteByte(0, 3);" + "WriteCoord(0, 70000);" * 3
    assert run_quakec(code, long_coords=True).all_heard(PointEffect)[0].origin == (70000,) * 3


@pytest.mark.slow
@pytest.mark.parametrize("first", [2, 11, 23, 101, 200])
def test_bytes_that_are_no_message_of_the_games_harm_nothing(run_quakec, caplog, first):
    game = run_quakec(f'WriteByte(ALL, 27); WriteByte(ALL, {first}); bprint("after\\n");')
    game.tick(2)
    assert (game.view.stats[Stat.MONSTERS], game.host.console.scrollback[-1]) == (1, "after")
    assert caplog.text.count("the QuakeC game wrote") == (first != 2)


def test_stuffcmd_and_localcmd_take_commands_in_pieces(run_quakec):
    game = run_quakec("""
        stuffcmd(self, "echo hel"); stuffcmd(self, "lo; impulse 7\\n");
        localcmd("skill "); localcmd(ftos(2)); localcmd("\\n");""")
    game.tick()
    assert game.host.console.scrollback[-1] == "hello"
    assert (game.edicts.number(1, 68), game.host.console.variables["skill"].value) == (7, 2)


def test_what_a_game_may_not_do_is_said_once(run_quakec, caplog):
    run_quakec('localcmd("bind x quit\\n"); cvar_set("sv_friction", "-5");' * 2).tick(3)
    assert caplog.text.count("bind is dropped") == caplog.text.count("sv_friction to -5") == 1


def test_game_cannot_touch_files_binds_or_settings(run_quakec, home, tmp_path):
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod" / "other.cfg").write_text("echo ran")
    lines = "record y; exec other.cfg; bind x quit; alias echo2 quit; quit; sensitivity 20; god"
    game = run_quakec(f"""
        localcmd("{lines}\\n"); stuffcmd(self, "{lines}\\n");
        WriteByte(ALL, 9); WriteString(ALL, "{lines}\\n");
        cvar_set("sensitivity", "20"); cvar_set("sv_tickrate", "10"); cvar_set("saved1", "4");
        cvar_set("sv_gravity", "100"); cvar_set("skill", "9");""")
    game.tick(3)
    console = game.host.console
    assert (list(console.scrollback), console.binds, console.aliases.get("echo2")) == ([], {}, None)
    assert console.variables["sensitivity"].value != 20 and game.profile["sv_tickrate"] == 72
    assert (console.variables["skill"].value, game.host.quitting) == (3, False)
    game.host.close()
    save_settings(console)
    written = [path for path in home.rglob("*") if path.is_file() and "cache" not in path.parts]
    written = [path for path in written if path.name != "progress.sqlite"]  # the engine's own log
    assert not re.search("saved1|gravity|skill|quit", "".join(map(Path.read_text, written)))
    assert [path.suffix for path in written] in ([], [".cfg"])


@pytest.mark.slow
@pytest.mark.parametrize("sets", ['cvar_set("fov", "40");', 'stuffcmd(self, "fov 40\\n");'])
def test_game_changes_the_view_until_the_level_ends(run_quakec, sets):
    game = run_quakec(
        f"""if (!cvar("temp1")) {{ {sets} }}
        cvar_set("temp1", "1"); dprint("> ", ftos(cvar("fov")), "\\n");""",
        ("fov", "110"),
    )
    fov = game.host.console.variables["fov"]
    assert (game.said, fov.value, fov.chosen) == (["40"], 40, None)
    game.command("save slot; restart")
    assert fov.value == 110
    game.command("load slot")
    assert fov.value == 40
    game.command("fov 100; disconnect")
    assert fov.value == 100


@pytest.mark.slow
def test_changelevel_takes_the_first_name_and_only_from_the_search_path(run_quakec, tmp_path):
    game = run_quakec('changelevel("fs_flat"); changelevel("fs_hub");')
    assert game.world.name == "fs_flat"
    outside = tmp_path / "outside.bsp"
    outside.write_bytes(game.host.content.search_path.read("maps/fs_flat.bsp"))
    for code in (f'changelevel("{outside}");', f'localcmd("map {outside}\\n");'):
        assert run_quakec(code).world.name == "fs_room"


def test_eprint_and_coredump_show_the_fields_that_are_set(run_quakec):
    shown = list(run_quakec("self.think = main; eprint(self);").host.console.scrollback)
    lines = [" ".join(line.split()) for line in shown]
    assert lines[0] == "EDICT 1:"
    assert {"classname player", "health 100", "think main()", "origin '0 0 25'"} <= set(lines)
    assert not any(line.startswith("frags") for line in lines)
    dump = run_quakec("remove(spawn()); coredump();").host.console.scrollback
    assert [line for line in dump if "EDICT" in line][2:] == ["EDICT 2:", "EDICT 3: FREE"]


def test_traceon_shows_each_statement_until_traceoff(run_quakec):
    game = run_quakec("traceon(); parm2 = parm1 * parm1; traceoff(); parm3 = parm2 + parm1;")
    opcodes = [line.split()[2] for line in game.host.console.scrollback]
    assert (opcodes[0], opcodes[-1], "ADD_F" in opcodes) == ("MUL_F", "CALL0", False)
    assert game.host.server.library.level.read_parms()[:3] == [7, 49, 56]


def test_objerror_costs_only_the_entity(run_quakec, caplog):
    game = run_quakec("""
        self = creature('1 2 3'); self.classname = "broken"; objerror("no target");
        say("went", "on");""")
    assert (game.said, game.errors, game.all("broken")) == (["went on"], [], [])
    assert "broken at 1 2 7: no target" in caplog.text


def test_declared_gravity_alpha_and_items2_are_honoured(run_quakec):
    game = run_quakec(
        """self.items2 = 2; self.items = 1; serverflags = 1;
        entity e = creature('0 500 900'); e.movetype = TOSS; e.gravity = 0.25; e.alpha = 0.5;""",
        functions=".float items2;",
    )
    game.tick(71)
    assert game.world.store.rows[3].velocity[2] == pytest.approx(-200)
    assert (game.world.store.rows[3].alpha, game.view.data.items) == (0.5, 1 | 2 << 23)


def test_declared_scale_is_honoured_also_from_a_save_that_has_it_among_the_cells(run_quakec):
    game = run_quakec("creature('0 500 900').scale = 1.5;", functions=".float scale;")
    assert game.world.store.rows[3].scale == 1.5
    saved = take_snapshot(game.world)
    places, cells = saved["library"]["entities"][3]
    places.append(game.edicts.definitions["scale"][1])
    cells.append(0x40000000)  # 2.0
    game.world.library.restore(game.world, saved["library"])
    assert game.world.store.rows[3].scale == 2


def test_new_trigger_catches_what_stands_still_and_may_turn_the_view(run_quakec):
    game = run_quakec(
        """creature('300 0 24').classname = "statue"; self.movetype = WALK;
        entity e = spawn(); e.solid = TRIGGER; e.touch = caught; force_retouch = 2;
        setsize(e, '-400 -50 0', '400 50 50');""",
        functions="""void() caught = {
            say("caught", other.classname); other.angles = '0 90 0'; other.fixangle = 1;
            if (other.classname == "statue") remove(self);
        };""",
    )
    game.run(0.1)
    assert game.said == ["caught player", "caught statue"]
    assert game.host.client.input.angles == (0, 90, 0)


def test_think_sees_the_time_it_was_due(run_quakec):
    game = run_quakec(
        "entity e = spawn(); e.think = late; e.nextthink = parm2 = time + 0.123;",
        functions="""void() late = {
            sayf("", time == parm2); sayf("", self.nextthink); sayf("", rint(1 / frametime));
        };""",
    )
    game.tick(12)
    assert game.said == ["1", "0", "72"]


def test_removed_entity_is_out_of_the_game_whatever_is_written_to_it(run_quakec):
    game = run_quakec("""
        entity e = spawn(); remove(e); remove(e); remove(world); remove(self);
        e.solid = BOX; e.nextthink = time; setsize(e, '-9 -9 -9', '9 9 9'); setorigin(e, '99 0 30');
        traceline('50 0 30', '150 0 30', 0, self); sayf("", trace_fraction);
        sayf("", spawn() != e);""")
    game.tick(40)
    assert (game.said, game.errors) == (["1", "1"], [])
    assert game.world.entities["in_use"].tolist() == [True, True, True, False, True]
