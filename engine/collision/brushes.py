"""A box swept through one model's brushes, by Quake III's rules."""

from typing import Annotated, NamedTuple

from engine.jit import Array, Record, array_of, routine
from engine.jit.vectors import advance, dot, sub, triple
from engine.map.brushes import BRUSH_NODE, SIDE
from engine.values.vec import Triple

BrushNodes = Annotated[Array, array_of(BRUSH_NODE)]
Sides = Annotated[Array, array_of(SIDE)]

NO_SIDE = -1
_SHORT = 64.0  # the box around a shorter line rules out nearly as much as the line does
_STILL = 1e30  # stands for 1 / 0
_SEAM = 1e-6  # facets overlap by this, so that no point slips between two


class Sweep(NamedTuple):
    """The line that a box's centre takes."""

    start: Triple
    end: Triple
    half_size: Triple
    margin: float  # it stops this far short of a side
    clearance: float  # a line that ends nearer to a side than this has hit it


class BrushHit(NamedTuple):
    fraction: float  # 0 if `all_solid`
    side: int
    contents: int
    start_solid: bool
    all_solid: bool


@routine(forceinline=False)
def trace_brushes(nodes: BrushNodes, sides: Sides, head: int, sweep: Sweep, mask: int) -> BrushHit:
    """The first hit on a brush that has any of the contents in `mask`."""
    start, end, (x, y, z), margin, _ = sweep
    line = sub(end, start)
    pace = _inverse(line[0]), _inverse(line[1]), _inverse(line[2])
    reach = x + 2 * margin, y + 2 * margin, z + 2 * margin
    middle, is_short = advance(start, line, 0.5), dot(line, line) < _SHORT * _SHORT
    swept = advance(reach, (abs(line[0]), abs(line[1]), abs(line[2])), 0.5)
    best, best_side, contents, start_solid = 1.0, NO_SIDE, 0, False
    index, last = head, nodes[head].next if head >= 0 else head
    while index < last:
        node = nodes[index]
        near = node.contents & mask != 0 and _overlaps(node, middle, swept)
        if not (near and (is_short or _crosses(node, start, pace, reach, best))):
            index = node.next
            continue
        index += 1
        if node.side_count == 0:
            continue
        if node.is_facet and x + y + z == 0.0:
            fraction, side = _point_on_facet(node, sides, sweep), node.first_side
        else:
            fraction, side, starts_in, ends_in = _clip(node, sides, sweep)
            if starts_in and (not node.is_facet or start == end):
                if ends_in:
                    return BrushHit(0.0, NO_SIDE, node.contents & mask, True, True)
                start_solid = True
        # Of two that tie, the map's order decides, so that the shape of the tree never does.
        if fraction < best or (fraction == best and side < best_side):
            best, best_side, contents = fraction, side, node.contents
    return BrushHit(best, best_side, contents, start_solid, False)


@routine
def _inverse(number: float) -> float:
    return 1.0 / number if abs(number) > 1.0 / _STILL else _STILL


@routine
def _overlaps(node: Record, centre: Triple, half_size: Triple) -> bool:
    overlaps = True
    for axis in range(3):
        overlaps &= abs(node.centre[axis] - centre[axis]) <= node.half_size[axis] + half_size[axis]
    return overlaps


@routine
def _crosses(node: Record, start: Triple, pace: Triple, reach: Triple, limit: float) -> bool:
    """Whether the line, up to the fraction `limit`, comes within reach of the node's box."""
    enters, leaves = 0.0, limit
    for axis in range(3):
        middle = (node.centre[axis] - start[axis]) * pace[axis]
        half = (node.half_size[axis] + reach[axis]) * abs(pace[axis])
        enters = middle - half if middle - half > enters else enters
        leaves = middle + half if middle + half < leaves else leaves
    return enters <= leaves


@routine
def _heights(side: Record, sweep: Sweep) -> tuple[float, float]:
    """How far the box is in front of the side, at the start and at the end."""
    x, y, z = normal = triple(side.normal)
    dist = side.dist + dot((abs(x), abs(y), abs(z)), sweep.half_size)
    return dot(normal, sweep.start) - dist, dot(normal, sweep.end) - dist


@routine
def _clip(brush: Record, sides: Sides, sweep: Sweep) -> tuple[float, int, bool, bool]:
    """The fraction and side at which the box enters; whether it starts inside, and ends inside."""
    enters, leaves, entry, ends_in = -1.0, 1.0, NO_SIDE, True
    end = brush.first_side + brush.side_count
    for index in range(brush.first_side, end):
        before, after = _heights(sides[index], sweep)
        if before > 0.0:
            if after >= sweep.clearance or after >= before:
                return 1.0, NO_SIDE, False, False
            fraction = max((before - sweep.margin) / (before - after), 0.0)
            if fraction > enters:
                enters, entry = fraction, index
        elif after > 0.0:
            leaves, ends_in = min(leaves, (before + sweep.clearance) / (before - after)), False
    if entry == NO_SIDE:
        return 1.0, NO_SIDE, True, ends_in
    hits = enters < leaves and not (brush.is_facet and entry == end - 1)
    return enters if hits else 1.0, entry, False, False


@routine
def _point_on_facet(facet: Record, sides: Sides, sweep: Sweep) -> float:
    """A point is stopped only from the front, and only if it would really pass through."""
    before, after = _heights(sides[facet.first_side], sweep)
    if before <= 0.0 or after > 0.0:
        return 1.0
    crossing = advance(sweep.start, sub(sweep.end, sweep.start), before / (before - after))
    if not _holds(facet, sides, crossing, _SEAM):
        return 1.0
    return max((before - sweep.margin) / (before - after), 0.0)


@routine
def _holds(brush: Record, sides: Sides, point: Triple, slack: float) -> bool:
    for index in range(brush.first_side, brush.first_side + brush.side_count):
        if dot(triple(sides[index].normal), point) - sides[index].dist > slack:
            return False
    return True


@routine(forceinline=False)
def brush_contents(nodes: BrushNodes, sides: Sides, head: int, point: Triple, mask: int) -> int:
    """The contents of all brushes that hold the point, of those that have any in `mask`."""
    contents, index, last = 0, head, nodes[head].next if head >= 0 else head
    while index < last:
        node = nodes[index]
        if node.contents & mask and _overlaps(node, point, (_SEAM, _SEAM, _SEAM)):
            if node.side_count and not node.is_facet and _holds(node, sides, point, 0.0):
                contents |= node.contents
            index += 1
        else:
            index = node.next
    return contents
