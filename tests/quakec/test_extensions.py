"""The builtins beyond Quake's. The numbers are Ironwail's, and the results are C's."""

import contextlib
import math
import random

import pytest

from engine.quakec.builtins.table import BUILTINS, Side
from engine.quakec.memory import QuakeCError
from engine.quakec.system import Global

DECLARED = """
float(float a) sin = #60; float(float a) cos = #61; float(float a) sqrt = #62;
string(entity e) etos = #65; float(string s) stof = #81;
float(float a, ...) min = #94; float(float a, ...) max = #95;
float(float a, float b, float c) bound = #96; float(float a, float b) pow = #97;
float(string s) checkextension = #99; float(string s) strlen = #114;
string(string a, ...) strcat = #115; string(string s, float a, float b) substring = #116;
vector(string s) stov = #117; string(string s, ...) strzone = #118;
void(string s) strunzone = #119; float(string s, ...) str2chr = #222;
string(float a, ...) chr2str = #223; string(float a, float b, float c, ...) strconv = #224;
float(float a, float b) mod = #245; float(string s) checkcommand = #294;
void(vector v) vectorvectors = #432; void(entity e, string s) clientcommand = #440;
float(string s) tokenize = #441; string(float a) argv = #442; float() argc = #0;
float(float a) asin = #471; float(float a) acos = #472; float(float a) atan = #473;
float(float a, float b) atan2 = #474; float(float a) tan = #475;
float(string s) tokenize_console = #514; string(string s, ...) sprintf = #627;
float(float a) ftoi = #0; float(float a) itof = #0;
"""
RESULTS = {
    'sprintf("%.4f %.4f %.4f", sin(1), cos(1), tan(1))': "0.8415 0.5403 1.5574",
    'sprintf("%.4f %.4f", asin(0.5), acos(0.5))': "0.5236 1.0472",
    'sprintf("%.4f %.4f", atan(1), atan2(1, -1))': "0.7854 2.3562",
    'sprintf("%g %g %g %g", sqrt(81), pow(2, 10), mod(-7, 3), mod(7, 0))': "9 1024 -1 0",
    "ftos(sqrt(-1) == sqrt(-1))": "0",
    'sprintf("%g %g", min(3, 1, 2), max(3, 9, 2, 4))': "1 9",
    'sprintf("%g %g %g", bound(0, 5, 3), bound(0, -1, 3), bound(4, 1, 3))': "3 0 4",
    'sprintf("%i %g", ftoi(7.9), itof(ftoi(-3)))': "7 -3",
    'sprintf("%g %v %v", stof(" 2.5x"), stov("1 2 3"), stov(vtos(\'4 5 6\')))': "2.5 1 2 3 4 5 6",
    "etos(world)": "entity 0",
    'strcat("a", "", "bc", ftos(strlen("four")))': "abc4",
    'strcat(substring("abcdef", 1, 2), "|", substring("abcdef", -2, 9))': "bc|ef",
    'strcat(substring("abcdef", 2, -1), "|", substring("abcdef", 1, -3))': "cdef|bcd",
    'strcat(substring("abc", 3, 1), substring("abc", 0, 0), substring("abc", 1, -9))': "",
    'sprintf("%d %d %d", str2chr("AB"), str2chr("AB", -1), str2chr("AB", 2))': "65 66 0",
    "chr2str(72, 57449, 300)": "Hi?",
    'strconv(2, 0, 0, "a1", "b!")': "A1B!",
    'strconv(0, 2, 3, "a1\\n")': "\ue0e1\x13\n",
    'strconv(1, 1, 1, strconv(0, 5, 4, "ABC 12"))': "abc 12",
    'sprintf("%3d|%-3d|%03d|%+.1f|%x|%c|%%", 7.9, 7, 7, 2, 255, 65)': "  7|7  |007|+2.0|ff|A|%",
    'sprintf("%2$s %1$s|%5.2s|", "one", "two")': "two one|   on|",
    'sprintf("%*d|%.*f|%S", 4, 1, 2, 1, "a b")': '   1|1.00|"a b"',
    'sprintf("%d %y %s %", 1)': "1 %y %s %",
    'ftos(strlen(sprintf("%9999d%9999d", 1, 2)))': "4095",
    'ftos(checkextension("DP_QC_SPRINTF") + checkextension("dp_qc_minmaxbound"))': "2",
    'ftos(checkextension("FRIK_FILE") + checkextension("QUAKE_EX") + checkextension(""))': "0",
}


