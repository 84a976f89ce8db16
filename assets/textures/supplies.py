"""The signs for ammunition and health, shared by their boxes and the status bar."""

import numpy as np

from assets.palette import BLOOD, COPPER, GLOW_ICE, GLOW_RED, GOLD, GREY, SAND, SLATE
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import cover


def shells(art: Relief, x: float, y: float) -> Relief:
    """Each of these fills about 18 texels each way, round (x, y)."""
    for left in (x - 9, x - 2.5, x + 4):
        case = art.box(left, y - 8, left + 5, y + 8)
        art.fill(case, BLOOD, 1, 0.8).paint(COPPER, 0.45, cover(case) / 2).dome(case, 2.5, 1.5)
        art.fill(np.minimum(case, art.y - y - 3), GOLD, 0.75, 1)
    return art


def nails(art: Relief, x: float, y: float) -> Relief:
    for at in (x - 6.5, x - 0.5, x + 5.5):
        outline = ((0, -11), (1.7, -3), (1.5, 7), (-1.5, 7), (-1.7, -3))
        spike = art.polygon([(at + right, y + down) for right, down in outline])
        nail = np.maximum(spike, art.box(at - 2.5, y + 6, at + 2.5, y + 8))
        art.fill(nail, GREY, 0.7, 1).emboss(nail + 0.5, 1, 2)
    return art


def rocket(art: Relief, x: float, y: float) -> Relief:
    fins = art.polygon([(x, y - 1), (x + 7, y + 6), (x + 7, y + 9), (x - 7, y + 9), (x - 7, y + 6)])
    body = art.polygon(
        [(x, y - 11), (x + 3.5, y - 5), (x + 3.5, y + 8), (x - 3.5, y + 8), (x - 3.5, y - 5)]
    )
    art.fill(fins, COPPER, 0.5).fill(body, SAND, 0.8, 1).dome(body, 3.5, 2)
    return art.fill(np.minimum(body, y - 4 - art.y), COPPER, 0.45)


def cell(art: Relief, x: float, y: float) -> Relief:
    case = np.maximum(art.box(x - 7, y - 7, x + 7, y + 9, 2), art.box(x - 3, y - 10, x + 3, y))
    art.fill(case, SLATE, 0.55, 1).emboss(case, 1.5)
    bolt = [(3, -6), (1, -1), (5, -1), (-3, 8), (-1, 2), (-5, 2)]
    return art.glow(art.polygon([(x + right, y + down) for right, down in bolt]), GLOW_ICE, 0.6)


def heart(art: Relief, x: float, y: float) -> Relief:
    lobes = np.maximum(art.disc(x - 4, y - 3, 4.8), art.disc(x + 4, y - 3, 4.8))
    shape = np.maximum(lobes, art.polygon([(x - 8, y), (x, y - 3), (x + 8, y), (x, y + 9)]))
    return art.emboss(shape + 1, -1).glow(shape, GLOW_RED, 0.45 + shape / 5 - (art.y - y) / 30, 0.3)
