"""The builtins that only calculate. They round where Quake's do, since games depend on it."""

import math
from typing import Any

import numpy as np

from engine.jit import Array, Record, routine
from engine.jit.vectors import flat_length, length, normalize
from engine.quakec.memory import put_vector, tamed, vector_at
from engine.quakec.system import Builtin, Global
from engine.values.vec import Triple

DICE_BITS = 48
_DICE_FACTOR, _DICE_STEP = 0x5DEECE66D, 11  # POSIX's drand48
_RANDOM_BITS = 15
_TURN_STEPS = 65536


@routine
def run_maths(registers: Record, numbers: Array, builtin: int) -> bool:
    """Run a builtin if it is one of these, and say whether it was."""
    result, value = Global.RETURN.value, float(numbers[Global.ARGUMENT0.value])
    vector = vector_argument(numbers, Global.ARGUMENT0.value)
    if builtin == Builtin.MAKEVECTORS:
        _make_vectors(numbers, vector)
    elif builtin == Builtin.NORMALIZE:
        put_vector(numbers, result, normalize(vector))
    elif builtin == Builtin.VLEN:
        numbers[result] = length(vector)
    elif builtin == Builtin.VECTOYAW:
        numbers[result] = _whole_degrees(vector[1], vector[0])
    elif builtin == Builtin.VECTOANGLES:
        pitch = _whole_degrees(vector[2], flat_length(vector)) if length(vector) else 270.0
        put_vector(numbers, result, (pitch, _whole_degrees(vector[1], vector[0]), 0.0))
    elif builtin == Builtin.RANDOM:  # never quite 0 or 1: games multiply it to pick from a list
        numbers[result] = (roll(registers, _RANDOM_BITS) + 0.5) / (1 << _RANDOM_BITS)
    elif builtin == Builtin.RINT:
        numbers[result] = np.trunc(value + math.copysign(0.5, value)) + 0.0  # never -0
    elif builtin == Builtin.FLOOR:
        numbers[result] = np.floor(value)
    elif builtin == Builtin.CEIL:
        numbers[result] = np.ceil(value)
    elif builtin == Builtin.FABS:
        numbers[result] = abs(value)
    else:
        return False
    return True


@routine
def roll(registers: Record, bits: int) -> int:
    """This many random bits."""
    registers.dice = (registers.dice * _DICE_FACTOR + _DICE_STEP) & ((1 << DICE_BITS) - 1)
    return int(registers.dice >> (DICE_BITS - bits))


@routine
def vector_argument(numbers: Array, at: int) -> Triple:
    x, y, z = vector_at(numbers, at)
    return tamed(x), tamed(y), tamed(z)


@routine
def coarse_angle(degrees: float) -> float:
    """From 0 to 360, in 16 bits."""
    return float(np.trunc(degrees * (_TURN_STEPS / 360)) % _TURN_STEPS * (360 / _TURN_STEPS))


@routine
def _whole_degrees(rise: float, run: float) -> float:
    if rise == 0.0 and run == 0.0:
        return 0.0
    return float(int(math.atan2(rise, run) * 180.0 / math.pi) % 360)


@routine
def _make_vectors(numbers: Array, angles: Triple) -> None:
    """In 32 bits, so that a door that moves along 90 degrees ends where it does in Quake."""
    dip, level = _sine_and_cosine(angles[0])
    north, east = _sine_and_cosine(angles[1])
    lean, upright = _sine_and_cosine(angles[2])
    forward = level * east, level * north, -dip
    right = upright * north - lean * dip * east, -upright * east - lean * dip * north, -lean * level
    up = upright * dip * east + lean * north, upright * dip * north - lean * east, upright * level
    put_vector(numbers, Global.V_FORWARD.value, forward)
    put_vector(numbers, Global.V_RIGHT.value, right)
    put_vector(numbers, Global.V_UP.value, up)


@routine
def _sine_and_cosine(degrees: float) -> tuple[Any, Any]:
    radians = np.float64(np.float32(degrees * (math.pi / 180)))
    return np.float32(math.sin(radians)), np.float32(math.cos(radians))
