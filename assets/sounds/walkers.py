"""The voices of the monsters that walk on two legs."""

from assets.sounds.foley import (
    arc,
    blast,
    bubbles,
    clank,
    click,
    crackle,
    gore,
    motor,
    rubble,
    squelch,
    steam,
    thud,
    whoosh,
)
from assets.sounds.moods import CHALLENGE, DYING, HUGE, HURT, IDLE, LOUD, MUTTER, YELP
from tools.kit.synth.effects import decay, driven, flutter, muffled, piped, room, swell
from tools.kit.synth.signal import Curve, Signal, at, mix
from tools.kit.synth.sources import (
    BAR,
    BELL,
    GLASS,
    burst,
    hiss,
    ring,
    scatter,
    series,
    thump,
    tone,
)
from tools.kit.synth.take import Take, once
from tools.kit.synth.voice import Throat


def pitman() -> dict[str, Take]:
    """Hoarse, through a respirator."""
    throat = Throat(92, size=1.05, breath=0.35, rasp=0.06, growl=0.5, rattle=42)

    def cry(vowels: str, seconds: float, tune: Curve) -> Signal:
        voice = throat.cry(vowels, seconds, tune)
        return muffled(piped(voice, 620, 3), 2200)

    return {
        "soldier/idle": once(IDLE, cry("@-o-@m", 0.7, MUTTER), at(0.65, 0.25 * steam(0.3, 1300))),
        "soldier/sight1": once(LOUD, cry("oa-ei", 0.55, CHALLENGE)),
        "soldier/pain1": once(HURT, cry("@r", 0.28, YELP)),
        "soldier/pain2": once(HURT, cry("a-a@", 0.5, YELP)),
        "soldier/death1": once(LOUD, cry("aao-um", 0.9, DYING), at(0.7, 0.6 * thud(0.25, 70))),
        "soldier/sattck1": once(
            0.9, 0.5 * click(1400), at(0.02, room(blast(0.5, 72), 0.3)), 0.25 * crackle(0.4, 14, 2)
        ),
    }


def bellman() -> dict[str, Take]:
    """Orders, barked inside a bell that is half full of water."""
    throat = Throat(80, size=1.1, breath=0.1, rasp=0.02, growl=0.3)

    def cry(vowels: str, seconds: float, tune: Curve) -> Signal:
        voice = piped(throat.cry(vowels, seconds, tune), 185)
        return mix(voice, 0.25 * bubbles(seconds, 9, 500, 1))

    orders = (("aom", 0.45), ("u-ea", 0.6), ("i-o-a", 0.7), ("e-ou", 0.55))
    return {
        **{
            f"enforcer/sight{i}": once(LOUD, cry(vowels, seconds, CHALLENGE))
            for i, (vowels, seconds) in enumerate(orders, 1)
        },
        "enforcer/idle1": once(
            IDLE, piped(swell(hiss(0.5, (600, 1100))), 185), at(0.5, bubbles(0.5, 16, 380))
        ),
        "enforcer/pain1": once(HURT, cry("o@", 0.3, YELP), 0.5 * ring(0.4, 370, BELL)),
        "enforcer/pain2": once(HURT, cry("aum", 0.45, YELP), 0.3 * steam(0.4, 3000)),
        "enforcer/death1": once(
            LOUD,
            cry("aoou", 0.9, DYING),
            at(0.3, 0.4 * steam(0.9, 2200)),
            at(0.85, clank(0.5, 185)),
        ),
        "enforcer/enfire": once(
            0.75,
            driven(decay(tone(0.35, (2400, 700, 330, 220), (1, 0.4, 0.3))), 2),
            0.6 * burst(0.3, (3000, 1200)),
        ),
        "enforcer/enfstop": once(0.55, thump(0.1, 200), steam(0.3, 3100), crackle(0.25, 10, 1.5)),
    }


