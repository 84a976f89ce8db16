import pytest

from engine.console.config import load_settings, save_settings
from engine.console.console import Console
from engine.formats.search_path import SearchPath
from engine.map.content import open_content
from tests.formats import samples
from tests.formats.own_data import own  # noqa: F401
from tests.formats.samples import lay_out


@pytest.fixture
def start(tmp_path):
    """Start a game on these folders, as the host does."""
    lay_out(tmp_path, {"own/default.cfg": "bind w +forward; bind e use; fov 95", "id1/maps/a": ""})

    def start(game=None):
        console = Console(SearchPath(tmp_path, game))
        console.variable("fov", 90.0, "", saved=True, minimum=10)
        console.variable("name", "player", "", saved=True)
        console.variable("skill", 1, "")
        load_settings(console)
        return console

    return start


def values(console):
    return [console.variables[name].value for name in ("fov", "name", "skill")]


def test_files_run_in_order_and_the_base_games_start_up_never(start, tmp_path, home):
    names = ["own/default.cfg", "id1/default.cfg", "id1/quake.rc", "id1/config.cfg"]
    names += ["id1/autoexec.cfg", "mod/default.cfg", "mod/quake.rc", "mod/autoexec.cfg"]
    lay_out(tmp_path, {name: f"echo {name}" for name in [*names, "mod/config.cfg"]})
    lay_out(home, {"config.cfg": "echo saved", "autoexec.cfg": "echo user"})
    assert list(start("mod").scrollback) == [
        *("own/default.cfg", "mod/default.cfg", "mod/quake.rc", "saved"),
        *("id1/autoexec.cfg", "mod/autoexec.cfg", "user"),
    ]
    console = start()
    console.run("exec quake.rc; exec default.cfg")
    assert list(console.scrollback)[-2:] == ["quake.rc: no such config file", "own/default.cfg"]


def test_a_mods_start_up_lasts_one_run_and_unbinds_nothing(start, tmp_path):
    rc = "exec default.cfg\nexec config.cfg\nexec autoexec.cfg\nstuffcmds\nstartdemos a\nexec more"
    mod = {"quake.rc": rc, "default.cfg": "unbindall; bind e hook; fov 110; echo once"}
    lay_out(tmp_path / "mod", {**mod, "more.cfg": "unbindall; alias hook impulse 22; name mod"})
    console = start("mod")
    assert console.binds == {"w": "+forward", "e": "hook"}
    assert (values(console), console.aliases) == ([110, "mod", 1], {"hook": "impulse 22"})
    assert list(console.scrollback) == [
        "once",
        "default.cfg: skipped what does not apply here: unbindall",
        "quake.rc: skipped what does not apply here: startdemos a",
        "more: skipped what does not apply here: unbindall",
    ]
    console.run("bind q mine")
    save_settings(console)
    console = start()
    assert console.binds == {"w": "+forward", "e": "use", "q": "mine"}
    assert (values(console), console.aliases) == ([95, "player", 1], {})


def test_the_users_choices_come_back(start, home):
    console = start()
    console.run(
        'fov 90; name "Zoë; the // first"; skill 3; unbind e; bind ";" "a; b"; alias x "y;z"'
    )
    console.execute("bind z from_a_demo; fov 30", lasting=False)
    console.run_pending()
    save_settings(console)
    assert (home / "config.cfg").read_text("utf-8").startswith("// Foreshock config 1\n")
    console = start()
    assert values(console) == [90, "Zoë; the // first", 1]
    assert (console.binds, console.aliases) == (
        {"w": "+forward", "semicolon": "a; b"},
        {"x": "y;z"},
    )
    assert not console.scrollback


def test_a_changed_default_reaches_those_who_never_chose(start, tmp_path):
    console = start()
    console.run("name me")
    save_settings(console)
    lay_out(tmp_path, {"own/default.cfg": "bind w +better; fov 100"})
    assert (start().binds, values(start())) == ({"w": "+better"}, [100, "me", 1])


def test_a_run_that_changes_nothing_writes_nothing(start, home):
    save_settings(start())
    assert not (home / "config.cfg").exists()


def test_a_mods_setting_survives_runs_without_the_mod(start):
    console = start()
    console.variable("rope", 1, "", saved=True).set(5)
    console.unregister("rope")
    save_settings(console)
    console = start()
    console.run("fov 100; typo 3")
    save_settings(console)
    console = start()
    assert not console.scrollback
    assert [console.variable(name, 1, "").value for name in ("rope", "typo")] == [5, 1]


def test_a_later_versions_lines_are_kept(start, home):
    lines = ['seta future "a b"', "gamepad left strafe", "bind paddle1 +jump"]
    lay_out(home, {"config.cfg": "\n".join(["// Foreshock config 7", *lines])})
    console = start()
    console.run("fov 100")
    save_settings(console)
    assert set(lines) < set((home / "config.cfg").read_text().splitlines())


