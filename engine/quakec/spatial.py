"""The server's natives, which search, place, trace and walk; and the kernel that runs them."""

import numpy as np

from engine.collision.line import MARGIN
from engine.collision.trace import Trace, point_contents, trace
from engine.formats.progs import VECTOR_CELLS
from engine.jit import kernel, routine
from engine.jit.vectors import add, dot, length, scale, sub, triple
from engine.quakec import maths
from engine.quakec.interpreter import NATIVE_COST, interpret
from engine.quakec.maths import random_bits, vector_argument
from engine.quakec.memory import (
    Memory,
    QuakeCError,
    checked_entity,
    checked_field,
    push,
    put_vector,
    tamed,
    text_order,
    truncated,
)
from engine.quakec.natives import Natives
from engine.quakec.system import Field, Global
from engine.server.fields import Solid
from engine.server.space import MISSILE_REACH, STILL, Space, gather_bodies, link
from engine.server.stepping import (
    CHASE_DICE_BITS,
    chase,
    drop_to_floor,
    has_footing,
    step,
    turn_to_ideal_yaw,
)
from engine.values.contents import Mask
from engine.values.entity_numbers import WORLD
from engine.values.vec import Triple

_RESULT, _SELF = Global.RETURN.value, Global.SELF.value
_FIRST, _SECOND = Global.ARGUMENT0.value, Global.ARGUMENT1.value
_THIRD, _FOURTH = Global.ARGUMENT2.value, Global.ARGUMENT3.value
# What slow builtins cost in statements, so that any runaway loop is stopped within seconds.
_TRACE_COST, _ENTITIES_PER_STATEMENT = 32, 8
_TURN_STEPS = 65536
NATIVES = Natives(after=maths.NATIVES)


@NATIVES.add
def nextent(memory: Memory, space: Space) -> None:
    registers, after = memory.registers[0], _entity(memory, _FIRST)
    entity = after + 1
    while entity < registers.entity_count and not memory.in_use[entity]:
        entity += 1
    registers.fuel -= (entity - after) // _ENTITIES_PER_STATEMENT
    memory.cells[_RESULT] = entity if entity < registers.entity_count else WORLD


@NATIVES.add
def find(memory: Memory, space: Space) -> None:
    registers, width, after = memory.registers[0], len(memory.bridges), _entity(memory, _FIRST)
    field, wanted = checked_field(registers, width, memory.cells[_SECOND], 1), memory.cells[_THIRD]
    memory.cells[_RESULT] = WORLD
    for entity in range(after + 1, registers.entity_count):
        registers.fuel -= entity % _ENTITIES_PER_STATEMENT == 0
        held = memory.fields[entity * width + field]
        if memory.in_use[entity] and not text_order(registers, memory.text, held, wanted):
            memory.cells[_RESULT] = entity
            return


@NATIVES.add
def findradius(memory: Memory, space: Space) -> None:
    """Link what is solid or a trigger through `chain`, the highest number first."""
    registers, centre, head = memory.registers[0], vector_argument(memory, _FIRST), WORLD
    registers.fuel -= registers.entity_count // _ENTITIES_PER_STATEMENT
    for number in range(WORLD + 1, registers.entity_count):
        entity = space.entities[number]
        if entity.solid != Solid.NOT:
            middle = scale(add(triple(entity.mins), triple(entity.maxs)), 0.5)
            if length(sub(add(triple(entity.origin), middle), centre)) <= memory.numbers[_SECOND]:
                memory.fields[number * len(memory.bridges) + Field.CHAIN.value] = head
                head = number
    memory.cells[_RESULT] = head


@NATIVES.add
def setorigin(memory: Memory, space: Space) -> None:
    entity = _entity(memory, _FIRST)
    _set_vector(memory, entity, Field.ORIGIN.value, vector_argument(memory, _SECOND))
    link(space, entity)


@NATIVES.add
def setsize(memory: Memory, space: Space) -> None:
    entity = _entity(memory, _FIRST)
    mins, maxs = vector_argument(memory, _SECOND), vector_argument(memory, _THIRD)
    size = sub(maxs, mins)
    if min(size[0], size[1], size[2]) < 0.0:
        raise QuakeCError("setsize: mins is beyond maxs")
    _set_vector(memory, entity, Field.MINS.value, mins)
    _set_vector(memory, entity, Field.MAXS.value, maxs)
    _set_vector(memory, entity, Field.SIZE.value, size)
    link(space, entity)


@NATIVES.add
def pointcontents(memory: Memory, space: Space) -> None:
    memory.numbers[_RESULT] = point_contents(space.world, vector_argument(memory, _FIRST))