def shrike() -> dict[str, Take]:
    cry = Throat(470, size=0.62, breath=0.25, rasp=0.05, growl=0.6, rattle=75).cry
    return {
        "knight/idle": once(
            IDLE,
            series(0.13, *(cry("ro", 0.1, pitch) for pitch in (0.7, 0.75, 0.62))),
            at(0.42, 0.4 * click(1500)),
        ),
        "knight/ksight": once(LOUD, cry("iea-ea", 0.7, (1, 1.7, 1.2, 1.8, 1.3))),
        "knight/khurt": once(HURT, cry("ea", 0.24, YELP)),
        "knight/kdeath": once(LOUD, cry("eaar-r", 0.85, DYING), at(0.7, 0.5 * clank(0.3, 470))),
        "knight/sword1": once(0.55, whoosh(0.3, 1500), at(0.1, 0.25 * ring(0.35, 1850, BAR))),
        "knight/sword2": once(0.55, whoosh(0.24, 2000), at(0.08, 0.25 * ring(0.35, 2250, BAR))),
    }


def stoker() -> dict[str, Take]:
    """A draught through a furnace."""
    throat = Throat(58, size=1.35, breath=0.4, rasp=0.05, growl=0.6, rattle=24)

    def cry(vowels: str, seconds: float, tune: Curve) -> Signal:
        voice = piped(throat.cry(vowels, seconds, tune), 120, 5)
        return mix(voice, 0.3 * crackle(seconds, round(seconds * 25)))

    return {
        "hknight/idle": once(IDLE, cry("uou", 0.8, MUTTER)),
        "hknight/grunt": once(HURT, cry("@m", 0.3, MUTTER)),
        "hknight/sight1": once(LOUD, 0.6 * clank(0.3, 260), cry("uoaar", 1, CHALLENGE)),
        "hknight/pain1": once(HURT, cry("a@", 0.4, YELP), 0.6 * clank(0.35, 340)),
        "hknight/death1": once(
            LOUD,
            cry("aaou", 1, DYING),
            at(0.5, 0.4 * steam(0.9, 2000)),
            at(0.8, series(0.14, clank(0.4, 170), 0.5 * clank(0.3, 290))),
        ),
        "hknight/attack1": once(
            0.65,
            decay(2 * hiss(0.4, (400, 1800, 900)), attack=0.03),
            0.6 * thump(0.15, 110),
            0.4 * crackle(0.3, 12),
        ),
        "hknight/slash1": once(0.65, whoosh(0.45, 620), 0.3 * crackle(0.4, 14)),
        "hknight/hit": once(0.5, burst(0.22, (1800, 600)), crackle(0.25, 12, 2)),
    }


def husk() -> dict[str, Take]:
    """More air than voice, and dry bones."""
    cry = Throat(74, size=0.95, breath=0.6, rasp=0.09, growl=0.8, rattle=17).cry
    return {
        "zombie/z_idle": once(IDLE, cry("uoa@", 1, MUTTER), 0.2 * rubble(0.8, 8, 1700, 1)),
        "zombie/z_idle1": once(0.6, cry("ea-ar", 0.9, CHALLENGE)),
        "zombie/idle_w2": once(IDLE, cry("mou-um", 1.2, (1.3, 1.5, 1, 1.2, 0.8))),
        "zombie/z_pain": once(0.6, cry("e@", 0.4, YELP), 0.5 * rubble(0.15, 5, 1900)),
        "zombie/z_pain1": once(0.6, cry("a-or", 0.6, DYING)),
        "zombie/z_shot1": once(0.5, squelch(0.18, 700), at(0.05, whoosh(0.3, 650))),
        "zombie/z_hit": once(0.6, squelch(0.25, 380), 0.5 * steam(0.35, 1500)),
        "zombie/z_miss": once(0.45, squelch(0.2, 620), 0.3 * steam(0.3, 1900)),
        "zombie/z_fall": once(
            0.6,
            thud(0.25, 78),
            scatter(0.35, 12, lambda kind: ring(0.05, 600 + 700 * kind, BAR), 1.6),
        ),
        "zombie/z_gib": once(
            0.85, gore(0.7, 500), 0.6 * steam(0.7, 1200), 0.6 * rubble(0.5, 16, 1900)
        ),
    }


