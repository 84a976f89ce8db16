"""Sounds that tell the player something: pickups, menus, teleporters and the practice timer."""

import numpy as np

from assets.sounds.foley import arc, chimes, clank, click, note, steam, thud, whoosh
from assets.sounds.player import BREATH
from tools.kit.synth.effects import decay, driven, flutter, muffled, piped, room, swell
from tools.kit.synth.signal import Signal, at, mix, samples
from tools.kit.synth.sources import BAR, BELL, buzz, hiss, ring, scatter, series, thump, tone
from tools.kit.synth.take import Take, once
from tools.kit.synth.voice import Throat, chorus


def _beep(seconds: float, semitones: float) -> Signal:
    return swell(tone(seconds, note(semitones), (0.5, 0, 0.12, 0, 0.05)), 1, 1, 0.9, 0.8, 0.7)


def _horns(seconds: float, *semitones: float) -> Signal:
    """The voice of quad damage."""
    chord = mix(
        *(buzz(seconds, note(step) * tuning) for step in semitones for tuning in (0.995, 1.005))
    )
    return swell(muffled(driven(chord / 2, 2), (400, 2600, 1200, 400)), 1, 0.9, 0.7, 0.4)


def _choir(seconds: float, *semitones: float) -> Signal:
    """The voice of protection."""
    singers = (Throat(note(step), size=0.9, breath=0.1, rasp=0.006) for step in semitones)
    return swell(chorus(singers, "oaao", seconds, 1), 1, 1, 1) / 2


def _whisper(seconds: float, vowels: str) -> Signal:
    """The voice of the ring of shadows."""
    return room(swell(BREATH.cry(vowels, seconds), 0.7, 1, 1), 0.4, 0.7)


def _teleport(seconds: float, *pitches: float) -> Take:
    shimmer = flutter(
        mix(tone(seconds, pitches, (0.4, 0.2, 0.1)), hiss(seconds, pitches, 0.5)), (14, 40), 0.7
    )
    sparks = scatter(seconds * 0.7, 10, lambda kind: ring(0.15, 1500 + 2000 * kind, (1,)), 1.5)
    return once(
        0.65,
        piped(swell(shimmer, 1, 0.6, 0.3), pitches[0] / 3),
        0.6 * thump(0.25, 70),
        0.4 * sparks,
    )


def items() -> dict[str, Take]:
    breath = piped(BREATH.cry("uo", 0.45), 300)
    return {
        "items/armor1": once(
            0.6, clank(0.25, 390), at(0.11, clank(0.45, 580)), at(0.06, 0.5 * click(1700))
        ),
        "items/health1": once(0.45, 0.3 * steam(0.25, 2800), chimes(0.08, 0.4, 12, 19)),
        "items/r_item1": once(0.4, 0.3 * steam(0.18, 2000), chimes(0.08, 0.3, 7, 10)),
        "items/r_item2": once(
            0.55, series(0.2, thump(0.2, 60), thump(0.2, 52)), chimes(0.08, 0.6, 7, 12, 16, 19)
        ),
        "items/itembk2": once(
            0.4, ring(0.5, note(14), BELL)[::-1], at(0.48, 0.6 * thump(0.12, 180))
        ),
        "items/damage": once(0.8, _horns(1.3, -19, -12, -7), clank(0.8, 110)),
        "items/damage2": once(
            0.6, series(0.9, *(_horns(0.6, step, step + 7) for step in (-12, -15, -19)))
        ),
        "items/damage3": once(0.7, _horns(0.6, -19, -12), 0.4 * decay(arc(0.5, 73))),
        "items/protect": once(0.7, _choir(1.4, -5, 2, 7, 11), 0.6 * ring(1.3, note(7), BELL)),
        "items/protect2": once(
            0.55, series(0.9, *(_choir(0.6, step, step + 7) for step in (2, -2, -5)))
        ),
        "items/protect3": once(0.6, ring(0.7, note(-5), BELL), 0.6 * _choir(0.55, 2, 7)),
        "items/inv1": once(0.5, _whisper(1, "ie-aou"), 0.3 * decay(tone(1, (1800, 300)))),
        "items/inv2": once(
            0.45, series(0.9, *(_whisper(0.4, vowels) for vowels in ("ui", "oe", "@a")))
        ),
        "items/inv3": once(0.25, _whisper(0.9, "u-o-e")),
        "items/suit": once(
            0.5,
            click(600),
            0.6 * steam(0.4, 2500),
            at(0.4, breath),
            at(0.9, 0.7 * piped(BREATH.cry("@u", 0.4), 240)),
        ),
        "items/suit2": once(0.45, series(0.9, *[mix(0.6 * _beep(0.1, 17), at(0.12, breath))] * 3)),
        "misc/medkey": once(
            0.5,
            scatter(0.25, 7, lambda kind: ring(0.3, 1500 + 1300 * kind, BAR)),
            at(0.1, chimes(0, 0.7, 10, 17)),
        ),
        "misc/runekey": once(
            0.55, ring(1, note(-2), BELL), at(0.12, 0.7 * ring(0.9, note(4), BELL))
        ),
        "misc/basekey": once(
            0.4,
            click(1400),
            at(0.04, series(0.07, _beep(0.07, 17), _beep(0.07, 22), _beep(0.18, 29))),
        ),
    }


def notices() -> dict[str, Take]:
    return {
        "misc/menu1": once(0.3, click(820), 0.6 * thump(0.07, 200)),
        "misc/menu2": once(0.4, clank(0.3, 300), at(0.05, 0.6 * chimes(0, 0.35, 7))),
        "misc/menu3": once(0.28, series(0.045, click(1300), 0.7 * click(1000))),
        "misc/talk": once(0.3, chimes(0.07, 0.22, 19, 24)),
        "misc/secret": once(
            0.5, room(chimes(0.11, 0.7, 5, 8, 12, 19, 16), 0.5), 0.5 * ring(1.2, note(-7), BELL)
        ),
        "misc/trigger1": once(0.55, thud(0.3, 70), clank(0.5, 210), at(0.15, 0.5 * click(600))),
        "misc/power": once(
            0.85, swell(arc(1.4, (45, 120, 110, 100, 60)), 1, 1, 0.8, 0.5), clank(0.5, 150)
        ),
        "misc/null": Take(np.zeros(samples(0.02))),
        "misc/r_tele1": _teleport(0.7, 300, 1900, 700),
        "misc/r_tele2": _teleport(0.75, 1700, 420, 900),
        "misc/r_tele3": _teleport(0.65, 420, 800, 2400),
        "misc/r_tele4": _teleport(0.8, 2100, 900, 260),
        "misc/r_tele5": _teleport(0.7, 600, 1500, 500, 1300),
        "practice/start": once(0.45, _beep(0.16, 19), 0.3 * whoosh(0.25, 1400)),
        "practice/checkpoint": once(0.4, chimes(0.06, 0.3, 22, 27)),
        "practice/finish": once(0.5, chimes(0.09, 0.55, 15, 19, 22, 27)),
        "practice/record": once(
            0.6,
            chimes(0.08, 0.5, 15, 19, 22, 27, 22, 27),
            at(0.48, chimes(0.01, 0.9, 15, 22, 31, 34)),
        ),
    }
