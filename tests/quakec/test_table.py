"""How builtins are bound, on a machine that has no server."""

import subprocess
import sys

import pytest

from engine.quakec import maths
from engine.quakec.builtins.table import BUILTINS, Builtin, Side
from engine.quakec.memory import QuakeCError


def test_machine_runs_natives_and_python_builtins_with_no_server(answer):
    assert answer("ftos(vlen('3 4 12') + floor(2.5))") == "15"


def test_machine_imports_nothing_of_the_server():
    script = "import sys, engine.quakec.bare, engine.quakec.builtins.common; print(*sys.modules)"
    assert "engine.server" not in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize(
    ("call", "named"), [("spawn()", r"#14 \(spawn\)"), ("droptofloor()", r"#34 \(droptofloor\)")]
)
def test_hud_cannot_call_the_servers_builtins(answer, call, named):
    with pytest.raises(QuakeCError, match=f"unknown builtin {named}"):
        answer("act()", f'string() act = {{ {call}; return ""; }};')


def test_new_builtin_is_a_row_and_a_function_and_binds_by_number_or_name(answer):
    def shout(vm):
        vm.args.return_text(vm.args.text(0).upper())

    table = [Builtin("ex_shout", 0, shout, Side.HUD), Builtin("yell", 900, shout, Side.HUD)]
    declared = "string(string a) ex_shout = #0; string(string a) renamed = #900;"
    assert answer('ex_shout("one")', declared, table=table) == "ONE"
    assert answer('renamed("two")', declared, table=table) == "TWO"
    with pytest.raises(QuakeCError, match=r"unknown builtin #0 \(ex_shout\)"):
        answer('ex_shout("one")', declared, Side.SERVER, table)


def test_native_binds_by_name(answer):
    table = [*BUILTINS, Builtin("size_of", 0, maths.fabs, Side.HUD)]
    assert answer("ftos(size_of(-4))", "float(float a) size_of = #0;", table=table) == "4"


@pytest.mark.parametrize("side", Side)
def test_no_name_or_number_has_two_meanings(side):
    keys = [key for row in BUILTINS if side in row.sides for key in (row.name, row.number) if key]
    assert len(keys) == len(set(keys))