def quarrier() -> dict[str, Take]:
    """Snorts, and a rock drill."""
    cry = Throat(70, size=1.3, breath=0.25, rasp=0.07, growl=0.7, rattle=28).cry
    snort = flutter(swell(2 * hiss(0.2, (500, 1100), 0.6), 1, 0.8), 45)
    drill = mix(
        2 * motor(1.2, (45, 130, 150, 140, 70), (500, 1900, 2100, 1900, 800)),
        flutter(hiss(1.2, 2400), (14, 32, 32, 18)),
    )
    return {
        "ogre/ogidle": once(IDLE, series(0.2, snort, 0.8 * snort, cry("@m", 0.4, MUTTER))),
        "ogre/ogidle2": once(0.55, cry("o-o-@", 0.7, MUTTER), at(0.6, 0.6 * snort)),
        "ogre/ogwake": once(LOUD, snort, at(0.16, cry("uoaar", 0.75, CHALLENGE))),
        "ogre/ogpain1": once(HURT, cry("ei@", 0.42, (2, 3, 1.4))),
        "ogre/ogdth": once(LOUD, cry("eaao-u", 1.1, (2.4, 2, 1.2, 0.7)), at(0.85, thud(0.4, 52))),
        "ogre/ogdrag": once(
            IDLE,
            swell(hiss(0.7, (1300, 1700, 1200), 0.2), 1, 0.6, 1),
            0.7 * rubble(0.65, 16, 900, 1),
        ),
        "ogre/ogsawatk": once(LOUD, swell(driven(drill, 2), 1, 1, 1, 1, 0.7)),
    }


def tor() -> dict[str, Take]:
    """Rock on rock, and ringing crystal."""
    throat = Throat(44, size=1.75, breath=0.3, rasp=0.08, growl=0.8, rattle=19)

    def cry(vowels: str, seconds: float, tune: Curve) -> Signal:
        voice = throat.cry(vowels, seconds, tune)
        return mix(voice, 0.3 * rubble(seconds * 0.9, round(seconds * 30), 520, 1.2))

    crystals = scatter(0.6, 9, lambda kind: ring(0.5, 1100 + 1400 * kind, GLASS))
    return {
        "shambler/sidle": once(0.55, cry("uom", 1, MUTTER)),
        "shambler/ssight": once(HUGE, room(cry("uoaaar", 1.3, CHALLENGE), 0.4)),
        "shambler/shurt2": once(LOUD, cry("a@", 0.5, YELP), 0.7 * burst(0.08, 1500)),
        "shambler/sdeath": once(
            HUGE,
            cry("aaou", 1.2, DYING),
            at(0.8, mix(1.4 * thud(0.6, 40), 0.7 * rubble(0.8, 36, 700), 0.3 * crystals)),
        ),
        "shambler/melee1": once(LOUD, cry("oa", 0.6, CHALLENGE), at(0.4, 0.8 * whoosh(0.4, 300))),
        "shambler/melee2": once(LOUD, cry("@ar", 0.5, YELP), at(0.35, 0.8 * whoosh(0.4, 380))),
        "shambler/smack": once(
            HUGE, 1.4 * thud(0.4, 48), squelch(0.25, 330), 0.5 * rubble(0.25, 10, 1200)
        ),
        "shambler/sattck1": once(
            LOUD, swell(arc(0.85, (50, 90, 260)), 0.3, 0.5, 0.8, 1), 0.5 * crystals
        ),
        "shambler/sboom": once(HUGE, room(blast(0.8, 50), 0.4), decay(2 * arc(0.8, (150, 60)))),
    }


VOICES = (pitman, bellman, shrike, stoker, husk, quarrier, tor)
