"""The harrow (monster_demon1): a cave mantis as tall as a door, that leaps scythes first."""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import REST, Clip, Pose, cycle, gait, grow, keyed, move, sway, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, flutes, gradient, ribs, scales
from tools.kit.modelling.regions import along, around, spot, studs
from tools.kit.modelling.shapes import KEEL, ball, limb, loft, plate, spike
from tools.kit.modelling.skeleton import Skeleton

CHITIN = Material(palette.MOSS, 0.74, (bumps(3, 0.14), scales(6, 0.12)), gloss=0.5)
UNDERSIDE = Material(palette.GOLD, 0.4, (ribs(2.4, 0.14),), gloss=0.15)
PLATED = CHITIN.grained(ribs(4.5, 0.2))
JOINTED = CHITIN.inlaid(m.RED_PAINT, along(0.44, 0.56)).stained(m.RUBBER, along(0.85, 1).ragged())
STEPS = {"fore_l": 0.0, "fore_r": 0.5, "hind_l": 0.5, "hind_r": 0.0}
BOUNDS = {"fore_l": 0.0, "fore_r": 0.12, "hind_l": 0.5, "hind_r": 0.56}


def harrow() -> Model:
    rig = Skeleton()
    rig.bone("hips", ROOT, (-4, 0, 27))
    rig.bone("belly", "hips", (-8, 0, 27))
    rig.bone("chest", "hips", (2, 0, 31))
    rig.bone("head", "chest", (9, 0, 58))
    rig.bone("wing_l", "hips", (-3, 2, 33))
    fore, hind = ((1, 4, 27), (13, 17, 27), (15, 19, 0)), ((-6, 4, 26), (-15, 21, 41), (-20, 24, 0))
    arm = ((6, 6, 51), (8, 14, 38), (17, 12, 57))
    thorax = (
        (-8, 0, 26, 4.5),
        (0, 0, 28, 6.4, 6),
        (4, 0, 38, 4.6, 4.4),
        (5.5, 0, 50, 9, 6.4),
        (8, 0, 58, 2.4),
    )
    abdomen = (
        (-7, 0, 27, 4),
        (-15, 0, 25, 8.4, 7.6),
        (-24, 0, 27, 7.4, 6.6),
        (-30, 0, 34, 4),
        (-30, 0, 44, 0),
    )
    wing = Material(palette.ROSE, 0.4, (flutes(3, 0.15),), gloss=0.3).inlaid(CHITIN, around(0.8, 1))
    left = group(
        limb(JOINTED, fore, 3, 3.2, 2.2, 2.2, 0).on(
            *rig.limb("fore_l", "hips", *fore, planted=True)[:2]
        ),
        limb(JOINTED, hind, 3.4, 4.4, 2, 1.7, 0).on(
            *rig.limb("hind_l", "hips", *hind, planted=True)[:2]
        ),
        limb(JOINTED, arm, 3.4, 3.2, 2.3, 4, 2.4).on(
            *rig.limb("hand_l", "chest", *arm, planted=False)[:2]
        ),
        _scythe().moved(*arm[2]).on("hand_l"),
        plate(
            wing,
            (-14, 6, 36),
            (-2, 2, 34),
            (-12, 11, 33),
            (-27, 9, 40),
            (-15, 1, 38),
            thickness=0.8,
        ).on("wing_l"),
    )
    mesh = group(
        loft(PLATED.inlaid(UNDERSIDE, around(0.66, 1)), *thorax).on("hips", "chest"),
        loft(
            PLATED.inlaid(UNDERSIDE, around(0.62, 1)).inlaid(
                m.WARNING, around(0.4, 0.5) & (studs(0.25, 1, 9) | studs(0.5, 1, 2))
            ),
            *abdomen,
            section=8,
        ).on("belly"),
        _head(),
        left.paired(),
    )
    return Model(mesh, rig, _clips(), floor=ON_FOOT, density=2.6)


def _scythe() -> Mesh:
    edge = m.BONE.grained(gradient(0.3)).inlaid(CHITIN, along(0, 0.25).ragged())
    blade = loft(
        edge,
        (-1, 0, 0, 1.8, 2.2),
        (6, 0, 1, 1.4, 3),
        (12, 0, -7, 1, 2.6),
        (13, 0, -23, 0),
        section=4,
    )
    return blade + join(
        spike(m.BONE, (x, 0, z), (x - 5.5, 0, z - 3), 0.9) for x, z in ((9, -3), (11.5, -9))
    )


