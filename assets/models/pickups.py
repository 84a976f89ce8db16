"""What lies about to be picked up. All of it spins."""

import math
from collections.abc import Callable
from dataclasses import replace

from assets import palette
from assets.models import materials as m
from engine.formats.mdl import ModelFlags
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import Model
from tools.kit.modelling.patterns import gradient, mottle, ribs
from tools.kit.modelling.regions import along, edges, slab, spot, stripes, stroke, studs
from tools.kit.modelling.shapes import (
    BEVELLED,
    BOX,
    ball,
    column,
    hoop,
    lathe,
    limb,
    loft,
    plate,
    rod,
    spike,
)

SILVER = Material(palette.SLATE, 0.85, (mottle(2, 0.08),), gloss=0.6, hard=True)
GOLD = m.BRASS.toned(0.68)
_FACE_ON = (1, 0, 0)
_WEAPON_HEIGHT = 30
# One sign for each episode: a peak, a wave, a fork and a spiral.
_SIGNS = (
    ((-4, -4), (0, 5), (4, -4), (-1, -1)),
    ((-5, 0), (-2.5, 0), (-1, 6), (1, -6), (2.5, 0), (5, 0)),
    ((-3.5, 5), (-3.5, 0), (0, -2), (0, -6), (0, -2), (3.5, 0), (3.5, 5)),
    ((0, 0), (2, 1), (0, 4), (-4, 0), (0, -5), (4.5, -1)),
)


def _spinning(mesh: Mesh, density: float = 3.0) -> Model:
    return Model(mesh, flags=ModelFlags.ROTATE, density=density)


def weapon(make: Callable[[], Mesh]) -> Model:
    gun = make().on(ROOT).scaled(1.2)
    middle = (gun.points[:, 0].min() + gun.points[:, 0].max()) / 2
    return _spinning(gun.moved(-middle, 0, _WEAPON_HEIGHT), density=2.8)


def armour() -> Model:
    """Its skins are green, yellow and red."""
    paint = Material(palette.MOSS, 0.8, (mottle(3, 0.08),), gloss=0.35, hard=True)
    lames = paint.grained(ribs(2.6, 0.14))
    breast = paint.inlaid(lames, slab("z", high=21))
    breast = breast.inlaid(m.STEEL, slab("z", 12, 14) | slab("z", 32.6))
    breast = breast.inlaid(m.STEEL, stroke((0, 21.5), (9, 26), width=1.3))
    breast = breast.inlaid(m.ARC, spot((7, 0, 27.5), (3, 1.5, 2)))
    breast = breast.stained(m.DARKNESS, along(0.9, 1))
    profile = (
        (8, 8.4, 6),
        (13, 6.6, 4.8),
        (21, 8, 6),
        (27, 9.8, 7.2),
        (32, 8.6, 5.2),
        (33.5, 4.4, 4),
        (35.5, 4.6, 4.2),
        (33, 3.4, 3),
    )
    pauldron = lames.inlaid(m.STEEL.inlaid(m.IRON, studs(0.08, 4)), along(0, 0.17))
    shoulder = lathe(pauldron, (0, 13, 26), (0, 10, 35), (0, 4.4, 5.4), (0.6, 4.4, 5.2), (1, 1.6))
    mesh = group(
        column(breast, *profile, section=10),
        shoulder.paired(),
    )
    colours = (palette.MOSS, palette.GOLD, palette.BLOOD)
    return replace(_spinning(mesh), recolours=[{palette.MOSS: colour} for colour in colours])


