"""The gulper (monster_fish): an angler of the sumps, behind its own small light."""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import (
    REST,
    Clip,
    Pose,
    both,
    curl,
    cycle,
    keyed,
    layered,
    move,
    ripple,
    sway,
    turn,
)
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import Model
from tools.kit.modelling.patterns import mottle, ribs, scales
from tools.kit.modelling.regions import around, slab, spot, stripes
from tools.kit.modelling.shapes import ball, limb, loft, plate, spike
from tools.kit.modelling.skeleton import Skeleton

SKIN = Material(palette.TEAL, 0.55, (scales(1.8, 0.14),), gloss=0.45)
BELLY = Material(palette.SAND, 0.75, (ribs(1.5, 0.12),), gloss=0.2)
FIN = Material(palette.COPPER, 0.4, (mottle((6, 0.6, 0.6), 0.25),)).stained(SKIN, around(0, 0.3))
TOOTH = m.BONE.toned(1)
SPINE = ("spine1", "spine2", "spine3")


def gulper() -> Model:
    rig = Skeleton()
    rig.bone("body", ROOT, (5, 0, 0))
    rig.chain("spine", "body", (0, 0, 0), (-6, 0, 0), (-11, 0, 0))
    rig.bone("jaw", "body", (2, 0, -3))
    rig.bone("lure", "body", (7, 0, 8))
    rig.bone("fin_l", "body", (1, 5, -2))
    return Model(group(_body(), _jaw(), _fins(), _lure()), rig, _clips(), density=3.6)


def _body() -> Mesh:
    eye = m.DARKNESS.stained(m.VENOM, spot((9, 4.6, 5), 1.3))
    lights = around(0.47, 0.53) & stripes((1, 0, 0), 2.4, 1) & slab("x", high=3)
    flank = SKIN.inlaid(BELLY, around(0.72, 1)).stained(m.GULLET, around(0.62, 1) & slab("x", 4))
    flank = flank.inlaid(eye, spot((9, 4.6, 5), 2.3)).stained(m.ARC, lights)
    head = ((14, 0, 3.4, 3.4, 1.4), (9, 0, 3.4, 6, 4.6), (2, 0, 1, 6.6, 8))
    body = loft(flank, *head, (-5, 0, 0.5, 3.8, 5.4), (-12, 0, 0, 1, 1.8), section=8)
    sockets = ((10.8, 4.4), (13.6, 2.4))
    teeth = join(spike(TOOTH, (x, y, 2.6), (x + 0.5, y, -1.6), 0.6) for x, y in sockets)
    return body.on("body", *SPINE) + teeth.paired().on("body")


def _jaw() -> Mesh:
    lined = SKIN.inlaid(BELLY, around(0.65, 1)).stained(m.GULLET, around(0, 0.36))
    scoop = ((1, 0, -4, 5, 3.4), (8, 0, -5.4, 6.8, 3.4), (15.5, 0, -3.6, 3.6, 1.4))
    sockets = ((9, 5.6), (12.5, 4.4), (15, 1.6))
    teeth = join(spike(TOOTH, (x, y, -3.4), (x + 1, y, 2.2), 0.7) for x, y in sockets)
    return (loft(lined, *scoop, section=8) + teeth.paired()).on("jaw")


def _fins() -> Mesh:
    tail = ((-10, 0, 0), (-14, 0, 5), (-18.5, 0, 8), (-16, 0, 0), (-18, 0, -7), (-14, 0, -4))
    dorsal = ((3, 0, 8), (0, 0, 14), (-2, 0, 10), (-5, 0, 12), (-6, 0, 7.5), (-9, 0, 8), (-9, 0, 2))
    side = ((2, 5.5, -2), (0, 11, -5), (-5, 12, -5), (-4, 7, -2))
    return group(
        plate(FIN, (-14, 0, 0), *tail).on("spine3"),
        plate(FIN, (-3, 0, 7), *dorsal).on("body", *SPINE),
        plate(FIN, (-1, 8, -3), *side).on("fin_l").paired(),
    )


def _lure() -> Mesh:
    path = ((7, 0, 7), (9, 0, 14), (14, 0, 16), (16, 0, 13))
    stalk = limb(SKIN, path, 0.9, 0.6, 0.4, 0.3, section=4)
    return (stalk + ball(m.ARC.toned(0.7), (16, 0, 11.6), 1.8, sides=6)).on("lure")


def _swim(t: float) -> Pose:
    body = Pose(body=turn(0, -5 * sway(t + 0.1))) + ripple(SPINE, t, turn(0, 17))
    head = Pose(lure=turn(7 * sway(t - 0.2)), jaw=turn(5 + 5 * sway(t)))
    return body + head + both(fin_l=turn(0, 18 * sway(t), 14 * sway(t + 0.2)))


def _clips() -> dict[str, Clip]:
    level = _swim(0)
    gaping = Pose(body=move(-3) + turn(-18), jaw=turn(55), lure=turn(-35))
    snapped = Pose(body=move(7), jaw=turn(-10), lure=turn(-15))
    bite = keyed({1: gaping * 0.6, 2: gaping, 3: snapped, 6: REST})
    twisted = curl(SPINE, turn(0, 30)) + Pose(body=turn(-10, -25, 30), jaw=turn(40))
    belly_up = Pose(body=turn(8, 0, 170) + move(0, 0, -12), jaw=turn(30), lure=turn(-20))
    belly_up += curl(SPINE, turn(-8, 10))
    throes = {0: level, 2: twisted, 5: twisted.mirrored(), 8: twisted + Pose(body=turn(0, 0, 40))}
    return {
        "attack": layered(bite, cycle(6, _swim)) * 3,
        "death": keyed(throes | {13: belly_up * 0.7 + curl(SPINE, turn(0, -25)), 21: belly_up}),
        "swim": cycle(18, _swim),
        "pain": keyed({0: level, 2: twisted, 5: twisted.mirrored() * 0.7, 9: level}),
    }
