"""Ground, liquids and skies."""

from functools import partial

import numpy as np

from assets.palette import (
    BLOOD,
    BLUE,
    BROWN,
    COPPER,
    FIRE,
    GLOW_ICE,
    GLOW_LIME,
    GREY,
    MAUVE,
    MOSS,
    SAND,
    SKIN,
    SLATE,
    TEAL,
    Ramp,
)
from tools.kit.paint import materials as m
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import blur, ramp_up

SKY_LAYER = 128


def cliff(seed: int, ramp: Ramp, tone: float, vein: Ramp) -> Relief:
    """Wavy beds of rock, each overhanging the next, broken into tilted facets."""
    art = m.stone((128, 128), seed, ramp, tone, vein, 1.1)
    for columns, rows, depth in ((2, 4, 1.0), (4, 10, 0.5)):
        facets = art.pebbles(columns, rows, 0.45)
        tilt = 0.12 * facets.x * np.sin(facets.lot * 30) + 0.14 * facets.y + facets.lot
        art.level += depth * art.warp(tilt, 1.2, 16)
    beds = art.warp(art.noise(256, 16, rough=0.7), 1.4, 48)
    art.level += 0.9 * beds
    return art.tint(1 + 0.07 * beds)


def dirt() -> Relief:
    art = m.stone((128, 128), 73, SKIN, 0.33, BROWN, 1.5)
    stones = art.pebbles(10, 10)
    pebble = np.minimum(stones.inside - 1, 4.5 * stones.lot - np.hypot(stones.x, stones.y * 1.3))
    return art.fill(pebble, SAND, 0.33 + 0.03 * art.noise(8)).dome(pebble, 2.5, 1.6)


def grass() -> Relief:
    art = Relief(128, 128, 74)
    blades = art.warp(art.noise(1.5, 4), 1.5, 16)
    art.paint(MOSS, 0.62 + 0.05 * art.noise(32, rough=0.7) + 0.06 * blades)
    art.paint(BROWN, 0.55 + 0.06 * blades, 0.6 * ramp_up(art.noise(32, rough=0.8), 0.3, 2))
    art.level += 0.35 * blades + 0.5 * art.noise(8)
    return art


def sand() -> Relief:
    art = m.stone((128, 128), 75, SAND, 0.53, SKIN, 0.4)
    art.level += 0.55 * np.sin((art.y + 3 * art.noise(48, rough=0.3)) * np.pi / 8)
    return art


def vines() -> Relief:
    art = Relief(64, 128, 76)
    leaves = art.pebbles(10, 20)
    thicket = art.noise(12, 96, rough=0.3) + 1.5 - art.y / 48 + 0.4 * leaves.lot
    leaf = np.minimum(leaves.inside, 3.6 - np.hypot(leaves.x, leaves.y * 0.8))
    art.paint(MOSS, 0.7 + 0.22 * leaves.lot).dome(leaf, 3, 1.5)
    return art.keep(np.minimum(np.minimum(leaf, thicket), 126 - art.y))


def water(seed: int, ramp: Ramp, tone: float) -> Relief:
    """The net of light that ripples throw."""
    art = Relief(64, 64, seed)
    net = blur(ramp_up(art.warp(art.pebbles(4, 4).inside, 1.6, 16), 3, 0), 1)
    return art.paint(ramp, tone + 0.3 * net * (1 + 0.3 * art.noise(16)) + 0.05 * art.noise(32))


def slime() -> Relief:
    art = water(79, MOSS, 0.55)
    bubbles = art.pebbles(5, 6)
    bubble = 3.5 * bubbles.lot - np.hypot(bubbles.x, bubbles.y)
    return art.dome(bubble + 1, 3).glow(bubble - 1, GLOW_LIME, 0.5 + bubble / 6, 0.2)


def lava() -> Relief:
    art = Relief(64, 64, 80).paint(BLOOD, 0.5)
    crust = blur(art.warp(art.pebbles(4, 4).inside, 1.6, 16), 1)
    return art.glow(art.frame(), FIRE, 0.88 - 0.62 * ramp_up(crust, -1, 5) + 0.07 * art.noise(16))


def teleporter() -> Relief:
    art = Relief(64, 64, 81)
    swirl = np.abs(art.warp(art.noise(16, rough=0.3), 2, 32))
    art.paint(BLUE, 0.25 + 0.06 * art.noise(16)).paint(SLATE, 1.0, ramp_up(swirl, 0.7, 0) * 0.9)
    return art.glow(0.09 - swirl, GLOW_ICE, 0.3, 0.1)


def sky(seed: int, *layers: tuple[Ramp, float], stars: bool = False) -> Relief:
    """Near clouds on the left and far sky on the right, from four colours.

    They are the open sky, its haze, the clouds' shade, and their sunlit edges.
    """
    clear, haze, shade, sunlit = layers
    art, half = Relief(2 * SKY_LAYER, SKY_LAYER, seed), Relief(SKY_LAYER, SKY_LAYER, seed)
    far, near, grain = (
        np.tile(field, 2)
        for field in (half.noise(64, 32), half.noise(32, 26, rough=0.55), half.noise(1))
    )
    front = art.x < SKY_LAYER
    art.paint(clear[0], clear[1] + 0.025 * far + 0.008 * grain)
    art.paint(*haze, 0.7 * ramp_up(far, -0.4, 2.2))
    if stars:
        art.paint(GREY, 0.8, ramp_up(np.tile(half.noise(1) + half.noise(1), 2) - far / 4, 3.2, 3.9))
    slope = blur(near - np.roll(near, (3, 2), (0, 1)), 1)
    thick = ramp_up(near, 0.2, 1.1) * front
    art.paint(shade[0], shade[1] + 0.01 * grain - 0.03 * near, thick)
    art.paint(*sunlit, ramp_up(near, 0.15, 0.8) * ramp_up(slope, -0.3, 1.1) * front)
    art.paint(*haze, 0.35 * front * ramp_up(near, 0.9, 0.2))
    return art.keep(np.where(front, near - 0.2, 1))


TEXTURES = {
    "land_cliff": partial(cliff, 71, SAND, 0.38, MAUVE),
    "land_basalt": partial(cliff, 72, GREY, 0.26, SLATE),
    "land_dirt": dirt,
    "land_grass": grass,
    "land_sand": sand,
    "{land_vines": vines,
    "*water": partial(water, 77, TEAL, 0.6),
    "*water_deep": partial(water, 78, SLATE, 0.3),
    "*slime": slime,
    "*lava": lava,
    "*teleport": teleporter,
    "sky_dusk": partial(sky, 82, (SLATE, 0.76), (MAUVE, 0.95), (MAUVE, 0.82), (SKIN, 1.0)),
    "sky_night": partial(
        sky, 83, (SLATE, 0.1), (SLATE, 0.24), (SLATE, 0.2), (SLATE, 0.5), stars=True
    ),
    "sky_ember": partial(sky, 84, (BLOOD, 0.3), (COPPER, 0.3), (SKIN, 0.14), (COPPER, 0.6)),
}
