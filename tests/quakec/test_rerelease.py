"""What the 2021 re-release and the mission packs ask of an engine."""

import pytest

from engine.protocol import messages
from engine.protocol.codec import Parser
from engine.protocol.events import Sound
from engine.quakec.system import Field

TEXTS = 'got = "You got {0}\\n"\nkey = "the key"\nend = "Sixteen letters."\n'


@pytest.fixture(autouse=True)
def texts(tmp_path):
    (tmp_path / "mod/localization").mkdir(parents=True)
    (tmp_path / "mod/localization/loc_english.txt").write_text(TEXTS)


def test_prints_bound_by_name_fill_in_their_texts(run_quakec):
    declared = """void(string s, ...) ex_bprint = #0; void(entity e, ...) ex_sprint = #0;
        void(entity e, ...) ex_centerprint = #0; float(float a, vector b) ex_walkpathtogoal = #0;"""
    game = run_quakec(
        """ex_bprint("$got", "$key"); ex_sprint(self, "$got", ftos(ex_walkpathtogoal(1, '0 0 0')));
        ex_centerprint(self, "$key", "!");""",
        functions=declared,
    )
    assert list(game.host.console.scrollback) == ["You got the key", "You got 0"]
    assert game.view.centre_text == "the key!"


def test_number_that_is_not_ours_gives_way_to_the_name(answer):
    assert answer('ftos(strlen("abc"))', "float(string s) strlen = #90;") == "3"


def test_finale_is_finished_once_it_has_had_time_to_be_read(run_quakec):
    declared = """float() ex_finaleFinished = #0; void(string s) SV_ParseClientCommand = {
        dprint("> ", ftos(ex_finaleFinished()), "\\n"); };"""
    game = run_quakec('WriteByte(ALL, 31); WriteString(ALL, "$end");', functions=declared)
    for seconds in (1.8, 0.4):
        game.run(seconds)
        game.host.console.run("cmd ask")
    assert (game.view.centre_text, game.said) == ("Sixteen letters.", ["0", "1"])


def test_local_sound_is_heard_everywhere(run_quakec):
    declared = "void(entity e, string s) ex_localsound = #0;"
    later = "void(string s) SV_ParseClientCommand = { ex_localsound(self, s); };"
    game, heard = run_quakec("", functions=declared + later), []
    game.host.client.listeners.append(heard.append)
    game.host.console.run("cmd misc/talk.wav")
    game.tick()
    assert [(it.entity, it.attenuation) for it in heard if type(it) is Sound] == [(1, 0)]


def test_demo_may_hold_the_re_releases_messages():
    near, wide, *rest = Parser().parse(b"\x38\x00\x07\x38\x10\x01\x02\x36\x37\x34ACH\0")
    assert (near.sound, near.attenuation, wide.sound) == (7, 0, 513)
    assert rest[-1] == messages.Achievement("ACH")


@pytest.mark.parametrize(("declared", "shown"), [("float EF_QUADLIGHT = 16;", 24), ("", 8)])
def test_new_lights_shine_only_in_a_game_that_names_them(run_quakec, declared, shown):
    use = "EF_QUADLIGHT" if declared else "16"
    game = run_quakec(f"self.effects = 8 + {use};", functions=declared)
    assert game.view.entities.states["effects"].tolist() == [shown]


def test_quad_light_is_blue(run_quakec):
    game = run_quakec("self.effects = EF_QUADLIGHT;", functions="float EF_QUADLIGHT = 16;")
    ((red, green, blue),) = game.host.client.scene(1.0, 0.01, 1.0).lights["colour"]
    assert blue > 2 * max(red, green)


def thrown(move_type, velocity):
    return f"""local entity it = spawn(); it.classname = "it"; it.movetype = {move_type};
        setorigin(it, '-100 0 4'); it.velocity = '{velocity}';"""


def test_gib_bounces(run_quakec):
    game = run_quakec(thrown(11, "0 0 -400"))
    game.tick(3)
    assert 100 < game.edicts.vector(game.all("it")[0], Field.VELOCITY).z < 200


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "speed"), [("2000", 2000), ("500", 500), ("9000", 3000)])
def test_maxvelocity_limits_missiles(run_quakec, limit, speed):
    game = run_quakec(f'cvar_set("sv_maxvelocity", "{limit}");' + thrown(9, "3000 0 0"))
    assert game.edicts.vector(game.all("it")[0], Field.VELOCITY).x == speed


@pytest.mark.slow
@pytest.mark.parametrize(("pack", "weapon"), [("hipnotic", 1 << 23), ("rogue", 4096), ("rogue", 0)])
def test_packs_weapon_reaches_the_client_whole(run_quakec, pack, weapon):
    game = run_quakec(f"self.weapon = {weapon};", pack=pack)
    assert game.view.data.weapon == weapon
