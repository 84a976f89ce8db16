"""The rough pass: flood from a gate through every gate that faces away from it."""

from engine.jit import Array, Ints, Record, kernel, routine
from engine.jit.vectors import dot
from tools.compiler.vis.gates import ON_PLANE, GateSet, GateSets, Network, add, are_parallel, has


@kernel
def flood(
    network: Network,
    sights: GateSets,
    source: int,
    is_second: bool,
    reached: GateSet,
    queue: Ints,
    queued: Ints,
) -> None:
    """Add to `reached` the gates that `source` might see.

    The first flood goes by the gates' planes. The second goes by what all gates are by now known
    to see at most, their `sights`: a line of sight has to work in both directions.
    """
    gates = network.gates
    start = gates[source]
    for cluster in range(len(queued)):
        queued[cluster] = 0
    queue[0], queued[start.into], waiting = start.into, 1, 1
    while waiting:
        waiting -= 1
        cluster = queue[waiting]
        for number in range(network.exits[cluster], network.exits[cluster + 1]):
            gate = gates[number]
            if is_second:
                passes = has(sights[source], number) and has(sights[gate.reverse], start.reverse)
            else:
                passes = number != source and _is_beyond(network.points, gate, start)
            if passes:
                add(reached, number)
                if not queued[gate.into]:
                    queue[waiting], queued[gate.into] = gate.into, 1
                    waiting += 1


@routine
def _is_beyond(points: Array, gate: Record, start: Record) -> bool:
    """Whether one line could go forwards through `start` and then forwards through `gate`."""
    margin = -ON_PLANE if are_parallel(gate, start) else ON_PLANE
    is_ahead = _reaches(points, gate, start, 1.0, margin)
    return is_ahead and _reaches(points, start, gate, -1.0, margin)


@routine(forceinline=True)
def _reaches(points: Array, gate: Record, plane: Record, side: float, margin: float) -> bool:
    """Whether a corner of `gate` is more than `margin` on one side of another gate's plane."""
    height = side * (dot(plane.normal, gate.centre) - plane.dist) - margin
    if height > 0 or height < -gate.radius:
        return bool(height > 0)
    for corner in range(gate.first_point, gate.end_point):
        if side * (dot(plane.normal, points[corner]) - plane.dist) > margin:
            return True
    return False
