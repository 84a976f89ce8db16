"""A line traced through one hull, or against one box."""

from typing import NamedTuple

from engine.collision.hulls import EMPTY, SOLID, HullNodes, child, hull_contents, plane_distance
from engine.formats.bsp import MAX_TREE_DEPTH
from engine.jit import routine
from engine.jit.stack import stack_array
from engine.jit.vectors import NOWHERE, advance, scale, sub
from engine.values.contents import Mask
from engine.values.entity_numbers import NOBODY
from engine.values.vec import Triple

# A trace stops this far short of a plane, so that rounding never leaves it on the wrong side.
MARGIN = 1 / 32
_BACK_OFF = 0.1


class Trace(NamedTuple):
    """How far a point or a box got along a line, and what stopped it."""

    fraction: float  # the share of the line travelled; 1 if nothing was hit
    end: Triple
    normal: Triple  # of the plane that was hit, facing the start; else zero
    entity: int  # what was hit, or started in; else NOBODY
    contents: int  # of what was hit, as Mask bits
    surface: int  # Surface bits
    start_solid: bool
    all_solid: bool  # it never left solid; the fraction is then 1 in a hull, and 0 in a brush
    in_open: bool  # some of the way was through air
    in_liquid: bool


class _Cut(NamedTuple):
    """A piece of the line that crosses a node's plane, and whose far side is still to be done."""

    node: int
    side: float  # where it begins: 1 in front of the plane, -1 behind
    begins: float
    ends: float


_ANY_CUT = _Cut(0, 0.0, 0.0, 0.0)


@routine(forceinline=False)
def trace_hull(nodes: HullNodes, head: int, start: Triple, end: Triple) -> Trace:
    """Visit the leaves along the line in order, until one is solid. The entity is left unset."""
    cuts = stack_array(MAX_TREE_DEPTH, _ANY_CUT)
    pending, index, line = 0, head, sub(end, start)
    begins, ends, first, last = 0.0, 1.0, start, end  # the piece in hand
    start_solid = in_open = in_liquid = False
    while True:
        while index >= 0:
            node = nodes[index]
            near, far = plane_distance(node, first), plane_distance(node, last)
            behind = near < 0.0
            if behind != (far < 0.0):
                side = -1.0 if behind else 1.0
                cuts[pending] = _Cut(index, side, begins, ends)
                pending += 1
                share = (near - side * MARGIN) / (near - far)
                ends = begins + (ends - begins) * (share if share > 0.0 else 0.0)
                last = advance(start, line, ends)
            index = child(node, behind)

        start_solid |= index == SOLID
        in_open |= index == EMPTY
        in_liquid |= index < SOLID
        all_solid = not (in_open or in_liquid)
        if pending == 0:
            break
        pending -= 1
        cut = cuts[pending]
        node = nodes[cut.node]
        index = child(node, cut.side > 0.0)
        if hull_contents(nodes, index, last) == SOLID:
            if all_solid:
                break
            normal = scale((node.x, node.y, node.z), cut.side)
            # The margin can put the point into a neighbouring wall.
            stride = _BACK_OFF * (cut.ends - cut.begins)
            while hull_contents(nodes, head, last) == SOLID and cut.begins <= ends - stride < ends:
                ends -= stride
                last = advance(start, line, ends)
            met = Mask.SOLID.value
            return Trace(ends, last, normal, NOBODY, met, 0, start_solid, False, in_open, in_liquid)
        begins, first, ends = ends, last, cut.ends
        last = end if ends == 1.0 else advance(start, line, ends)
    return Trace(1.0, end, NOWHERE, NOBODY, 0, 0, start_solid, all_solid, in_open, in_liquid)


@routine
def missed(end: Triple, start_solid: bool, all_solid: bool) -> Trace:
    return Trace(1.0, end, NOWHERE, NOBODY, 0, 0, start_solid, all_solid, not all_solid, False)


@routine
def in_box(low: Triple, high: Triple, point: Triple) -> bool:
    """Whether the point is inside; on a face is outside."""
    x, y, z = point
    return low[0] < x < high[0] and low[1] < y < high[1] and low[2] < z < high[2]


@routine
def trace_box(low: Triple, high: Triple, start: Triple, end: Triple) -> Trace:
    """As `trace_hull`, for a hull that is one solid box."""
    if in_box(low, high, start):
        return missed(end, True, in_box(low, high, end))
    line = sub(end, start)
    enters, leaves, face = -1.0, 1.0, 0
    for axis in range(3):
        if line[axis] != 0.0:
            a, b = (low[axis] - start[axis]) / line[axis], (high[axis] - start[axis]) / line[axis]
            leaves = min(leaves, max(a, b))
            if min(a, b) > enters:
                enters, face = min(a, b), axis
        elif not low[axis] < start[axis] < high[axis]:
            leaves = -1.0
    if not 0.0 <= enters < leaves:
        return missed(end, False, False)
    out = -1.0 if line[face] > 0.0 else 1.0
    normal = (out if face == 0 else 0.0, out if face == 1 else 0.0, out if face == 2 else 0.0)
    fraction = max(enters - MARGIN / abs(line[face]), 0.0)
    stop = advance(start, line, fraction)
    return Trace(fraction, stop, normal, NOBODY, Mask.BODY.value, 0, False, False, True, False)