@NATIVES.add
def traceline(memory: Memory, space: Space) -> None:
    numbers, ignored = memory.numbers, _traced_entity(memory, _FOURTH)
    start, end = vector_argument(memory, _FIRST), vector_argument(memory, _SECOND)
    hit = _line_hit(space, start, end, ignored, truncated(numbers[_THIRD]))
    numbers[Global.TRACE_ALLSOLID.value] = hit.all_solid
    numbers[Global.TRACE_STARTSOLID.value] = hit.start_solid
    numbers[Global.TRACE_FRACTION.value] = hit.fraction
    numbers[Global.TRACE_INOPEN.value] = hit.in_open
    numbers[Global.TRACE_INWATER.value] = hit.in_liquid
    put_vector(numbers, Global.TRACE_ENDPOS.value, hit.end)
    put_vector(numbers, Global.TRACE_PLANE_NORMAL.value, hit.normal)
    distance = dot(hit.normal, hit.end) - MARGIN if hit.fraction < 1.0 else 0.0
    numbers[Global.TRACE_PLANE_DIST.value] = distance
    memory.cells[Global.TRACE_ENT.value] = max(hit.entity, WORLD)


@NATIVES.add
def droptofloor(memory: Memory, space: Space) -> None:
    memory.numbers[_RESULT] = drop_to_floor(space, _traced_entity(memory, _SELF))


@NATIVES.add
def checkbottom(memory: Memory, space: Space) -> None:
    memory.numbers[_RESULT] = has_footing(space, _traced_entity(memory, _FIRST))


@NATIVES.add
def walkmove(memory: Memory, space: Space) -> None:
    numbers, walker = memory.numbers, _traced_entity(memory, _SELF)
    enemy = _entity_in(memory, walker, Field.ENEMY.value)
    numbers[_RESULT] = step(space, walker, tamed(numbers[_FIRST]), tamed(numbers[_SECOND]), enemy)


@NATIVES.add
def movetogoal(memory: Memory, space: Space) -> None:
    walker = _traced_entity(memory, _SELF)
    enemy = _entity_in(memory, walker, Field.ENEMY.value)
    goal = _entity_in(memory, walker, Field.GOALENTITY.value)
    dice = random_bits(memory.registers[0], CHASE_DICE_BITS)
    chase(space, walker, goal, tamed(memory.numbers[_FIRST]), enemy, dice)


@NATIVES.add
def changeyaw(memory: Memory, space: Space) -> None:
    number = _entity(memory, _SELF)
    entity = space.entities[number]
    if _coarse_angle(entity.angles[1]) != entity.ideal_yaw:
        entity.angles[1] = _coarse_angle(entity.angles[1])
        turn_to_ideal_yaw(space, number)
        entity.angles[1] = _coarse_angle(entity.angles[1])


_run_native = NATIVES.run
TOUCHED = 0  # in place of a function's number: a step has left events for `World.dispatch`


@kernel
def interpret_in_space(memory: Memory, space: Space, function: int, floor: int) -> int:
    """As `interpret`, with the natives above as well."""
    while True:
        called = interpret(memory, function, floor)
        if called < 0 or not _run_native(-memory.functions[called].first_statement, memory, space):
            return called
        memory.registers[0].fuel -= NATIVE_COST
        if space.counts[0].events:
            return TOUCHED
        function = 0


@routine(forceinline=True)
def _entity(memory: Memory, cell: int) -> int:
    return checked_entity(memory.registers[0], memory.cells[cell])


@routine
def _entity_in(memory: Memory, entity: int, field: int) -> int:
    return checked_entity(memory.registers[0], memory.fields[entity * len(memory.bridges) + field])


@routine(forceinline=True)
def _traced_entity(memory: Memory, cell: int) -> int:
    """As `_entity`, and pay for the traces that are about to be made for it."""
    memory.registers[0].fuel -= _TRACE_COST
    return _entity(memory, cell)


@routine
def _set_vector(memory: Memory, entity: int, field: int, vector: Triple) -> None:
    put_vector(memory.field_numbers, entity * len(memory.bridges) + field, vector)
    push(memory, entity, field, VECTOR_CELLS)


@routine
def _line_hit(space: Space, start: Triple, end: Triple, ignored: int, obstacles: int) -> Trace:
    """A line passes through all that `ignored` owns, and in Quake the world owns the ownerless."""
    low = min(start[0], end[0]), min(start[1], end[1]), min(start[2], end[2])
    high = max(start[0], end[0]), max(start[1], end[1]), max(start[2], end[2])
    reach = MISSILE_REACH, MISSILE_REACH, MISSILE_REACH
    count = 0
    for index in range(gather_bodies(space, sub(low, reach), add(high, reach), ignored, obstacles)):
        if space.entities[space.bodies[index].entity].owner != ignored:
            space.bodies[count] = space.bodies[index]
            count += 1
    return trace(
        space.world, space.bodies[:count], start, STILL, STILL, end, Mask.STOPS_SHOTS.value
    )


@routine
def _coarse_angle(degrees: float) -> float:
    """From 0 to 360, in 16 bits."""
    return float(np.trunc(degrees * (_TURN_STEPS / 360)) % _TURN_STEPS * (360 / _TURN_STEPS))
