"""Voices: a rough buzz from the throat, shaped into vowels by the resonances of the mouth."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.jit import Array
from tools.kit.synth.effects import driven
from tools.kit.synth.signal import (
    RATE,
    Curve,
    Signal,
    chance,
    clock,
    filtered,
    glide,
    level,
    mix,
    samples,
    trace,
)
from tools.kit.synth.sources import harmonic_series

# A man's first three formants. "@" is the vowel of "the" and "m" a hum; "-" is a catch of breath.
FORMANTS = {
    "a": (730, 1100, 2450),
    "e": (530, 1840, 2480),
    "i": (290, 2250, 3000),
    "o": (520, 850, 2400),
    "u": (320, 850, 2250),
    "@": (580, 1300, 2450),
    "r": (460, 1250, 1650),
    "m": (250, 1000, 2200),
}
_STRENGTHS = (1, 0.7, 0.35)
_BANDWIDTHS = (90, 120, 170)


@dataclass(frozen=True)
class Throat:
    """One creature's voice."""

    pitch: float
    size: float = 1.0  # of the mouth, against a man's
    breath: float = 0.15  # 1 is a whisper
    rasp: float = 0.04  # how unsteady the pitch is
    growl: float = 0.0  # how deeply it rattles
    rattle: float = 30.0  # and how many times a second

    def cry(self, vowels: str, seconds: float, tune: Curve = (1.1, 1.2, 1, 0.75)) -> Signal:
        """Glides through the vowels, at pitches that are multiples of its own."""
        count = samples(seconds)
        random = chance(self, vowels, seconds)

        def unsteady(rate: float) -> Array:
            return trace(random.standard_normal(int(seconds * rate) + 2).tolist(), count)

        waver = 1 + self.rasp * (unsteady(90) + unsteady(12) / 2)
        pitches = self.pitch * glide(tune, count) * waver
        folds = level(harmonic_series(pitches, [number**-0.8 for number in range(1, 70)]))
        air = level(random.standard_normal(count)) * (1 + folds)
        rattling = np.sin(np.pi * np.cumsum(self.rattle * (1 + 0.25 * unsteady(25))) / RATE) ** 2
        source = ((1 - self.breath) * folds + 1.6 * self.breath * air) * (1 - self.growl * rattling)
        spoken = level(self._mouth(source, vowels.replace("-", "@")))
        return driven(spoken, 1.5 + 2 * self.growl) * _effort(vowels, count)

    def _mouth(self, source: Signal, vowels: str) -> Signal:
        formants = np.array([FORMANTS[vowel] for vowel in vowels]).T / self.size

        def gain(frequencies: Array, count: int) -> Array:
            response = np.zeros((count, len(frequencies)))
            for path, strength, width in zip(formants, _STRENGTHS, _BANDWIDTHS, strict=True):
                away = (frequencies - glide(path.tolist(), count)[:, None]) / width
                response += strength / (1 + away**2)
            return response

        return filtered(source, gain)


def chorus(throats: Iterable[Throat], vowels: str, seconds: float, tune: Curve) -> Signal:
    """One cry from several throats at once."""
    return mix(*(throat.cry(vowels, seconds, tune) for throat in throats))


def _effort(vowels: str, count: int) -> Array:
    """The loudness of a cry: a quick start, a dip at each catch, and a long fall."""
    catches = trace([{"-": 0.0, "m": 0.5}.get(vowel, 1.0) for vowel in vowels], count) ** 2
    fall = np.minimum(np.linspace(2, 0, count), 1) ** 1.3
    return np.asarray(catches * fall * np.minimum(clock(count) / 0.025, 1))
