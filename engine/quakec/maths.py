"""The natives that only calculate. They round where Quake's do, since games depend on it."""

import math
from typing import Any

import numpy as np

from engine.jit import Record, routine, vectors
from engine.quakec.memory import Memory, put_vector, tamed, vector_at
from engine.quakec.natives import Natives
from engine.quakec.system import Global
from engine.values.vec import Triple

DICE_BITS = 48
_DICE_FACTOR, _DICE_STEP = 0x5DEECE66D, 11  # POSIX's drand48
_RANDOM_BITS = 15
_RESULT, _FIRST = Global.RETURN.value, Global.ARGUMENT0.value
NATIVES = Natives()


@NATIVES.add
def makevectors(memory: Memory) -> None:
    """In 32 bits, so that a door that moves along 90 degrees ends where it does in Quake."""
    pitch, yaw, roll = vector_argument(memory, _FIRST)
    dip, level = _sine_and_cosine(pitch)
    north, east = _sine_and_cosine(yaw)
    lean, upright = _sine_and_cosine(roll)
    forward = level * east, level * north, -dip
    right = upright * north - lean * dip * east, -upright * east - lean * dip * north, -lean * level
    up = upright * dip * east + lean * north, upright * dip * north - lean * east, upright * level
    put_vector(memory.numbers, Global.V_FORWARD.value, forward)
    put_vector(memory.numbers, Global.V_RIGHT.value, right)
    put_vector(memory.numbers, Global.V_UP.value, up)


@NATIVES.add
def normalize(memory: Memory) -> None:
    put_vector(memory.numbers, _RESULT, vectors.normalize(vector_argument(memory, _FIRST)))


@NATIVES.add
def vlen(memory: Memory) -> None:
    memory.numbers[_RESULT] = vectors.length(vector_argument(memory, _FIRST))


@NATIVES.add
def vectoyaw(memory: Memory) -> None:
    x, y, _ = vector_argument(memory, _FIRST)
    memory.numbers[_RESULT] = _whole_degrees(y, x)


@NATIVES.add
def vectoangles(memory: Memory) -> None:
    x, y, z = way = vector_argument(memory, _FIRST)
    pitch = _whole_degrees(z, vectors.flat_length(way)) if vectors.length(way) else 270.0
    put_vector(memory.numbers, _RESULT, (pitch, _whole_degrees(y, x), 0.0))


@NATIVES.add
def random(memory: Memory) -> None:
    """Never quite 0 or 1: games multiply it to pick from a list."""
    bits = random_bits(memory.registers[0], _RANDOM_BITS)
    memory.numbers[_RESULT] = (bits + 0.5) / (1 << _RANDOM_BITS)


@NATIVES.add
def rint(memory: Memory) -> None:
    value = float(memory.numbers[_FIRST])
    memory.numbers[_RESULT] = np.trunc(value + math.copysign(0.5, value)) + 0.0  # never -0


@NATIVES.add
def floor(memory: Memory) -> None:
    memory.numbers[_RESULT] = np.floor(memory.numbers[_FIRST])


@NATIVES.add
def ceil(memory: Memory) -> None:
    memory.numbers[_RESULT] = np.ceil(memory.numbers[_FIRST])


@NATIVES.add
def fabs(memory: Memory) -> None:
    memory.numbers[_RESULT] = abs(memory.numbers[_FIRST])


@routine
def random_bits(registers: Record, bits: int) -> int:
    registers.dice = (registers.dice * _DICE_FACTOR + _DICE_STEP) & ((1 << DICE_BITS) - 1)
    return int(registers.dice >> (DICE_BITS - bits))


@routine(forceinline=True)
def vector_argument(memory: Memory, at: int) -> Triple:
    x, y, z = vector_at(memory.numbers, at)
    return tamed(x), tamed(y), tamed(z)


@routine
def _whole_degrees(rise: float, run: float) -> float:
    if rise == 0.0 and run == 0.0:
        return 0.0
    return float(int(math.atan2(rise, run) * 180.0 / math.pi) % 360)


@routine
def _sine_and_cosine(degrees: float) -> tuple[Any, Any]:
    radians = np.float64(np.float32(degrees * (math.pi / 180)))
    return np.float32(math.sin(radians)), np.float32(math.cos(radians))
