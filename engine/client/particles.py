"""Particles. Where one is follows from its age, so they look the same at any frame rate."""

import math
from typing import Annotated

import numpy as np

from engine.client.scene import PARTICLE
from engine.client.sprays import LOOK, LOOKS, MOST_SHADES, Spray
from engine.jit import Array, array_of, kernel, routine
from engine.values.vec import ZERO, Vec3

POOL_SIZE = 8192  # a new particle takes the place of the oldest
_FIRST_SHADES = 4

# A batch of particles, born evenly along a line and over a span of time.
EMISSION = np.dtype(
    [
        ("spray", "i8"),
        ("amount", "i8"),  # 0: by the spray's spacing
        ("start", "f8", 3),
        ("end", "f8", 3),
        ("velocity", "f8", 3),
        ("began", "f8"),
        ("ended", "f8"),
        ("colour", "i8"),
        ("colours", "i8"),  # 0: the spray's own
    ],
    align=True,
)
_SEED = np.dtype(
    [
        ("born", "f8"),
        ("dies", "f8"),
        ("origin", "f8", 3),
        ("velocity", "f4", 3),
        ("spray", "u1"),
        ("colour", "u1"),  # or the first shade
    ],
    align=True,
)
Emissions = Annotated[Array, array_of(EMISSION)]
_Seeds = Annotated[Array, array_of(_SEED)]
_Looks = Annotated[Array, array_of(LOOK, readonly=True)]


class ParticlePool:
    """All of a level's particles."""

    def __init__(self) -> None:
        self._seeds = np.zeros(POOL_SIZE, _SEED)
        self._made = 0

    def burst(
        self,
        spray: Spray,
        amount: int,
        origin: Vec3,
        time: float,
        velocity: Vec3 = ZERO,
        palette_run: tuple[int, int] = (0, 0),
    ) -> None:
        """Make particles at one point. `palette_run` is a first colour and a count."""
        row = (spray, amount, origin, origin, velocity, time, time, *palette_run)
        self.emit(np.array([row], EMISSION))

    def emit(self, emissions: Array) -> None:
        """Make the particles of EMISSION records."""
        self._made = _emit(emissions, LOOKS, self._seeds, self._made)

    def at(self, time: float) -> Array:
        """The PARTICLE records of those that are alive."""
        out = np.empty(min(self._made, POOL_SIZE), PARTICLE)
        return out[: _place(self._seeds, LOOKS, time, out)]


@routine
def noise(number: int) -> float:
    """A number from 0 to 1 that looks random, and leaves the server's generator alone."""
    bits = number * 0x2C1B3C6D & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x297A2D39 & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 0x2C1B3C6D & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


@kernel
def _emit(emissions: Emissions, looks: _Looks, seeds: _Seeds, made: int) -> int:
    for batch in emissions:
        look, amount = looks[batch.spray], batch.amount
        if not amount:
            squared = 0.0
            for axis in range(3):
                squared += (batch.end[axis] - batch.start[axis]) ** 2
            amount = int(math.sqrt(squared) / look.spacing + noise(made + int(batch.ended * 1000)))
        for index in range(amount):
            seed, dice, share = seeds[made % len(seeds)], made * 8, (index + 1) / amount
            made += 1
            seed.spray = batch.spray
            seed.born = batch.began + (batch.ended - batch.began) * share
            seed.dies = seed.born + look.life[0] + (look.life[1] - look.life[0]) * noise(dice)
            if look.shades_per_second:
                seed.colour = int(_FIRST_SHADES * noise(dice + 1))
            elif batch.colours:
                seed.colour = batch.colour + int(batch.colours * noise(dice + 1))
            else:
                seed.colour = look.colour + int(look.colours * noise(dice + 1))
            squared = 1e-9
            for axis in range(3):
                seed.origin[axis] = look.spread[axis] * (2 * noise(dice + 2 + axis) - 1)
                squared += seed.origin[axis] ** 2
            for axis in range(3):
                scatter = look.scatter * (2 * noise(dice + 5 + axis) - 1)
                outward = look.outward * seed.origin[axis] / math.sqrt(squared)
                seed.velocity[axis] = batch.velocity[axis] + scatter + outward
                seed.origin[axis] += batch.start[axis] * (1 - share) + batch.end[axis] * share
    return made


@kernel
def _place(
    seeds: _Seeds, looks: _Looks, time: float, out: Annotated[Array, array_of(PARTICLE)]
) -> int:
    count = 0
    for index in range(len(out)):
        seed = seeds[index]
        if not seed.born <= time < seed.dies:
            continue
        look, age, particle = looks[seed.spray], time - seed.born, out[count]
        particle.colour = seed.colour
        if look.shades_per_second:
            shade = seed.colour + int(age * look.shades_per_second)
            particle.colour = look.shades[min(shade, MOST_SHADES)]
            if not particle.colour:
                continue
        growth, travel = 0.0, age
        for axis in range(3):
            if look.growth[axis] != growth:
                growth = look.growth[axis]
                travel = (math.exp(growth * age) - 1) / growth if growth else age
            particle.origin[axis] = seed.origin[axis] + seed.velocity[axis] * travel
        particle.origin[2] += look.lift * age * age / 2
        count += 1
    return count
