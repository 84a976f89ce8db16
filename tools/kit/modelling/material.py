"""What a surface is made of, and how that becomes palette entries under baked light.

A material keeps to one ramp of the palette and varies only its shade, as a skin painted by hand
does. That also keeps it right under another palette with Quake's layout.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from engine.jit import Array
from tools.kit.modelling.patterns import Pattern, Texels, noise
from tools.kit.modelling.regions import Region
from tools.kit.modelling.space import smoothstep, unit

_HIGHLIGHTS = unit([(0.7, 0.35, 0.6), (-0.65, 0.4, 0.65), (0.05, 0.85, 0.5), (0, 0.3, 1)])
_OUTLINE = 0.5  # units: the groove round a coat, and the worn strip beside a sharp edge
_GRIME = (2.6, 2.6, 4.0)  # the size of the stains on everything, which run downwards
_SPECKLE = 0.06  # breaks up the bands between shades


class Ramp(Protocol):
    def shade(self, brightness: ArrayLike) -> Array:
        """Palette entries for brightnesses from 0 to 1."""


@dataclass(frozen=True)
class Material:
    """A ramp, a place on it, and what disturbs that."""

    ramp: Ramp
    tone: float = 0.5
    grain: tuple[Pattern, ...] = ()
    gloss: float = 0.0
    hard: bool = False  # keeps its sharp edges, which wear bright
    glows: bool = False  # ignores light; the ramp should be fullbright
    coats: tuple[tuple["Material", Region, float], ...] = ()

    def toned(self, tone: float) -> "Material":
        return replace(self, tone=tone)

    def grained(self, *patterns: Pattern) -> "Material":
        return replace(self, grain=self.grain + patterns)

    def inlaid(self, other: "Material", region: Region) -> "Material":
        """With a piece of another material set in, outlined and lit along its upper edge."""
        return replace(self, coats=(*self.coats, (other, region, 1.0)))

    def stained(self, other: "Material", region: Region) -> "Material":
        """With another material lying flat on it."""
        return replace(self, coats=(*self.coats, (other, region, 0.0)))


def paint(
    material: Material,
    texels: Texels,
    light: Array,
    swaps: Mapping[Ramp, Ramp],
    lift: Array | float = 0.0,
) -> Array:
    """Palette entries for texels that see `light` (0 to 1) of the sky. `swaps` replaces ramps."""
    entries, bare = np.zeros(len(light), np.uint8), np.ones(len(light), bool)
    grooves = np.zeros(len(light))
    for coat, region, relief in reversed(material.coats):
        depth = region.depth(texels)
        if (shows := bare & (depth > 0)).any():
            covered = texels.only(shows)
            if coat.glows:
                bevel = 0.4 * smoothstep(depth[shows] / 0.9) - 0.14  # hottest in the middle
            else:
                upper_edge = region.depth(covered.raised()) < np.minimum(depth[shows] - 0.1, 0.2)
                bevel = relief * 0.16 * upper_edge - grooves[shows]
            entries[shows] = paint(coat, covered, light[shows], swaps, bevel)
        bare &= ~shows
        grooves += relief * 0.2 * smoothstep(1.5 + depth / _OUTLINE)
    tone = _tone(material, texels.only(bare), light[bare]) + (lift - grooves)[bare]
    entries[bare] = swaps.get(material.ramp, material.ramp).shade(tone)
    return entries


def _tone(material: Material, texels: Texels, light: Array) -> Array:
    grain = sum(pattern(texels) for pattern in material.grain)
    grain += _SPECKLE * noise(texels.point * 3.3, octaves=1)
    if material.glows:
        return np.asarray(material.tone + grain)
    shine = np.maximum((texels.normal @ _HIGHLIGHTS.T).max(axis=1), 0) ** 14
    grime = noise(texels.point / _GRIME, octaves=4, seed=9)
    wear = (0.2 + 0.3 * grime) * smoothstep(1.3 - texels.edge / _OUTLINE)
    lit = (material.tone + grain + wear) * (0.2 + 0.98 * light) * (0.97 + 0.36 * grime)
    return np.asarray(lit + material.gloss * shine * light * (0.75 + 2 * grain + 0.6 * grime))
