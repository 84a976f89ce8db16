"""The builtins that search, place, trace and walk entities without leaving the kernel."""

from engine.collision.hulls import point_contents
from engine.collision.line import MARGIN
from engine.collision.trace import Trace, trace
from engine.formats.progs import VECTOR_CELLS
from engine.jit import routine
from engine.jit.vectors import add, dot, length, scale, sub, triple
from engine.quakec.maths import coarse_angle, roll, run_maths, vector_argument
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
from engine.quakec.system import Builtin, Field, Global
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
from engine.values.entity_numbers import WORLD
from engine.values.vec import Triple

_RESULT, _SELF = Global.RETURN.value, Global.SELF.value
_FIRST, _SECOND = Global.ARGUMENT0.value, Global.ARGUMENT1.value
_THIRD, _FOURTH = Global.ARGUMENT2.value, Global.ARGUMENT3.value
# What slow builtins cost in statements, so that any runaway loop is stopped within seconds.
_TRACE_COST, _ENTITIES_PER_STATEMENT = 32, 8


@routine(forceinline=False)
def run_native(memory: Memory, space: Space, builtin: int) -> bool:
    """Do what the kernel can of a builtin, and say whether that was all of it."""
    cells, numbers = memory.cells, memory.numbers
    if builtin == Builtin.FIND:
        cells[_RESULT] = _find(memory, _entity(memory, _FIRST), cells[_SECOND], cells[_THIRD])
    elif builtin == Builtin.NEXTENT:
        cells[_RESULT] = _next_entity(memory, _entity(memory, _FIRST))
    elif builtin == Builtin.FINDRADIUS:
        cells[_RESULT] = _chain_within(memory, vector_argument(numbers, _FIRST), numbers[_SECOND])
    elif builtin == Builtin.SETORIGIN:
        entity = _entity(memory, _FIRST)
        _set_vector(memory, entity, Field.ORIGIN.value, vector_argument(numbers, _SECOND))
        link(space, entity)
    elif builtin == Builtin.SETSIZE:
        entity = _entity(memory, _FIRST)
        _resize(memory, entity, vector_argument(numbers, _SECOND), vector_argument(numbers, _THIRD))
        link(space, entity)
    elif builtin == Builtin.POINTCONTENTS:
        numbers[_RESULT] = point_contents(space.nodes, vector_argument(numbers, _FIRST))
    elif builtin == Builtin.TRACELINE:
        _trace_line(memory, space, _traced_entity(memory, _FOURTH))
    elif builtin == Builtin.DROPTOFLOOR:
        numbers[_RESULT] = drop_to_floor(space, _traced_entity(memory, _SELF))
    elif builtin == Builtin.CHECKBOTTOM:
        numbers[_RESULT] = has_footing(space, _traced_entity(memory, _FIRST))
    elif builtin == Builtin.CHANGEYAW:
        _change_yaw(space, _entity(memory, _SELF))
    elif builtin == Builtin.WALKMOVE or builtin == Builtin.MOVETOGOAL:
        _walk(memory, space, builtin)
        return bool(space.counts[0].events == 0)  # triggers and splashes are Python's
    else:
        return run_maths(memory.registers[0], numbers, builtin)
    return True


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
def _next_entity(memory: Memory, after: int) -> int:
    registers, entity = memory.registers[0], after + 1
    while entity < registers.entity_count and not memory.entities[entity].in_use:
        entity += 1
    registers.fuel -= (entity - after) // _ENTITIES_PER_STATEMENT
    return entity if entity < registers.entity_count else WORLD


@routine
def _find(memory: Memory, after: int, field: int, wanted: int) -> int:
    registers, width = memory.registers[0], len(memory.bridges)
    checked_field(registers, width, field, 1)
    for entity in range(after + 1, registers.entity_count):
        registers.fuel -= entity % _ENTITIES_PER_STATEMENT == 0
        held = memory.fields[entity * width + field]
        if memory.entities[entity].in_use and not text_order(registers, memory.text, held, wanted):
            return entity
    return WORLD


@routine
def _chain_within(memory: Memory, centre: Triple, radius: float) -> int:
    """Link what is solid or a trigger through `chain`, the highest number first."""
    registers, head = memory.registers[0], WORLD
    registers.fuel -= registers.entity_count // _ENTITIES_PER_STATEMENT
    for number in range(WORLD + 1, registers.entity_count):
        entity = memory.entities[number]
        if entity.solid != Solid.NOT:
            middle = scale(add(triple(entity.mins), triple(entity.maxs)), 0.5)
            if length(sub(add(triple(entity.origin), middle), centre)) <= radius:
                memory.fields[number * len(memory.bridges) + Field.CHAIN.value] = head
                head = number
    return head


@routine
def _set_vector(memory: Memory, entity: int, field: int, vector: Triple) -> None:
    put_vector(memory.field_numbers, entity * len(memory.bridges) + field, vector)
    push(memory, entity, field, VECTOR_CELLS)


@routine
def _resize(memory: Memory, entity: int, mins: Triple, maxs: Triple) -> None:
    size = sub(maxs, mins)
    if min(size[0], size[1], size[2]) < 0.0:
        raise QuakeCError("setsize: mins is beyond maxs")
    _set_vector(memory, entity, Field.MINS.value, mins)
    _set_vector(memory, entity, Field.MAXS.value, maxs)
    _set_vector(memory, entity, Field.SIZE.value, size)


@routine
def _trace_line(memory: Memory, space: Space, ignored: int) -> None:
    numbers = memory.numbers
    start, end = vector_argument(numbers, _FIRST), vector_argument(numbers, _SECOND)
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


@routine
def _line_hit(space: Space, start: Triple, end: Triple, ignored: int, obstacles: int) -> Trace:
    """A line passes through all that `ignored` owns, and in Quake the world owns the ownerless."""
    low = min(start[0], end[0]), min(start[1], end[1]), min(start[2], end[2])
    high = max(start[0], end[0]), max(start[1], end[1]), max(start[2], end[2])
    reach = MISSILE_REACH, MISSILE_REACH, MISSILE_REACH
    count = 1
    for index in range(
        1, gather_bodies(space, sub(low, reach), add(high, reach), ignored, obstacles)
    ):
        if space.entities[space.bodies[index].entity].owner != ignored:
            space.bodies[count] = space.bodies[index]
            count += 1
    return trace(space.nodes, space.bodies[:count], start, STILL, STILL, end)


@routine
def _walk(memory: Memory, space: Space, builtin: int) -> None:
    numbers, walker = memory.numbers, _traced_entity(memory, _SELF)
    enemy = _entity_in(memory, walker, Field.ENEMY.value)
    if builtin == Builtin.WALKMOVE:
        yaw, distance = tamed(numbers[_FIRST]), tamed(numbers[_SECOND])
        numbers[_RESULT] = step(space, walker, yaw, distance, enemy)
    else:
        goal = _entity_in(memory, walker, Field.GOALENTITY.value)
        dice = roll(memory.registers[0], CHASE_DICE_BITS)
        chase(space, walker, goal, tamed(numbers[_FIRST]), enemy, dice)


@routine
def _change_yaw(space: Space, number: int) -> None:
    entity = space.entities[number]
    if coarse_angle(entity.angles[1]) != entity.ideal_yaw:
        entity.angles[1] = coarse_angle(entity.angles[1])
        turn_to_ideal_yaw(space, number)
        entity.angles[1] = coarse_angle(entity.angles[1])
