"""Improves on the bot: wider waves, each seeded with the best plan so far."""

import os
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from engine.practice.bot.intents import Style
from engine.practice.bot.legs import Track
from engine.practice.bot.planner import Plan, WaveSearch

_FIRST_BATCH, _LARGEST_BATCH = 256, 8192  # players who try at once
_SWEEPS_IN_HAND = 3  # a batch grows only while there is time for this many more like it
_STRAFING_SECONDS = 0.5  # a hop's strafes are spread over at least this


class Budget(NamedTuple):
    """The search ends with its seconds, or else with its sweeps."""

    seconds: float
    sweeps: int | None = None  # these give the same run on any machine, unlike seconds
    seed: int = 0
    strafes: int = 0  # the most in a hop; 0 changes sides on every tick, for a straight path


def better_plans(
    track: Track, plan: Plan | None, budget: Budget, report: Callable[[float], None]
) -> Iterator[Plan]:
    """Ever faster plans. `report` is told the share of the budget that is spent."""
    cores, began, sweeps = os.cpu_count() or 1, time.monotonic(), 0
    chance, players = np.random.default_rng(budget.seed), _FIRST_BATCH
    shortest = _STRAFING_SECONDS / budget.strafes if budget.strafes else 0.0
    ducks = plan is None or bool(plan.intents["ducks"].any())  # only where the bot had to
    style = Style(shortest_strafe=shortest, brakes=True, ducks=ducks, most_strafes=budget.strafes)

    def spent(swept: float) -> float:
        if budget.sweeps is not None:
            return (sweeps + swept) / budget.sweeps
        return (time.monotonic() - began) / budget.seconds

    def goes_on(swept: float) -> bool:
        report(min(spent(swept), 1.0))
        return budget.sweeps is not None or spent(swept) < 1.0

    while (before := spent(0.0)) < 1.0:
        wave = WaveSearch(track, style, players, chance)
        if plan:
            wave.improve_on(plan)
        if (found := wave.sweep(cores, goes_on)) and found is not plan:
            plan = found
            yield plan
        sweeps += 1
        if budget.sweeps or (spent(0.0) - before) * _SWEEPS_IN_HAND < 1.0 - spent(0.0):
            players = min(2 * players, _LARGEST_BATCH)
