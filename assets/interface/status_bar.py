"""The status bar's pictures, under Quake's names and at its sizes."""

from collections.abc import Callable, Sequence

import numpy as np

from assets.interface.titles import badge, cast, numeral
from assets.palette import (
    BLOOD,
    BLUE,
    COPPER,
    FIRE,
    GLOW_ICE,
    GLOW_LIME,
    GLOW_RED,
    GLOW_WHITE,
    GOLD,
    GREY,
    MAUVE,
    MOSS,
    SAND,
    SKIN,
    SLATE,
    Indices,
    Ramp,
)
from assets.textures import supplies
from assets.textures.fittings import key_shape
from assets.textures.motifs import epicentre
from tools.kit.paint import materials as m
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Field, cover, outline

Block = tuple[float, float, float, float]

# A weapon's side view: blocks of steel, then blocks of its own colour.
_WEAPONS: dict[str, tuple[Sequence[Block], Sequence[Block], Ramp]] = {
    "shotgun": (
        [(7, 5, 23, 7), (7, 5, 12, 9)],
        [(1, 6, 7, 10), (1, 8, 4, 12), (14, 7, 20, 9)],
        SKIN,
    ),
    "sshotgun": (
        [(7, 3, 22, 6), (7, 7, 22, 10), (6, 3, 11, 10)],
        [(1, 6, 6, 13), (12, 10, 18, 12)],
        SKIN,
    ),
    "nailgun": (
        [(3, 4, 14, 10), (14, 4, 22, 6), (14, 8, 22, 10)],
        [(3, 10, 6, 14), (9, 10, 13, 13)],
        SLATE,
    ),
    "snailgun": (
        [(2, 3, 10, 12), *((10, y, 23, y + 2) for y in (3, 6, 9))],
        [(17, 2, 20, 12), (3, 12, 6, 15)],
        SLATE,
    ),
    "rlaunch": ([(3, 4, 20, 9), (18, 3, 22, 10), (2, 8, 5, 14)], [(7, 5, 15, 13)], MOSS),
    "srlaunch": (
        [(1, 4, 23, 9), (8, 9, 11, 14), (10, 2, 14, 4)],
        [(1, 3, 5, 10), (18, 3, 23, 10)],
        COPPER,
    ),
    "lightng": (
        [(2, 4, 13, 11), (13, 6, 30, 9), (3, 11, 6, 15)],
        [(x, 3, x + 2, 12) for x in (15, 19, 23)],
        BLUE,
    ),
}
_FLASHES = (1.0, 0.85, 0.7, 0.55, 0.4)


def plate(width: int, height: int, recesses: Sequence[Block]) -> Indices:
    art = m.metal((width, height), 131, SAND, 0.24).paint(GREY, 0.2, 0.4)
    art.emboss(art.frame(0.2), 1.5, 1.2)
    for recess in recesses:
        hollow = art.box(*recess, chamfer=2)
        art.emboss(hollow, -1.2, 1).tint(1 - 0.55 * cover(hollow))
    return art.finish()


def weapon(name: str, brightness: float, flash: float = 0) -> Indices:
    art = Relief(48 if name == "lightng" else 24, 16)
    steel, accents, ramp = _WEAPONS[name]
    metal, accent = (np.maximum.reduce([art.box(*b) for b in part]) for part in (steel, accents))
    whole = np.maximum(metal, accent)
    cast(art, whole, GREY, 0.72).fill(accent, ramp, 0.72).emboss(accent, 0.5, 1).tint(brightness)
    return (art.glow(whole, FIRE, flash, 0) if flash else art).finish()


def supply(mark: Callable[[Relief, float, float], Relief]) -> Indices:
    art = mark(Relief(24, 24).paint(GREY, 0.05), 12, 13)
    return art.keep(art.frame(1, 4)).finish()


def armour(ramp: Ramp, tone: float) -> Indices:
    art = Relief(24, 24)
    shield = art.polygon([(3, 4), (12, 1.5), (21, 4), (20, 15), (12, 23), (4, 15)])
    cast(art, shield, ramp, tone).emboss(shield - 2.5, -1, 1)
    art.level -= np.abs(art.x - 12) / 4 * cover(shield - 3)
    return art.fill(art.stroke([(8, 9), (12, 13), (16, 9)], 2), SAND, 0.95).finish()


def helmet(
    wounds: int, glow: Ramp, shell: Ramp = SAND, tone: float = 0.7, jolt: int = 0
) -> Indices:
    """The player, whose visor shows a pulse that weakens with `wounds`, from 0 to 4."""
    art = Relief(24, 24, 132)
    head = np.maximum(art.disc(12, 11, 9.8), art.box(4, 10, 20, 23, 4))
    cast(art, head, shell, tone).dome(head, 6, 2.5)
    art.paint(BLOOD, 0.8, cover(head) * (art.noise(6) > 2.1 - 0.55 * wounds))
    visor = art.box(4, 7, 20, 17, 3)
    art.emboss(visor + 0.5, -1, 1).fill(visor, *((BLOOD, 0.9) if jolt else (GREY, 0.03)))
    for x in (9, 11.5, 14):
        art.fill(art.box(x, 19, x + 1, 22), GREY, 0.1)
    swing = 3.6 - 0.55 * wounds + jolt
    pulse = [(5, 12.5), (9, 12.5), (11, 12.5 - swing), (13.5, 12.5 + swing), (15, 12.5), (19, 12.5)]
    return art.glow(np.minimum(art.stroke(pulse, 1.3), visor), glow, 0.85, 0.4).finish()


