"""Stone, metal and wood, and what time does to them."""

import numpy as np

from assets.palette import BROWN, MOSS, RUST, SKIN, Ramp
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Cells, Field, blur, cover, ramp_up


def stone(
    size: tuple[int, int], seed: int, ramp: Ramp, tone: float, vein: Ramp, rough: float = 1
) -> Relief:
    """A dressed slab: mottled, pitted, and stained here and there with the `vein` colour."""
    art = Relief(*size, seed)
    mottle = 0.022 * art.noise(32, rough=0.75) + 0.012 * art.noise(2)
    art.paint(ramp, tone + mottle)
    art.paint(
        vein, _matching(vein, ramp, tone) + mottle, 0.35 * ramp_up(art.noise(16, rough=0.9), 0, 2)
    )
    art.level += rough * (0.3 * art.noise(16, rough=0.6) - 0.6 * ramp_up(art.noise(3), 1.7, 2.6))
    return art


def _matching(ramp: Ramp, other: Ramp, tone: float) -> float:
    """The tone of `ramp` that is as bright as `tone` of the other."""
    tones = np.linspace(0, 1, 16)
    return float(np.interp(other.rgb(tone).sum(), ramp.rgb(tones).sum(axis=1), tones))


def lay(art: Relief, cells: Cells, bevel: float = 2, chip: float = 1, vary: float = 0.1) -> Relief:
    """Cut a slab into blocks, each a little askew and of its own shade, with chipped edges."""
    edge = cells.inside - 0.3 - chip * ramp_up(art.noise(8, rough=0.7), 0.2, 2.2) * 2
    art.emboss(edge, 1.9, bevel)
    art.level += 0.02 * (cells.x * np.sin(cells.lot * 40) + cells.y * np.sin(cells.lot * 71))
    return art.tint((1 + vary * cells.lot) * (0.72 + 0.28 * cover(edge - 0.2)))


def crack(art: Relief, amount: float = 0.5) -> Relief:
    """Hairline cracks, over about `amount` of the picture."""
    web = art.warp(art.pebbles(3, 3).inside, 1.6, 12)
    line = ramp_up(web, 1.0, 0.1) * ramp_up(art.noise(48), 1.0 - 2 * amount, 1.6 - 2 * amount)
    art.level -= 0.9 * line
    return art.tint(1 - 0.2 * line)


def streak(art: Relief, strength: float = 0.12) -> Relief:
    """The marks of water running down."""
    return art.tint(1 - strength * ramp_up(art.noise(4, 64) + 0.6 * art.noise(32), 0, 2.2))


def hollows(art: Relief) -> Field:
    """How far each texel lies below its surroundings."""
    return blur(art.level, 4) - art.level


def overgrow(art: Relief, amount: float = 0.5) -> Relief:
    """Moss, which starts in the joints."""
    damp = art.noise(48, rough=0.7) + 1.6 * hollows(art) + 2 * amount - 1.4
    moss = ramp_up(damp, -0.2, 0.9)
    art.level += moss * (0.5 + 0.3 * art.noise(2))
    return art.paint(MOSS, 0.55 + 0.09 * art.noise(4, rough=0.9), 0.85 * moss)


def metal(size: tuple[int, int], seed: int, ramp: Ramp, tone: float) -> Relief:
    """A rolled sheet, a little dented."""
    art = Relief(*size, seed)
    art.paint(ramp, tone + 0.016 * art.noise(16, rough=0.8) + 0.008 * art.noise(16, 1))
    art.tint(1 + 0.03 * art.noise(1))
    art.level += 0.14 * art.noise(16)
    art.gloss += 0.7
    return art


def corrode(art: Relief, amount: float = 0.4, ramp: Ramp = RUST, tone: float = 0.36) -> Relief:
    """Rust or verdigris, which gathers in seams and runs down from them."""
    seams = np.clip(hollows(art), 0, 1)
    runs = sum(np.roll(seams, step, 0) * (1 - step / 12) for step in range(12)) / 3
    wet = 0.7 * art.noise(32, rough=0.8) + runs * (1.3 + art.noise(3, 32)) + 2.5 * amount - 2
    rust = ramp_up(wet, -0.4, 1.4)
    art.gloss *= 1 - rust
    art.level += 0.12 * rust * art.noise(2)
    return art.paint(ramp, tone + 0.06 * art.noise(6, rough=0.9), 0.8 * rust)


def scratch(art: Relief, count: int = 10) -> Relief:
    """Short bright scuffs."""
    for _ in range(count):
        x, y = art.random.uniform(7, art.width - 7), art.random.uniform(5, art.height - 5)
        run, fall = art.random.uniform(-6, 6), art.random.uniform(-4, 4)
        art.tint(1 + 0.25 * cover(art.stroke([(x - run, y - fall), (x + run, y + fall)], 0.6)))
    return art


def rivet(art: Relief, heads: Field, radius: float = 1.8) -> Relief:
    """Round heads, each in a dirty ring. `heads` is made of discs of that radius."""
    art.dome(heads, radius)
    return art.tint(1 - 0.25 * cover(heads + 1) + 0.45 * cover(heads))


def corner_rivets(art: Relief, cells: Cells, x: float, y: float) -> Relief:
    """Four rivets in each cell, this far from its middle."""
    return rivet(art, 1.8 - np.hypot(np.abs(cells.x) - x, np.abs(cells.y) - y))


def planks(size: tuple[int, int], seed: int, tone: float = 0.36) -> Relief:
    """Upright boards."""
    art, width = Relief(*size, seed), 16
    boards = art.tiles(width, art.height)
    grain = art.warp(art.noise(3, 48, rough=0.7), 0.7, 32)
    art.paint(SKIN, tone + 0.025 * grain + 0.04 * boards.lot)
    art.paint(BROWN, tone + 0.1 + 0.04 * grain, 0.3 + 0.2 * art.noise(16, 64))
    art.level += 0.2 * grain
    return art.emboss(width / 2 - np.abs(boards.x) - 0.3, 1.6, 1.4)
