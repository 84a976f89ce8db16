"""Signals, which are arrays of samples at one rate, and the curves that steer them."""

import zlib
from collections.abc import Callable, Sequence

import numpy as np

from engine.jit import Array

RATE = 22050
Signal = Array
Curve = float | Sequence[float]  # a constant, or values spaced evenly from start to end

_WINDOW, _HOP = 512, 128


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(count: int) -> Array:
    """The time of each sample."""
    return np.arange(count) / RATE


def trace(curve: Curve, count: int) -> Array:
    values = np.atleast_1d(np.asarray(curve, float))
    return np.asarray(np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(values)), values))


def glide(pitch: Curve, count: int) -> Array:
    """A curve of frequencies, which the ear wants traced in octaves."""
    return np.asarray(np.exp(trace(np.log(pitch).tolist(), count)))


def chance(*key: object) -> np.random.RandomState:
    """Random numbers that depend on `key` alone, in every version of numpy."""
    return np.random.RandomState(zlib.crc32(repr(key).encode()))


def level(signal: Signal, rms: float = 0.3) -> Signal:
    return np.asarray(signal * rms / max(float(np.sqrt(np.mean(signal**2))), 1e-9))


def at(seconds: float, signal: Signal) -> Signal:
    """The signal, starting later."""
    return np.pad(signal, (samples(seconds), 0))


def mix(*layers: Signal) -> Signal:
    mixed = np.zeros(max(map(len, layers)))
    for layer in layers:
        mixed[: len(layer)] += layer
    return mixed


def filtered(signal: Signal, gain: Callable[[Array, int], Array]) -> Signal:
    """Through a filter that may change: `gain(frequencies, count)` gives its response at `count`
    moments, a row each. The signal's end runs on into its start, so a loop stays one."""
    starts = np.arange(0, len(signal), _HOP) - _WINDOW // 2
    places = (starts[:, None] + np.arange(_WINDOW)) % len(signal)
    window = np.hanning(_WINDOW)
    frequencies = np.maximum(np.fft.rfftfreq(_WINDOW, 1 / RATE), 1)
    spectra = np.fft.rfft(signal[places] * window) * gain(frequencies, len(starts))
    summed = np.bincount(places.ravel(), (np.fft.irfft(spectra) * window).ravel())
    return np.asarray(summed / np.bincount(places.ravel(), np.tile(window**2, len(starts))))
