"""Each opcode on its own, in programs assembled by hand: a compiler does not use them all."""

import math

import numpy as np
import pytest

from engine.formats.progs import DEFINITION, FUNCTION, STATEMENT, Progs, read_progs
from engine.quakec.bare import BareMachine
from engine.quakec.bridges import bridges_for
from engine.quakec.memory import QuakeCError
from engine.quakec.storage import Storage
from engine.server.fields import ENTITY
from engine.system.errors import BadFileError
from tests.quakec.workbench import write_progs
from tools.bench.quakec import loop_program

# Quake's opcodes, in the order of their numbers.
NAMES = """DONE MUL_F MUL_V MUL_FV MUL_VF DIV_F ADD_F ADD_V SUB_F SUB_V EQ_F EQ_V EQ_S EQ_E EQ_FNC
NE_F NE_V NE_S NE_E NE_FNC LE GE LT GT LOAD_F LOAD_V LOAD_S LOAD_ENT LOAD_FLD LOAD_FNC ADDRESS
STORE_F STORE_V STORE_S STORE_ENT STORE_FLD STORE_FNC STOREP_F STOREP_V STOREP_S STOREP_ENT
STOREP_FLD STOREP_FNC RETURN NOT_F NOT_V NOT_S NOT_ENT NOT_FNC IF IFNOT CALL0 CALL1 CALL2 CALL3
CALL4 CALL5 CALL6 CALL7 CALL8 STATE GOTO AND OR BITAND BITOR"""
NUMBERS = {name: number for number, name in enumerate(NAMES.split())}
RETURN, ARGUMENTS, SELF, TIME = 1, 4, 28, 31
A, B, C, D, LOCALS = 100, 103, 106, 109, 112
WIDTH, OWN_FIELD, ORIGIN, THINK = 110, 105, 10, 44
STRINGS = b"\0cat\0cat\0cow\0\0"
CAT, OTHER_CAT, COW, EMPTY = 1, 5, 9, 13
UNTOUCHED = 77.0


class Run:
    """Floats and tuples of them are put in the globals as floats, and integers as they are."""

    def __init__(self, code, values, callee=(), sizes=(), ending=(("DONE",),)):
        lines = [("DONE",), *callee, ("DONE",), *code, *ending]
        rows = [(NUMBERS.get(op, op), *rest, 0, 0, 0)[:4] for op, *rest in lines]
        statements = (np.array(rows) & 0xFFFF).astype("<u2").view(STATEMENT).ravel()
        functions, none = np.zeros(3, FUNCTION), np.zeros(0, DEFINITION)
        functions["first_statement"] = 0, 2 + len(callee), 1
        functions[2] = 1, LOCALS, 24, 0, 0, 0, len(sizes), (*sizes, *[0] * 8)[:8]
        cells = np.zeros(LOCALS + 24, np.int32)
        for place, value in {C: (UNTOUCHED,) * 3, **values}.items():
            view = cells if isinstance(value, int) else cells.view(np.float32)
            view[place : place + np.size(value)] = value
        progs = Progs("", statements, none, none, functions, STRINGS, cells, WIDTH)
        self.entities = np.zeros(3, ENTITY)
        self.entities["in_use"] = True
        self.storage = Storage(
            read_progs(write_progs(progs), "test"), self.entities, bridges_for(progs)
        )
        self.storage.count_entities(3)
        self.cells, self.numbers = self.storage.cells, self.storage.numbers
        self.machine = BareMachine(progs)
        self.machine.storage = self.storage  # with bridges to records, as a server's has

    def go(self):
        self.machine.run(1)
        return self

    def result(self, place=C):
        return tuple(self.numbers[place : place + 3])