def _head() -> Mesh:
    face = CHITIN.inlaid(UNDERSIDE, along(0.72, 1)).inlaid(
        m.WARNING, spot((14, 0, 63), (3, 0.9, 1.1))
    )
    side = group(
        ball(m.WARNING.grained(gradient(0.7)), (12.5, 6, 63), (2.4, 2.6, 2.8), sides=6),
        limb(JOINTED, [(11, 2, 65), (12, 5, 74), (4, 11, 81)], 0.8, 0.6, 0, section=4),
        limb(m.BONE, [(15, 1.8, 57), (17.5, 3, 54), (17.5, 0.4, 51)], 1.1, 1, 0, section=4),
    )
    skull = loft(
        face,
        (9, 0, 67, 3, 1.5),
        (11, 0, 63.5, 7, 3.8),
        (14, 0, 58.5, 3.4, 2.8),
        (16, 0, 55.5, 1.6),
        section=KEEL,
    )
    return (skull.detailed(1.4) + side.paired()).on("head")


def _idle(t: float) -> Pose:
    return Pose(
        hips=move(0, 1.2 * sway(t), 0.6 * sway(2 * t)),
        belly=turn(3 * sway(t)) + grow(0.03 * sway(2 * t)),
        head=turn(0, 14 * sway(t), 12 * sway(t + 0.2)),
        hand_l=move(0, 0, 1.5 * sway(t)) + turn(6 * sway(t + 0.3)),
        hand_r=move(0, 0, -1.5 * sway(t)) + turn(-6 * sway(t + 0.3)),
    )


def _charge(t: float) -> Pose:
    body = Pose(
        hips=move(0, 0, 3 * sway(t + 0.2) - 3) + turn(7 * sway(t)),
        chest=turn(24),
        head=turn(-24),
        belly=turn(-10 * sway(t)),
    )
    return body + gait(BOUNDS, t, 142, 13, 9) + Pose(hand_l=turn(-25 + 10 * sway(t))).paired()


def _clips() -> dict[str, Clip]:
    flared = Pose(hand_l=move(-6, 11, 12) + turn(-75, 25), wing_l=turn(45, -45, 20)).paired()
    crouched = Pose(hips=move(-6, 0, -12), chest=turn(30), head=turn(-28), belly=turn(14))
    trailing = Pose(fore_l=move(10, -4, 12), hind_l=move(-24, -8, 10)).paired()
    flying = flared + trailing + Pose(hips=turn(-6), chest=turn(34), head=turn(-28))
    landed = crouched + Pose(hips=move(9), hand_l=move(12, 0, 2), hand_r=move(12, 0, 2))
    raised = Pose(chest=turn(-12, -28), head=turn(10, 24), hand_r=move(-8, -8, 16) + turn(-105))
    cutting = Pose(
        hips=move(7, 0, -3),
        chest=turn(30, 22),
        head=turn(-22, -18),
        hand_r=move(16, 2, 2) + turn(-55, 0, 25),
    )
    through = cutting + Pose(chest=turn(10, 14), hand_r=move(-6, 9, -12) + turn(55))
    hurt = flared * 0.6 + Pose(hips=move(-4), chest=turn(-26, 12), head=turn(-20))
    splayed = Pose(
        fore_l=move(7, 8),
        hind_l=move(-8, 14),
        hand_l=move(-6, 14, 0) + turn(-60, 0, 70),
        wing_l=turn(0, -40),
    ).paired()
    dead = splayed + Pose(
        hips=move(-6, 0, -20), chest=turn(76), head=turn(-45, 0, 40), belly=turn(-12, 15, 50)
    )
    cuts = {
        0: REST,
        3: raised,
        5: cutting,
        6: through,
        9: raised.mirrored(),
        11: cutting.mirrored(),
        12: through.mirrored(),
        15: REST,
    }
    return {
        "stand": cycle(13, _idle),
        "walk": cycle(
            8, lambda t: _idle(t) * 0.6 + gait(STEPS, t, 57, 12, 6) + Pose(chest=turn(8))
        ),
        "run": cycle(6, _charge),
        "leap": keyed(
            {
                0: REST,
                3: crouched,
                5: flying,
                10: flying + Pose(hips=turn(14)) + flared * -0.3,
                11: landed,
                12: landed * 0.4,
            }
        ),
        "pain": keyed({0: REST, 2: hurt, 6: REST}),
        "death": keyed({0: REST, 3: hurt * 1.5, 7: dead, 8: dead + Pose(chest=turn(-10)), 9: dead}),
        "attacka": keyed(cuts),
    }
