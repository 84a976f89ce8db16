"""The Epicentre (monster_oldone): an eye that opens from a flower of stone, on roots of fire."""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import Clip, Pose, cycle, grow, move, sway, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, flutes, mottle
from tools.kit.modelling.regions import along, around, cracks, slab, spot, stroke
from tools.kit.modelling.shapes import ball, column, limb, loft
from tools.kit.modelling.skeleton import Skeleton
from tools.kit.modelling.space import rotation

FLESH = Material(palette.ROSE, 0.36, (bumps((2, 2, 5), 0.2),), gloss=0.35)
EYE = (0, 0, 42)
PETALS = (70, 114, 158, 202, 246, 290)  # their bearings; the front is left open
SHARDS = 5


def epicentre() -> Model:
    rig = Skeleton()
    rig.bone("stalk", ROOT, (0, 0, 10))
    rig.bone("eye", "stalk", EYE)
    rig.bone("orbit", ROOT, (0, 0, 62))
    stalk = ((0, 0, 12, 9), (-2, 0, 22, 5), (-2, 0, 30, 5.5), (-1, 0, 36, 9))
    molten = m.basalt(3).stained(m.EMBER, along(0, 0.3).ragged(1, 1))
    shard = column(molten, (57, 0), (62, 2.2), (69, 0), x=11, section=4)
    mesh = group(
        _roots(),
        loft(FLESH.grained(flutes(4, 0.2)), *stalk, section=8).on("stalk"),
        _eye().on("eye"),
        join(_petal(rig, bearing) for bearing in PETALS),
        shard.repeated(SHARDS, "yaw").on("orbit"),
    )
    return Model(mesh, rig, _clips(), floor=ON_FOOT, density=2.8, scale=4)


def _roots() -> Mesh:
    path = ((8, 0, 8), (18, 0, 6), (25, 0, 1.5), (32, 0, 0))
    root = limb(m.cooling_lava(4, 0.6), path, 5, 3.8, 2.4, 0)
    mound = column(m.cooling_lava(5, 0.2), (0, 19), (7.5, 16), (15, 9), section=10)
    return mound + root.turned(yaw=26).repeated(7, "yaw")


def _eye() -> Mesh:
    front = (13, 0, 42)
    iris = m.EMBER.grained(mottle(0.7, 0.35)).stained(m.DARKNESS, spot(front, (6, 1.5, 5.4)))
    white = m.BONE.toned(0.95).stained(m.MEAT, cracks(4, 0.4)).inlaid(iris, spot(front, 6.6))
    lids = stroke((0, 55), (13, 48), width=9) | stroke((0, 29), (13, 36), width=9)
    return ball(white.inlaid(FLESH, lids | slab("x", high=4)), EYE, 12.5, sides=12)


def _petal(rig: Skeleton, bearing: int) -> Mesh:
    bone = f"petal{bearing}"
    rig.bone(bone, ROOT, rotation(yaw=bearing) @ (9, 0, 11))
    lining = FLESH.stained(m.EMBER, around(0, 0.035))
    stone = m.basalt(5, 0.28).inlaid(lining, around(0, 0.42) & along(0, 0.86))
    stations = (
        (8, 0, 10, 4, 3),
        (19, 0, 17, 8, 3),
        (26, 0, 30, 9, 2.8),
        (27, 0, 44, 5.4, 2),
        (21, 0, 59, 0),
    )
    return loft(stone, *stations).turned(yaw=bearing).on(bone)


def _bloom(t: float, opening: float, gaze: Pose) -> Pose:
    petals = {}
    for bearing in PETALS:
        tilt = opening * sway(t + bearing / 720)
        petals[f"petal{bearing}"] = turn(
            tilt * sway(bearing / 360 + 0.25), 0, -tilt * sway(bearing / 360)
        )
    return Pose(**petals) + gaze


def _brood(t: float) -> Pose:
    gaze = Pose(
        stalk=turn(4 * sway(t), 0, 3 * sway(t + 0.3)),
        eye=turn(8 + 8 * sway(2 * t), 28 * sway(t)),
        orbit=turn(0, 360 * t) + move(0, 0, sway(2 * t)),
    )
    return _bloom(t, 5, gaze)


def _throes(frame: int) -> Pose:
    t, swelling = frame / 5, max(frame - 14, 0) / 12
    gaze = Pose(
        stalk=turn(12 * sway(t), 0, 12 * sway(t + 0.3)),
        eye=turn(-25, 35 * sway(2 * t)) + grow(swelling),
        orbit=turn(10 * sway(t), 24 * frame) + grow(0.5 + swelling),
    )
    return _bloom(t, 16, gaze)


def _clips() -> dict[str, Clip]:
    return {"old": cycle(46, _brood), "shake": [_throes(frame) for frame in range(21)]}
