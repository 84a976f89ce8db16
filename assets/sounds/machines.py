"""Doors, lifts, trains and buttons. What moves loops until the sound of its stop replaces it."""

from assets.sounds.foley import clank, click, motor, rubble, steam, thud
from tools.kit.synth.effects import band, decay, flutter, room, swell
from tools.kit.synth.signal import Signal, at, level
from tools.kit.synth.sources import BAR, BELL, buzz, hiss, ring, scatter, series, thump, tone
from tools.kit.synth.take import Take, loop, once

TURN = 0.8  # seconds in which every machine's noise repeats


def _running(start: Signal, *layers: Signal) -> Take:
    return loop(0.5, TURN, *layers, lead_in=start)


def _ratchet(teeth: int, pitch: float) -> Signal:
    return series(
        TURN / teeth, *(click(pitch * (1 + 0.06 * (tooth % 3))) for tooth in range(teeth))
    )


def _chain(pitch: float) -> Signal:
    return scatter(TURN, 22, lambda kind: ring(0.12, pitch * (1 + kind), BAR))


def _creak(seconds: float, *pitches: float) -> Signal:
    return swell(level(band(buzz(seconds, pitches), 950, 0.5)), 1, 0.7, 1)


def _grinding(pitch: float) -> Signal:
    return flutter(hiss(TURN, pitch, 1.3), 15, 0.5)


def doors() -> dict[str, Take]:
    return {
        "doors/doormv1": _running(clank(0.2, 240), _grinding(170), 0.5 * _chain(700)),
        "doors/drclos4": once(0.7, room(thud(0.45, 58), 0.4), 0.5 * clank(0.3, 190)),
        "doors/hydro1": _running(
            steam(0.25, 2400), motor(TURN, 90, 720), 0.3 * hiss(TURN, 2200, 0.7)
        ),
        "doors/hydro2": once(0.6, clank(0.3, 280), at(0.05, 0.5 * steam(0.55, 2600))),
        "doors/stndr1": _running(thud(0.2, 70), _grinding(120), 0.5 * rubble(TURN, 36, 650, 1)),
        "doors/stndr2": once(0.75, room(thud(0.55, 45), 0.4), 0.3 * rubble(0.6, 18, 1000)),
        "doors/ddoor1": _running(
            clank(0.22, 330), motor(TURN, 55, 440), 0.4 * flutter(hiss(TURN, 1450, 0.08), 5, 0.8)
        ),
        "doors/ddoor2": once(0.7, room(clank(0.65, 155), 0.3), at(0.12, 0.4 * click(520))),
        "doors/latch2": once(0.55, series(0.11, click(620), clank(0.25, 410))),
        "doors/winch2": _running(
            click(500), _ratchet(8, 560), 0.5 * _creak(TURN, 60, 95, 70), 0.3 * _grinding(150)
        ),
        "doors/airdoor1": _running(
            steam(0.2, 3200), hiss(TURN, 1500, 0.9), 0.5 * motor(TURN, 70, 350)
        ),
        "doors/airdoor2": once(0.55, thud(0.2, 100), steam(0.5, 1700)),
        "doors/basesec1": _running(click(900), motor(TURN, 140, 1260), 0.25 * _ratchet(16, 1300)),
        "doors/basesec2": once(
            0.55, decay(2 * motor(0.4, (140, 50), (1260, 400))), clank(0.3, 360)
        ),
        "doors/medtry": once(
            0.5, series(0.1, thud(0.12, 130), click(480), thud(0.14, 115), 0.6 * click(430))
        ),
        "doors/meduse": once(
            0.55, click(1200), at(0.06, 0.6 * _creak(0.25, 90, 160)), at(0.3, clank(0.35, 300))
        ),
        "doors/runetry": once(0.5, ring(0.7, 104, BELL), ring(0.7, 147, BELL)),
        "doors/runeuse": once(
            0.55,
            series(0.13, *(ring(0.7, pitch, BELL) for pitch in (147, 220, 294))),
            thud(0.3, 60),
        ),
        "doors/basetry": once(0.4, series(0.2, *[swell(buzz(0.16, 116), 1, 1, 1, 1)] * 2)),
        "doors/baseuse": once(
            0.45,
            series(
                0.1,
                *(0.4 * swell(tone(0.1, pitch), 1, 1) for pitch in (880, 1320)),
                clank(0.25, 420),
            ),
        ),
    }


def lifts() -> dict[str, Take]:
    return {
        "plats/plat1": _running(clank(0.25, 200), motor(TURN, 65, 520), 0.3 * _grinding(260)),
        "plats/plat2": once(0.65, clank(0.45, 175), decay(2 * motor(0.5, (65, 30), (520, 200)))),
        "plats/medplat1": _running(
            thud(0.2, 85), _chain(950), 0.7 * _ratchet(4, 340), 0.4 * _grinding(140)
        ),
        "plats/medplat2": once(0.65, thud(0.4, 68), 0.4 * decay(_chain(900))),
        "plats/train1": _running(
            clank(0.2, 260), _grinding(100), 0.5 * series(0.16, clank(0.2, 230), clank(0.25, 205))
        ),
        "plats/train2": once(
            0.6, 0.6 * swell(hiss(0.25, (1900, 1500), 0.08)), at(0.18, clank(0.45, 140))
        ),
        "buttons/airbut1": once(0.5, click(750), steam(0.4, 2900), at(0.2, 0.6 * thump(0.12, 120))),
        "buttons/switch21": once(0.55, thud(0.14, 150), at(0.1, thud(0.22, 95)), 0.4 * click(420)),
        "buttons/switch02": once(0.5, series(0.08, click(1500), clank(0.22, 720))),
        "buttons/switch04": once(0.55, swell(hiss(0.16, (400, 900))), at(0.14, clank(0.35, 270))),
    }