@pytest.mark.slow
@pytest.mark.parametrize("expression", RESULTS)
def test_builtin_gives(answer, expression):
    assert answer(expression, DECLARED) == RESULTS[expression]


def test_vectorvectors_makes_a_right_handed_frame(answer):
    frame = """string() axes = {
        vectorvectors('0 5 0'); return sprintf("%v,%v,%v", v_forward, v_right, v_up); };"""
    assert answer("axes()", DECLARED + frame).replace("-0", "0") == "0 1 0,1 0 0,0 0 1"


def test_tokens_are_words_or_quoted_and_end_with_the_null_string(answer):
    words = r"""string() words = {
        tokenize("give \"a b\" {x} // y");
        if (argv(5)) return "too many";
        return sprintf("%d %s|%s|%s", argc(), argv(1), argv(3), argv(-1)); };"""
    assert answer("words()", DECLARED + words) == "5 a b|x|}"


def test_zoned_string_outlives_temporaries_and_freed_room_is_used_again(answer):
    churn = """string() churn = {
        local string kept = strzone("ke", "pt"), long = sprintf("%4000d", 1);
        local float i;
        long = strzone(long);
        for (i = 0; i < 1000; i++) { strunzone(strzone(long)); ftos(i); }
        strunzone("a constant"); strunzone(ftos(1));
        return strcat(kept, ftos(strlen(long))); };"""
    assert answer("churn()", DECLARED + churn) == "kept4000"


def test_strings_that_are_never_freed_end_the_level(answer, monkeypatch):
    monkeypatch.setattr("engine.quakec.heap.MAX_TEXT_BYTES", 50_000)
    with pytest.raises(QuakeCError, match="no room for more strings"):
        answer("leak()", DECLARED + 'string() leak = { while (1) strzone("x"); return ""; };')


def test_zoned_string_is_in_a_save_and_can_be_freed_after_it(run_quakec):
    functions = """string note; void(string s) SV_ParseClientCommand = {
        dprint("> ", note, "\\n"); strunzone(note); note = strzone(s); };"""
    game = run_quakec('note = strzone("zo", "ned");', functions=DECLARED + functions)
    for line in ("save one", "cmd lost", "load one", "cmd next one", "cmd last"):
        game.host.console.run(line)
    assert game.said == ["zoned", "zoned", "next one"]


def test_game_learns_of_commands_and_clientcommand_is_confined(run_quakec):
    game = run_quakec(
        """dprint(sprintf("> %d %d %d %d\\n", cvar("pr_checkextension"),
            checkcommand("map"), checkcommand("skill"), checkcommand("nothing")));
        clientcommand(self, "skill 2"); clientcommand(self, "bind x quit");""",
        functions=DECLARED,
    )
    game.tick(2)
    console = game.host.console
    assert game.said == ["1 1 3 0"]
    assert console.variables["skill"].value == 2 and console.binds.get("x") != "quit"


def test_variables_that_we_lack_read_as_in_quake(run_quakec):
    names = "cl_upspeed", "viewsize", "sv_maxvelocity", "no_such"
    reads = "".join(f'dprint("> ", ftos(cvar("{name}")), "\\n");' for name in names)
    assert run_quakec(reads, physics="qw").said == ["200", "100", "2000", "0"]


@pytest.mark.slow
def test_builtin_given_anything_gives_a_result_or_ends_the_level(run_quakec):
    level, rng = run_quakec("").host.server.library.level, random.Random(0)
    storage, pieces = level.storage, [*'%%%$*.-+#0129 "/lhdisvcxf{}', "\xe9", "$a_b"]
    for row in BUILTINS:
        is_new = row.number > 78 or row.extension or not row.number
        for _ in range(60 if is_new and Side.SERVER in row.sides else 0):
            storage.registers.argument_count = rng.randrange(9)
            for cell in range(Global.ARGUMENT0, Global.SELF):
                storage.numbers[cell] = rng.choice([0, -1, 3, 1e30, -1e9, math.nan, math.inf])
                if rng.random() < 0.7:
                    storage.cells[cell] = storage.new_string("".join(rng.choices(pieces, k=12)))
            with contextlib.suppress(QuakeCError):
                row.function(level)
    assert storage.text[-1] == 0  # the kernel's searches stop there
