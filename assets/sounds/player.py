"""The player's own voice and body."""

from dataclasses import replace

from assets.sounds.foley import (
    arc,
    bubbles,
    clank,
    crackle,
    gore,
    rubble,
    splash,
    squelch,
    steam,
    thud,
)
from tools.kit.synth.effects import decay, flutter, muffled, swell
from tools.kit.synth.signal import Signal, at
from tools.kit.synth.sources import hiss
from tools.kit.synth.take import Take, once
from tools.kit.synth.voice import Throat

VOICE = Throat(118, breath=0.2, rasp=0.03, growl=0.25, rattle=55)
BREATH = replace(VOICE, breath=0.92, growl=0)
_PAINS = (
    ("@m", 0.22, 1.2),
    ("a@", 0.28, 1.35),
    ("o@m", 0.3, 1.1),
    ("ea@", 0.34, 1.5),
    ("uo@", 0.36, 1.25),
    ("aar", 0.42, 1.6),
)
_DEATHS = (
    ("aaao@", 1.0, 1.7),
    ("ea-a@m", 1.1, 1.5),
    ("oaarr", 0.9, 1.3),
    ("aeao-u", 1.2, 1.9),
    ("a-@-@m", 0.95, 1.4),
)


def _yell(vowels: str, seconds: float, height: float) -> Signal:
    return VOICE.cry(vowels, seconds, (height * 0.9, height, height * 0.85, 0.8))


def _under_water(vowels: str, seconds: float) -> Take:
    gargle = flutter(muffled(_yell(vowels, seconds, 1.4), 700), (14, 9), 0.8)
    return once(0.6, gargle, 0.5 * bubbles(seconds, round(seconds * 30), 420))


def player() -> dict[str, Take]:
    return {
        **{f"player/pain{i}": once(0.7, _yell(*pain)) for i, pain in enumerate(_PAINS, 1)},
        **{f"player/death{i}": once(0.8, _yell(*death)) for i, death in enumerate(_DEATHS, 1)},
        # Heard at every hop, so it is short and soft.
        "player/plyrjmp8": once(
            0.4,
            replace(VOICE, breath=0.4).cry("@um", 0.17, (1.05, 1.15, 0.95)),
            0.2 * thud(0.08, 110),
        ),
        "player/land": once(0.5, thud(0.18, 80), 0.15 * rubble(0.08, 5, 1600)),
        "player/land2": once(
            0.75, thud(0.25, 62), 0.5 * rubble(0.06, 5, 1900), at(0.04, _yell("ou@", 0.3, 1.05))
        ),
        "player/gasp1": once(0.4, swell(BREATH.cry("@a", 0.45), 0.6, 1)),
        "player/gasp2": once(
            0.55,
            swell(replace(VOICE, breath=0.7).cry("oae", 0.55, (1.3, 2)), 0.6, 1),
            at(0.55, 0.3 * BREATH.cry("@u", 0.3)),
        ),
        "player/drown1": _under_water("ou", 0.45),
        "player/drown2": _under_water("@-um", 0.6),
        "player/h2odeath": _under_water("ao-o-um", 1.3),
        "player/lburn1": once(0.75, _yell("aea", 0.5, 2), 0.5 * steam(0.6, 3400)),
        "player/lburn2": once(0.75, _yell("ia@", 0.55, 2.2), 0.5 * steam(0.65, 2900)),
        "player/inh2o": once(0.55, splash(0.6, 520), 0.5 * thud(0.2, 90)),
        "player/h2ojump": once(0.5, splash(0.45, 680)),
        "player/inlava": once(
            0.65, squelch(0.4, 220), steam(0.9, 2600), 0.6 * crackle(0.8, 30, 1.5)
        ),
        "player/slimbrn2": once(
            0.55, splash(0.5, 300), 0.6 * steam(0.8, 3600), bubbles(0.7, 20, 1200)
        ),
        "player/axhit1": once(0.7, thud(0.18, 100), squelch(0.24, 560)),
        "player/axhit2": once(0.6, clank(0.35, 1150), 0.4 * rubble(0.2, 8, 2200)),
        "player/gib": once(0.9, gore(0.8, 420)),
        "player/udeath": once(0.9, gore(0.95, 300)),
        "player/tornoff2": once(
            0.75,
            flutter(swell(3 * hiss(0.25, (500, 2200)), 0.6, 1), 70),
            at(0.2, squelch(0.35, 480)),
        ),
        "player/teledth1": once(0.9, decay(arc(0.5, (600, 60))), at(0.08, gore(0.7, 360))),
        "demon/dland2": once(0.75, thud(0.35, 52), 0.2 * rubble(0.2, 8, 900)),
        "misc/h2ohit1": once(0.65, splash(0.75, 430), thud(0.25, 70)),
        "misc/outwater": once(
            0.4, swell(splash(0.4, 800), 1, 0.8), at(0.2, 0.3 * bubbles(0.4, 6, 1500))
        ),
        "misc/water1": once(0.3, swell(hiss(0.5, (350, 800, 400))), 0.5 * bubbles(0.45, 9, 500, 1)),
        "misc/water2": once(
            0.3, swell(hiss(0.55, (700, 450, 300))), 0.5 * bubbles(0.5, 10, 380, 1)
        ),
    }
