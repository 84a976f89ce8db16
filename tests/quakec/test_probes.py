"""The language, the builtins that give an answer, and entity text: here and in QuakeSpasm."""

import pytest

from tests.quakec.peer import said_by_quakespasm
from tests.quakec.probes import PROBES, answers, probe_room, probe_source
from tests.quakec.workbench import QuakeCGame, compile_mod

EXPECTED = {name: lines for name, (_, lines) in PROBES.items()}


def compile_probes(fteqcc, folder, optimise):
    functions, calls = probe_source()
    return compile_mod(fteqcc, folder, f"{functions}void() test = {{ {calls} }};", optimise)


@pytest.mark.parametrize("optimise", ["-O0", "-O3"])
def test_probes_print_what_quake_prints(fteqcc, tmp_path, optimise):
    game = QuakeCGame(compile_probes(fteqcc, tmp_path, optimise), probe_room())
    game.tick()
    assert game.errors == []
    assert answers(game.said) == EXPECTED


@pytest.mark.slow
def test_quakespasm_prints_the_same(fteqcc, tmp_path, shared, program):
    program("quakespasm"), program("Xvfb", "xvfb")
    mod = compile_probes(fteqcc, tmp_path, "-O3")
    assert answers(said_by_quakespasm(shared, mod, [probe_room()])) == EXPECTED
