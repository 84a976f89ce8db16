"""The full pass: follow every chain of gates from a source while a straight line fits through.

The chains are countless, so the search is led by what is still in doubt. A chain is given up
as soon as its beam points at no gate into a cluster that might be seen and has not been yet.
"""

from typing import Annotated, NamedTuple

import numpy as np

from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.vectors import scale, triple
from tools.compiler.vis.beams import (
    BEAM,
    WINDOW,
    add_plane,
    add_planes_between,
    clip_to_beam,
    fill_window,
    misses,
)
from tools.compiler.vis.gates import (
    GateSet,
    GateSets,
    Network,
    are_parallel,
    discard,
    empty_sets,
    has,
)

MAX_CHAIN = 256

LINK = np.dtype(
    [
        ("gate", "i4"),
        ("next_exit", "i4"),  # of the cluster behind the gate
        ("source", WINDOW),  # the part of the source that can see this far
        ("opening", WINDOW),  # the part of the gate that it sees
        ("beam", BEAM),
    ],
    align=True,
)

# Multiplying a lone bit by this number leaves a different pattern in the top six for each bit.
_DE_BRUIJN = 0x03F79D71B4CB0A89
_BIT_NUMBERS = np.argsort([(_DE_BRUIJN << bit >> 58) & 63 for bit in range(64)])


class Chain(NamedTuple):
    """Room for one search. The last link is scratch space."""

    links: Annotated[Array, array_of(LINK)]
    ahead: GateSets  # for each link, the gates that might follow it
    doubtful: GateSet


def new_chain(network: Network) -> Chain:
    """Room for one thread's searches."""
    sets = empty_sets(MAX_CHAIN + 1, network)
    return Chain(np.zeros(MAX_CHAIN + 1, LINK), sets[1:], sets[0])


@kernel
def flow(network: Network, sights: GateSets, source: int, sight: GateSet, chain: Chain) -> None:
    """Take out of `sight` the gates into clusters that `source` cannot see.

    `sights` holds what every gate sees at most.
    """
    links, ahead, doubtful = chain
    for word in range(len(sight)):
        ahead[0, word] = doubtful[word] = sight[word]
    start = network.gates[source]
    links[0].gate, links[0].next_exit, links[0].beam.count = source, network.exits[start.into], 0
    fill_window(links[0].source, network.points, start.first_point, start.end_point)
    depth = 0
    while depth >= 0:
        link = links[depth]
        number = link.next_exit
        if number == network.exits[network.gates[link.gate].into + 1]:
            depth -= 1
            continue
        link.next_exit += 1
        if has(ahead[depth], number) and _extend(network, sights, chain, depth, number):
            depth += 1
    for word in range(len(sight)):
        sight[word] &= ~doubtful[word]


@routine
def _extend(network: Network, sights: Array, chain: Chain, depth: int, number: int) -> bool:
    """Try a gate as the link after `depth`; return whether to search on behind it."""
    links, ahead, doubtful = chain
    promising = _intersect(ahead[depth + 1], ahead[depth], sights[number], doubtful)
    if not promising and not has(doubtful, number):
        return False
    last, link, scratch = links[depth], links[depth + 1], links[MAX_CHAIN]
    start, gate = network.gates[links[0].gate], network.gates[number]
    if misses(last.beam, gate, network.points):
        return False
    fill_window(link.opening, network.points, gate.first_point, gate.end_point)
    scratch.beam.count = 0
    if not are_parallel(start, gate):
        add_plane(scratch.beam, triple(start.normal), start.dist)
    if not (
        clip_to_beam(link.opening, gate, last.beam, scratch.opening)
        and clip_to_beam(link.opening, gate, scratch.beam, scratch.opening)
    ):
        return False
    if has(doubtful, number):
        _settle(network, gate.into, doubtful)
    if not promising:
        return False
    if depth + 2 == MAX_CHAIN:  # out of room: call all that is left visible
        for word in range(len(doubtful)):
            doubtful[word] &= ~ahead[depth + 1, word]
        return False
    link.gate, link.next_exit, link.beam.count = number, network.exits[gate.into], 0
    if not _narrow_source(network, links, depth):
        return False
    add_planes_between(
        link.beam, link.source, triple(start.normal), link.opening, triple(gate.normal), 1.0
    )
    return _aims_at_doubt(network, link.beam, ahead[depth + 1], doubtful)


@routine
def _settle(network: Network, cluster: int, doubtful: Array) -> None:
    """The cluster is seen. Searching for other ways into it would add nothing to the result."""
    for way_out in range(network.exits[cluster], network.exits[cluster + 1]):
        discard(doubtful, network.gates[way_out].reverse)


@routine
def _intersect(result: Array, a: Array, b: Array, doubtful: Array) -> bool:
    """Store the gates that are in both sets; return whether any of them is in doubt."""
    in_doubt = 0
    for word in range(len(result)):
        both = a[word] & b[word]
        result[word] = both
        in_doubt |= both & doubtful[word]
    return in_doubt != 0


@routine
def _narrow_source(network: Network, links: Array, depth: int) -> bool:
    """Look back from the link after `depth`; return whether any of the source is seen."""
    last, link, scratch = links[depth], links[depth + 1], links[MAX_CHAIN]
    start, gate = network.gates[links[0].gate], network.gates[link.gate]
    scratch.beam.count = 0
    if not are_parallel(start, gate):
        add_plane(scratch.beam, scale(gate.normal, -1.0), -gate.dist)
    if depth > 0:
        last_way = triple(network.gates[last.gate].normal)
        add_planes_between(
            scratch.beam, link.opening, triple(gate.normal), last.opening, last_way, -1.0
        )
    fill_window(link.source, last.source.corners, 0, last.source.count)
    return clip_to_beam(link.source, start, scratch.beam, scratch.opening)


@routine
def _aims_at_doubt(network: Network, beam: Record, ahead: Array, doubtful: Array) -> bool:
    """Whether the beam may meet a doubtful gate. Those found to be missed leave `ahead`."""
    for word in range(len(ahead)):
        bits = ahead[word] & doubtful[word]
        while bits:
            lowest = bits & -bits
            number = 64 * word + _BIT_NUMBERS[(lowest * _DE_BRUIJN >> 58) & 63]
            if not misses(beam, network.gates[number], network.points):
                return True
            ahead[word] ^= lowest
            bits ^= lowest
    return False
