"""Large lettering: numerals, headings, the logo, and the pictures behind console and menus."""

import numpy as np

from assets.palette import COPPER, FIRE, GLOW_ICE, GREY, SAND, SLATE, Indices, Ramp
from assets.textures.motifs import epicentre, tremor
from tools.kit.paint import materials as m
from tools.kit.paint.lettering import lettering
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Field, blur, cover, outline, ramp_up

_HEADINGS = {
    "complete": ("COMPLETED", 192),
    "finale": ("CONGRATULATIONS", 288),
    "loading": ("LOADING", 144),
    "pause": ("PAUSED", 128),
    "ranking": ("RANKINGS", 168),
    "ttl_main": ("MAIN", 96),
    "ttl_sgl": ("NEW GAME", 160),
    "p_load": ("LOAD", 104),
    "p_save": ("SAVE", 88),
    "p_option": ("OPTIONS", 144),
}


def cast(art: Relief, shape: Field, ramp: Ramp, tone: Field | float) -> Relief:
    """Letters of bevelled metal with a dark rim, and nothing round them."""
    art.paint(GREY, 0.04).fill(shape, ramp, tone + 0.015 * art.noise(4), gloss=0.6)
    return art.emboss(shape + 0.3, 0.9, 1.6).keep(shape + 1.2)


def numeral(character: str, alarmed: bool) -> Indices:
    """A status bar digit; red when alarmed. The colon and the stroke are narrower."""
    width = 16 if character in ":/" else 24
    art = Relief(width, 24)
    shape = lettering(art, character, (3, 2, width - 3, 22), 4.4)
    if alarmed:
        return cast(art, shape, COPPER, 0.4).glow(shape - 0.4, FIRE, 0.62 - art.y / 90, 0).finish()
    return cast(art, shape, SAND, 1.02 - art.y / 75).finish()


def heading(text: str, width: int) -> Indices:
    art = Relief(width, 24)
    shape = lettering(art, text, (2, 2, width - 2, 22), 4, gap=3)
    return cast(art, shape, COPPER, 0.93 - art.y / 65).finish()


def captions(size: tuple[int, int], lines: dict[str, int]) -> Indices:
    """Words down the left of a picture, each at its own height."""
    art = Relief(*size)
    words = [
        lettering(art, w, (2, y + 3, 2 + 16 * len(w), y + 21), 3.4, 3) for w, y in lines.items()
    ]
    return cast(art, np.maximum.reduce(words), COPPER, 0.74).finish()


def wordmark(art: Relief, left: float, top: float) -> tuple[Field, Field]:
    """The name, slipped along a fault, and the trace under it: 288 x 72 in all."""
    whole = [
        lettering(art, "FORESHOCK", (left + 6 + x, top + 5 + y, left + 280 + x, top + 45 + y), 8, 5)
        for x, y in ((0, 0), (2, -2))
    ]
    fault = art.y - top - 25 + (art.x - left - 144) / 14
    name = np.maximum(np.minimum(whole[0], fault - 0.5), np.minimum(whole[1], -fault - 0.5))
    flat = [
        art.stroke([(left + a, top + 59), (left + b, top + 59)], 2)
        for a, b in ((6, 84), (204, 282))
    ]
    return name, np.maximum.reduce([tremor(art, left + 84, left + 204, top + 59, 10, 2), *flat])


def logo() -> Indices:
    art = Relief(288, 72)
    name, trace = wordmark(art, 0, 0)
    cast(art, np.maximum(name, trace), SAND, 1.03 - art.y / 110).emboss(name, 1.2, 3.5)
    return art.glow(trace, FIRE, 0.95 - np.abs(art.x - 150) / 300, 0).finish()


def backdrop() -> Indices:
    """Dark enough to read the console over."""
    art = m.stone((320, 200), 121, GREY, 0.085, SLATE)
    m.lay(art, art.courses([40], 80, vary=0.15), 3, 1.5, 0.12)
    rings = epicentre(art, 160, 100, 76, 11)
    art.emboss(rings, -2.5, 2.5).paint(COPPER, 0.12, 0.7 * cover(rings))
    art.paint(COPPER, 0.1, 0.3 * blur(cover(rings), 8))
    art.tint(1.1 - 0.75 * ramp_up(np.hypot(art.x - 160, art.y - 100), 50, 200))
    return art.fill(art.band(198, 200), COPPER, 0.55).finish()


def cursor(frame: int) -> Indices:
    """The menu's pointer: a shock spreading from its epicentre."""
    art = Relief(16, 24)
    ring, dot = outline(art.disc(8, 10, 2.5 + 0.8 * frame), 1.6), art.disc(8, 10, 2)
    shape = np.maximum(ring, dot)
    return cast(art, shape, COPPER, 0.9 - 0.09 * frame).glow(dot, FIRE, 1, 0).finish()


def text_box() -> dict[str, Indices]:
    """A frame in pieces, from which one of any size is tiled."""
    art = Relief(32, 32).paint(GREY, 0.06)
    rim = outline(art.frame(5, 3), 3)
    pixels = art.fill(rim, COPPER, 0.6).emboss(rim, 1).keep(art.frame(2.5, 4)).finish()
    rows = {"t": slice(0, 8), "m": slice(12, 20), "b": slice(24, 32)}
    columns = {"l": slice(0, 8), "m": slice(8, 24), "r": slice(24, 32)}
    pieces = {f"box_{r}{c}": pixels[rows[r], columns[c]] for r in rows for c in columns}
    return pieces | {"box_mm2": pieces["box_mm"]}


def badge(text: str, side: int) -> Indices:
    """A sign that the engine is waiting for something."""
    art = Relief(side, side)
    cast(art, art.frame(2, 6), SLATE, 0.3)
    word = lettering(art, text, (5, side / 2 - 5, side - 5, side / 2 + 5), 1.4, 1.5)
    return art.glow(word, GLOW_ICE, 0.5).finish()


def pictures() -> dict[str, Indices]:
    """The loose lumps of `gfx/`, by name."""
    return {
        "conback": backdrop(),
        "logo": logo(),
        "inter": captions((160, 144), {"TIME": 8, "SECRETS": 48, "KILLS": 88}),
        **{name: heading(*words) for name, words in _HEADINGS.items()},
        **{f"menudot{frame + 1}": cursor(frame) for frame in range(6)},
        **text_box(),
    }
