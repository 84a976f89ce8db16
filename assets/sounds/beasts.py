"""The voices of the monsters that crawl, swim, float or stay where they are."""

from dataclasses import replace

from assets.sounds.foley import (
    blast,
    bubbles,
    click,
    crackle,
    gore,
    rubble,
    splash,
    squelch,
    steam,
    thud,
    whoosh,
)
from assets.sounds.moods import CHALLENGE, DYING, HUGE, HURT, IDLE, LOUD, MUTTER, YELP
from tools.kit.synth.effects import decay, flutter, muffled, room, swell
from tools.kit.synth.signal import Curve, Signal, at, mix
from tools.kit.synth.sources import (
    BAR,
    burst,
    hiss,
    ring,
    scatter,
    series,
    thump,
    tone,
)
from tools.kit.synth.take import Take, once
from tools.kit.synth.voice import Throat, chorus


def gnasher() -> dict[str, Take]:
    throat = Throat(165, size=0.8, breath=0.45, rasp=0.08, growl=0.85, rattle=36)
    snap = mix(burst(0.04, 2200), thump(0.09, 170), 0.6 * ring(0.06, 900, BAR))
    return {
        "dog/idle": once(IDLE, throat.cry("rur", 0.7, 0.55)),
        "dog/dsight": once(
            LOUD,
            series(0.24, throat.cry("rao", 0.2, YELP), throat.cry("raa@", 0.4, YELP)),
            at(0.5, 0.3 * steam(0.35, 3200)),
        ),
        "dog/dattack1": once(LOUD, snap, throat.cry("arr", 0.35, CHALLENGE), at(0.2, 0.7 * snap)),
        "dog/dpain1": once(HURT, replace(throat, growl=0.3).cry("ie", 0.24, (2.4, 3.2, 2))),
        "dog/ddeath": once(LOUD, throat.cry("iea-rr", 0.8, (2.8, 2.2, 1.2, 0.6))),
    }


def gulper() -> dict[str, Take]:
    cry = Throat(110, size=1.3, breath=0.1, rasp=0.05, growl=0.9, rattle=13).cry
    return {
        "fish/idle": once(
            IDLE, muffled(cry("uo", 0.3, (0.8, 1.4)), 600), 0.6 * bubbles(0.4, 7, 330)
        ),
        "fish/bite": once(
            HURT, series(0.04, click(950), thump(0.12, 140)), 0.6 * bubbles(0.25, 9, 700)
        ),
        "fish/death": once(HURT, muffled(cry("oau", 0.7, DYING), 900), bubbles(0.9, 30, 520)),
    }


def firedamp() -> dict[str, Take]:
    """A bladder."""

    def boing(seconds: float, pitch: float) -> Signal:
        wobble = (pitch, pitch * 2.2, pitch * 1.3, pitch * 1.8, pitch * 1.5)
        return decay(tone(seconds, wobble, (1, 0.4, 0.2)))

    squeal = flutter(swell(tone(0.55, (500, 900, 1500), (0.5, 0.3, 0.2)), 0.6, 1), (25, 60), 0.8)
    return {
        "blob/sight1": once(HURT, squeal, 0.5 * steam(0.6, 2600)),
        "blob/land1": once(0.55, boing(0.3, 90), 0.4 * squelch(0.15, 450)),
        "blob/hit1": once(HURT, boing(0.25, 140), squelch(0.25, 640)),
        "blob/death1": once(
            HUGE,
            squelch(0.2, 800),
            at(0.03, room(blast(0.8, 52), 0.3)),
            0.4 * decay(tone(0.5, (1600, 150))),
        ),
    }


def lantern() -> dict[str, Take]:
    """A wet, wavering song."""

    singers = [Throat(pitch, size=0.8, breath=0.3, rasp=0.015) for pitch in (300, 426)]

    def cry(vowels: str, seconds: float, tune: Curve) -> Signal:
        return room(flutter(chorus(singers, vowels, seconds, tune), (7, 13), 0.6), 0.3, 0.5)

    return {
        "wizard/widle1": once(0.4, cry("uiu", 0.8, MUTTER)),
        "wizard/widle2": once(0.4, cry("ou", 0.6, (1.2, 0.8)), 0.5 * bubbles(0.5, 8, 900)),
        "wizard/wsight": once(HURT, cry("uoei", 0.8, (0.7, 1.1, 1.9, 1.7))),
        "wizard/wpain": once(HURT, cry("ie", 0.28, YELP)),
        "wizard/wdeath": once(LOUD, cry("ieaou", 0.8, DYING), at(0.65, squelch(0.35, 340))),
        "wizard/wattack": once(0.6, whoosh(0.18, 2100), at(0.08, squelch(0.25, 900))),
        "wizard/hit": once(0.5, squelch(0.16, 1000), 0.6 * steam(0.35, 3500)),
    }


