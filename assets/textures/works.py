"""The works: the drilling station. Green-painted steel, rust, concrete and warning yellow."""

import numpy as np

from assets.palette import COPPER, GLOW_ICE, GLOW_LIME, GLOW_RED, GOLD, GREY, RUST, SAND, SKIN, TEAL
from assets.textures.motifs import chevrons, epicentre, tremor
from tools.kit.paint import materials as m
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Field, centred, cover, outline, ramp_up


def steel(width: int, height: int, seed: int, tone: float = 0.3) -> Relief:
    return m.metal((width, height), seed, GREY, tone)


def warn(art: Relief, shape: Field) -> Relief:
    """Yellow and black stripes, wearing off."""
    left = cover(shape) * ramp_up(art.noise(8, rough=0.9), -2, -1)
    stripes = cover(4 - np.abs(centred(art.x + art.y, 16)))
    return art.paint(GREY, 0.1, left).paint(GOLD, 0.62 + 0.04 * art.noise(8), left * stripes)


def louvres(art: Relief, shape: Field) -> Relief:
    slat = art.y % 4 / 4
    art.emboss(shape, -1.6, 1)
    return art.tint(1 - cover(shape - 1) * (0.85 - slat))


def panel() -> Relief:
    art = m.metal((128, 128), 31, TEAL, 0.62)
    plates = art.tiles(64, 128)
    art.emboss(plates.inside - 0.2, 2, 2).tint(1 + 0.05 * plates.lot)
    for left in (0, 64):
        art.emboss(art.box(left + 11, 12, left + 53, 84, 6), -1.6, 2)
        louvres(art, art.box(left + 15, 96, left + 49, 116))
    m.rivet(art, 1.8 - np.hypot(np.abs(plates.x) - 26.5, centred(art.y - 8, 16)))
    return m.streak(m.corrode(m.scratch(art), 0.3))


def rusty() -> Relief:
    art = m.metal((128, 128), 32, SKIN, 0.42)
    plates = art.courses([64], 64)
    art.emboss(plates.inside - 0.2, 2, 1.6).tint(1 + 0.1 * plates.lot)
    m.rivet(art, 1.8 - np.hypot(centred(plates.x - 5.3, 10.67), np.abs(plates.y) - 26.5))
    return m.streak(m.corrode(m.corrode(art, 0.6, COPPER, 0.26), 0.25, GREY, 0.2), 0.2)


def ribbed() -> Relief:
    art = steel(128, 128, 33, 0.33)
    art.emboss(np.minimum(5.5 - np.abs(centred(art.x - 8, 16)), art.band(7, 121)), 2.4, 2.5)
    m.rivet(art, art.disc(8, 0, 1.8, every=(16, 128)))
    return m.streak(m.corrode(art, 0.3))


