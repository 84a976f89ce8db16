"""Everyday noises, which the sounds are layered from."""

from tools.kit.synth.effects import band, decay, driven, flutter, swell
from tools.kit.synth.signal import Curve, Signal, at, level, mix
from tools.kit.synth.sources import (
    BAR,
    GLASS,
    bubble,
    burst,
    buzz,
    hiss,
    ring,
    scatter,
    series,
    thump,
)


def note(semitones: float) -> float:
    """The pitch so far above A at 220 Hz."""
    return float(220 * 2 ** (semitones / 12))


def chimes(interval: float, seconds: float, *semitones: float) -> Signal:
    return series(interval, *(ring(seconds, note(step), GLASS) for step in semitones))


def click(pitch: float) -> Signal:
    """A small catch closing."""
    return mix(burst(0.025, pitch * 2, 1.2), 0.8 * ring(0.08, pitch, BAR))


def clank(seconds: float, pitch: float) -> Signal:
    """Heavy metal on metal."""
    return mix(ring(seconds, pitch), burst(0.07, pitch * 5, 1.5), 0.35 * thump(0.1, pitch / 3))


def thud(seconds: float, pitch: float) -> Signal:
    """Something heavy and dull."""
    return mix(0.7 * thump(seconds, pitch), burst(seconds * 0.8, (pitch * 7, pitch * 2), 1.3))


def whoosh(seconds: float, pitch: float) -> Signal:
    return swell(2 * hiss(seconds, (pitch / 2, pitch * 1.5, pitch * 0.45), 0.6), 0.5, 1, 0.4)


def blast(seconds: float, pitch: float) -> Signal:
    """Powder going off: a crack, a roar that darkens, and a blow to the chest."""
    roar = burst(seconds, (pitch * 22, pitch * 7, pitch * 4, pitch * 2.5), 1.7)
    return driven(mix(0.8 * burst(0.04, 3500, 1.5), roar, 0.8 * thump(seconds * 0.6, pitch)), 2.2)


def rubble(seconds: float, count: int, pitch: float, thinning: float = 1.8) -> Signal:
    return scatter(
        seconds,
        count,
        lambda kind: burst(0.03 + 0.06 * kind, pitch * 4 ** (0.5 - kind), 0.6),
        thinning,
    )


def crackle(seconds: float, count: int, thinning: float = 1) -> Signal:
    return scatter(
        seconds, count, lambda kind: burst(0.006 + 0.012 * kind, 1500 + 2500 * kind, 1.2), thinning
    )


def bubbles(seconds: float, count: int, pitch: float, thinning: float = 1.5) -> Signal:
    return 0.6 * scatter(seconds, count, lambda kind: bubble(pitch * 3.5 ** (kind - 0.5)), thinning)


def splash(seconds: float, pitch: float) -> Signal:
    spray = decay(2 * hiss(seconds, (pitch * 2, pitch * 4, pitch * 2.5), 1.2), attack=0.03)
    return mix(flutter(spray, (23, 11), 0.4), at(0.04, 0.7 * bubbles(seconds * 0.8, 26, pitch)))


def squelch(seconds: float, pitch: float) -> Signal:
    wet = flutter(burst(seconds, (pitch, pitch * 3.5, pitch * 0.8, pitch * 2), 0.45), (55, 18), 0.8)
    return mix(1.5 * wet, 0.7 * thump(0.14, pitch / 4), bubbles(seconds * 0.6, 8, pitch))


def gore(seconds: float, pitch: float) -> Signal:
    """A body bursts, and lands in pieces."""
    pieces = (
        at(seconds * when, (1 - when) * squelch(0.22, pitch * (1 + when)))
        for when in (0.3, 0.5, 0.72)
    )
    return mix(
        thud(0.3, 60), 1.3 * squelch(seconds * 0.6, pitch), 0.6 * rubble(0.12, 7, 1800), *pieces
    )


def arc(seconds: float, pitch: Curve) -> Signal:
    """Electricity through air."""
    spit = buzz(seconds, pitch) * (0.5 + 3 * hiss(seconds, 2600, 1.4))
    return driven(spit * (1 + 2 * hiss(seconds, 25)), 2.5) * 0.5


def motor(seconds: float, pitch: Curve, whine: Curve) -> Signal:
    """A hum, and the resonance of its casing."""
    hum = buzz(seconds, pitch)
    return mix(level(band(hum, 130, 1.3), 0.2), level(band(hum, whine, 0.35), 0.17))


def steam(seconds: float, pitch: float) -> Signal:
    return decay(1.6 * hiss(seconds, (pitch * 1.3, pitch, pitch * 0.8), 0.8), attack=0.03)