def backpack() -> Model:
    flap = m.LEATHER.toned(0.45).inlaid(m.BRASS, spot((5, 3.5, 13), (4, 1.1, 1.1)))
    bag = m.CANVAS.inlaid(m.LEATHER, slab("y", 2.7, 4.3)).inlaid(flap, slab("z", 12))
    profile = ((0, 6, 3.5), (0.15, 7.5, 5), (0.75, 7, 4.6), (1, 5.5, 3))
    strap = loft(
        m.LEATHER,
        (-3, 3.5, 17, 1, 0.4),
        (-8, 4, 13, 1, 0.4),
        (-7.5, 4.5, 6, 1, 0.4),
        (-4, 4.5, 3, 1, 0.4),
        section=4,
    )
    roll = Material(palette.MOSS, 0.7, m.CREASES).inlaid(
        m.LEATHER, along(0.2, 0.28) | along(0.72, 0.8)
    )
    flask = rod(m.COPPER.inlaid(m.IRON, along(0.8, 1)), (0, 8.6, 3), (0, 8.6, 12), 2)
    pack = lathe(bag, (0, 0, 1), (0, 0, 19), *profile, section=BEVELLED)
    bedding = rod(roll, (0, -9, 21), (0, 9, 21), 2.8, section=8)
    return _spinning(group(pack, bedding, (strap + flask).paired()))


def castle_key(metal: Material, glow: Material) -> Model:
    shank = ((0, 0), (0.05, 1.2), (0.8, 1.1), (0.86, 2.3), (0.92, 1.1), (1, 1.4))
    teeth = (
        rod(metal, (0, 0, z), (0, reach, z), 0.7, 0.9, section=BOX)
        for z, reach in ((4, 6), (6.6, 4), (9.2, 6))
    )
    bow = hoop(metal, (0, 0, 25), _FACE_ON, 5.4, 1.4, sides=8)
    gem = ball(glow, (0, 0, 25), (1.6, 2.6, 4.2), sides=4)
    return _spinning(
        group(lathe(metal, (0, 0, 1), (0, 0, 19), *shank, section=6), *teeth, bow, gem)
    )


def rune_key(metal: Material, glow: Material) -> Model:
    blade = metal.inlaid(
        glow, stroke((0, 7), (0, 22), width=1.2) | stroke((0, 15), (2, 18), width=1)
    )
    horn = limb(
        metal, [(0, 1, 20), (0, 7, 23), (0, 7.5, 28), (0, 3.5, 33)], 1.8, 1.7, 1.2, 0, section=4
    )
    profile = ((0, 0), (0.3, 2.4, 1.2), (0.75, 4, 1.8), (1, 1.5, 1))
    mesh = group(
        lathe(blade, (0, 0, 1), (0, 0, 24), *profile, section=4),
        (horn + spike(metal, (0, 1, 8), (0, 6, 11), 1.2)).paired(),
        ball(glow, (0, 0, 27.5), 2.3, sides=6),
    )
    return _spinning(mesh)


def keycard(metal: Material, glow: Material) -> Model:
    face = metal.inlaid(m.RUBBER, slab("z", 13, 22) & slab("y", high=5.2))
    face = face.inlaid(glow, stroke((0, 15.5), (3.5, 19.5), width=1.6))
    face = face.inlaid(m.COPPER, stripes((0, 1, 0), 2, 1) & slab("z", high=9.5))
    profile = ((5, 5.5, 0.5), (10, 5.5, 0.6), (11, 7, 0.9), (24, 7, 0.9), (26, 5, 0.7))
    card = column(face, *profile, section=BOX)
    return _spinning(card + hoop(m.STEEL, (0, 0, 27.5), _FACE_ON, 2.2, 0.6, sides=6))


def rune(episode: int) -> Model:
    """A shard of basalt in a brass collar."""
    sign = stroke(*((y, z + 15) for y, z in _SIGNS[episode - 1]), width=1.7)
    glow = (m.EMBER, m.ARC, m.VENOM, m.WARNING)[episode - 1]
    stone = replace(m.basalt(7, 0.3), hard=True).inlaid(glow, sign)
    outline = [
        (0, 9 * math.sin(a), 15 + 13 * math.cos(a))
        for a in (math.tau * i / (episode + 4) for i in range(episode + 4))
    ]
    collar = limb(m.BRASS, [*outline, outline[0]], *[1] * (len(outline) + 1), section=4)
    return _spinning(plate(stone, (0, 0, 15), *outline, thickness=3) + collar.detailed(0.4))


