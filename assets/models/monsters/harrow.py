"""The harrow (monster_demon1): a cave mantis as tall as a door, that leaps scythes first."""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import (
    REST,
    Clip,
    Pose,
    both,
    cycle,
    gait,
    grow,
    keyed,
    move,
    sway,
    turn,
)
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, flutes, gradient, ribs, scales
from tools.kit.modelling.regions import along, around, spot, stripes
from tools.kit.modelling.shapes import KEEL, ball, limb, loft, plate, spike
from tools.kit.modelling.skeleton import Skeleton

CHITIN = Material(palette.MOSS, 0.74, (bumps(3, 0.14), scales(6, 0.12)), gloss=0.5)
UNDERSIDE = Material(palette.GOLD, 0.4, (ribs(2.4, 0.14),), gloss=0.15)
PLATED = CHITIN.grained(ribs(4.5, 0.2)).inlaid(UNDERSIDE, around(0.64, 1))
JOINTED = CHITIN.inlaid(m.RED_PAINT, along(0.44, 0.56)).stained(m.RUBBER, along(0.85, 1).ragged())
FLARED = both(hand_l=move(-6, 11, 12) + turn(-75, 25), wing_l=turn(45, -45, 20))
STEPS = {"fore_l": 0.0, "fore_r": 0.5, "hind_l": 0.5, "hind_r": 0.0}
BOUNDS = {"fore_l": 0.0, "fore_r": 0.12, "hind_l": 0.5, "hind_r": 0.56}


def harrow() -> Model:
    rig = Skeleton()
    rig.bone("hips", ROOT, (-4, 0, 27))
    rig.bone("belly", "hips", (-8, 0, 27))
    rig.bone("chest", "hips", (2, 0, 31))
    rig.bone("head", "chest", (9, 0, 58))
    rig.bone("wing_l", "hips", (-3, 2, 33))
    left = group(_legs(rig), _scythe(rig), _wing())
    mesh = group(_thorax(), _abdomen(), _head(), left.paired())
    return Model(mesh, rig, _clips(), floor=ON_FOOT, density=2.6)


def _thorax() -> Mesh:
    middle = ((0, 0, 28, 6.4, 6), (4, 0, 38, 4.6, 4.4), (5.5, 0, 50, 9, 6.4))
    return loft(PLATED, (-8, 0, 26, 4.5), *middle, (8, 0, 58, 2.4)).on("hips", "chest")


def _abdomen() -> Mesh:
    spotted = PLATED.inlaid(m.WARNING, around(0.4, 0.5) & stripes((1, 0, 0), 5, 2))
    middle = ((-15, 0, 25, 8.4, 7.6), (-24, 0, 27, 7.4, 6.6), (-29, 0, 34, 4))
    return loft(spotted, (-7, 0, 27, 4), *middle, (-29, 0, 44, 0), section=8).on("belly")


def _wing() -> Mesh:
    case = Material(palette.ROSE, 0.4, (flutes(3, 0.15),), gloss=0.3).inlaid(CHITIN, around(0.8, 1))
    rim = ((-2, 2, 34), (-12, 11, 33), (-27, 9, 40), (-15, 1, 38))
    return plate(case, (-14, 6, 36), *rim, thickness=0.8).on("wing_l")


def _legs(rig: Skeleton) -> Mesh:
    fore = ((1, 4, 27), (13, 17, 27), (15, 19, 0))
    hind = ((-6, 4, 26), (-15, 21, 41), (-20, 24, 0))
    fore_bones = rig.limb("fore_l", "hips", *fore, planted=True)
    hind_bones = rig.limb("hind_l", "hips", *hind, planted=True)
    return group(
        limb(JOINTED, fore, 3, 3.2, 2.2, 2.2, 0).on(*fore_bones),
        limb(JOINTED, hind, 3.4, 4.4, 2, 1.7, 0).on(*hind_bones),
    )


