import random

import pytest

from engine.console.console import Console
from engine.console.syntax import join_words, parse_commands
from engine.system.errors import UserError, log


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def calls(console):
    """What the commands `do`, `+move` and `-move` were called with."""
    calls = []
    for name in ("do", "+move", "-move"):
        console.command(name, lambda words, name=name: calls.append(" ".join([name, *words])), "")
    return calls


def tick(console, text=""):
    """Run one tick, and return what it printed."""
    console.scrollback.clear()
    console.execute(text)
    console.run_pending()
    return list(console.scrollback)


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("a  b\tc;d", [["a", "b", "c"], ["d"]]),
        ('a "b; c // d" ""', [["a", "b; c // d", ""]]),
        ("a// b; c\r\nd/e", [["a"], ["d/e"]]),
        ('a "never closed\nb', [["a", "never closed"], ["b"]]),
        ('bind"w""+forward"', [["bind", "w", "+forward"]]),
        (" ;;\n", []),
    ],
)
def test_text_is_split_as_quake_splits_it(text, commands):
    assert parse_commands(text) == commands


def test_joined_words_cannot_become_another_command():
    words = ["say", "a b", ";quit", "", "//", 'x";quit\nquit']
    assert parse_commands(join_words(words)) == [[*words[:-1], "x';quit quit"]]


@pytest.mark.parametrize(
    ("default", "text", "value"),
    [
        *[(False, "1", True), (True, "0.000000", False), (False, "ON", True)],
        *[(1, "2.000000", 2), (1.0, "-1e-3", -0.001), ("", "Two Words", "Two Words")],
    ],
)
def test_a_variable_takes_the_type_of_its_default(console, default, text, value):
    variable = console.variable("Name", default, "")
    assert tick(console, f"NAME {text}") == []
    assert variable.value == value and type(variable.value) is type(default)


@pytest.mark.parametrize(
    ("text", "message"),
    [("wide", "takes a number"), ("nan", "takes a number"), ("5", "at least 10"), ("999", "170")],
)
def test_a_bad_value_gets_a_message_and_changes_nothing(console, text, message):
    fov = console.variable("fov", 90.0, "", minimum=10, maximum=170)
    assert message in tick(console, f"fov {text}")[0]
    assert fov.value == 90


def test_a_wrong_choice_gets_the_nearest(console):
    mode = console.variable("mode", "linear", "", choices=("linear", "nearest"))
    assert "did you mean nearest?" in tick(console, "mode neerest")[0]
    tick(console, "mode NEAREST")
    assert mode.value == "nearest"


def test_a_name_alone_shows_the_value_and_default(console):
    console.variable("fov", 90.0, "the angle").set(100.5)
    assert tick(console, "fov") == ['"fov" is "100.5" (default "90"): the angle']


def test_a_listener_hears_changes_and_may_refuse_one(console):
    heard = []

    def listener(value):
        if value == 13:
            raise UserError("unlucky")
        heard.append(value)

    number = console.variable("number", 0, "", on_change=listener)
    assert tick(console, "number 5; number 5; number 13") == ["unlucky"]
    assert (heard, number.value) == ([5], 5)


def test_a_value_set_early_applies_on_registration(console):
    heard = []
    tick(console, "first 1; set second 2; set third text")
    assert console.variable("first", 0, "").value == 1
    console.variable("second", 0, "", on_change=heard.append)
    assert heard == [2]
    assert console.variable("third", 3, "").value == 3
    assert "third takes a number" in console.scrollback[-1]


def test_a_variable_keeps_its_value_while_its_mod_reloads(console):
    console.variable("rope", 1, "").set(7)
    console.unregister("rope")
    assert "Unknown command" in tick(console, "rope")[0]
    assert console.variable("rope", 1.0, "").value == 7


def test_a_name_is_shared_only_by_variables_of_one_type(console):
    assert console.variable("a", 1, "") is console.variable("a", 1, "")
    for name, default in (("a", "text"), ("echo", 1)):
        with pytest.raises(UserError):
            console.variable(name, default, "")
    with pytest.raises(UserError):
        console.command("a", print, "")


def test_toggle_cycle_inc_and_reset(console):
    number = console.variable("n", 0.0, "", maximum=5)
    steps = {"toggle n": 1, "toggle N": 0, "cycle n 2 3": 2, "toggle n 2 3.0": 3, "cycle n 1 3": 1}
    for line, value in {**steps, "inc n": 2, "inc n -1.9": 0.1, "inc n 9": 5, "reset n": 0}.items():
        assert (tick(console, line), number.value) == ([], value)


def test_an_error_in_a_command_prints_and_the_rest_runs(console, calls):
    def fail(_):
        raise UserError("no such map")

    console.command("map", fail, "")
    assert tick(console, "map x; ehco; do") == [
        "no such map",
        'Unknown command "ehco"; did you mean echo?',
    ]
    assert calls == ["do"]


