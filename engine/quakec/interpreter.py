"""Runs statements. It comes back only for a builtin that does more than calculate."""

import numpy as np

from engine.formats.progs import MAX_PARAMETERS, VECTOR_CELLS, Op
from engine.jit import Array, Record, routine
from engine.jit.branching import keep_branch
from engine.jit.vectors import add, dot, scale, sub
from engine.quakec import maths
from engine.quakec.memory import (
    Memory,
    NotThereError,
    QuakeCError,
    checked_entity,
    checked_field,
    checked_string,
    pull,
    push,
    put_vector,
    text_order,
    truncated,
    vector_at,
)
from engine.quakec.system import Field, Global
from engine.values.entity_numbers import WORLD

# Why `interpret` came back, if not with the number of a function that is a builtin.
FINISHED, OUT_OF_FUEL = -1, -2
FRAME_SECONDS = 0.1  # from one STATE to the next
NATIVE_COST = 4  # in statements
_run_native = maths.NATIVES.run


@routine
def interpret(memory: Memory, function: int, floor: int) -> int:
    """Enter a function, or with 0 go on after the last statement, until `floor` frames are left."""
    if function:
        _enter(memory, function)
    while True:
        called = _run_statements(memory, floor)
        if called < 0 or not _run_native(-memory.functions[called].first_statement, memory):
            return called
        memory.registers[0].fuel -= NATIVE_COST


@routine(forceinline=False)
def _run_statements(memory: Memory, floor: int) -> int:
    """The opcodes come in families, in the order of their numbers."""
    registers, cells, numbers = memory.registers[0], memory.cells, memory.numbers
    at = registers.statement
    while registers.fuel > 0:
        registers.fuel -= 1
        registers.statement = at = at + 1
        op, a, b, c = _decoded(memory.statements[np.uint64(at)])
        if op in (Op.DONE.value, Op.RETURN.value):
            _copy(cells, a, cells, Global.RETURN.value, VECTOR_CELLS)
            at = _leave(memory)
            if registers.depth == floor:
                return FINISHED
        elif op <= Op.SUB_V:
            _calculate(numbers, op, a, b, c)
        elif op == Op.NE_S:  # Quake leaves strcmp's result as it is, and games sort by it
            numbers[c] = text_order(registers, memory.text, cells[a], cells[b])
        elif op <= Op.GT:
            numbers[c] = _compare(memory, op, a, b)
        elif op <= Op.LOAD_FNC:
            _load(memory, cells[a], cells[b], c, VECTOR_CELLS if op == Op.LOAD_V else 1)
        elif op == Op.ADDRESS:
            cells[c] = _address(memory, cells[a], cells[b])
        elif op <= Op.STORE_FNC:
            _copy(cells, a, cells, b, VECTOR_CELLS if op == Op.STORE_V else 1)
        elif op <= Op.STOREP_FNC:
            _store(memory, a, cells[b], VECTOR_CELLS if op == Op.STOREP_V else 1)
        elif op <= Op.NOT_FNC:
            numbers[c] = _is_false(memory, op, a)
        elif op <= Op.IFNOT:
            if (cells[a] != 0) == (op == Op.IF):  # by its bits: -0 and "" are true
                at += int(np.int16(b)) - 1
        elif op <= Op.CALL8:
            registers.argument_count = op - Op.CALL0.value
            if _first_statement(memory, cells[a]) <= 0:
                return int(cells[a])
            at = _enter(memory, cells[a])
        elif op == Op.STATE:
            _set_state(memory, a, b)
        elif op == Op.GOTO:
            at += int(np.int16(a)) - 1
        else:
            numbers[c] = _combine(registers, op, numbers[a], numbers[b])
    registers.statement = at
    return OUT_OF_FUEL


@routine(forceinline=True)
def _decoded(statement: Record) -> tuple[int, int, int, int]:
    """Adding 0 widens each to 64 bits, so that a routine is compiled for one type of index."""
    return statement.op + 0, statement.a + 0, statement.b + 0, statement.c + 0


@routine(forceinline=True)
def _copy(source: Array, first: int, target: Array, at: int, size: int) -> None:
    target[at] = source[first]
    if size > 1:
        target[at + 1], target[at + 2] = source[first + 1], source[first + 2]


@routine(forceinline=True)
def _copy_run(source: Array, first: int, target: Array, at: int, count: int) -> None:
    """An unsigned index is not tested for counting from the end."""
    for step in range(count):
        keep_branch()  # and so the loop, which is too short to gain by being unrolled
        target[np.uint64(at + step)] = source[np.uint64(first + step)]


@routine(forceinline=True)
def _calculate(numbers: Array, op: int, a: int, b: int, c: int) -> None:
    if op == Op.MUL_F:
        numbers[c] = numbers[a] * numbers[b]
    elif op == Op.DIV_F:
        numbers[c] = numbers[a] / numbers[b]
    elif op == Op.ADD_F:
        numbers[c] = numbers[a] + numbers[b]
    elif op == Op.SUB_F:
        numbers[c] = numbers[a] - numbers[b]
    elif op == Op.MUL_V:
        numbers[c] = dot(vector_at(numbers, a), vector_at(numbers, b))
    elif op == Op.MUL_FV:
        put_vector(numbers, c, scale(vector_at(numbers, b), numbers[a]))
    elif op == Op.MUL_VF:
        put_vector(numbers, c, scale(vector_at(numbers, a), numbers[b]))
    elif op == Op.ADD_V:
        put_vector(numbers, c, add(vector_at(numbers, a), vector_at(numbers, b)))
    else:
        put_vector(numbers, c, sub(vector_at(numbers, a), vector_at(numbers, b)))