def harrow() -> dict[str, Take]:
    """It has no throat: it scrapes and clicks."""

    def chirr(seconds: float, pitch: Curve, rate: Curve) -> Signal:
        scrape = mix(
            2 * hiss(seconds, pitch, 0.15),
            tone(seconds, pitch, (0.3, 0.2)),
            hiss(seconds, 420, 0.5),
        )
        return swell(flutter(flutter(scrape, rate), rate), 1, 1, 0.8, 0.5)

    return {
        "demon/idle1": once(
            IDLE, scatter(0.6, 12, lambda kind: click(700 + 500 * kind)), 0.3 * chirr(0.7, 1100, 14)
        ),
        "demon/sight2": once(LOUD, chirr(0.95, (900, 1900, 2100, 1500), (18, 55, 60, 30))),
        "demon/djump": once(LOUD, chirr(0.55, (1200, 2700), (40, 90)), at(0.2, whoosh(0.4, 500))),
        "demon/dhit2": once(LOUD, burst(0.12, (4000, 1500)), squelch(0.3, 520), thud(0.16, 90)),
        "demon/dpain1": once(HURT, chirr(0.38, (2600, 1600), (80, 45)), click(600)),
        "demon/ddeath": once(
            LOUD, chirr(1.2, (2500, 1700, 900, 500), (75, 35, 7)), at(0.65, thud(0.3, 66))
        ),
    }


def augur() -> dict[str, Take]:
    """It chants on two notes, from inside its shell."""

    singers = [
        Throat(pitch, size=1.15, breath=0.15, rasp=0.012, growl=0.3, rattle=9)
        for pitch in (98, 139, 279)
    ]

    def chant(vowels: str, seconds: float, tune: Curve) -> Signal:
        return room(chorus(singers, vowels, seconds, tune), 0.35, 0.6)

    return {
        "shalrath/idle": once(IDLE, chant("moum", 0.9, 1), 0.4 * squelch(0.5, 260)),
        "shalrath/sight": once(LOUD, chant("mao-ei", 1, (0.9, 1, 1, 1.33, 1.33))),
        "shalrath/attack": once(HURT, chant("uoaei", 0.85, (0.8, 1, 1.9))),
        "shalrath/attack2": once(
            HURT,
            thump(0.25, 80),
            flutter(decay(tone(0.6, (1400, 500, 380), (1, 0.5))), 22, 0.8),
            0.5 * whoosh(0.4, 900),
        ),
        "shalrath/pain": once(HURT, chant("ea", 0.35, YELP), 0.8 * squelch(0.25, 420)),
        "shalrath/death": once(
            LOUD, chant("eaoum", 1.1, DYING), at(0.55, mix(thud(0.3, 70), rubble(0.4, 14, 1500)))
        ),
    }


def bosses() -> dict[str, Take]:
    """The Fault roars through a hiss of steam; the Epicentre is felt more than heard."""

    fault = [
        Throat(pitch, size, breath=0.35, rasp=0.07, growl=0.7, rattle=22)
        for pitch, size in ((40, 2), (190, 1.1))
    ]
    epicentre = [
        Throat(pitch, size=1.9, breath=0.1, rasp=0.01, growl=0.6, rattle=6)
        for pitch in (41, 58, 87, 123)
    ]

    def roar(vowels: str, seconds: float, tune: Curve) -> Signal:
        return room(mix(chorus(fault, vowels, seconds, tune), 0.6 * steam(seconds, 2300)), 0.5, 0.5)

    def moan(vowels: str, seconds: float, tune: Curve) -> Signal:
        return room(chorus(epicentre, vowels, seconds, tune), 0.6, 0.7)

    return {
        "boss1/out1": once(
            HUGE,
            splash(1.3, 190),
            thud(0.9, 38),
            0.5 * rubble(1.3, 40, 420),
            at(0.2, 0.4 * steam(1.3, 2400)),
        ),
        "boss1/sight1": once(HUGE, roar("uoaaear", 1.7, CHALLENGE)),
        "boss1/throw": once(
            LOUD, whoosh(0.6, 330), 0.4 * crackle(0.6, 24), at(0.2, thump(0.3, 55))
        ),
        "boss1/pain": once(HUGE, roar("eiea", 1, YELP)),
        "boss1/death": once(HUGE, roar("eaaa-oou", 2, DYING), at(1, 1.5 * splash(1.2, 170))),
        "boss2/idle": once(
            0.6, moan("muom", 1.5, 1), 1.5 * series(0.28, thump(0.3, 46), thump(0.35, 40))
        ),
        "boss2/sight": once(HUGE, moan("uoaa", 1.6, CHALLENGE)),
        "boss2/death": once(
            HUGE,
            moan("oae-ai-iao", 2.6, (1, 1.8, 1.4, 2.6, 2, 3.4, 0.8)),
            0.5 * rubble(2.6, 60, 380, 1),
        ),
        "boss2/pop2": once(1.15, room(blast(1.2, 36), 0.5), gore(1.5, 240)),
    }


VOICES = (gnasher, gulper, firedamp, lantern, harrow, augur, bosses)
