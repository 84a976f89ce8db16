"""The deep: what the drills found. Blue basalt and black iron, with fire in the cracks."""

import numpy as np

from assets.palette import BLOOD, COPPER, FIRE, GREY, MAUVE, SAND, SLATE
from assets.textures.motifs import epicentre, pointed_arch, tremor
from tools.kit.paint import materials as m
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Field, centred, cover, outline, ramp_up


def basalt(width: int, height: int, seed: int, tone: float = 0.3, rough: float = 1.2) -> Relief:
    art = m.stone((width, height), seed, GREY, tone, MAUVE, rough)
    blue = 0.45 + 0.1 * art.noise(16, rough=0.9) + 0.12 * art.noise(1)
    return art.paint(SLATE, tone * 1.4 + 0.05 * art.noise(16, rough=0.8), blue)


def burn(art: Relief, shape: Field) -> Relief:
    """Cut a shape down to the fire."""
    art.emboss(shape + 1.5, -2, 1.5).paint(COPPER, 0.25, 0.6 * ramp_up(shape, -3, 0))
    return art.glow(shape, FIRE, 0.5 + 0.2 * np.minimum(shape, 2) + 0.09 * art.noise(16), 0.25)


def block() -> Relief:
    art = basalt(128, 128, 51)
    m.lay(art, art.courses([40, 24], 64, 0.4, vary=0.2), bevel=3.5, chip=1.6, vary=0.14)
    return m.streak(m.crack(art, 0.4), 0.2)


def brick() -> Relief:
    art = basalt(128, 128, 52, 0.27)
    return m.streak(m.lay(art, art.courses([12, 10, 10], 25, vary=0.3), 2, 0.8, 0.22), 0.2)


def honeycomb() -> Relief:
    art = basalt(128, 128, 53, 0.27, 0.9)
    return m.crack(m.lay(art, art.pebbles(4, 4, 0.07), 2.5, 1, 0.18), 0.3)


def floor() -> Relief:
    art = basalt(128, 128, 54, 0.3, 0.7)
    art.paint(BLOOD, 0.45 + 0.05 * art.noise(8), 0.55 * ((art.x // 32 + art.y // 32) % 2))
    return m.crack(m.lay(art, art.tiles(32), 1.6, 0.9), 0.5)


def embers() -> Relief:
    art = basalt(128, 128, 55, 0.2, 2)
    joints = art.warp(art.pebbles(4, 4).inside, 1.4, 16)
    art.emboss(joints, 3, 7)
    return burn(art, 0.8 + 0.5 * art.noise(32) - joints)


def runes() -> Relief:
    art = basalt(128, 32, 56, 0.28, 0.7)
    art.dome(art.band(0, 5), 2.5).dome(art.band(27, 32), 2.5)
    burn(art, tremor(art, 34, 126, 16, 7, 1.8))
    return burn(art, epicentre(art, 16, 16, 7.5, 1.5))


def trim() -> Relief:
    art = basalt(128, 32, 57, 0.33, 0.7)
    teeth = art.y - 7 - 2 * np.abs(centred(art.x, 16))
    art.emboss(art.band(0, 6), 2.5).dome(art.band(26, 32), 3).tint(1 - 0.3 * cover(teeth))
    return art.emboss(np.minimum(-teeth / 2, art.band(6, 26)), 2.5, 3)


def iron() -> Relief:
    art = m.metal((64, 64), 58, GREY, 0.18)
    plates = art.tiles(32)
    art.emboss(plates.inside - 0.2, 1.8).emboss(7 - np.abs(plates.x) - np.abs(plates.y), 5, 7)
    return m.corrode(m.corner_rivets(art, plates, 11.5, 11.5), 0.3, COPPER, 0.16)


def arcade() -> Relief:
    art = basalt(64, 128, 59, 0.32, 0.8)
    arch = pointed_arch(art, 32, 23, 48, 118)
    art.dome(outline(arch + 3, 6), 3).emboss(arch, -3, 3).tint(1 - 0.25 * cover(arch))
    for x in (22, 42):
        lancet = pointed_arch(art, x, 6.5, 66, 112)
        art.dome(outline(lancet + 1.5, 3), 1.5).emboss(lancet, -3, 3).tint(1 - 0.4 * cover(lancet))
    return burn(m.streak(art, 0.2), epicentre(art, 32, 38, 9, 1.7))


def column() -> Relief:
    art = basalt(64, 128, 60, 0.32, 0.8)
    art.dome(7.6 - np.abs(centred(art.x - 8, 16)), 7.6, 5)
    ring = art.band(58, 70)
    art.level += (6 - art.level) * cover(ring)
    art.fill(ring, GREY, 0.2 + 0.02 * art.noise(4), 1)
    return m.streak(m.rivet(art, art.disc(8, 64, 2.5, every=(16, 128)), 2.5), 0.2)


def bones() -> Relief:
    """A rib cage set in the wall."""
    art = basalt(64, 64, 61, 0.12)
    across = np.abs(art.x - 32)
    ribs = np.minimum(3.8 - across / 22 - np.abs(centred(art.y - across**2 / 70, 16)), 30 - across)
    spine = 5 + 1.5 * np.cos(art.y * np.pi / 4) - across
    bone = np.maximum(ribs, spine)
    art.fill(bone, SAND, 0.5 + 0.04 * art.noise(8, rough=0.8) - across / 200).dome(bone, 4, 3)
    return m.corrode(art, 0.1, BLOOD, 0.35)


def door() -> Relief:
    art = m.metal((64, 128), 62, GREY, 0.2)
    art.emboss(art.frame(0.2), 2.5, 2).emboss(art.frame(9), -2, 2)
    studs = art.tiles(16)
    spikes = 5 - np.abs(centred(art.x, 16)) - np.abs(studs.y)
    art.emboss(np.minimum.reduce([spikes, art.frame(10), -art.disc(32, 64, 23)]), 4, 5)
    m.rivet(art, 1.8 - np.hypot(np.abs(art.x - 32) - 27, studs.y))
    art.dome(outline(art.disc(32, 64, 20), 4), 2)
    return burn(m.corrode(art, 0.35, COPPER, 0.16), epicentre(art, 32, 64, 13, 2.2))


def bars() -> Relief:
    art = m.metal((64, 64), 63, GREY, 0.22)
    rods, rail = 2.2 - np.abs(centred(art.x - 8, 16)), art.band(28, 36)
    art.dome(np.minimum(rods, -rail), 2.2).emboss(rail, 3, 1.2)
    m.rivet(art, art.disc(8, 32, 2, every=(16, 64)), 2)
    return m.corrode(art, 0.3, COPPER, 0.2).keep(np.maximum(rods, rail))


TEXTURES = {
    "deep_block": block,
    "deep_brick": brick,
    "deep_smooth": lambda: m.crack(basalt(128, 128, 64), 0.4),
    "deep_honeycomb": honeycomb,
    "deep_floor": floor,
    "deep_embers": embers,
    "deep_runes": runes,
    "deep_trim": trim,
    "deep_iron": iron,
    "deep_arcade": arcade,
    "deep_column": column,
    "deep_bones": bones,
    "deep_door": door,
    "{deep_bars": bars,
}
