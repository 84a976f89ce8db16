"""QuakeC statements a second, in a loop of arithmetic, fields, branches and calls."""

import statistics
import time

import numpy as np

from engine.formats.progs import (
    DEFINITION,
    FUNCTION,
    STATEMENT,
    SYSTEM_FIELDS,
    SYSTEM_GLOBALS,
    Op,
    Progs,
)
from engine.values.entity_numbers import PLAYER

ROUNDS, REPEATS = 200_000, 15
_MAIN, _HALVE = 1, 2  # functions
_RESULT, _ARGUMENT = 1, 4
_LEFT, _ONE, _HALF, _SUM, _SPARE, _POINTER, _ENTITY, _FIELD, _CALLEE, _PARAMETER, _VECTOR = range(
    SYSTEM_GLOBALS, SYSTEM_GLOBALS + 11
)
_HEALTH = 48


def statements_per_second() -> int:
    """The median rate. The statements are counted by the machine's own guard against runaways."""
    from engine.quakec.bare import BareMachine
    from engine.quakec.machine import MAX_STATEMENTS

    machine = BareMachine(loop_program())
    storage = machine.storage

    def rate() -> float:
        storage.numbers[_LEFT] = ROUNDS
        started = time.perf_counter()
        machine.run(_MAIN)
        return float(MAX_STATEMENTS - storage.registers.fuel) / (time.perf_counter() - started)

    return round(statistics.median(rate() for _ in range(REPEATS)))


def loop_program() -> Progs:
    """Assembled here, so that the measurement needs no compiler.

    do {
        sum = halve(sum + left);  v = v * 0.5;  v = v + v;
        e.health = e.health + (sum > 1);
    } while (left = left - 1);
    """
    loop = [
        (Op.ADD_F, _SUM, _LEFT, _SPARE),
        (Op.STORE_F, _SPARE, _ARGUMENT, 0),
        (Op.CALL1, _CALLEE, 0, 0),
        (Op.STORE_F, _RESULT, _SUM, 0),
        (Op.MUL_VF, _VECTOR, _HALF, _VECTOR),
        (Op.ADD_V, _VECTOR, _VECTOR, _VECTOR),
        (Op.GT, _SUM, _ONE, _SPARE),
        (Op.LOAD_F, _ENTITY, _FIELD, _RESULT),
        (Op.ADD_F, _RESULT, _SPARE, _SPARE),
        (Op.ADDRESS, _ENTITY, _FIELD, _POINTER),
        (Op.STOREP_F, _SPARE, _POINTER, 0),
        (Op.SUB_F, _LEFT, _ONE, _LEFT),
    ]
    done = (Op.DONE, 0, 0, 0)
    main = [*loop, (Op.IF, _LEFT, -len(loop) & 0xFFFF, 0), done]
    halve = [(Op.MUL_F, _PARAMETER, _HALF, _SPARE), (Op.RETURN, _SPARE, 0, 0)]
    functions = np.zeros(_HALVE + 1, FUNCTION)
    functions["first_statement"][_MAIN] = 1
    functions[_HALVE] = 1 + len(main), _PARAMETER, 1, 0, 0, 0, 1, 1
    cells = np.zeros(_VECTOR + 3, np.int32)
    cells[[_ENTITY, _FIELD, _CALLEE]] = PLAYER, _HEALTH, _HALVE
    cells.view(np.float32)[[_ONE, _HALF, _VECTOR]] = 1.0, 0.5, 1.0
    statements, unnamed = np.array([done, *main, *halve], STATEMENT), np.zeros(0, DEFINITION)
    return Progs("bench", statements, unnamed, unnamed, functions, b"\0", cells, SYSTEM_FIELDS)
