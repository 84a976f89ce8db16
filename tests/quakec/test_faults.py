"""A game that goes wrong ends its level with a stack trace, and the process goes on."""

import json
import struct
import zipfile

import pytest

from engine.api import Playtest
from engine.formats.progs import read_progs
from engine.system.errors import BadFileError
from tests.quakec.workbench import SCAFFOLD, QuakeCGame, compile_mod
from tests.stage import build, entity
from tools.writers import write_pak

FUNCTIONS = """
void() mystery = #500;
void() forever = { forever(); };
void() bump = { self = other; walkmove(0, 0); };
void() walk_into_myself = {
    entity trigger = creature('300 0 30');
    trigger.solid = TRIGGER; trigger.touch = bump; setorigin(trigger, trigger.origin);
    self = creature('300 0 30'); droptofloor(); walkmove(0, 0);
};
entity(float bits) as_entity = #68;  // precache_file gives back whatever it is given
string(float bits) as_string = #68;
"""
FAULTS = {
    "while (1) {}": "runaway loop",
    "while (1) random();": "runaway loop",
    "while (1) traceline('0 0 50', '900 0 50', 0, self);": "runaway loop",
    f'while (1) centerprint(self, "{"long " * 200}");': "runaway loop",
    "while (1) spawn();": "at most 31999 entities",
    "while (1) WriteByte(ALL, 1);": "bytes of messages",
    "while (1) precache_sound(ftos(parm3++));": "models or sounds",
    "forever();": "stack overflow",
    "walk_into_myself();": "stack overflow",
    "mystery();": "unknown builtin #500 (mystery)",
    "self.use();": "null function",
    "parm1 = as_entity(1).health;": "there is no entity 1065353216",
    "remove(as_entity(-1));": "there is no entity",
    "bprint(as_string(1));": "there is no string",
    "world.health = 1;": "assignment to the world",
    "setsize(self, '1 1 1', '0 0 0');": "mins is beyond maxs",
    "WriteByte(9, 1);": "destination 9",
    "WriteByte(ONE, 1);": "msg_entity is not a client",
    'error("100{} wrong");': "error: 100{} wrong",
    "breakpoint();": "break statement",
}


@pytest.mark.slow
@pytest.mark.parametrize("code", FAULTS, ids=lambda code: code[:40])
def test_fault_ends_the_level_with_a_stack_trace(run_quakec, monkeypatch, code):
    if "random" in code or "traceline" in code:  # these would take a second or two
        monkeypatch.setattr("engine.quakec.machine.MAX_STATEMENTS", 100_000)
    game = run_quakec(f'bprint("before\\n"); {code}', functions=FUNCTIONS)
    (error,) = game.errors
    cause, *trace = error.splitlines()
    assert "progs.dat" in cause and FAULTS[code] in cause
    callers = [line.split()[1:3] for line in trace[-2:]]
    if "overflow" not in cause:
        assert callers == [["test", "(test.qc),"], ["PlayerPostThink", "(test.qc),"]]
    assert (game.world, game.view) == (None, None)
    assert "before" in game.host.console.scrollback
    game.tick(2)
    game.command("map fs_room")
    assert game.view.data.health == 100


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "self.nextthink = time;",  # with no think
        "self.weaponmodel = as_string(1);",
        "self.dmg_take = 1; self.dmg_inflictor = as_entity(1);",
    ],
)
def test_fault_that_the_engine_comes_upon_ends_the_level_too(run_quakec, code):
    game = run_quakec(code, functions=FUNCTIONS)
    game.tick(2)
    assert (len(game.errors), game.world, game.view) == (1, None, None)


