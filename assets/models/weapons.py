"""The eight weapons. Each points along +x from the back of its bore, or from its grip.

The same mesh serves in the hand and on the floor. Parts on the bone "action" move when it fires.
"""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group, join
from tools.kit.modelling.patterns import flutes, mottle, ribs
from tools.kit.modelling.regions import along, around, blotches, edges, slab, spot, stripes, studs
from tools.kit.modelling.shapes import BEVELLED, BOX, Section, hoop, lathe, loft, plate, rod, spike

ARMY_GREEN = Material(palette.MOSS, 0.6, (mottle(3, 0.1),), gloss=0.35, hard=True)
_SLOTS = stripes((1, 0, 0), 2.2, 1)


def _machined(metal: Material, pitch: float) -> Material:
    """Scuffed along its length, with a riveted seam every `pitch` units."""
    scuffed = metal.grained(mottle((2.5, 0.25, 0.25), 0.09))
    rivets = stripes((1, 0, 0), pitch / 3, 0.5) & (around(0.2, 0.235) | around(0.4, 0.435))
    seams = stripes((1, 0, 0), pitch, 0.25)
    return scuffed.inlaid(m.IRON.toned(0.1), seams).inlaid(m.STEEL.toned(0.55), rivets)


def _turned(
    material: Material, *profile: tuple[float, ...], z: float = 0, section: Section = 8
) -> Mesh:
    """A piece on the weapon's axis, from a profile of (x, radius) or (x, width, height)."""
    return lathe(material, (0, 0, z), (1, 0, z), *profile, section=section)


def _barrel(material: Material, start: float, end: float, radius: float, flare: float = 1) -> Mesh:
    """A tube with a lip at its muzzle and a dark bore."""
    lip = radius * flare + 0.25
    bore = material.stained(m.DARKNESS, along(1 - 2 / (end - start + 2 + lip / 3), 1))
    outside = ((start, radius), (end - 2, radius), (end - 1.6, lip), (end, lip))
    return _turned(bore, *outside, (end, lip * 0.7), (end - 2, lip * 0.6))


def _grip(x: float, z: float) -> Mesh:
    chequered = m.WOOD.toned(0.34).grained(ribs(0.9, 0.08))
    return loft(
        chequered, (x, 0, z, 1, 1.5), (x - 1, 0, z - 3, 1.2, 1.5), (x - 2.5, 0, z - 6, 1.2, 1.8)
    )


def _stock() -> Mesh:
    butt = m.WOOD.inlaid(m.BRASS, slab("x", high=-10.6))
    return loft(butt, (1, 0, -0.8, 1.4, 1.8), (-3, 0, -2, 1.1, 1.4), (-12, 0, -3.6, 1.3, 3))


def pickaxe() -> Mesh:
    haft = m.WOOD.inlaid(m.LEATHER.toned(0.22).grained(ribs(1.1, 0.1)), slab("x", -4, 6))
    blade = m.IRON.toned(0.3).stained(m.RUST, blotches(2, 0.3))
    blade = blade.stained(m.STEEL.toned(0.75), ~spot((19, 0, 1), (9, 9, 8.2)))
    socket = m.BRASS.inlaid(m.IRON, studs(0.5, 1, 0.6))
    edge = ((23.5, 0, -7.4), (21, 0, -9), (17.5, 0, -9.3), (13.5, 0, -7.6))
    rim = ((20.6, 0, 0), (21, 0, -4), *edge, (17, 0, -4), (17.4, 0, 0))
    swell = ((16.4, 1.2, 1.5), (17.2, 1.5, 1.9), (20.8, 1.5, 1.9), (21.6, 1.1, 1.4))
    pick = ((19, 0, 1.5, 1.1, 1.6), (18.6, 0, 5.5, 0.8, 1.1), (16.6, 0, 10, 0))
    return group(
        loft(haft, (-5, 0, -0.4, 1.2), (-3, 0, 0, 0.9), (10, 0, 0.4, 0.8, 1), (22, 0, 0, 0.9, 1.1)),
        plate(blade, (19, 0, -3.5), *rim, thickness=1),
        _turned(socket, *swell, section=BEVELLED),
        loft(m.STEEL, *pick, section=4),
    )