def tread() -> Relief:
    art = steel(128, 128, 34, 0.27)
    plates, studs = art.tiles(64), art.tiles(8)
    flip = np.where((art.x // 8 + art.y // 8) % 2, 1, -1)
    lozenge = 1.3 - np.hypot((studs.x + flip * studs.y) / 4.5, (studs.x - flip * studs.y) * 0.7)
    art.emboss(np.minimum(lozenge, plates.inside - 6), 1.1, 1).emboss(plates.inside - 0.2, 1.8)
    m.corner_rivets(art, plates, 27.5, 27.5)
    return m.corrode(art.tint(1 + 0.08 * plates.lot), 0.35, SAND, 0.22)


def floor() -> Relief:
    art = m.metal((128, 128), 35, SAND, 0.3)
    plates = art.tiles(64)
    octagon = np.minimum(plates.inside, (52 - np.abs(plates.x) - np.abs(plates.y)) * 0.7)
    art.fill(-octagon, GREY, 0.22 + 0.02 * art.noise(4), gloss=0.7)
    art.emboss(np.abs(octagon) - 0.3, 1.6).emboss(octagon - 7, -0.8, 1)
    m.rivet(art, art.disc(0, 0, 3, every=(64, 64)), 3)
    return m.corrode(m.scratch(art.tint(1 + 0.08 * plates.lot), 24), 0.25)


def concrete() -> Relief:
    art = m.stone((128, 128), 36, GREY, 0.37, SAND, 0.6)
    pours = art.tiles(128, 64)
    m.lay(art, pours, 1.5, 0.6, 0.05)
    art.dome(2.4 - np.hypot(np.abs(pours.x) - 44, np.abs(pours.y) - 18), 2.4, -2.5)
    return m.streak(m.corrode(m.crack(art, 0.3), 0.05), 0.22)


def beam() -> Relief:
    art = m.metal((128, 32), 37, COPPER, 0.24)
    web = np.minimum(art.band(6, 26), 29 - np.abs(centred(art.x - 32, 64)))
    art.emboss(art.band(0.2, 31.8), 1.5).emboss(web, -2.5, 1.5)
    m.rivet(art, np.minimum(art.disc(8, 16, 2.2, every=(16, 32)), web), 2.2)
    return m.corrode(m.scratch(art, 5), 0.45, SKIN, 0.25)


def hazard() -> Relief:
    art = steel(64, 16, 38)
    return m.corrode(warn(art.emboss(art.band(0.2, 15.8), 1.5), art.band(2, 14)), 0.2)


def trim() -> Relief:
    art = steel(64, 16, 39, 0.3)
    art.emboss(art.frame(0.2), 2, 2)
    return m.corrode(m.rivet(art, art.disc(8, 8, 2, every=(16, 16)), 2), 0.3)


def pipes() -> Relief:
    art = steel(128, 64, 40, 0.08)
    for top, bottom, ramp, tone in (
        (2, 22, COPPER, 0.3),
        (25, 35, GREY, 0.38),
        (38, 62, TEAL, 0.65),
    ):
        pipe = art.band(top, bottom)
        art.fill(pipe, ramp, tone + 0.02 * art.noise(32, 4), 0.9).dome(pipe, (bottom - top) / 2)
        collar = np.minimum(pipe + 1, 3 - np.abs(centred(art.x - top * 3, 64)))
        art.fill(collar, GREY, 0.33, 1).emboss(collar, 1.5, 1)
    return m.corrode(art, 0.05)


def vent() -> Relief:
    art = steel(64, 64, 41)
    louvres(art.emboss(art.frame(0.2), 2, 2), art.frame(9, 4))
    return m.corrode(m.corner_rivets(art, art.tiles(64), 26.5, 26.5), 0.3)


def console() -> Relief:
    art = m.metal((64, 64), 42, TEAL, 0.5)
    screen = art.box(6, 6, 58, 36, 3)
    art.emboss(art.frame(0.2), 2, 2).emboss(screen + 1, -2, 2)
    m.corrode(art, 0.2).fill(screen - 1, TEAL, 0.12 + 0.1 * cover(1 - art.tiles(8).inside))
    art.glow(tremor(art, 9, 55, 21, 11, 1.3), GLOW_LIME, 0.9, 0.4)
    for x, ramp in ((10, GLOW_RED), (18, GLOW_LIME), (26, GLOW_ICE)):
        art.emboss(art.box(x - 3, 41, x + 3, 47), -1).glow(art.box(x - 2, 42, x + 2, 46), ramp, 0.6)
    for x in (41, 53):
        art.fill(art.disc(x, 49, 4.5), GREY, 0.4, 1).emboss(art.disc(x, 49, 4.5), 2)
        art.fill(art.stroke([(x, 49), (x + 2, 46)], 1), GREY, 0.05)
    return louvres(art, art.box(6, 50, 31, 60))


def door() -> Relief:
    art = steel(64, 128, 43, 0.32)
    art.emboss(art.frame(0.2), 2.5, 2)
    for top, bottom in ((8, 52), (76, 104)):
        inset = art.box(9, top, 55, bottom, 7)
        art.emboss(inset, -2, 2).fill(inset - 2, TEAL, 0.6 + 0.03 * art.noise(16), 0.5)
    art.fill(epicentre(art, 32, 30, 13, 2.6), SAND, 0.7)
    warn(art, art.box(3, 110, 61, 124)).emboss(art.box(4, 57, 60, 71), 1.5)
    m.corrode(m.scratch(art), 0.3).emboss(art.box(14, 61, 50, 67), -1.5, 1)
    return art.glow(art.box(16, 62, 48, 66), GLOW_ICE, 0.6 - np.abs(art.x - 32) / 24)


def lift() -> Relief:
    art = steel(64, 64, 44)
    warn(art.emboss(art.frame(0.2), 2, 2), np.minimum(art.frame(1), -art.frame(8)))
    art.emboss(art.frame(9), -1.5, 1).emboss(np.minimum(chevrons(art, 12, 6), art.frame(13)), 1.2)
    return m.corrode(m.scratch(art), 0.25)


def crate() -> Relief:
    art = m.metal((64, 64), 45, RUST, 0.46)
    art.emboss(art.frame(0.2), 2).emboss(art.frame(7, 6), -2, 1.5)
    art.emboss(np.minimum(art.frame(12), 2 - np.abs(centred(art.x - 4, 8))), 1, 1)
    art.fill(np.minimum(art.frame(), -art.frame(0, 14)), GREY, 0.26, 1)
    label = art.box(17, 22, 47, 42)
    art.level += (1 - art.level) * cover(label)
    art.fill(label, SAND, 0.55).fill(outline(label - 2, 1), GREY, 0.1)
    art.fill(tremor(art, 21, 43, 32, 5, 1.2), GREY, 0.1)
    return m.corrode(m.scratch(art), 0.3, SKIN, 0.2)


def grate() -> Relief:
    art = steel(64, 64, 46, 0.3)
    bars = np.maximum(3 - art.tiles(32).inside, 1.2 - art.tiles(8).inside)
    return m.corrode(art.emboss(bars + 0.5, 1.5), 0.5).keep(bars)


TEXTURES = {
    "works_panel": panel,
    "works_rusty": rusty,
    "works_ribbed": ribbed,
    "works_concrete": concrete,
    "works_plain": lambda: m.corrode(m.scratch(steel(64, 64, 47, 0.25), 5), 0.5),
    "works_tread": tread,
    "works_floor": floor,
    "works_beam": beam,
    "works_hazard": hazard,
    "works_trim": trim,
    "works_pipes": pipes,
    "works_vent": vent,
    "works_console": console,
    "works_door": door,
    "works_lift": lift,
    "works_crate": crate,
    "{works_grate": grate,
}
