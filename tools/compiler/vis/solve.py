"""Runs the passes on all cores, and turns what gates see into what clusters see."""

import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.jit import Array
from tools.compiler.progress import Advance, Progress
from tools.compiler.threads import core_count, thread_pool
from tools.compiler.vis.flow import flow, new_chain
from tools.compiler.vis.gates import Network, empty_sets, members
from tools.compiler.vis.rough import flood

# Gates are solved in waves, and use only the results of earlier waves. That is why neither the
# number of cores nor their speed can change the result.
_WAVE = 256


def visible_clusters(network: Network, *, fast: bool, progress: Progress) -> Array:
    """A square table of which cluster may see which."""
    count = len(network.gates)
    sights = empty_sets(count, network)
    workers = [_Worker(network, sights) for _ in range(core_count())]
    with thread_pool() as pool:
        with progress("rough vis", count) as advance:
            _solve(pool, workers, np.arange(count), advance, full=False)
        if not fast:
            # Narrow views first: they are quick, and their results prune the wide ones.
            order = np.argsort(np.bitwise_count(sights.view(np.uint64)).sum(axis=1), kind="stable")
            with progress("full vis", count) as advance:
                _solve(pool, workers, order, advance, full=True)
    return _cluster_table(network, sights)


class _Worker:
    """One thread's scratch space."""

    def __init__(self, network: Network, sights: Array) -> None:
        self.network, self.sights = network, sights
        self.chain = new_chain(network)
        self.queue, self.queued = np.zeros((2, len(network.exits)), np.int32)

    def work(self, jobs: Iterator[tuple[int, Array]], full: bool) -> None:
        """Fill in gates' sights until none is left. All workers draw on the same iterator."""
        for gate, sight in jobs:
            flood(self.network, self.sights, gate, full, sight, self.queue, self.queued)
            if full:
                flow(self.network, self.sights, gate, sight, self.chain)


def _solve(
    pool: ThreadPoolExecutor, workers: list[_Worker], order: Array, advance: Advance, *, full: bool
) -> None:
    network, sights = workers[0].network, workers[0].sights
    for first in range(0, len(order), _WAVE):
        wave = order[first : first + _WAVE]
        results = empty_sets(len(wave), network)
        jobs = reversed(list(zip(wave.tolist(), results, strict=True)))  # the slowest first
        for shift in [pool.submit(worker.work, jobs, full) for worker in workers]:
            shift.result()
        sights[wave] = results
        advance(len(wave))


def _cluster_table(network: Network, sights: Array) -> Array:
    table = np.identity(len(network.exits) - 1, bool)
    leads_to = network.gates["into"].copy()
    for row, (first, end) in zip(table, itertools.pairwise(network.exits), strict=True):
        row[leads_to[first:end]] = True
        row[leads_to[members(np.bitwise_or.reduce(sights[first:end]))]] = True
    both_ways: Array = table & table.T  # each is an upper bound on the same thing
    return both_ways