def quad_damage() -> Model:
    """Four blades round a spark."""
    steel = Material(palette.BLUE, 0.8, gloss=0.4, hard=True).stained(m.ARC, edges(0.7))
    rim = ((0, -1.5, 5), (0, -2.5, 12), (0, 4, 19), (0, 6, 10), (0, 3, 5))
    blade = plate(steel, (0, 2, 10), *rim, thickness=1.8)
    ring = hoop(SILVER, (0, 0, 0), _FACE_ON, 5.5, 1.3, sides=8)
    core = ball(m.ARC, (0, 0, 0), 3.2, sides=6) + ring
    return _spinning((blade.repeated(4, "roll") + core).moved(z=22))


def protection() -> Model:
    """A red shield with a burning heart."""
    field = m.RED_PAINT.toned(0.95).inlaid(GOLD, edges(1.5))
    field = field.inlaid(m.WARNING, stroke((0, 13), (5.5, 25), (0, 31), width=1.5))
    profile = ((4, 0), (13, 8, 2), (24, 11.5, 3), (34, 11, 2.5), (39, 0))
    shield = column(
        field,
        *profile,
        section=((0, 1), (0.6, 0.75), (1, 0), (0.6, -0.75), (0, -1)),
    )
    wing = join(spike(GOLD, (0, 9, z), (0, 14 + (z - 16) / 3, z + 9), 2, 1.4) for z in (17, 23, 29))
    heart = ball(m.EMBER, (0, 0, 24), (4.6, 2.4, 3.4), sides=6)
    return _spinning(group(shield, wing.paired(), heart))


def ring_of_shadows() -> Model:
    band = GOLD.toned(0.55).inlaid(m.DARKNESS, studs(0.42, 7, 0.6))
    stone = Material(palette.MAUVE, 0.5, (gradient(0.4),), gloss=0.6, hard=True)
    stone = stone.inlaid(m.FLARE, stroke((0, 22), (0, 25), width=1))
    claw = spike(GOLD, (0, 2, 18), (0, 5.5, 25), 1.5).paired()
    return _spinning(
        group(
            hoop(band, (0, 0, 11), _FACE_ON, 7, 1.8, sides=12),
            ball(stone, (0, 0, 23.5), (3, 3.6, 5), sides=6),
            claw,
        )
    )


def biosuit() -> Model:
    """A hood and cape of oilskin, with a mask."""
    oilskin = Material(palette.MOSS, 0.85, m.DRAPES, gloss=0.3)
    hood = oilskin.inlaid(m.RUBBER, spot((6, 0, 34), (5, 5, 6)) | slab("z", 26, 28))
    hood = hood.inlaid(
        m.BRASS.toned(0.7).stained(m.RUBBER, stripes((0, 1, 1), 3, 1.5)), slab("z", high=10)
    )
    profile = (
        (7, 10.5, 6.5),
        (20, 11, 6),
        (25, 9, 5),
        (27.5, 4.2, 4.2),
        (34, 5.6, 6),
        (39, 4.4, 4.8),
        (41.5, 0),
    )
    lens = m.BRASS.stained(m.VENOM, along(0.75, 1))
    hose = m.RUBBER.toned(0.26).grained(ribs(1, 0.12))
    side = group(
        lathe(lens, (4, 2.2, 35), (6.4, 2.8, 35), (0, 2.1), (1, 2), (1.1, 0)),
        limb(hose, [(6, 0.5, 31), (8.5, 3, 27), (7.5, 5, 22)], 1.3, 1.1, 1.1),
        rod(m.COPPER.inlaid(m.IRON, along(0.8, 1)), (7, 5, 13), (7, 5, 22), 2.5),
    )
    return _spinning(column(hood, *profile) + side.paired())