U, W = (1.0, 2.0, 3.0), (4.0, -5.0, 6.0)
CALCULATIONS = {
    "MUL_F": [(3.0, -2.5, -7.5)],
    "MUL_V": [(U, W, 12.0)],
    "MUL_FV": [(2.0, W, (8.0, -10.0, 12.0))],
    "MUL_VF": [(W, 0.5, (2.0, -2.5, 3.0))],
    "DIV_F": [(3.0, 4.0, 0.75), (-1.0, 0.0, -math.inf)],
    "ADD_F": [(3.0, 4.0, 7.0), (2.0**24, 1.0, 2.0**24)],
    "ADD_V": [(U, W, (5.0, -3.0, 9.0))],
    "SUB_F": [(3.0, 4.0, -1.0)],
    "SUB_V": [(U, W, (-3.0, 7.0, -3.0))],
    "EQ_F": [(2.0, 2.0, 1), (2.0, 3.0, 0), (0.0, -0.0, 1), (math.nan, math.nan, 0)],
    "EQ_V": [(U, U, 1), (U, (1.0, 2.0, 4.0), 0)],
    "EQ_S": [(CAT, OTHER_CAT, 1), (CAT, COW, 0), (0, EMPTY, 1), (CAT + 1, CAT, 0)],
    "EQ_E": [(1, 1, 1), (1, 2, 0)],
    "EQ_FNC": [(2, 2, 1), (0, 2, 0)],
    "NE_F": [(2.0, 2.0, 0), (2.0, 3.0, 1), (math.nan, math.nan, 1)],
    "NE_V": [(U, U, 0), (U, (1.0, 0.0, 3.0), 1)],
    "NE_S": [(CAT, OTHER_CAT, 0), (COW, CAT, ord("o") - ord("a"))],
    "NE_E": [(1, 1, 0), (1, 2, 1)],
    "NE_FNC": [(2, 2, 0), (0, 2, 1)],
    "LE": [(1.0, 2.0, 1), (2.0, 2.0, 1), (3.0, 2.0, 0)],
    "GE": [(1.0, 2.0, 0), (2.0, 2.0, 1), (3.0, 2.0, 1)],
    "LT": [(1.0, 2.0, 1), (2.0, 2.0, 0), (3.0, 2.0, 0)],
    "GT": [(1.0, 2.0, 0), (2.0, 2.0, 0), (3.0, 2.0, 1)],
    "NOT_F": [(0.0, 0, 1), (-0.0, 0, 1), (0.1, 0, 0)],
    "NOT_V": [((0.0, 0.0, 0.0), 0, 1), ((0.0, 0.0, 1.0), 0, 0)],
    "NOT_S": [(0, 0, 1), (EMPTY, 0, 1), (CAT, 0, 0)],
    "NOT_ENT": [(0, 0, 1), (1, 0, 0)],
    "NOT_FNC": [(0, 0, 1), (2, 0, 0)],
    "AND": [(2.0, 0.5, 1), (2.0, 0.0, 0), (0.0, 2.0, 0)],
    "OR": [(0.0, 0.0, 0), (2.0, 0.0, 1), (0.0, -2.0, 1)],
    "BITAND": [(6.0, 3.9, 2.0), (-1.0, 255.0, 255.0), (math.nan, 255.0, 0.0)],
    "BITOR": [(6.0, 3.9, 7.0), (-8.0, 1.0, -7.0)],
}
KINDS = {"F": 2.5, "V": W, "S": COW, "ENT": 2, "FLD": 48, "FNC": 1}


def assert_holds(run, place, value):
    if isinstance(value, int):
        assert run.cells[place] == value
    else:
        assert run.result(place)[: np.size(value)] == tuple(np.atleast_1d(value))
    assert np.size(value) == 3 or run.numbers[place + 1] == UNTOUCHED


def test_these_tests_leave_no_opcode_out():
    families = [f"{family}_{kind}" for family in ("LOAD", "STORE", "STOREP") for kind in KINDS]
    flow = ["DONE", "RETURN", "IF", "IFNOT", "GOTO", "STATE", *(f"CALL{n}" for n in range(9))]
    assert sorted([*CALCULATIONS, *families, *flow, "ADDRESS"]) == sorted(NUMBERS)


@pytest.mark.parametrize("op", CALCULATIONS)
def test_calculation(op):
    for a, b, expected in CALCULATIONS[op]:
        run = Run([(op, A, B, C)], {A: a, B: b}).go()
        assert_holds(run, C, float(expected) if isinstance(expected, int) else expected)


@pytest.mark.parametrize("kind", KINDS)
def test_store_copies_a_global(kind):
    assert_holds(Run([(f"STORE_{kind}", A, C)], {A: KINDS[kind]}).go(), C, KINDS[kind])


@pytest.mark.parametrize("kind", KINDS)
def test_field_is_stored_through_its_address_and_loaded_again(kind):
    code = [("ADDRESS", A, B, LOCALS), (f"STOREP_{kind}", D, LOCALS), (f"LOAD_{kind}", A, B, C)]
    run = Run(code, {A: 2, B: OWN_FIELD, D: KINDS[kind]}).go()
    assert_holds(run, C, KINDS[kind])
    assert run.storage.fields[2 * WIDTH + OWN_FIELD] == run.cells[D]


def test_system_field_is_the_servers_own():
    code = [("LOAD_V", A, B, C), ("ADDRESS", A, B, LOCALS), ("STOREP_F", D, LOCALS)]
    run = Run(code, {A: 2, B: ORIGIN, D: 8.0})
    run.entities["origin"][2] = 1, 2, 0.1
    assert run.go().result() == (1, 2, np.float32(0.1))
    assert run.entities["origin"][2].tolist() == [8, 2, 0.1]  # what is not written stays exact