@routine(forceinline=True)
def _compare(memory: Memory, op: int, a: int, b: int) -> bool:
    cells, numbers = memory.cells, memory.numbers
    left, right = numbers[a], numbers[b]
    if op >= Op.LE:
        if op == Op.LE:
            return bool(left <= right)
        if op == Op.GE:
            return bool(left >= right)
        return bool(left < right if op == Op.LT else left > right)
    negated = op >= Op.NE_F
    kind = op - (Op.NE_F.value - Op.EQ_F.value) if negated else op
    if kind == Op.EQ_F:
        equal = left == right
    elif kind == Op.EQ_V:
        equal = vector_at(numbers, a) == vector_at(numbers, b)
    elif kind == Op.EQ_S:
        equal = text_order(memory.registers[0], memory.text, cells[a], cells[b]) == 0
    else:
        equal = cells[a] == cells[b]
    return bool(equal != negated)


@routine(forceinline=True)
def _is_false(memory: Memory, op: int, a: int) -> bool:
    if op == Op.NOT_F:
        return bool(memory.numbers[a] == 0.0)
    if op == Op.NOT_V:
        return vector_at(memory.numbers, a) == (0.0, 0.0, 0.0)
    if op == Op.NOT_S:
        string = checked_string(memory.registers[0], memory.text, memory.cells[a])
        return bool(string == 0 or memory.text[string] == 0)
    return bool(memory.cells[a] == 0)


@routine(forceinline=True)
def _combine(registers: Record, op: int, left: float, right: float) -> int:
    if op == Op.AND:
        return int(left != 0.0 and right != 0.0)
    if op == Op.OR:
        return int(left != 0.0 or right != 0.0)
    if op == Op.BITAND:
        return truncated(left) & truncated(right)
    if op == Op.BITOR:
        return truncated(left) | truncated(right)
    registers.culprit = op
    raise NotThereError("opcode")


@routine(forceinline=True)
def _load(memory: Memory, entity: int, field: int, to: int, size: int) -> None:
    registers, width = memory.registers[0], len(memory.bridges)
    at = checked_entity(registers, entity) * width + checked_field(registers, width, field, size)
    if memory.bridges[field].crossing:
        pull(memory, entity, field, size)
    _copy(memory.fields, at, memory.cells, to, size)


@routine(forceinline=True)
def _address(memory: Memory, entity: int, field: int) -> int:
    registers, width = memory.registers[0], len(memory.bridges)
    if entity == WORLD and registers.world_locked:
        raise QuakeCError("assignment to the world entity")
    return checked_entity(registers, entity) * width + checked_field(registers, width, field, 1)


@routine(forceinline=True)
def _store(memory: Memory, source: int, pointer: int, size: int) -> None:
    registers, width = memory.registers[0], len(memory.bridges)
    entity = checked_entity(registers, int(np.uint32(pointer) // np.uint32(width)))
    field = checked_field(registers, width, pointer - entity * width, size)
    _copy(memory.cells, source, memory.fields, pointer, size)
    if memory.bridges[field].crossing:
        push(memory, entity, field, size)


@routine
def _set_state(memory: Memory, frame: int, think: int) -> None:
    """One frame of an animation: `[$frame, next]` at the head of a function."""
    entity = checked_entity(memory.registers[0], memory.cells[Global.SELF.value])
    base, due = entity * len(memory.bridges), memory.numbers[Global.TIME.value] + FRAME_SECONDS
    memory.field_numbers[base + Field.NEXTTHINK.value] = due
    memory.fields[base + Field.FRAME.value] = memory.cells[frame]
    memory.fields[base + Field.THINK.value] = memory.cells[think]
    push(memory, entity, Field.NEXTTHINK.value, 1)
    push(memory, entity, Field.FRAME.value, 1)


@routine(forceinline=True)
def _first_statement(memory: Memory, function: int) -> int:
    if function == 0:
        raise QuakeCError("call of the null function")
    if not 0 < function < len(memory.functions):
        memory.registers[0].culprit = function
        raise NotThereError("function")
    return int(memory.functions[function].first_statement)


@routine(forceinline=True)
def _enter(memory: Memory, number: int) -> int:
    """Locals are globals, so their values are saved for the sake of recursion."""
    registers, function, cells = memory.registers[0], memory.functions[number], memory.cells
    full = registers.stack_used + function.local_count > len(memory.stack)
    if full or registers.depth == len(memory.frames):
        raise QuakeCError("stack overflow")
    frame = memory.frames[registers.depth]
    frame.function, frame.statement = registers.function, registers.statement
    _copy_run(cells, function.first_local, memory.stack, registers.stack_used, function.local_count)
    registers.fuel -= function.local_count // 16
    registers.stack_used += function.local_count
    registers.depth += 1
    to = int(function.first_local)
    for parameter in range(min(function.parameter_count, MAX_PARAMETERS)):
        size = function.parameter_sizes[parameter]
        _copy_run(cells, Global.ARGUMENT0.value + parameter * VECTOR_CELLS, cells, to, size)
        to += size
    registers.function, registers.statement = number, function.first_statement - 1
    return int(registers.statement)


@routine(forceinline=True)
def _leave(memory: Memory) -> int:
    registers = memory.registers[0]
    function = memory.functions[registers.function]
    registers.stack_used -= function.local_count
    registers.depth -= 1
    first, count = function.first_local, function.local_count
    _copy_run(memory.stack, registers.stack_used, memory.cells, first, count)
    frame = memory.frames[registers.depth]
    registers.function, registers.statement = frame.function, frame.statement
    return int(registers.statement)
