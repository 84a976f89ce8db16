"""What can be done to a signal."""

import numpy as np

from engine.jit import Array
from tools.kit.synth.signal import (
    RATE,
    Curve,
    Signal,
    chance,
    clock,
    filtered,
    glide,
    level,
    samples,
    trace,
)

_FADED = 5.0  # a decay ends e to this power down, which is 43 dB


def decay(signal: Signal, attack: float = 0.002) -> Signal:
    """Struck: at full level after `attack` seconds, and dying away to nothing at its end."""
    fall = np.exp(-_FADED * np.linspace(0, 1, len(signal))) - np.exp(-_FADED)
    return np.asarray(signal * fall * np.minimum(clock(len(signal)) / attack, 1))


def swell(signal: Signal, *levels: float) -> Signal:
    """From silence, through evenly spaced levels, to silence."""
    return np.asarray(signal * trace((0, *(levels or (1,)), 0), len(signal)) ** 1.5)


def flutter(signal: Signal, rate: Curve, depth: float = 1) -> Signal:
    """Throbbing `rate` times a second."""
    phase = np.cumsum(glide(rate, len(signal))) / RATE
    return np.asarray(signal * (1 - depth * (0.5 + 0.5 * np.cos(2 * np.pi * phase))))


def band(signal: Signal, centre: Curve, octaves: float) -> Signal:
    """Only what lies within about `octaves` of a frequency."""

    def gain(frequencies: Array, count: int) -> Array:
        away = np.log2(frequencies / glide(centre, count)[:, None]) / octaves
        return np.asarray(1 / (1 + away**4))

    return filtered(signal, gain)


def muffled(signal: Signal, cutoff: Curve) -> Signal:
    return filtered(signal, lambda f, count: 1 / (1 + (f / glide(cutoff, count)[:, None]) ** 3))


def driven(signal: Signal, gain: float) -> Signal:
    """Through an amplifier that is turned up too far."""
    return np.asarray(np.tanh(signal * gain) / np.tanh(gain))


def piped(signal: Signal, pitch: float, echoes: int = 8) -> Signal:
    """Ringing, as from inside a helmet."""
    delay = round(RATE / pitch)
    response = np.zeros(delay * echoes + 1)
    response[::delay] = 0.72 ** np.arange(echoes + 1)
    return _convolved(signal, response) * 0.6


def room(signal: Signal, seconds: float, wet: float = 0.3) -> Signal:
    """With the echo of a stone hall, whose highs die first."""
    count = samples(seconds)
    tail = decay(muffled(chance("room").standard_normal(count), (4000, 700)), attack=0.02)
    response = level(tail, wet / np.sqrt(count))
    response[0] = 1
    return _convolved(signal, response)


def _convolved(signal: Signal, response: Signal) -> Signal:
    count = len(signal) + len(response) - 1
    padded = 1 << count.bit_length()
    return np.fft.irfft(np.fft.rfft(signal, padded) * np.fft.rfft(response, padded))[:count]