OLD = (
    'bind "UPARROW" "+forward"\r\nbind "AUX1" "+jump"\r\n_cl_color "0.000000"\r\n+mlook\r\n'
    'fov "110.000000"\r\nname "Andr\xe9"\r\n'
    + "".join(f'vid_old{number} "1"\r\n' for number in range(40))
)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("file", ["config.cfg", "autoexec.cfg"])
def test_an_old_config_applies_with_one_summary_line(start, home, file, encoding):
    lay_out(home, {file: OLD.encode(encoding)})
    console = start()
    assert (console.binds["uparrow"], values(console)) == ("+forward", [110, "André", 1])
    (summary,) = console.scrollback
    assert summary.startswith(file) and "bind AUX1, _cl_color" in summary and "35 more" in summary


def test_an_old_config_is_kept_when_ours_replaces_it(start, home):
    lay_out(home, {"config.cfg": OLD})
    save_settings(start())
    assert (home / "config.cfg.old").read_bytes() == OLD.encode()
    console = start()
    assert values(console)[0] == 110 and not console.scrollback


def test_exec_reads_only_the_users_folder_and_the_game_folders(tmp_path, home):
    download = samples.zipped({"a.bsp": samples.bsp(), "zip.cfg": "echo zip"})
    lay_out(tmp_path, {"id1/cfg/A.CFG": "echo game", "id1/maps/a": "", "a.zip": download})
    lay_out(tmp_path, {"outside.cfg": "echo outside"})
    lay_out(home, {"mine.cfg": "echo mine; fov wide"})
    content = open_content(tmp_path)
    content.level(tmp_path / "a.zip")
    console = Console(content.search_path)
    console.run(f"exec ../outside.cfg; exec {tmp_path}/outside.cfg; exec zip.cfg")
    assert [line.endswith("no such config file") for line in console.scrollback] == [True] * 3
    console.run("clear; exec cfg/a.cfg; exec mine")
    assert list(console.scrollback)[:2] == ["game", "mine"]
    assert console.complete("exec mi") == "exec mine.cfg "


def test_a_config_that_runs_itself_or_is_huge_does_not_stop_the_start(
    start, tmp_path, home, caplog
):
    lay_out(home, {"autoexec.cfg": "exec autoexec.cfg; skill 2"})
    lay_out(tmp_path, {"id1/autoexec.cfg": "a\n" * 600_000})
    console = start()
    assert values(console)[2] == 2 and len(console.scrollback) == 1
    assert "too big" in caplog.text


def test_a_home_that_cannot_be_written_gives_a_warning(start, tmp_path, monkeypatch, caplog):
    console = start()
    console.run("fov 100")
    monkeypatch.setenv("FORESHOCK_HOME", str(tmp_path / "own/default.cfg/home"))
    save_settings(console)
    assert "settings were not saved" in caplog.text


def test_values_that_are_refused_stay_until_the_user_sets_another(start, home):
    lines = ['seta fov "5"', "skill hard // for later", 'seta name "a"; bind paddle1 +jump']
    lay_out(home, {"config.cfg": "\n".join(["// Foreshock config 1", *lines])})
    console = start()
    console.run("name b")
    save_settings(console)
    written = (home / "config.cfg").read_text().splitlines()
    assert written[3:] == [*lines[:2], "bind paddle1 +jump", 'seta name "b"']
    console.run("fov 80")
    save_settings(console)
    assert 'fov "5"' not in (home / "config.cfg").read_text() and values(start())[0] == 80


@pytest.mark.parametrize(
    "data",
    [
        b"// Foreshock config 7\nseta fov 120\n",
        b"// Foreshock config 1\nseta fov 120\n\xff\xfe\0\0",
        b"// Foreshock config 1\n" + b"bind a b\n" * 120_000,
        b"\0" * 99,
    ],
    ids=["later", "damaged", "too large", "emptied"],
)
def test_a_config_that_cannot_be_read_whole_is_kept_and_so_is_an_older_copy(start, home, data):
    lay_out(home, {"config.cfg": data, "config.cfg.old": "from long ago"})
    console = start()
    for command in ("fov 100", "name me"):
        console.run(command)
        save_settings(console)
    kept = {path.name: path.read_bytes() for path in home.glob("config.cfg.*")}
    assert kept == {"config.cfg.old": b"from long ago", "config.cfg.old2": data}
    assert values(start())[:2] == [100, "me"]


def test_two_windows_keep_each_others_changes(start):
    earlier = start()
    earlier.run("fov 100; name old; bind q old; alias gone x")
    save_settings(earlier)
    first, second = start(), start()
    first.run("fov 110; bind q first; unalias gone; unbind e")
    second.run("name second; bind r second; alias new y")
    for console in (first, second, first, second):
        save_settings(console)
    console = start()
    assert (values(console), console.aliases) == ([110, "second", 1], {"new": "y"})
    assert console.binds == {"w": "+forward", "q": "first", "r": "second"}