def test_wait_leaves_the_rest_for_the_next_tick(console, calls):
    tick(console, 'alias two "do 1; wait; do 2"; two; do 3')
    assert calls == ["do 1"]
    tick(console)
    assert calls == ["do 1", "do 2", "do 3"]


def test_run_goes_ahead_of_the_queue(console, calls):
    console.execute("do queued")
    console.run("do now; wait; do later")
    assert calls == ["do now"]
    tick(console)
    assert calls == ["do now", "do queued", "do later"]


@pytest.mark.parametrize(
    "aliases",
    [
        "alias a a",
        'alias a "b; b"; alias b "a; a"',
        ";".join(f'alias {"a" * n} "{"a" * (n + 1)}; {"a" * (n + 1)}"' for n in range(1, 60))
        + f"; alias {'a' * 60} stuffcmds",
    ],
    ids=["itself", "each other", "doubling"],
)
def test_a_runaway_alias_is_stopped_with_one_message(console, calls, aliases):
    printed = tick(console, f"{aliases}; a; do after")
    assert len(printed) == 1 and "stopped" in printed[0]
    assert calls == ["do after"] and not console.queue.lines


def test_a_loop_with_a_wait_runs_until_a_key_ends_it(console, calls):
    tick(console, 'alias +hop "alias again loop; loop"; alias -hop "alias again stuffcmds"')
    tick(console, 'alias loop "do; wait; again"; bind space +hop')
    console.key("space", True)
    assert not any(tick(console) for _ in range(2000))
    assert len(calls) == 2000
    console.key("space", False)
    for _ in range(5):
        tick(console)
    assert len(calls) <= 2002 and not console.queue.lines


def test_a_key_presses_and_releases_what_it_was_bound_to_when_pressed(console, calls):
    tick(console, 'bind W "do once; +move"')
    console.key("w", True)
    console.key("w", True)
    tick(console, "unbind w")
    console.key("w", False)
    console.key("w", False)
    tick(console)
    assert calls == ["do once", "+move w", "-move w"]


def test_losing_the_focus_releases_every_key(console, calls):
    tick(console, 'bind ";" +move; bind Ц +move')
    console.key("SEMICOLON", True)
    console.key("ц", True)
    console.release_keys()
    tick(console)
    assert calls[2:] == ["-move semicolon", "-move ц"]


def test_a_wrong_key_gets_the_nearest(console):
    assert "did you mean mwheelup?" in tick(console, "bind wheelup +jump")[0]


def test_history_walks_back_and_forth_without_repeats(console):
    for line in ("echo a", "echo b", "echo b", " "):
        console.submit(line)
    older, newer = console.history.older, console.history.newer
    assert [older(), older(), older(), newer(), newer()] == [
        *("echo b", "echo a", "echo a", "echo b", "")
    ]


def test_names_and_arguments_are_completed(console):
    console.command("map", print, "", complete=lambda: ["e1m1", "e1m8", "start"])
    console.variable("mode", "linear", "", choices=("linear", "nearest"))
    lines = {"ec": "echo ", "echo a; MA": "echo a; map ", "map s": "map start ", "zz": "zz"}
    for line, completed in {**lines, "mode n": "mode nearest ", "map ": "map "}.items():
        assert console.complete(line) == completed
    assert console.complete("map e") == "map e1m"
    assert console.scrollback[-1] == "e1m1  e1m8"


def test_help_and_lists_show_what_things_are_for(console):
    console.variable("sv_gravity", 800, "downward pull")
    for line in ("help sv_gravity", "cvarlist sv_", "apropos DOWNWARD"):
        assert "downward pull" in tick(console, line)[0]
    assert "print the text" in tick(console, "cmdlist ech")[0]
    assert tick(console, "bind")[0].startswith("usage: bind KEY")


def test_warnings_show_but_do_not_reach_the_terminal_twice(console):
    heard, terminal = [], []
    console.listeners.append(heard.append)
    console.terminal = terminal.append
    with console.showing_warnings():
        log.warning("%s: not found", "x.wav")
        console.print("two\nlines\n")
    log.warning("afterwards")
    assert (heard, terminal) == (["warning: x.wav: not found", "two", "lines"], ["two", "lines"])


def test_random_scripts_only_ever_print(console):
    for name, default in (("b", False), ("i", 1), ("f", 1.0), ("s", "")):
        console.variable(name, default, "")
    words = [
        *console.names(),
        *'bifs;;;;"\n',
        "x",
        "x",
        "+x",
        "//",
        "1e999",
        "nan",
        "-1",
        "é",
        "\0",
    ]
    rng = random.Random(1)
    for _ in range(1500):
        line = " ".join(rng.choices(words, k=rng.randrange(8)))
        console.complete(line)
        tick(console, line)
    assert [type(console.variables[name].value) for name in "bifs"] == [bool, int, float, str]
