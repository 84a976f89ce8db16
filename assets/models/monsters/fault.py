"""The Fault (monster_boss): a hooded centipede of cooling rock, that rears out of the lava."""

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
from tools.kit.modelling.patterns import bumps, gradient, mottle, ribs
from tools.kit.modelling.regions import along, around, spot, stripes
from tools.kit.modelling.shapes import KEEL, ball, limb, loft, plate, spike
from tools.kit.modelling.skeleton import Skeleton

CRUST = m.cooling_lava(5, 0.2)
PLATES = Material(palette.SAND, 0.34, (bumps(2, 0.06), ribs(4, 0.1)), gloss=0.25)
HORN = Material(palette.SAND, 0.6, (gradient(0.6), mottle(1, 0.1)), gloss=0.25)
SPINE = ("spine1", "spine2", "spine3", "spine4")
BACKBONE = ((0, 0, -12), (-4, 0, 8), (-6, 0, 24), (-3, 0, 39), (5, 0, 51))
SUNK = Pose(root=move(0, 0, -84))


def fault() -> Model:
    rig = Skeleton()
    rig.chain("spine", ROOT, *BACKBONE[:4])
    rig.bone("head", "spine4", BACKBONE[4])
    rig.bone("jaw_l", "head", (14, 4, 49))
    left = group(_arm(rig), _legs(rig), _hood())
    return Model(group(_trunk(), _head(), left.paired()), rig, _clips(), density=3.6, scale=4)


def _trunk() -> Mesh:
    belly = PLATES.stained(m.EMBER, stripes((0, 0, 1), 4, 0.9))
    girths = (12, 11, 10, 9, 8.4, 8.4, 8.6, 7.4, 5.4)
    trunk = limb(CRUST.inlaid(belly, around(0, 0.3)), BACKBONE, *girths, section=10).on(*SPINE)
    for (x, _, z), bone in zip(BACKBONE[1:4], SPINE[1:], strict=True):
        trunk += spike(HORN, (x - 6, 0, z), (x - 17, 0, z + 7), 2, 3).on(bone)
    return trunk


def _hood() -> Mesh:
    false_eye = spot((-2, 11, 48), (9, 2.6, 4))
    web = CRUST.inlaid(m.EMBER.toned(0.45), false_eye).stained(PLATES, around(0.85, 1))
    lower = ((-5, 2, 24), (-4, 13, 36), (-5, 21, 45), (-3, 15, 48))
    upper = ((-3, 18, 58), (-1, 10, 56), (-1, 8, 64), (1, 1, 55))
    return plate(web, (-2, 7, 46), *lower, *upper, thickness=1.6).on("spine4")


def _arm(rig: Skeleton) -> Mesh:
    joints = ((-2, 7, 38), (0, 21, 29), (14, 21, 37))
    bones = rig.limb("hand_l", "spine4", *joints, planted=False)
    arm = limb(CRUST.inlaid(PLATES, along(0.42, 0.58)), joints, 4, 3.6, 2.6, 4, 3.4)
    hot_tipped = HORN.stained(m.EMBER, along(0.75, 1))
    finger = limb(hot_tipped, [(0, 1.5, 0), (6, 4.4, 0), (12, 1, 0)], 2.4, 1.9, 0, section=4)
    pincer = finger.repeated(3, "roll") + ball(m.EMBER.toned(0.8), (4, 0, 0), 2.6, sides=6)
    return arm.on(*bones) + pincer.moved(*joints[2]).on("hand_l")