def shotgun() -> Mesh:
    receiver = _machined(m.IRON, 6).inlaid(m.BRASS, around(0.25, 0.36) & slab("x", 4, 8))
    receiver = receiver.inlaid(
        m.BLUED.grained(ribs(0.7, 0.1)), around(0, 0.08) & slab("x", 2.5, 8.5)
    )
    shield = m.STEEL.toned(0.34).inlaid(m.DARKNESS, _SLOTS & around(0.16, 0.34) & slab("x", 11, 20))
    pump = _turned(m.WOOD.grained(ribs(1, 0.1)), (14, 1.3), (15, 1.9), (21, 1.9), (22, 1.3), z=-2.3)
    return group(
        _stock(),
        _turned(receiver, (0, 1.2, 1.5), (2, 1.7, 2.2), (10, 1.7, 2.2), z=-0.6, section=BEVELLED),
        _turned(shield.inlaid(m.BRASS, slab("x", 20.3)), (10, 1.45), (21.5, 1.45)),
        _barrel(m.IRON, 21, 28, 0.95),
        rod(m.IRON, (10, 0, -2.2), (25, 0, -2.2), 0.8),
        spike(m.BRASS, (26.8, 0, 1), (27, 0, 2.1), 0.35, 0.7),
        pump.on("action"),
    )


def super_shotgun() -> Mesh:
    chased = _machined(m.BRONZE.toned(0.5), 4).inlaid(m.IRON, slab("y", high=0.5))
    chased = chased.inlaid(m.STEEL, studs(0.6, 3, 0.4))
    barrel = m.BLUED.inlaid(m.BRASS, slab("x", 8, 9.2) | slab("x", 16.5, 17.7))
    hammer = loft(
        m.STEEL, (3.4, 1.5, 1, 0.5, 0.8), (2.6, 1.5, 2.6, 0.4), (1.2, 1.5, 3.2, 0.5, 0.2), section=4
    )
    hinged = group(
        _barrel(barrel, 7, 25, 1.45, flare=1.15).moved(y=1.5).paired(),
        rod(m.STEEL, (7, 0, 1.1), (24, 0, 1.1), 0.35, section=BOX),
        _turned(m.WOOD, (7, 2.8, 1.6), (14, 3.2, 1.8), (18, 2.2, 1), z=-1.6),
    )
    breech = _turned(chased, (0, 1.4, 1.6), (3.5, 3, 2), (7, 3.1, 2.2), z=-0.5, section=BEVELLED)
    return group(_stock(), breech, hammer.paired(), hinged.on("action"))


def nailgun() -> Mesh:
    case = _machined(m.VERDIGRIS.toned(0.5), 8).inlaid(
        m.DARKNESS, _SLOTS & slab("y", 2.2, 3.6) & slab("x", 5, 13)
    )
    case = case.inlaid(m.BRASS, slab("x", 14))
    nails = m.IRON.inlaid(m.STEEL, stripes((1, 0, 0), 0.9, 0.5) & slab("y", high=0.8))
    sleeve = m.COPPER.grained(ribs(1.2, 0.13))
    barrel = _barrel(m.STEEL.toned(0.32), 14, 27, 1.05) + _turned(sleeve, (14, 1.8), (21, 1.7))
    return group(
        _turned(case, (-3, 2, 1.8), (3, 4.6, 2.6), (13, 5.2, 2.6), (16, 5, 2.2), section=BEVELLED),
        _turned(
            nails, (1, 1.3, 0.4), (3, 1.3, 1), (14, 1.3, 1), (18, 0.8, 0.3), z=2.6, section=BOX
        ),
        rod(m.OLD_IRON.grained(flutes(4, 0.06)), (9, 0, -2), (10, 0, -9), 1.6, 2.6, section=BOX),
        _grip(0.5, -2),
        barrel.moved(y=3.3).on("action_l").paired(),
    )


def super_nailgun() -> Mesh:
    motor = _machined(m.VERDIGRIS.toned(0.5), 5).inlaid(
        m.COPPER.grained(flutes(9, 0.14)), slab("x", 4, 9)
    )
    motor = motor.inlaid(m.BRASS.inlaid(m.IRON, studs(0.86, 5, 0.4)), slab("x", 11))
    handle = loft(
        m.IRON, (1, 0, 3, 0.7), (3, 0, 6, 0.7), (9, 0, 6, 0.7), (11, 0, 4, 0.7), section=4
    )
    rotor = group(
        _barrel(m.STEEL.toned(0.33), 13, 32, 1.15).moved(z=2.4).repeated(4, "roll"),
        _turned(m.BRASS.inlaid(m.IRON, studs(0.5, 4, 0.4)), (25, 3.9), (27, 3.9)),
    )
    return group(
        _turned(motor, (-4, 2), (-1, 3.9), (11, 4.4), (11, 4.8), (14, 4.8), section=10),
        handle,
        _grip(1, -3.5),
        rotor.on("action"),
    )


