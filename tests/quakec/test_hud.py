"""A game's own HUD: client-side QuakeC, and the stats that it is sent."""

import json
import random
import shutil

import numpy as np
import pytest

from engine.protocol.codec import Parser, encode
from engine.protocol.game_stats import GameStat
from engine.protocol.messages import StuffText
from engine.render.screenshots import read_picture
from engine.ui.quakec_hud import QuakeCHud
from engine.ui.screen import Screen
from engine.ui.status_bar import StatusBar
from tests.formats.samples import lay_out, lmp
from tests.formats.test_fuzz import damaged
from tests.quakec.test_fuzz import ROUNDS, rewired
from tests.quakec.workbench import QuakeCGame, compile_mod
from tests.saves import save_path
from tools.offscreen import offscreen_framebuffer, windowless_context

SERVER = """
void(float number, float type, ...) clientstat = #232;
.float mana; .vector home; .string rank;
void() test = {
    clientstat(40, 2, mana); clientstat(41, 3, home); clientstat(44, 1, rank);
    clientstat(999, 2, mana); clientstat(45, 2, 12345);
    self.mana = 2.5; self.home = '1 -2 16777215'; self.rank = "a \\"b\\"; quit";
    self.weapon = 4096; self.items = 5; self.frags = 3; self.ammo_nails = 7;
};
void(string text) SV_ParseClientCommand = { if (text == "ping 1") self.ammo_cells = 42; };
"""
HUD = """
void(vector at, string name, vector size, vector rgb, float alpha) drawpic = #322;
void(vector at, vector size, vector rgb, float alpha) drawfill = #323;
void(float x, float y, float width, float height) drawsetcliparea = #324;
void() drawresetcliparea = #325;
void(vector at, string text, vector size, vector rgb, float alpha) drawstring = #326;
void(vector at, vector size, string name, vector from, vector span, vector rgb, float alpha)
    drawsubpic = #328;
vector(string name) drawgetimagesize = #318;
float(string text, float colours) stringwidth = #327;
float(float stat, ...) getstatf = #331;
string(float stat) getstats = #332;
string(float player, string key) getplayerkeyvalue = #348;
string(string format, ...) sprintf = #627;
float(string text) stof = #81;
float intermission, inits, autocvar_saved2;
void() test = {};
void() CSQC_Init = { inits = inits + 1; localcmd("cmd ping 1\\n"); };
void(vector size, float scores) CSQC_DrawHud = {
    local float wanted = cvar("temp1"), far = stof("3e38");
    dprint(sprintf("> %g %s %.0f %g ", getstatf(40), getstats(44), getstatf(43), getstatf(10)));
    dprint(sprintf("%g %g %g ", getstatf(0), getstatf(7), getstatf(15, 2, 1)));
    dprint(sprintf("%s %s\\n", getplayerkeyvalue(0, "frags"), mapname));
    if (wanted == 1) {
        dprint(sprintf("> %g %g %g %g ", size_x, size_y, scores, inits));
        dprint(vtos(drawgetimagesize("gfx/two")));
        dprint(sprintf(" %g %g\\n", stringwidth("abc", 0), autocvar_saved2));
        localcmd("bind x quit; fov 70\\n");
    }
    drawfill('0 0 0', '10 10 0', '1 0 0', 1);
    drawpic('20 0 0', "gfx/two.lmp", '20 10 0', '1 1 1', 1);
    drawsubpic('50 0 0', '10 10 0', "two", '0.5 0 0', '0.5 1 0', '1 1 1', 1);
    drawsetcliparea(80, 0, 100, 5);
    drawpic('70 0 0', "two", '20 10 0', '1 1 1', 1);
    drawresetcliparea();
    drawstring('0 20 0', "A B", '8 8 0', '0 1 0', 1);
    drawfill('-1 1 0' * far, '1 1 0' * far, '1 1 1', 1);
    while (wanted == 2) {}
    while (wanted == 3) drawstring('0 0 0', "many letters", '8 8 0', '1 1 1', 1);
    while (wanted == 4) drawgetimagesize(ftos(inits = inits + 1));
    if (wanted == 5) spawn();
};
void(vector size, float scores) CSQC_DrawScores = {
    if (intermission) drawfill('0 0 0', '4 4 0', '0 0 1', 1);
};
"""
HEARD = "2.5 a 'b'; quit 16777215 4096 100 7 1 3 fs_room"
LEFT, RIGHT = 40, 200  # the colours of gfx/two.lmp


class Seat(QuakeCGame):
    def __init__(self, ctx, mod, **options):
        super().__init__(mod, **options)
        host, self._framebuffer = self.host, offscreen_framebuffer(ctx, (640, 480))
        self.screen = Screen(ctx, host.console, host.content, host.client)
        self.screen.console_panel.draw = lambda *_: None
        self.tick(3)

    def picture(self, commands=""):
        """In HUD pixels, of the flat layers alone."""
        self.host.console.run(f"con_notifytime 0; scr_showfps 0; crosshair 0; {commands}")
        self.screen.draw(None, self._framebuffer, 0.01)
        return read_picture(self._framebuffer)[::2, ::2, :3]


@pytest.fixture(scope="module")
def mod(fteqcc, tmp_path_factory):
    folder = compile_mod(fteqcc, tmp_path_factory.mktemp("hud") / "mod", HUD)
    (folder / "progs.dat").rename(folder / "csprogs.dat")
    lay_out(folder, {"gfx/two.lmp": lmp(2, 1)[:8] + bytes([LEFT, RIGHT])})
    return compile_mod(fteqcc, folder, SERVER)


@pytest.fixture
def ctx(opengl):
    with windowless_context() as ctx:
        yield ctx


