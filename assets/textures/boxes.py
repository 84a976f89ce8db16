"""The sides of the ammunition, health and explosive boxes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from assets.palette import COPPER, FIRE, GOLD, GREY, MOSS, RUST, SAND, SLATE, TEAL, Ramp
from assets.textures import supplies
from assets.textures.fittings import housing
from assets.textures.works import warn
from tools.kit.paint import materials as m
from tools.kit.paint.relief import Relief


def case(mark: Callable[[Relief, float, float], Relief], ramp: Ramp, tone: float) -> Relief:
    art = housing(32, 32, 111, ramp, tone)
    window = art.frame(4, 3)
    backing = (SAND, 0.95) if ramp is SAND else (GREY, 0.12)
    art.emboss(window, -1.5, 1).fill(window - 0.5, *backing)
    return mark(art, 16, 16)


def lid() -> Relief:
    art = housing(32, 32, 112, GREY, 0.34)
    art.emboss(np.minimum(art.frame(6), 2 - np.abs(art.y % 8 - 4)), -1, 1)
    return m.corrode(m.scratch(art, 2), 0.2)


def explosive() -> Relief:
    art = housing(32, 64, 113, COPPER, 0.36)
    warn(art, np.minimum(art.frame(2), np.maximum(art.band(3, 13), art.band(51, 61))))
    plate = art.polygon([(16, 16), (30, 32), (16, 48), (2, 32)])
    m.corrode(art, 0.3).fill(plate, GREY, 0.08).emboss(plate, 1)
    flame = [(17, 22), (18, 29), (21, 28), (22, 35), (16, 41), (10, 35), (11, 29), (13, 31)]
    return art.glow(art.polygon(flame), FIRE, 0.6 + art.polygon(flame) / 9)


TEXTURES: dict[str, Callable[[], Relief]] = {
    "box_shells": partial(case, supplies.shells, RUST, 0.7),
    "box_nails": partial(case, supplies.nails, TEAL, 0.8),
    "box_rockets": partial(case, supplies.rocket, MOSS, 0.85),
    "box_cells": partial(case, supplies.cell, SLATE, 0.7),
    "box_health": partial(case, supplies.heart, SAND, 0.7),
    "box_mega": partial(case, supplies.heart, GOLD, 0.7),
    "box_lid": lid,
    "box_explosive": explosive,
}
