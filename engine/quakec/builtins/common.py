"""The builtins in Python that need nothing but a machine."""

import math
from collections.abc import Callable

import numpy as np

from engine.formats.charset import plain
from engine.quakec.machine import Machine
from engine.quakec.memory import QuakeCError, put_vector, truncated, vector_at
from engine.quakec.system import Global
from engine.values.vec import Vec3


def ftos(vm: Machine) -> None:
    value = vm.storage.numbers[Global.ARGUMENT0]
    is_whole = math.isfinite(value) and value == truncated(value)
    vm.args.return_text(f"{value:.0f}".replace("-0", "0") if is_whole else f"{value:5.1f}")


def vtos(vm: Machine) -> None:
    x, y, z = vector_at(vm.storage.numbers, Global.ARGUMENT0)
    vm.args.return_text(f"'{x:5.1f} {y:5.1f} {z:5.1f}'")


def calculation(function: Callable[..., float], count: int = 0) -> Callable[[Machine], None]:
    """A function of so many numbers, or of all that are given. As in C, the result may be NaN."""

    def builtin(vm: Machine) -> None:
        with np.errstate(all="ignore"):
            numbers = [vm.args.number(index) for index in range(count or vm.args.count or 1)]
            vm.args.return_number(function(*numbers) if count else function(numbers))

    return builtin


def bound(lowest: float, value: float, highest: float) -> float:
    return max(lowest, min(value, highest))


def mod(value: float, divisor: float) -> float:
    return math.fmod(value, divisor) if divisor else 0.0


def ftoi(vm: Machine) -> None:
    vm.storage.cells[Global.RETURN] = vm.args.whole(0)


def itof(vm: Machine) -> None:
    vm.args.return_number(vm.args.cell(0))


def vectorvectors(vm: Machine) -> None:
    """As `makevectors`, from a direction."""
    x, y, z = forward = vm.args.vector(0).normalized()
    right = Vec3(y, -x, 0.0).normalized() if x or y else Vec3(0.0, -abs(z), 0.0)
    put_vector(vm.storage.numbers, Global.V_FORWARD, forward)
    put_vector(vm.storage.numbers, Global.V_RIGHT, right)
    put_vector(vm.storage.numbers, Global.V_UP, right.cross(forward))


def return_zero(vm: Machine) -> None:
    """The answer of an engine that has no bots, routes or player options. Games allow for it."""
    vm.args.return_number(0.0)


def return_argument(vm: Machine) -> None:
    """All that `precache_file` does: only the compiler's packer had a use for it."""
    vm.storage.cells[Global.RETURN] = vm.args.cell(0)


def error(vm: Machine) -> None:
    raise QuakeCError(f"error: {plain(vm.args.text(0)).strip()}")


def break_statement(vm: Machine) -> None:
    raise QuakeCError("break statement")


def traceoff(vm: Machine) -> None:
    vm.tracer = None