def faces() -> dict[str, Indices]:
    glows = (GLOW_LIME, GLOW_LIME, FIRE, FIRE, GLOW_RED)
    return {
        **{f"face{n + 1}": helmet(n, glow) for n, glow in enumerate(glows)},
        **{f"face_p{n + 1}": helmet(n, GLOW_WHITE, jolt=1) for n in range(len(glows))},
        "face_quad": helmet(0, GLOW_ICE, SLATE, 0.9),
        "face_invis": helmet(0, GLOW_ICE, GREY, 0.12),
        "face_invul1": helmet(0, GLOW_WHITE, GOLD, 0.8),
        "face_invul2": helmet(0, GLOW_WHITE, GOLD, 0.8),
        "face_inv2": helmet(0, GLOW_WHITE, GOLD, 0.2),
    }


def _items(art: Relief) -> dict[str, tuple[Field, Ramp, float]]:
    key = key_shape(art, 7, 1, 14)
    eye = 8 - np.hypot(art.x - 8, np.abs(art.y - 8) + 4)
    ward = art.polygon([(8, 1), (14, 4), (13, 11), (8, 15), (3, 11), (2, 4)])
    mask = np.minimum(art.box(2, 2, 14, 15, 4), -art.box(4, 5, 12, 9))
    return {
        "key1": (key, SLATE, 1.0),
        "key2": (key, GOLD, 0.88),
        "invis": (np.maximum(outline(eye - 0.5, 1.2), art.disc(8, 8, 1.8)), SAND, 0.9),
        "invuln": (np.minimum(ward, -outline(ward - 3, 0.8)), COPPER, 0.55),
        "suit": (mask, MOSS, 1.0),
        "quad": (np.maximum(outline(art.disc(8, 8, 5.5), 2), art.disc(8, 8, 2)), BLUE, 1.0),
    }


def items() -> dict[str, Indices]:
    pictures = {}
    for name, (shape, ramp, tone) in _items(Relief(16, 16)).items():
        pictures[f"sb_{name}"] = cast(Relief(16, 16), shape, ramp, tone).finish()
        for n, flash in enumerate(_FLASHES, 1):
            lit = cast(Relief(16, 16), shape, ramp, tone).glow(shape, FIRE, flash, 0)
            pictures[f"sba{n}_{name[:5]}"] = lit.finish()
    return pictures


def sigil(number: int) -> Indices:
    art = Relief(8, 16)
    cast(art, art.frame(1, 2), MAUVE, 0.4)
    notches = [art.box(3, y, 5, y + 2) for y in range(9 - round(1.5 * number), 14, 3)][:number]
    return art.glow(np.maximum.reduce(notches), FIRE, 0.85).finish()


def pictures() -> dict[str, Indices]:
    """All of `gfx.wad` but the font."""
    numerals = {str(n): str(n) for n in range(10)} | {"minus": "-", "colon": ":", "slash": "/"}
    gauges = [(24, 1, 98, 23), (136, 1, 210, 23), (248, 1, 319, 23)]
    counts = [(x + 6, 0, x + 38, 8) for x in range(0, 192, 48)]
    slots = [(x, 8, x + 24, 24) for x in range(0, 144, 24)] + [(144, 8, 192, 24), (193, 8, 319, 24)]
    disc = Relief(24, 24)
    return {
        **{f"num_{name}": numeral(text, False) for name, text in numerals.items()},
        **{f"anum_{name}": numeral(text, True) for name, text in numerals.items()},
        **{f"inv_{name}": weapon(name, 0.55) for name in _WEAPONS},
        **{f"inv2_{name}": weapon(name, 1.15) for name in _WEAPONS},
        **{f"inva{n}_{w}": weapon(w, 1, f) for w in _WEAPONS for n, f in enumerate(_FLASHES, 1)},
        **{f"sb_sigil{number}": sigil(number) for number in range(1, 5)},
        **faces(),
        **items(),
        "sb_shells": supply(supplies.shells),
        "sb_nails": supply(supplies.nails),
        "sb_rocket": supply(supplies.rocket),
        "sb_cells": supply(supplies.cell),
        "sb_armor1": armour(MOSS, 0.95),
        "sb_armor2": armour(GOLD, 0.75),
        "sb_armor3": armour(BLOOD, 1.0),
        "sbar": plate(320, 24, gauges),
        "ibar": plate(320, 24, counts + slots),
        "scorebar": plate(320, 24, [(2, 2, 318, 22)]),
        "backtile": plate(64, 64, []),
        "disc": cast(disc, epicentre(disc, 12, 12, 9, 2), COPPER, 0.8).finish(),
        "net": badge("NET", 32),
        "ram": badge("RAM", 32),
        "turtle": badge("LAG", 32),
    }