@pytest.mark.parametrize(("value", "true"), [(0.0, False), (1.0, True), (-0.0, True), (1, True)])
@pytest.mark.parametrize("op", ["IF", "IFNOT"])
def test_branch_goes_by_the_bits(op, value, true):
    run = Run([(op, A, 2), ("STORE_F", B, C)], {A: value, B: 5.0}).go()
    assert run.numbers[C] == (UNTOUCHED if true == (op == "IF") else 5)


def test_goto_jumps_both_ways():
    code = [("GOTO", 3), ("ADD_F", C, A, C), ("DONE",), ("MUL_F", C, A, C), ("GOTO", -3)]
    assert Run(code, {A: 2.0}).go().numbers[C] == UNTOUCHED * 2 + 2


@pytest.mark.parametrize("op", ["RETURN", "DONE"])
def test_return_gives_three_cells_and_stops(op):
    run = Run([(op, A), ("STORE_V", A, C)], {A: W}).go()
    assert (run.result(RETURN), run.numbers[C]) == (W, UNTOUCHED)


@pytest.mark.parametrize("count", range(9))
def test_call_passes_its_arguments_and_gives_the_locals_back(count):
    sizes = (1, 3, 1, 1, 3, 1, 1, 1)[:count]
    callee = [("ADD_F", C, LOCALS + cell, C) for cell in range(sum(sizes))]
    values = {A: 2, LOCALS: W, ARGUMENTS: tuple(float(1 << bit) for bit in range(24)), C: 0.0}
    run = Run([(f"CALL{count}", A)], values, callee, sizes).go()
    passed = [3 * index + cell for index, size in enumerate(sizes) for cell in range(size)]
    assert run.numbers[C] == sum(1 << bit for bit in passed)
    assert (run.result(LOCALS), run.storage.registers.argument_count) == (W, count)


def test_state_sets_the_frame_and_the_next_think():
    run = Run([("STATE", A, B)], {A: 7.0, B: 2, SELF: 1, TIME: 4.0}).go()
    assert run.entities[["frame", "next_think"]][1].tolist() == (7, np.float32(4.1))
    assert run.storage.fields[WIDTH + THINK] == 2


@pytest.mark.parametrize(
    ("statement", "values", "cause"),
    [
        (("LOAD_F", A, B, C), {A: 3}, "no entity"),
        (("LOAD_F", A, B, C), {A: -1}, "no entity"),
        (("LOAD_F", A, B, C), {B: WIDTH}, "no field"),
        (("LOAD_V", A, B, C), {B: WIDTH - 2}, "no field"),
        (("ADDRESS", A, B, C), {A: 1, B: -1}, "no field"),
        (("STOREP_F", A, B), {B: 3 * WIDTH}, "no entity"),
        (("STOREP_F", A, B), {B: -1}, "no entity"),
        (("STOREP_V", A, B), {B: 3 * WIDTH - 1}, "no field"),
        (("STOREP_ENT", A, B), {A: 9, B: WIDTH + 95}, "no entity"),  # as an owner
        (("EQ_S", A, B, C), {A: 10**6}, "no string"),
        (("NOT_S", A, B, C), {A: -1}, "no string"),
        (("CALL0", A), {}, "null function"),
        (("CALL0", A), {A: 3}, "no function"),
        (("CALL0", A), {A: 1}, "stack overflow"),
        (("STATE", A, B), {SELF: 3}, "no entity"),
        (("GOTO", 0), {}, "runaway loop"),
        ((66,), {}, "no opcode"),
    ],
)
def test_bad_statement_is_an_error(statement, values, cause):
    with pytest.raises(QuakeCError, match=cause):
        Run([statement], values).go()


@pytest.mark.parametrize(
    "statement", [("ADD_F", A, 9999), (66, 9999), ("IF", 9999, 1), ("IF", A, 9), ("GOTO", -9)]
)
def test_operand_that_is_out_of_range_is_refused_on_loading(statement):
    with pytest.raises(BadFileError, match="statement 2"):
        Run([statement], {})


def test_running_off_the_end_is_an_error():
    with pytest.raises(QuakeCError, match="no opcode"):
        Run([("ADD_F", A, B, C)], {}, ending=()).go()


def test_benchmark_counts_the_statements_that_ran():
    machine = BareMachine(read_progs(write_progs(loop_program()), "bench"))
    storage = machine.storage
    storage.numbers[92] = 10  # rounds, each of 13 statements and a call of 2
    machine.run(1)
    assert 2**24 - storage.registers.fuel == 10 * (13 + 2) + 1