def has_status_bar(picture):
    return picture[-24:].any()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("//st 40 -1.5\n", GameStat(40, -1.5)),
        ("//st 41 2147483647\n", GameStat(41, 2147483647)),
        ('//sts 7 "a b"\n', GameStat(7, "a b")),
    ],
)
def test_stats_travel_as_ironwails_comments(text, message):
    assert encode(message) == encode(StuffText(text))
    assert [*Parser().parse(encode(StuffText(text)))] == [message]


@pytest.mark.slow
def test_every_stat_is_sent_as_the_player_joins_and_then_only_as_it_changes(mod):
    game, heard = QuakeCGame(mod), []
    game.host.client.listeners.append(heard.append)
    game.command("restart")
    game.tick(9)
    frags = [each.value for each in heard if type(each) is GameStat and each.number == 1]
    assert frags == [0, 3]


@pytest.mark.slow
def test_hud_can_tell_its_game_that_it_runs(ctx, mod):
    seat = Seat(ctx, mod)
    seat.picture()
    seat.tick(2)
    assert seat.view.data.cells == 42


@pytest.mark.slow
def test_hud_draws_in_place_of_the_status_bar_and_the_totals(ctx, mod):
    seat = Seat(ctx, mod)
    seat.picture()
    picture = seat.picture("temp1 1; saved2 6; +showscores")
    assert seat.said[-2:] == [HEARD, "320 240 1 1 ' 2.0 1.0 0.0' 24 6"]
    expected = np.zeros((10, 100, 3), np.uint8)
    left, right = seat.host.content.palette[[LEFT, RIGHT]]
    expected[:, :10], expected[:, 20:30], expected[:, 30:40] = (255, 0, 0), left, right
    expected[:, 50:60] = expected[:5, 80:90] = right
    assert (picture[:10, :100] == expected).all()
    letters = [picture[20:28, x : x + 8].max(axis=(0, 1)) > 0 for x in (0, 8, 16)]
    assert np.array_equal(letters, [(0, 1, 0), (0, 0, 0), (0, 1, 0)])
    assert not has_status_bar(picture) and has_status_bar(seat.picture("cl_nocsqc 1"))
    console = seat.host.console
    assert console.variables["fov"].value == 70 and console.binds.get("x") != "quit"
    seat.host.client.hear(next(Parser().parse(bytes([30]))))  # the intermission
    assert np.unique(seat.picture("cl_nocsqc 0").reshape(-1, 3), axis=0).tolist() == [
        [0, 0, 0],
        [0, 0, 255],
    ]


@pytest.mark.slow
def test_stats_last_through_a_save_an_update_and_a_demo(ctx, mod, fteqcc, tmp_path):
    folder = shutil.copytree(mod, tmp_path / "mod")
    seat = Seat(ctx, folder)
    seat.picture("save here; record late")
    seat.tick(20)
    seat.picture("stop; playdemo late")
    seat.tick(5)
    seat.picture()
    assert seat.host.client.demos.playing and seat.said[-1] == HEARD
    seat = Seat(ctx, compile_mod(fteqcc, folder, f".float newer; {SERVER}"))
    seat.picture("load here")
    seat.tick()
    assert not has_status_bar(seat.picture()) and seat.said[-1] == HEARD


@pytest.mark.slow
def test_level_that_was_saved_without_stats_keeps_the_status_bar(ctx, mod):
    seat = Seat(ctx, mod)
    seat.picture("save old")
    saved = json.loads(save_path("old").read_text())
    del saved["world"]["library"]["stats"]
    save_path("old").write_text(json.dumps(saved))
    for command, is_ours in ("load old", True), ("restart", False):
        seat.picture(command)
        seat.tick(3)
        assert has_status_bar(seat.picture()) == is_ours


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "cause"),
    [(2, "runaway loop"), (3, "letters in one frame"), (4, "1024 pictures"), (5, "#14 (spawn)")],
)
def test_fault_is_one_warning_and_the_status_bar_returns(ctx, mod, caplog, code, cause):
    seat = Seat(ctx, mod)
    assert has_status_bar(seat.picture(f"temp1 {code}")) and has_status_bar(seat.picture())
    (warning,) = (each for each in caplog.messages if "csprogs.dat" in each)
    assert cause in warning and "CSQC_DrawHud" in warning and not seat.errors


@pytest.mark.slow
def test_hud_may_be_in_progs_dat_if_csprogs_dat_is_of_no_use(ctx, fteqcc, tmp_path, caplog):
    folder = compile_mod(fteqcc, tmp_path / "merged", HUD)
    (folder / "csprogs.dat").write_bytes(b"CSQC_DrawHud")
    assert Seat(ctx, folder).picture()[0, 0].tolist() == [255, 0, 0]
    assert sum("csprogs.dat" in each for each in caplog.messages) == 1


@pytest.mark.slow
@pytest.mark.parametrize("progs", [False, True])
def test_base_games_hud_goes_with_its_progs_dat(ctx, mod, tmp_path, progs):
    base = shutil.copytree(mod, tmp_path / "id1")
    assert has_status_bar(Seat(ctx, "", basedir=base, progs=progs).picture()) != progs


@pytest.mark.slow
def test_damaged_hud_draws_or_gives_way_to_the_status_bar(ctx, mod, tmp_path):
    path = shutil.copytree(mod, tmp_path / "mod") / "csprogs.dat"
    seat, data, rng, endings = Seat(ctx, path.parent), path.read_bytes(), random.Random(1), set()
    host = seat.host
    bar = StatusBar(host.console, host.client)
    for _ in range(ROUNDS):
        path.write_bytes(rng.choice([damaged, rewired])(data, rng))
        seat.screen.layers[:] = [QuakeCHud(host.console, host.content, host.client, bar)]
        endings.add(has_status_bar(seat.picture()))
    assert endings == {True, False}
