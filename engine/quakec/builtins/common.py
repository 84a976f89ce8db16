"""The builtins in Python that need nothing but a machine."""

import math

from engine.formats.charset import plain
from engine.quakec.machine import Machine
from engine.quakec.memory import QuakeCError, truncated, vector_at
from engine.quakec.system import Global


def ftos(vm: Machine) -> None:
    value = vm.storage.numbers[Global.ARGUMENT0]
    is_whole = math.isfinite(value) and value == truncated(value)
    vm.args.return_text(f"{value:.0f}".replace("-0", "0") if is_whole else f"{value:5.1f}")


def vtos(vm: Machine) -> None:
    x, y, z = vector_at(vm.storage.numbers, Global.ARGUMENT0)
    vm.args.return_text(f"'{x:5.1f} {y:5.1f} {z:5.1f}'")


def return_argument(vm: Machine) -> None:
    """All that `precache_file` does: only the compiler's packer had a use for it."""
    vm.storage.cells[Global.RETURN] = vm.args.cell(0)


def error(vm: Machine) -> None:
    raise QuakeCError(f"error: {plain(vm.args.text(0)).strip()}")


def break_statement(vm: Machine) -> None:
    raise QuakeCError("break statement")


def traceoff(vm: Machine) -> None:
    vm.tracer = None