@pytest.mark.slow
def test_wild_numbers_in_fields_harm_nothing(run_quakec):
    floats = "modelindex movetype solid frame skin effects flags waterlevel watertype ltime gravity"
    floats += " alpha ideal_yaw yaw_speed health items weapon weaponframe dmg_take teleport_time"
    vectors = "origin velocity angles avelocity mins maxs absmin punchangle view_ofs movedir"
    writes = "".join(f"e.{name} = wild;" for name in floats.split())
    writes += "".join(f"e.{name} = '1 1 1' * wild;" for name in vectors.split())
    functions = f"""
        var float zero = 0;
        void(entity e, float wild) spoil = {{
            {writes} self = e;
            setorigin(e, e.origin); droptofloor(); walkmove(wild, wild); movetogoal(wild);
            ChangeYaw(); checkbottom(e); traceline(e.origin, '0 0 0', wild, e); checkclient();
            sound(e, wild, "misc/talk.wav", wild, wild); particle(e.origin, e.origin, wild, wild);
            ambientsound(e.origin, "misc/talk.wav", wild, wild); aim(e, wild);
            makevectors(e.angles);
            WriteByte(ALL, 23); WriteByte(ALL, 3); WriteCoord(ALL, wild); WriteLong(ALL, wild);
        }};"""
    for wild in ("zero / zero", "1 / zero", "-1 / zero", "70000", "-5"):
        kinds = "float kind; for (kind = 0; kind < 12; kind++)"
        others = f"spoil(spawn(), {wild}); self.movetype = kind; self.solid = kind;"
        code = f"entity me = self; {kinds} {{ {others} self.flags = 0; }} spoil(me, {wild});"
        game = run_quakec(code + "me.movetype = WALK; me.health = 1;", functions=functions)
        game.tick(5, forward=1)
        assert game.host.client.scene(1.0, 0.01, 1.0) and game.errors == []
        assert "damaged" not in game.command("save wild; load wild")


def test_fault_while_spawning_is_reported_by_sim(mod, foreshock):
    done = foreshock("sim", build(start=None), "--game", mod, "--seconds", 1, "--json", "+god")
    (error,) = json.loads(done.stdout)["script_errors"]
    assert "nowhere to start" in error and "PutClientInServer" in error
    assert done.returncode == 1


def test_classname_cannot_name_a_builtin(mod):
    game = QuakeCGame(mod, build(entity("error"), entity("no_such_class"), entity("error")))
    assert (game.world.unknown_classes, game.errors) == (["error", "no_such_class"], [])


def kind_of_game(*arguments, **options):
    return Playtest(*arguments, **options)._host.server.library.kind


@pytest.mark.slow
def test_base_games_progs_runs_only_on_request(mod, tmp_path, foreshock):
    assert kind_of_game(basedir=mod) == "python"
    assert kind_of_game(basedir=mod, progs=True) == "quakec"
    done = foreshock("sim", "fs_room", "--basedir", mod, "--progs", "--seconds", 0, "--json")
    assert json.loads(done.stdout)["game_library"] == "quakec"
    done = foreshock("sim", "fs_room", "--progs")
    assert done.returncode == 2 and "progs.dat" in done.stderr


def test_progs_in_a_mods_pak_runs_and_so_does_one_in_a_zip(mod, tmp_path):
    data = (mod / "progs.dat").read_bytes()
    (tmp_path / "PAK0.PAK").write_bytes(write_pak({"PROGS.DAT": data}))
    assert kind_of_game(game=tmp_path) == "quakec"
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("progs.dat", data)
        archive.write(build(), "maps/stage.bsp")
    assert kind_of_game(tmp_path / "download.zip") == "quakec"


@pytest.mark.parametrize(
    ("at", "value", "cause"),
    [
        (0, 7, "version 7"),
        (0, 5, "not a progs.dat"),
        (4, 54730, "QuakeWorld"),
        (12, 2**31 - 1, "number of statements"),
        (8, 10**7, "cut short"),
        (52, 3, "number of globals"),
        (56, 10**6, "entity size"),
    ],
)
def test_wrong_header_is_refused_by_name(mod, at, value, cause):
    data = bytearray((mod / "progs.dat").read_bytes())
    struct.pack_into("<i", data, at, value)
    with pytest.raises(BadFileError, match=rf"x\.dat: .*{cause}"):
        read_progs(bytes(data), "x.dat")


def test_inspect_describes_a_progs(fteqcc, tmp_path, foreshock):
    folder = compile_mod(fteqcc, tmp_path, "void() test = {};")
    facts = json.loads(foreshock("inspect", folder / "progs.dat", "--json").stdout)
    bodies = 3 + SCAFFOLD.count(" = {") + 1  # with those of defs.qc, and `test`
    assert (facts["format"], facts["functions"], facts["builtins"][-1]) == ("PROGS", bodies, 78)
    assert facts["sources"] == ["defs.qc", "test.qc"]
