"""The firedamp (monster_tarbaby): a tick, swollen with mine gas, that bounces and bursts."""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import REST, Clip, Pose, cycle, gait, grow, keyed, move, sway, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, ribs, scales
from tools.kit.modelling.regions import along, blotches, cracks, spot
from tools.kit.modelling.shapes import ball, column, limb, loft
from tools.kit.modelling.skeleton import Skeleton

BLADDER = Material(palette.BLUE, 0.36, (scales(6, 0.2), bumps(2, 0.05)), gloss=0.4)
HORN = Material(palette.SAND, 0.4, (ribs(2, 0.12),), gloss=0.3)
LEGS = {"fore": (4, 12), "middle": (0, 1), "hind": (-4, -11)}  # each hip's x, and its foot's
TRIPODS = {
    "fore_l": 0.0,
    "middle_r": 0.0,
    "hind_l": 0.0,
    "fore_r": 0.5,
    "middle_l": 0.5,
    "hind_r": 0.5,
}


def firedamp() -> Model:
    rig = Skeleton()
    rig.bone("body", ROOT, (0, 0, 9))
    rig.bone("sac", "body", (0, 0, 10))
    mesh = _sac().on("sac") + _body().on("body")
    for name, (hip, foot) in LEGS.items():
        joints = ((hip, 4, 8), ((hip + foot * 2) / 3, 13, 13), (foot, 15.5, 0))
        bones = rig.limb(f"{name}_l", "body", *joints, planted=True)
        mesh += limb(HORN, joints, 1.6, 1.8, 1.3, 1.4, 0, section=4).on(*bones).paired()
    return Model(mesh, rig, _clips(), floor=ON_FOOT)


def _sac() -> Mesh:
    centre = (-2, 0, 22.5)
    gas = BLADDER.stained(m.ARC.toned(0.1), cracks(6, 0.45) & blotches(7, -0.1))
    leaking = HORN.stained(m.ARC, along(0.75, 1))
    vent = column(leaking, (32, 2.6), (37, 1.3), (39, 1.7), x=-2, section=6)
    vents = vent.turned(12, about=centre) + vent.turned(-30, 0, 38, about=centre).paired()
    return ball(gas, centre, (13, 12.5, 12.5), sides=10) + vents


def _body() -> Mesh:
    face = HORN.inlaid(m.WARNING, spot((12, 2, 11.6), 1.3) | spot((10, 4, 11.6), 1.1))
    stations = ((-7, 0, 9, 3), (1, 0, 9, 7, 4), (9, 0, 10, 5.4, 4), (14, 0, 9, 2.4, 2))
    fang = limb(m.BONE, [(12, 2, 8), (15.5, 2.8, 6.5), (15.5, 0.8, 2.5)], 1.3, 1.1, 0, section=4)
    return loft(face, *stations, section=8).detailed(1.4) + fang.paired()


def _squash(amount: float) -> Pose:
    return Pose(sac=grow(amount / 2, amount / 2, -amount))


def _scuttle(vigour: float) -> Clip:
    """It rocks on the spot for ten frames, and then takes three strides."""

    def rock(t: float) -> Pose:
        return (_squash(0.08 * sway(2 * t)) + Pose(body=turn(0, 6, 4) * sway(t))) * vigour

    def stride(t: float) -> Pose:
        wobble = _squash(0.05 * sway(t)) + Pose(sac=turn(0, 0, 4 * sway(t + 0.2)))
        return gait(TRIPODS, t, 10, 5, 3) + wobble * vigour

    return cycle(10, rock) + cycle(5, stride) * 3


def _flailing(t: float) -> Pose:
    legs = {
        f"{name}_l": move(foot / 3, 4, 9 + 4 * sway(t + hip / 10))
        for name, (hip, foot) in LEGS.items()
    }
    return Pose(**legs).paired() + _squash(0.14 * sway(t)) + Pose(body=turn(-12))


def _clips() -> dict[str, Clip]:
    crouched = _squash(0.35) + Pose(body=move(0, 0, -4.5))
    sprung = _squash(-0.3) + Pose(body=move(2, 0, 6))
    return {
        "walk": _scuttle(1),
        "run": _scuttle(2),
        "jump": keyed({0: REST, 4: crouched, 5: sprung, 6: _flailing(0.75)}),
        "fly": cycle(4, _flailing),
        "exp": [_flailing(0) + Pose(sac=grow(0.6))],
    }
