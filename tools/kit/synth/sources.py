"""Where signals come from. Pitches are in hertz, and the same arguments give the same samples."""

from collections.abc import Callable, Sequence

import numpy as np

from tools.kit.synth.effects import band, decay
from tools.kit.synth.signal import RATE, Curve, Signal, at, chance, glide, level, mix, samples

# The modes of struck things, as multiples of the lowest.
BAR = (1, 2.756, 5.404, 8.933)
BELL = (1, 2, 2.4, 3, 4.07, 5.3)
PLATE = (1, 1.47, 2.09, 2.56, 3.31, 4.18, 5.6, 7.3)
GLASS = (1, 2, 3.01)


def hiss(seconds: float, centre: Curve, octaves: float = 1) -> Signal:
    """A band of noise."""
    white = chance(seconds, centre, octaves).standard_normal(samples(seconds))
    return level(band(white, centre, octaves))


def tone(seconds: float, pitch: Curve, harmonics: Sequence[float] = (1,)) -> Signal:
    return harmonic_series(glide(pitch, samples(seconds)), harmonics)


def buzz(seconds: float, pitch: Curve) -> Signal:
    """A sawtooth."""
    return tone(seconds, pitch, [0.5 / number for number in range(1, 60)])


def harmonic_series(pitches: Signal, harmonics: Sequence[float]) -> Signal:
    """Harmonics of a pitch given for each sample, less those that the rate cannot hold."""
    phase = 2 * np.pi * np.cumsum(pitches) / RATE
    wave = np.zeros(len(pitches))
    for number, strength in enumerate(harmonics, 1):
        audible = np.clip((RATE / 2 - number * pitches) / 1000, 0, 1)
        wave += strength * audible * np.sin(number * phase)
    return wave


def burst(seconds: float, centre: Curve, octaves: float = 1) -> Signal:
    """Noise that starts at once and dies away."""
    return decay(2 * hiss(seconds, centre, octaves))


def thump(seconds: float, pitch: float) -> Signal:
    """A blow: a tone that drops to `pitch`."""
    drop = (pitch * 1.8, pitch * 1.1, pitch, pitch * 0.9, pitch * 0.9)
    return decay(tone(seconds, drop, (1, 0.25)))


def ring(seconds: float, pitch: float, modes: Sequence[float] = PLATE) -> Signal:
    """Something struck. Its higher modes are weaker and die sooner."""
    partials = (decay(tone(seconds / mode**0.6, pitch * mode)) / mode**0.7 for mode in modes)
    return 0.45 * mix(*partials)


def bubble(pitch: float) -> Signal:
    """It rises in pitch as it nears the surface."""
    return decay(tone(0.03 + 28 / pitch, (pitch, pitch * 1.9)), attack=0.004)


def scatter(
    seconds: float, count: int, grain: Callable[[float], Signal], thinning: float = 1
) -> Signal:
    """Small sounds at random times. `grain` is given a number from 0 to 1 to vary each by; with
    `thinning` above 1 they come thick at first and then fewer and fainter."""
    draws = chance(seconds, count, thinning).random_sample((count, 3)).round(4).tolist()
    grains = (
        at(
            seconds * when**thinning,
            grain(kind) * (0.3 + 0.7 * force) * (1 - when) ** min(thinning - 1, 0.6),
        )
        for when, kind, force in draws
    )
    return mix(*grains)


def series(interval: float, *sounds: Signal) -> Signal:
    """One after another, evenly."""
    return mix(*(at(index * interval, sound) for index, sound in enumerate(sounds)))
