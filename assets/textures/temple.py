"""The temple: sunlit sandstone, with glazed green tiles, bronze and red cloth."""

import numpy as np

from assets.palette import BLOOD, BROWN, FIRE, GLOW_ICE, GOLD, GREY, RUST, SAND, SKIN, TEAL
from assets.textures.motifs import epicentre, pointed_arch, tremor
from tools.kit.paint import materials as m
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Field, centred, cover, outline, ramp_up


def sandstone(width: int, height: int, seed: int, tone: float = 0.5, rough: float = 1) -> Relief:
    return m.stone((width, height), seed, SAND, tone, SKIN, rough)


def glaze(art: Relief, shape: Field, tone: float = 0.62) -> Relief:
    """Sink a shape and line it with small green tiles."""
    tiles = art.tiles(4)
    art.emboss(shape + 0.5, -1.4, 1)
    return art.fill(shape, TEAL, tone + 0.1 * tiles.lot + 0.03 * art.noise(8), gloss=0.5)


def gild(art: Relief, shape: Field, height: float = 1.4) -> Relief:
    art.fill(shape, GOLD, 0.55 + 0.05 * art.noise(8), gloss=1).paint(BROWN, 0.95, cover(shape) / 2)
    return art.emboss(shape + 0.4, height, 1.4)


def block() -> Relief:
    art = sandstone(128, 128, 1)
    m.lay(art, art.courses([32], 64, vary=0.14), bevel=2.6, chip=1.2)
    return m.streak(m.crack(art, 0.25))


def brick() -> Relief:
    art = m.stone((128, 128), 2, SKIN, 0.47, SAND)
    bricks = art.courses([16], 32, vary=0.1)
    art.paint(SAND, 0.45 + 0.025 * art.noise(4), ramp_up(np.sin(bricks.lot * 25), 0, 1) * 0.7)
    return m.streak(m.lay(art, bricks, bevel=1.8, chip=0.8, vary=0.16))


def mossy() -> Relief:
    art = m.stone((128, 128), 3, SAND, 0.38, TEAL, 1.4)
    m.lay(art, art.courses([24, 16, 24], 42, vary=0.25), bevel=3, chip=1.5, vary=0.14)
    return m.streak(m.overgrow(art), 0.2)


def floor() -> Relief:
    art = m.stone((128, 128), 4, SAND, 0.44, GREY, 0.7)
    slabs = art.tiles(64)
    corners = 9 - np.abs(centred(art.x, 64)) - np.abs(centred(art.y, 64))
    m.lay(art, slabs._replace(inside=np.minimum(slabs.inside, np.abs(corners) * 0.7)), 1.6, 0.7)
    art.fill(corners - 1.2, TEAL, 0.55 + 0.05 * art.noise(4))
    return m.crack(art, 0.3)


def paving() -> Relief:
    art = m.stone((128, 128), 5, SAND, 0.38, GREY)
    m.lay(art, art.pebbles(6, 6, 0.33), bevel=3, chip=0.6, vary=0.17)
    return m.overgrow(art, 0.05)


def mosaic() -> Relief:
    art = sandstone(64, 64, 6, 0.6, 0.4)
    tiles = art.tiles(4)
    reach = np.abs(art.x - tiles.x - 32) + np.abs(art.y - tiles.y - 32)
    art.paint(TEAL, 0.75, reach < 22).paint(TEAL, 0.42, abs(reach - 32) < 5)
    art.paint(TEAL, 0.75, reach > 46).paint(RUST, 0.7, abs(reach - 32) > 22)
    art.emboss(np.minimum(tiles.x, tiles.y) + 1.5, 0.5, 1)
    return art.tint(1 + 0.12 * tiles.lot + 0.04 * art.noise(16))


def smooth() -> Relief:
    return m.crack(sandstone(128, 128, 7, 0.56, 0.8), 0.2)


def column() -> Relief:
    art = sandstone(64, 128, 8, 0.56, 0.7)
    art.dome(3.4 - np.abs(centred(art.x - 4, 8)), 3.4, -1.7)
    art.emboss(art.band(0.3, 63.7), 1.2).emboss(art.band(64.3, 127.7), 1.2)
    return m.streak(art)


def frieze() -> Relief:
    art = sandstone(128, 32, 9, 0.56, 0.6)
    art.emboss(art.frame(0.2), 1.2)
    glaze(art, art.band(6, 26), 0.5)
    return gild(art, np.maximum(*(tremor(art, x, x + 64, 16, 7, 2) for x in (0, 64))))


def cornice() -> Relief:
    art = sandstone(128, 32, 10, 0.58, 0.5)
    art.emboss(art.band(0, 7), 3, 1.2).dome(art.band(7, 13), 3, 2.2).dome(art.band(25, 32), 3.5, 2)
    dentils = np.minimum(art.band(13, 22), 2.8 - np.abs(centred(art.x - 4, 8)))
    art.tint(1 - 0.3 * cover(art.band(13, 25)) * (1 - cover(dentils)))
    return m.streak(art.emboss(dentils + 0.4, 2, 1))


def plinth() -> Relief:
    art = m.stone((128, 32), 11, SAND, 0.36, GREY)
    art.dome(art.band(0, 7), 3.5, 2.5).emboss(np.minimum(art.tiles(64, 32).inside, art.y - 9), 2)
    return m.overgrow(art.tint(1.12 - art.y / 110), 0.1)


