"""The augur (monster_shalrath): a snail as big as a cart, that conjures a seeking thorn."""

import math

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import (
    REST,
    Clip,
    Pose,
    both,
    curl,
    cycle,
    grow,
    keyed,
    move,
    ripple,
    sway,
    turn,
)
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, ribs, scales
from tools.kit.modelling.regions import along, around, slab, spot, stripes, stroke
from tools.kit.modelling.shapes import ball, limb, loft, spike
from tools.kit.modelling.skeleton import Skeleton

SLIME = Material(palette.ROSE, 0.34, (scales((2.4, 2.4, 3.4), 0.1),), gloss=0.25)
PALE = Material(palette.SAND, 0.58, (ribs(2.4, 0.16),), gloss=0.2)
STALK = ("stalk1_l", "stalk2_l")


def augur() -> Model:
    rig = Skeleton()
    rig.bone("foot", ROOT, (-8, 0, 0))
    rig.bone("shell", "foot", (-8, 0, 12))
    neck = rig.chain("neck", "foot", (8, 0, 6), (16, 0, 18), (16, 0, 34))
    rig.bone("head", "neck3", (17, 0, 48))
    rig.bone("thorn", "neck3", (31, 0, 36), hidden=True)
    mesh = group(
        _foot().on("foot"),
        _neck().on(*neck),
        _shell().on("shell"),
        _head().on("head"),
        (_arm(rig) + _eye_stalk(rig)).paired(),
        ball(m.WARNING.grained(bumps(2, 0.5)), rig["thorn"], 5, sides=6).on("thorn"),
    )
    return Model(mesh, rig, _clips(), floor=ON_FOOT, density=2.3)


def _foot() -> Mesh:
    frilled = SLIME.stained(PALE, slab("z", high=2.5).ragged(2, 2))
    middle = ((-22, 0, 3, 9, 4), (-5, 0, 5, 15, 8), (13, 0, 4, 14, 7))
    return loft(frilled, (-32, 0, 1, 0), *middle, (26, 0, 1.5, 6, 2), section=8).detailed(0.8)


def _neck() -> Mesh:
    middle = ((15, 0, 18, 8, 7.5), (16, 0, 30, 6, 5.6), (16, 0, 41, 7.6, 5.6))
    throat = SLIME.inlaid(PALE, around(0, 0.26))
    return loft(throat, (9, 0, 5, 11, 9), *middle, (17, 0, 49, 4), section=8)


def _arm(rig: Skeleton) -> Mesh:
    joints = ((16, 6, 40), (15, 15, 31), (26, 10, 33))
    bones = rig.limb("hand_l", "neck3", *joints, planted=False)
    fingers = join(spike(m.BONE, (25, 10, 33), (32, 9, 33 + z), 1.1) for z in (-4, 0, 4))
    return limb(SLIME, joints, 2.6, 2, 1.6, 1.9, 1.3).on(*bones) + fingers.on("hand_l")


def _eye_stalk(rig: Skeleton) -> Mesh:
    joints = ((19, 3, 56), (19, 7, 64), (23, 9, 70))
    rig.chain("stalk_l", "head", *joints[:2])
    iris = m.WARNING.stained(m.DARKNESS, slab("y", 8.6, 9.4))
    eye = ball(SLIME.inlaid(iris, slab("x", 24)), (23.5, 9, 70.5), 2.6, sides=6)
    return limb(SLIME, joints, 1.8, 1.2, 1).on(*STALK) + eye.on(STALK[1])


def _shell() -> Mesh:
    """A whorl that tightens as it winds back over the top and round, set with thorns."""
    stations, thorns = [], []
    thorn = spike(m.BONE, (0, 0, 8), (0, 0, 17), 2.4)
    for step in range(17):
        degrees, size = -55 - 40 * step, 0.905**step
        x = -9 + 19 * size * math.cos(math.radians(degrees))
        z = 35 + 22 * size * math.sin(math.radians(degrees))
        stations.append((x, 0, z, 13 * size**0.35, 10 * size))
        if 3 <= step <= 8:
            thorns.append(thorn.scaled(size**0.7).turned(90 - degrees).moved(x, 0, z))
    nacre = Material(palette.SAND, 0.52, (ribs(3, 0.13),), gloss=0.35)
    stripe = Material(palette.RUST, 0.36, (ribs(3, 0.15),), gloss=0.35)
    banded = nacre.stained(stripe, around(0.2, 0.36) | around(0.64, 0.8))
    return loft(banded.inlaid(m.BRASS, along(0, 0.03)), *stations, section=8) + join(thorns)


def _head() -> Mesh:
    teeth = stripes((0, 0, 1), 1.6, 0.7) & slab("y", 0.9)
    mouth = m.GULLET.toned(0.3).stained(m.BONE.toned(1), teeth)
    circlet = stroke((0, 57), (6, 56), width=1.6)
    face = SLIME.inlaid(mouth, spot((24, 0, 51), (4, 2.8, 4))).inlaid(m.BRASS, circlet)
    barbel = limb(SLIME, [(21, 3, 49), (24, 6, 45), (23, 5, 39)], 1.4, 1, 0, section=4)
    return ball(face, (18.5, 0, 52.5), (6, 5.4, 7)).detailed(1.6) + barbel.paired()


def _crawl(t: float) -> Pose:
    reach = sway(t)
    body = Pose(
        foot=grow(0.1 * reach, -0.05 * reach, 0),
        shell=move(-2 * reach) + turn(-3 * reach, 0, 2 * sway(t + 0.25)),
        neck2=turn(9 * reach),
        head=turn(-8 * reach),
    )

    def side(t: float) -> Pose:
        hand = Pose(hand_l=move(2 * sway(t + 0.3), 0, 2 * sway(t)))
        return hand + ripple(STALK, t, turn(14, 0, 6))

    return body + side(t) + side(t + 0.4).mirrored()


def _clips() -> dict[str, Clip]:
    gathering = Pose(neck2=turn(-10), neck3=turn(-14), head=turn(24))
    gathering += both(hand_l=move(1, 3, 3), stalk1_l=turn(35))
    kindled, grown = gathering + Pose(thorn=grow(0.3)), gathering * 1.3 + Pose(thorn=grow(1.1))
    cast = Pose(neck2=turn(24), head=turn(-22))
    cast += both(hand_l=move(8, 3, 9) + turn(-50), stalk1_l=turn(-35))
    shrinking = Pose(neck2=turn(-12) + grow(0, 0, -0.2), head=turn(-18), shell=turn(5))
    shrinking += both(stalk1_l=grow(-0.55), hand_l=move(-4, -4, 10))
    dead = Pose(neck1=turn(35, -20), neck2=turn(52), head=turn(0, 0, 30))
    dead += Pose(foot=grow(0, 0.15, -0.1), shell=turn(0, 0, -68) + move(0, -6, -2))
    dead += curl(STALK, turn(25, 0, -45)).paired() + both(hand_l=move(-8, 10, 4))
    return {
        "attack": keyed({0: REST, 3: kindled, 8: grown, 9: cast, 11: cast * 0.3}),
        "pain": keyed({0: REST, 2: shrinking, 5: shrinking * 0.2}),
        "death": keyed({0: REST, 2: gathering * 1.6, 6: dead * 1.03, 7: dead}),
        "walk": cycle(12, _crawl),
    }
