"""What our world is made of: a miner's iron, brass and canvas, and the rock and fire below."""

from assets import palette
from tools.kit.modelling.material import Material
from tools.kit.modelling.patterns import bumps, mottle, scales
from tools.kit.modelling.regions import blotches, cracks

_BEATEN = (mottle(3, 0.07), bumps(1.6, 0.035))

RUST = Material(palette.RUST, 0.5, (mottle(1.2, 0.2),), hard=True)
STEEL = Material(palette.GREY, 0.37, _BEATEN, gloss=0.3, hard=True)
IRON = Material(palette.GREY, 0.24, _BEATEN, gloss=0.2, hard=True)
OLD_IRON = IRON.stained(RUST.toned(0.36), blotches(4, 0.22))
BLUED = Material(palette.SLATE, 0.22, _BEATEN, gloss=0.32, hard=True)
BRASS = Material(palette.GOLD, 0.35, _BEATEN, gloss=0.34, hard=True)
BRONZE = Material(palette.RUST, 0.62, _BEATEN, gloss=0.5, hard=True)
COPPER = Material(palette.COPPER, 0.3, _BEATEN, gloss=0.28, hard=True)
VERDIGRIS = Material(palette.TEAL, 0.62, _BEATEN, gloss=0.45, hard=True)
RED_PAINT = Material(palette.BLOOD, 0.82, _BEATEN, gloss=0.3, hard=True)

WOOD = Material(palette.SKIN, 0.44, (mottle((9, 0.5, 0.5), 0.16),), gloss=0.12)
LEATHER = Material(palette.SKIN, 0.34, (bumps(1.8, 0.07),), gloss=0.1)
RUBBER = Material(palette.GREY, 0.17, (mottle(2, 0.04),), gloss=0.12)
CREASES = (bumps((5, 5, 1.6), 0.13), mottle(5, 0.06))
DRAPES = (mottle((1.5, 1.5, 14), 0.34), mottle(4, 0.06))
CANVAS = Material(palette.SAND, 0.46, CREASES)

BONE = Material(palette.SAND, 0.7, (mottle(1.5, 0.12),), gloss=0.18)
MEAT = Material(palette.BLOOD, 0.78, (bumps(1.5, 0.3),), gloss=0.35)
GULLET = Material(palette.BLOOD, 0.62, (mottle(1.5, 0.2),))
DARKNESS = Material(palette.GREY, 0.02)

EMBER = Material(palette.FIRE, 0.62, (mottle(1.5, 0.2),), glows=True)
FLARE = Material(palette.GLOW_WHITE, 0.2, glows=True)
ARC = Material(palette.GLOW_ICE, 0.3, (mottle(1.2, 0.4),), glows=True)
VENOM = Material(palette.GLOW_LIME, 0.7, (mottle(1.5, 0.4),), glows=True)
WARNING = Material(palette.GLOW_RED, 0.75, (mottle(1.5, 0.2),), glows=True)


def basalt(size: float, tone: float = 0.26) -> Material:
    """Dark rock, broken into blocks of about `size`."""
    return Material(palette.GREY, tone, (scales(size, 0.11), bumps(size / 3, 0.04)), gloss=0.06)


def cooling_lava(size: float, heat: float = 0.0) -> Material:
    """Basalt whose joints glow; more of them do as `heat` goes from -1 to 1."""
    return basalt(size, 0.2).stained(EMBER, cracks(size, size / 7) & blotches(size * 2, -heat))
