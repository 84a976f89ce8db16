"""The sounds of places."""

from assets.sounds.foley import arc, bubbles, crackle, motor, rubble
from tools.kit.synth.effects import decay, flutter, room, swell
from tools.kit.synth.signal import Signal, at, mix
from tools.kit.synth.sources import bubble, hiss, scatter, series, tone
from tools.kit.synth.take import Take, loop, once
from tools.kit.synth.voice import Throat

_FROG = Throat(130, size=1.2, breath=0.05, rasp=0.02, growl=1, rattle=24)


def _cricket(pitch: float) -> Signal:
    return flutter(swell(tone(0.2, pitch), 1, 1), 30)


def _blip(kind: float) -> Signal:
    return swell(tone(0.06, 700 + 260 * round(kind * 5)), 1, 1)


def _weather() -> dict[str, Take]:
    gusts = flutter(hiss(4, (330, 520, 400, 640, 290, 330), 0.45), 2 / 4, 0.5)
    whistle = hiss(4, (900, 1250, 1000, 900), 0.06)
    draught = flutter(hiss(2.4, (260, 900, 260), 0.35), 1 / 2.4, 0.6)
    clap = mix(decay(3 * hiss(3.6, (420, 130, 90, 60), 1.2), 0.12), 0.5 * rubble(1.8, 40, 260))
    far_roll = 0.35 * swell(hiss(2.6, 70), 1, 0.5)
    flames = flutter(hiss(2.4, 150, 1.4), 7.5, 0.35)
    return {
        "ambience/wind2": loop(0.35, 4, gusts, 0.6 * hiss(4, 110), 0.12 * whistle),
        "ambience/suck1": loop(0.45, 2.4, draught, 0.6 * hiss(2.4, 80)),
        "ambience/windfly": once(0.55, swell(hiss(1.3, (250, 950, 700, 350), 0.8), 1, 0.9, 0.5)),
        "ambience/thunder1": loop(0.7, 6.4, 0.1 * hiss(6.4, 90), at(0.6, clap), at(3.3, far_roll)),
        "ambience/fire1": loop(0.35, 2.4, flames, 2 * crackle(2.4, 46), 0.08 * hiss(2.4, 2200)),
    }


def _waters() -> dict[str, Take]:
    lapping = flutter(hiss(3.2, 260, 1.1), 3 / 3.2, 0.5)
    drops = ((0.2, 1100), (1.3, 820), (1.65, 1500), (2.7, 980))
    drips = (at(when, room(bubble(pitch), 0.9, 0.9)) for when, pitch in drops)
    near, far = series(0.6, *[_cricket(3700)] * 6), series(0.9, *[_cricket(3100)] * 4)
    frogs = scatter(3.6, 7, lambda kind: _FROG.cry("oa", 0.2 + 0.15 * kind, 0.8 + kind))
    marsh = mix(0.14 * hiss(3.6, 190), 0.45 * bubbles(3.6, 10, 230, 1))
    return {
        "ambience/water1": loop(0.35, 3.2, lapping, 0.5 * bubbles(3.2, 60, 480, 1)),
        "ambience/drip1": loop(0.3, 3.6, *drips),
        "ambience/swamp1": loop(0.3, 3.6, marsh, 0.3 * near, 0.2 * far),
        "ambience/swamp2": loop(0.35, 3.6, marsh, frogs),
    }


def _hums() -> dict[str, Take]:
    beating = (tone(2.4, cycles / 2.4, (0.4, 0.25, 0.15, 0.06)) for cycles in (132, 133, 187))
    mains = tone(0.8, 100, (0.5, 0.3, 0.2, 0.05, 0.12, 0.02, 0.08))
    sparks = mix(at(0.3, swell(arc(0.3, 100), 1, 0.3, 1)), at(1.25, swell(arc(0.14, 100))))
    relays = mix(0.4 * scatter(2.4, 13, _blip), 0.3 * crackle(2.4, 18))
    return {
        "ambience/drone6": loop(0.45, 2.4, *beating, 0.4 * hiss(2.4, 330, 0.2)),
        "ambience/hum1": loop(0.35, 0.8, motor(0.8, 50, 300), 0.15 * tone(0.8, 101.25)),
        "ambience/fl_hum1": loop(0.25, 0.8, mains, 0.06 * arc(0.8, 100)),
        "ambience/buzz1": loop(0.3, 2, 0.4 * motor(2, 100, 1500), sparks, 0.4 * crackle(2, 12)),
        "ambience/comp1": loop(0.3, 2.4, motor(2.4, 60, 480), 0.3 * hiss(2.4, 900), relays),
    }


def ambience() -> dict[str, Take]:
    return _weather() | _waters() | _hums()