def step() -> Relief:
    art = sandstone(128, 16, 12, 0.47, 0.7)
    art.dome(art.band(0, 6), 3, 2).emboss(32 - np.abs(art.tiles(64, 16).x), 1)
    return art.tint(1.2 - art.y / 40)


def panel() -> Relief:
    art = sandstone(128, 128, 13, 0.52, 0.7)
    art.emboss(art.frame(0.2), 2, 2).emboss(art.frame(10), -2.5, 3)
    art.dome(outline(art.frame(18, 16), 4), 2)
    art.dome(outline(art.disc(64, 64, 38), 6), 3)
    glaze(art, art.disc(64, 64, 34), 0.5)
    return m.streak(m.crack(gild(art, epicentre(art, 64, 64, 26, 5), 2), 0.2))


def niche() -> Relief:
    art = sandstone(64, 128, 14, 0.52, 0.7)
    arch = pointed_arch(art, 32, 20, 46, 114)
    art.emboss(art.frame(0.2), 1.5).dome(outline(arch + 4, 6), 3).emboss(arch, -4, 4)
    glaze(art, arch - 5, 0.48)
    gild(art, np.maximum(epicentre(art, 32, 50, 10, 2), art.box(31, 64, 33, 102)))
    return m.streak(art)


def coffer() -> Relief:
    art = sandstone(64, 64, 15, 0.46, 0.6)
    art.emboss(art.frame(6), -2, 2).emboss(art.frame(12), -2, 2)
    glaze(art, art.frame(17), 0.45)
    across, down = art.offsets(32, 32)
    return gild(art, 3.2 - np.sqrt(np.abs(across)) - np.sqrt(np.abs(down)) + 0.4, 2)


def door() -> Relief:
    """One leaf; its mirror image makes the pair."""
    art = m.planks((64, 128), 16, 0.3)
    straps = np.maximum.reduce([-art.frame(5), art.band(24, 34), art.band(94, 104)])
    art.level *= 1 - cover(straps)
    art.fill(straps, BROWN, 0.62 + 0.04 * art.noise(8), gloss=1).emboss(straps, 2.6)
    for y in (29, 99):
        m.rivet(art, art.disc(8, y, 2.2, every=(16, 128)), 2.2)
    boss = art.disc(32, 64, 19)
    art.level *= 1 - cover(boss)
    art.fill(boss, TEAL, 0.45 + 0.04 * art.noise(6)).emboss(boss, 2.6)
    return m.corrode(gild(art, epicentre(art, 32, 64, 14, 3)), 0.2, TEAL, 0.5)


def roof() -> Relief:
    art = m.metal((64, 64), 17, TEAL, 0.55)
    scales = art.courses([16], 16)
    tip = 8.2 - np.hypot(scales.x, np.maximum(scales.y, 0))
    art.level += cover(tip) * (scales.y + 9) / 6
    art.tint((0.95 + 0.12 * scales.lot * cover(tip) + scales.y / 45) * (0.6 + 0.4 * cover(tip)))
    return m.corrode(art, 0.2, BROWN, 0.5)


def banner() -> Relief:
    art = Relief(64, 128, 18)
    cloth = art.polygon([(6, -2), (58, -2), (58, 126), (32, 108), (6, 126)])
    art.paint(BLOOD, 0.78 + 0.04 * art.noise(2))
    art.level += 1.1 * art.noise(12, 128, rough=0.2)
    for shape in (outline(cloth - 5, 2), epicentre(art, 32, 42, 15, 3)):
        gild(art, shape, 0.4)
    gild(art, tremor(art, 12, 52, 80, 11, 2.2), 0.4)
    return gild(art, art.band(0, 5), 2).keep(np.maximum(cloth, art.band(0, 5)))


def window() -> Relief:
    art = sandstone(64, 128, 19, 0.45)
    arch = pointed_arch(art, 32, 24, 46, 120)
    panes = art.pebbles(6, 10, 0)
    art.dome(outline(arch + 3, 6), 3).fill(arch, GREY, 0.08)
    rose, mark = art.disc(32, 44, 19), epicentre(art, 32, 44, 15, 4.5)
    glass = np.minimum.reduce([arch - 1.5, panes.inside - 0.6, -rose - 1, np.abs(art.x - 32) - 1])
    art.glow(glass, FIRE, 0.55 + 0.14 * panes.lot + art.y / 450 + 0.03 * art.noise(4), 0.1)
    return art.glow(mark, GLOW_ICE, 0.2 + 0.3 * art.noise(6), 0.3)


TEXTURES = {
    "temple_block": block,
    "temple_brick": brick,
    "temple_mossy": mossy,
    "temple_smooth": smooth,
    "temple_floor": floor,
    "temple_paving": paving,
    "temple_mosaic": mosaic,
    "temple_column": column,
    "temple_frieze": frieze,
    "temple_cornice": cornice,
    "temple_plinth": plinth,
    "temple_step": step,
    "temple_panel": panel,
    "temple_niche": niche,
    "temple_coffer": coffer,
    "temple_planks": lambda: m.planks((128, 128), 20),
    "temple_door": door,
    "temple_roof": roof,
    "temple_bronze": lambda: m.corrode(m.metal((64, 64), 21, BROWN, 0.7), 0.45, TEAL, 0.6),
    "temple_window": window,
    "{temple_banner": banner,
}
