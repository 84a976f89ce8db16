"""Weapons, and what their shots hit."""

from assets.sounds.foley import arc, blast, clank, click, crackle, rubble, steam, whoosh
from tools.kit.synth.effects import decay, driven, flutter, muffled, room, swell
from tools.kit.synth.signal import Signal, at, mix
from tools.kit.synth.sources import BAR, burst, hiss, ring, series, thump, tone
from tools.kit.synth.take import Take, once


def _ricochet(seconds: float, *pitches: float) -> Take:
    whine = flutter(mix(tone(seconds, pitches), hiss(seconds, pitches, 0.12)), (90, 45), 0.5)
    return once(0.45, click(1900), 0.5 * decay(whine, attack=0.02))


def _pump(start: float, pitch: float) -> Signal:
    slide = swell(hiss(0.09, (pitch, pitch * 2.5), 0.7))
    return at(start, mix(click(pitch), slide, at(0.12, 1.3 * click(pitch * 0.7))))


def weapons() -> dict[str, Take]:
    rocket = decay(2.5 * hiss(0.85, (500, 1700, 1100, 600, 350), 1.1), attack=0.05)
    return {
        "weapons/ax1": once(0.5, whoosh(0.26, 900)),
        "weapons/guncock": once(0.95, room(blast(0.36, 85), 0.3), 0.5 * _pump(0.26, 950)),
        "weapons/shotgn2": once(
            1.1, room(mix(blast(0.6, 56), at(0.018, blast(0.4, 70))), 0.4), 0.6 * _pump(0.43, 620)
        ),
        # Quake's names mislead: rocket1i is the nailgun, and sgun1 the rocket launcher.
        "weapons/rocket1i": once(
            0.7,
            driven(mix(thump(0.13, 130), burst(0.12, (3200, 900)), 0.7 * ring(0.2, 780, BAR)), 2),
        ),
        "weapons/spike2": once(
            0.8, blast(0.2, 105), 0.6 * clank(0.24, 430), 0.2 * steam(0.25, 3400)
        ),
        "weapons/grenade": once(
            0.85,
            1.3 * thump(0.26, 95),
            burst(0.25, (420, 230), 0.25),
            0.4 * blast(0.14, 90),
            at(0.27, 0.3 * click(700)),
        ),
        "weapons/sgun1": once(
            0.95, blast(0.35, 62), flutter(rocket, (45, 22), 0.45), 0.3 * crackle(0.6, 40, 1.6)
        ),
        "weapons/bounce": once(0.55, clank(0.28, 520)),
        "weapons/r_exp3": once(
            1.15,
            room(muffled(blast(1.1, 42), (1800, 300)), 0.5),
            at(0.05, 1.3 * burst(1.3, (260, 110), 1.2)),
            at(0.2, 0.4 * rubble(1, 36, 900)),
        ),
        "weapons/lstart": once(
            0.85,
            decay(arc(0.7, (260, 90, 70))),
            0.8 * blast(0.3, 80),
            0.3 * decay(tone(0.5, (3200, 500))),
        ),
        "weapons/lhit": once(
            0.65, swell(arc(0.68, (84, 92, 80, 88)), *[1] * 9), 0.5 * crackle(0.6, 45)
        ),
        "weapons/tink1": once(0.35, ring(0.16, 2600, BAR), 0.5 * burst(0.015, 4000)),
        "weapons/ric1": _ricochet(0.36, 3800, 2300, 1700),
        "weapons/ric2": _ricochet(0.46, 2900, 1500, 900),
        "weapons/ric3": _ricochet(0.3, 2200, 3500, 2500, 2000),
        "weapons/lock4": once(0.5, series(0.07, click(1100), 0.5 * click(1500), clank(0.14, 640))),
        "weapons/pkup": once(0.65, _pump(0, 760), at(0.24, clank(0.3, 330))),
    }