def _legs(rig: Skeleton) -> Mesh:
    horny = PLATES.stained(HORN, along(0.55, 1))
    leg = limb(horny, [(0, 7, 0), (3, 15, 3), (11, 15, -3)], 2, 1.6, 0, section=4)
    legs = []
    for index, (x, z) in enumerate(((-2, 3), (-4, 10), (-5, 17), (-5, 24))):
        rig.bone(f"leg{index}_l", SPINE[1 + index // 3], (x, 7, z))
        legs.append(leg.moved(x, 1 - index / 2, z).on(f"leg{index}_l"))
    return join(legs)


def _head() -> Mesh:
    eyes = spot((14, 3.8, 55), 1.4) | spot((11, 5.6, 55.6), 1.2) | spot((16.6, 2, 53.8), 1)
    face = m.basalt(4, 0.26).inlaid(PLATES, around(0, 0.14))
    face = face.stained(m.EMBER.toned(0.8), around(0.72, 1)).inlaid(m.FLARE, eyes)
    skull = ((1, 0, 52, 4), (9, 0, 53.5, 7.6, 5.4), (15, 0, 52, 5.4, 4), (20, 0, 50, 2.4, 1.6))
    mandible = limb(HORN, [(13, 4, 49), (20, 8, 47.5), (26, 2, 45)], 2.2, 1.8, 0, section=4)
    horn = limb(HORN, [(8, 4, 56), (5, 8, 61), (9, 9, 66)], 2, 1.5, 0, section=4)
    head = loft(face, *skull, section=KEEL).detailed(1.4) + horn.paired()
    return head.on("head") + mandible.on("jaw_l").paired()


def _seethe(t: float) -> Pose:
    legs = ripple([f"leg{index}_l" for index in range(4)], 3 * t, turn(0, 18, 8), 0.22).paired()
    jaws = both(jaw_l=turn(0, 12 * sway(2 * t)))
    hands = both(hand_l=move(1.5 * sway(t), 0, 2 * sway(t + 0.2)))
    weaving = ripple(SPINE[1:], t, turn(2, 0, 4), 0.2) + Pose(head=turn(0, 10 * sway(t)))
    return legs + jaws + hands + weaving


def _throws() -> Clip:
    """Scoops up lava and throws it: from the right on frame 9, and from the left on frame 20."""
    scooping = Pose(spine3=turn(22, 0, 14), spine4=turn(10, -10))
    scooping += Pose(hand_r=move(-4, 0, -24) + turn(70))
    wound = Pose(spine3=turn(-8, -20), spine4=turn(-8, -18), head=turn(12, 32))
    wound += Pose(hand_r=move(-18, -4, 20) + turn(-110))
    thrown = Pose(spine3=turn(12, 10), spine4=turn(6, 12), head=turn(-12, -20))
    thrown += Pose(hand_r=move(10, -2, 16) + turn(-15)) + both(jaw_l=turn(0, 30))
    right = {3: scooping, 7: wound, 9: thrown}
    left = {frame + 11: pose.mirrored() for frame, pose in right.items()}
    return keyed({0: REST, **right, **left, 23: REST})


def _clips() -> dict[str, Clip]:
    roar = curl(SPINE[2:], turn(-14)) + Pose(head=turn(-22))
    roar += both(jaw_l=turn(0, 38), hand_l=move(-6, 9, 14) + turn(-50, 30))
    furled = Pose(head=turn(40)) + both(hand_l=move(-4, -14, 8))
    rising = keyed({1: furled + SUNK, 9: furled * 0.6, 12: roar, 14: roar, 17: REST})
    keeling = roar + curl(SPINE[1:], turn(0, 0, 14))

    def shocked(frames: int, last: Pose) -> Clip:
        jolts = cycle(frames, lambda t: _seethe(t * frames / 3) * 2.5)
        return layered(keyed({0: REST, 2: roar, frames - 2: roar * 1.2, frames: last}), jolts)

    return {
        "rise": layered(rising, cycle(17, _seethe)),
        "walk": cycle(31, _seethe),
        "death": keyed({0: roar, 3: roar * 1.4 + SUNK * 0.1, 9: keeling + SUNK}),
        "attack": layered(_throws(), cycle(23, _seethe)),
        "shocka": shocked(10, REST),
        "shockb": shocked(6, roar),
        "shockc": shocked(10, roar),
    }