def grenade_launcher() -> Mesh:
    chamber = m.BRONZE.toned(0.52).inlaid(m.RED_PAINT, slab("x", 10.5, 12))
    chamber = chamber.inlaid(m.IRON, slab("x", high=6.4))
    drum = _turned(chamber, (5, 1.2), (5.5, 2), (13, 2), z=2.9, section=6).repeated(5, "roll")
    tube = ARMY_GREEN.inlaid(m.BRASS, slab("x", 16, 17)).inlaid(m.IRON, slab("x", 22))
    frame = _machined(ARMY_GREEN, 5)
    return group(
        _turned(
            frame,
            (-5, 1.3, 2.4),
            (0, 1.6, 2),
            (5, 2.6, 3.6),
            z=-1.5,
            section=BEVELLED,
        ),
        drum.moved(z=-2.9).on("action"),
        _barrel(tube, 13, 25, 2.5, flare=1.12),
        rod(m.IRON.grained(ribs(1, 0.1)), (3, 0, 2.4), (16, 0, 2.8), 0.7, 0.45, section=BOX),
        hoop(m.BRASS, (21, 0, 3.8), (1, 0, 0), 1, 0.25, sides=6),
        _grip(-0.5, -3),
        _grip(18, -2),
    )


def rocket_launcher() -> Mesh:
    hazard = m.RUBBER.stained(m.BRASS.toned(0.62), stripes((1, 1, 0), 2, 1))
    tube = m.RED_PAINT.toned(0.66).stained(m.IRON, blotches(2.5, 0.36))
    tube = tube.inlaid(hazard, slab("x", 23, 26.5))
    vents = around(0.14, 0.3) & _SLOTS & slab("x", 6.5, 15.5)
    jacket = _machined(m.IRON, 10).inlaid(m.EMBER, vents)
    jacket = jacket.inlaid(m.BRONZE, slab("x", 16.5) | slab("x", 2, 4))
    fin = plate(
        m.STEEL, (29, 0, 3.6), (26, 0, 2.6), (30, 0, 5), (33.5, 0, 5), (32, 0, 2.8), thickness=0.4
    )
    return group(
        _turned(jacket, (-5, 2), (-8, 3.6), (-3, 2.6), (2, 3.6), (18, 3.6), (19, 2.7), section=10),
        _barrel(tube.inlaid(m.IRON, slab("x", 30)), 18, 33, 2.7, flare=1.2),
        fin.repeated(3, "roll"),
        rod(m.COPPER, (3, 3.6, 0.8), (22, 2.9, 0.8), 0.55).paired(),
        _grip(5, -3),
        _grip(20, -2.5),
    )


def lightning_gun() -> Mesh:
    """A tuning fork, driven by a coil."""
    gauge = around(0, 0.09) & stripes((1, 0, 0), 1.2, 0.7) & slab("x", 3.6, 8.4)
    case = _machined(m.BLUED, 5).inlaid(m.ARC, gauge).inlaid(m.BRASS, edges(0.45) & slab("x", 9))
    tine = m.STEEL.stained(m.ARC, along(0.86, 1))
    path = ((18, 0.5, 0, 1, 1.2), (21, 3.6, 0, 0.9, 1.3), (28, 3.8, 0, 0.7, 1), (33, 2, 0, 0))
    coils = join(
        hoop(m.COPPER, (x, 0, 0), (1, 0, 0), 4.6 - x / 8, 0.65, sides=8) for x in (12, 14.6, 17.2)
    )
    cell = m.BRASS.inlaid(m.ARC, along(0.3, 0.7))
    return group(
        _turned(
            case, (-4, 1.6, 1.8), (1, 3.2, 2.8), (9, 3.4, 3), (10.5, 2.4, 2.2), section=BEVELLED
        ),
        rod(m.ARC, (10, 0, 0), (19, 0, 0), 1.4),
        coils.on("action"),
        loft(tine, *path, section=4).paired(),
        rod(cell, (1.5, 4, 0), (9, 4.2, 0), 1.2).paired(),
        spike(m.BRASS, (18, 0, 0), (26, 0, 0), 1, section=6),
        _grip(1, -2.5),
    )