def _scythe(rig: Skeleton) -> Mesh:
    joints = ((6, 6, 51), (8, 14, 38), (17, 12, 57))
    bones = rig.limb("hand_l", "chest", *joints, planted=False)
    edge = m.BONE.grained(gradient(0.3)).inlaid(CHITIN, along(0, 0.25).ragged())
    curve = ((-1, 0, 0, 1.8, 2.2), (6, 0, 1, 1.4, 3), (12, 0, -7, 1, 2.6), (13, 0, -23, 0))
    barb = spike(m.BONE, (9, 0, -3), (3.5, 0, -6), 0.9)
    blade = group(loft(edge, *curve, section=4), barb, barb.moved(2.5, 0, -6))
    arm = limb(JOINTED, joints, 3.4, 3.2, 2.3, 4, 2.4)
    return arm.on(*bones) + blade.moved(*joints[2]).on("hand_l")


def _head() -> Mesh:
    third_eye = spot((14, 0, 63), (3, 0.9, 1.1))
    face = CHITIN.inlaid(UNDERSIDE, along(0.72, 1)).inlaid(m.WARNING, third_eye)
    facets = m.WARNING.toned(0.45).grained(gradient(0.8), scales(1, 0.25))
    side = group(
        ball(facets, (12.5, 6, 63), (2.4, 2.6, 2.8), sides=6),
        limb(JOINTED, [(11, 2, 65), (12, 5, 74), (4, 11, 81)], 0.8, 0.6, 0, section=4),
        limb(m.BONE, [(15, 1.8, 57), (17.5, 3, 54), (17.5, 0.4, 51)], 1.1, 1, 0, section=4),
    )
    wedge = ((9, 0, 67, 3, 1.5), (11, 0, 63.5, 7, 3.8), (14, 0, 58.5, 3.4, 2.8), (16, 0, 55.5, 1.6))
    return (loft(face, *wedge, section=KEEL).detailed(1.4) + side.paired()).on("head")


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


def _prowl(t: float) -> Pose:
    return _idle(t) * 0.6 + gait(STEPS, t, 57, 12, 6) + Pose(chest=turn(8))


def _leap() -> Clip:
    """Springs on frame 4, holds frame 10 until it comes down, and lands on frame 11."""
    crouched = Pose(hips=move(-6, 0, -12), chest=turn(30), head=turn(-28), belly=turn(14))
    trailing = both(fore_l=move(10, -4, 12), hind_l=move(-24, -8, 10))
    flying = FLARED + trailing + Pose(hips=turn(-6), chest=turn(34), head=turn(-28))
    diving = flying + Pose(hips=turn(14)) + FLARED * -0.3
    landed = crouched + Pose(hips=move(9)) + both(hand_l=move(12, 0, 2))
    return keyed({0: REST, 3: crouched, 5: flying, 10: diving, 11: landed, 12: landed * 0.4})


def _cuts() -> Clip:
    """The right scythe lands on frame 5, and the left on frame 11."""
    raised = Pose(chest=turn(-12, -28), head=turn(10, 24), hand_r=move(-8, -8, 16) + turn(-105))
    cutting = Pose(hips=move(7, 0, -3), chest=turn(30, 22), head=turn(-22, -18))
    cutting += Pose(hand_r=move(16, 2, 2) + turn(-55, 0, 25))
    through = cutting + Pose(chest=turn(10, 14), hand_r=move(-6, 9, -12) + turn(55))
    right = {3: raised, 5: cutting, 6: through}
    left = {frame + 6: pose.mirrored() for frame, pose in right.items()}
    return keyed({0: REST, **right, **left, 15: REST})


def _clips() -> dict[str, Clip]:
    hurt = FLARED * 0.6 + Pose(hips=move(-4), chest=turn(-26, 12), head=turn(-20))
    dead = Pose(hips=move(-6, 0, -20), chest=turn(76), head=turn(-45, 0, 40))
    dead += Pose(belly=turn(-12, 15, 50)) + both(fore_l=move(7, 8), hind_l=move(-8, 14))
    dead += both(hand_l=move(-6, 14, 0) + turn(-60, 0, 70), wing_l=turn(0, -40))
    return {
        "stand": cycle(13, _idle),
        "walk": cycle(8, _prowl),
        "run": cycle(6, _charge),
        "leap": _leap(),
        "pain": keyed({0: REST, 2: hurt, 6: REST}),
        "death": keyed({0: REST, 3: hurt * 1.5, 7: dead, 8: dead + Pose(chest=turn(-10)), 9: dead}),
        "attacka": _cuts(),
    }
