"""The weapons as the player sees them. The eye is at the origin; frame 0 is at rest."""

from collections.abc import Sequence

from assets.models import materials as m
from assets.models import weapons
from assets.models.biped import muzzle_flash
from assets.models.effects import lightning
from assets.models.player import SHIRT
from tools.kit.modelling.clips import REST, Clip, Pose, grow, layered, move, turn
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import Model
from tools.kit.modelling.regions import along, studs
from tools.kit.modelling.shapes import ball, loft
from tools.kit.modelling.skeleton import Skeleton
from tools.kit.modelling.space import Point

DENSITY = 7.0  # nothing else comes this close to the eye
EXPOSURE = 0.78  # and it is seen from above, where the baked light is strongest
_KICK = (0.55, 1, 0.65, 0.35, 0.15, 0.04)


def _in_view(
    gun: Mesh, place: Point, muzzle: Point, firing: Clip, hinge: Point = (0, 0, 0)
) -> Model:
    """Carried at `place`. The bone "action" turns about `hinge`; flashes start at `muzzle`."""
    rig = Skeleton()
    for name in ("action", "action_l"):
        rig.bone(name, ROOT, hinge)
    for name in ("flash", "flash_l"):
        rig.bone(name, ROOT, muzzle, hidden=True)
    poses = [pose + Pose(root=move(*place)) for pose in (REST, *firing)]
    return Model(gun, rig, {"shot": poses}, density=DENSITY, exposure=EXPOSURE)


def _flash(muzzle: Point, size: float, bone: str = "flash") -> Mesh:
    return muzzle_flash(size * 1.5).moved(*muzzle).on(bone).detailed(0.5)


def _recoil(back: float, rise: float) -> Clip:
    clip = [Pose(root=(move(-back) + turn(-rise)) * kick) for kick in _KICK]
    return [clip[0] + Pose(flash=grow(1)), *clip[1:]]


def _action(changes: Sequence[Point]) -> Clip:
    return [Pose(action=turn() + change) for change in changes]


def _gloved_hand(x: float, z: float, radius: float, elbow: Point) -> Mesh:
    """A hand that closes from the left round a bar along x, and its forearm."""
    glove = m.LEATHER.toned(0.4)
    curl = (
        (0, 1.2, -0.7, 0.8),
        (0.2, 1.25, 0.35, 0.75),
        (0.3, 0.5, 1.1, 0.65),
        (0.3, -0.3, 1.15, 0.5),
    )
    finger = loft(
        glove,
        *(
            (x + a, (radius + 0.3) * b * 0.85, z + (radius + 0.3) * c * 0.85, r)
            for a, b, c, r in curl
        ),
    )
    cuff = m.VERDIGRIS.inlaid(m.BRASS.inlaid(m.IRON, studs(0.19, 4, 0.3)), along(0.15, 0.23))
    sleeve = glove.inlaid(cuff, along(0.15, 0.6)).inlaid(SHIRT, along(0.6, 1))
    wrist = (x - 1, radius * 0.8, z - radius - 1)
    middle = [(a + b) / 2 for a, b in zip(wrist, elbow, strict=True)]
    return group(
        join(finger.moved(1.3 * index - 2) for index in range(4)),
        ball(glove, (x, radius * 0.5, z - radius * 0.8), (3, radius + 0.5, 1.7)),
        loft(sleeve, (*wrist, 1.6), (*middle, 2.5), (*elbow, 2.8), section=8).detailed(0.6),
    )


def axe() -> Model:
    """Frames 1-4 chop and 5-8 cut across; each lands on its third."""
    hand = _gloved_hand(1, 0, 1, (-9, 2, -13))
    poses = [
        move(22, -16, -16) + turn(-48, 2, 42),
        *(move(17, -13, -11) + turn(-85, -10, 40), move(21, -10, -9) + turn(-55, 10, 30)),
        *(move(23, -5, -11) + turn(-8, 18, 30), move(19, -6, -20) + turn(-15, 24, 40)),
        *(move(18, -17, -12) + turn(-55, -35, 20), move(22, -12, -11) + turn(-30, -12, 60)),
        *(move(22, -2, -11) + turn(-14, 28, 75), move(19, -2, -18) + turn(-22, 55, 30)),
    ]
    clips = {"frame": [Pose(root=pose) for pose in poses]}
    return Model(weapons.pickaxe() + hand, clips=clips, density=DENSITY, exposure=EXPOSURE)


def shotgun() -> Model:
    muzzle = (28, 0, 0)
    hand = _gloved_hand(18, -2.9, 1.6, (7, 8, -13)).on("action")
    pump = _action([move(-slide) for slide in (0, 0, 2.5, 4, 1.5, 0)])
    gun = group(weapons.shotgun(), hand, _flash(muzzle, 4))
    return _in_view(gun, (7, -5.5, -9), muzzle, layered(_recoil(3, 5), pump))


def super_shotgun() -> Model:
    muzzle = (25, 0, 0)
    broken = _action([turn(pitch) for pitch in (0, 0, 8, 24, 20, 0)])
    gun = weapons.super_shotgun() + _flash(muzzle, 5)
    return _in_view(gun, (7, -6, -10), muzzle, layered(_recoil(4.5, 11), broken), (7, 0, -2))


def nailgun() -> Model:
    muzzle = (27, 3.3, 0)
    shot = Pose(root=move(-0.6) + turn(0, 0, 1), action_l=move(-3), flash_l=grow(1)).mirrored()
    firing = [shot + Pose(flash_r=turn(0, 0, 25 * count)) for count in range(4)]
    firing = [pose for right in firing for pose in (right, right.mirrored())]
    gun = weapons.nailgun() + _flash(muzzle, 2.6, "flash_l").paired()
    return _in_view(gun, (9, -8, -12), muzzle, firing)


def super_nailgun() -> Model:
    muzzle = (32, 0, 2.4)
    firing = [
        Pose(
            root=move(-0.7 - 0.7 * (count % 2)),
            action=turn(0, 0, 45 * count),
            flash=grow(1.1 - 0.3 * (count % 2)) + turn(0, 0, 40 * count),
        )
        for count in range(1, 9)
    ]
    return _in_view(weapons.super_nailgun() + _flash(muzzle, 3.5), (9, -7, -14), muzzle, firing)


def grenade_launcher() -> Model:
    muzzle = (25, 0, 0)
    drum = _action([turn(0, 0, roll) for roll in (0, -4, 14, 26, 12, 3)])
    gun = weapons.grenade_launcher() + _flash(muzzle, 4.5)
    return _in_view(gun, (9, -7, -11.5), muzzle, layered(_recoil(4, 8), drum), (0, 0, -2.9))


def rocket_launcher() -> Model:
    muzzle = (33, 0, 0)
    gun = weapons.rocket_launcher() + _flash(muzzle, 6)
    return _in_view(gun, (6, -8, -12.5), muzzle, _recoil(5, 4))


def lightning_gun() -> Model:
    muzzle = (26, 0, 0)
    sparks = lightning(7, 0.3, seed=3).turned(yaw=28).repeated(3, "roll").moved(*muzzle)
    firing = [
        Pose(
            root=move(-0.8 - 0.4 * (count % 2), 0.15 * (count - 1.5)),
            action=move(0.7 * (count % 2)),
            flash=grow(1) + turn(0, 0, 70 * count),
        )
        for count in range(4)
    ]
    return _in_view(weapons.lightning_gun() + sparks.on("flash"), (8, -7.5, -12.5), muzzle, firing)
