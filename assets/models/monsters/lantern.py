"""The lantern (monster_wizard): a one-eyed jellyfish of the air, that flicks venom."""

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
from tools.kit.modelling.mesh import ROOT, Mesh
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, flutes, gradient, ribs
from tools.kit.modelling.regions import along, cracks, spot, stroke, studs
from tools.kit.modelling.shapes import ball, column, limb
from tools.kit.modelling.skeleton import Skeleton

JELLY = Material(palette.MAUVE, 0.36, (bumps(3, 0.09),), gloss=0.35)
TENDRIL = Material(palette.ROSE, 0.42, (ribs(1.8, 0.13), gradient(0.3)), gloss=0.25)
# Where each tendril on the left hangs from, and the height of its tip.
TENDRILS = {"front": (5, 3, 10), "side": (-1, 6.5, 5), "back": (-6, 3, 1)}


def lantern() -> Model:
    rig = Skeleton()
    rig.bone("head", ROOT, (0, 0, 42))
    mesh = _bell().on("head")
    for name, (x, y, tip) in TENDRILS.items():
        path = [(x, y, 42 + (tip - 42) * step / 4) for step in range(5)]
        bones = rig.chain(f"{name}_l", ROOT, *path[:4])
        glowing = TENDRIL.stained(m.VENOM, along(0.9, 1))
        mesh += limb(glowing, path, 2, 1.7, 1.3, 0.9, 0, section=4).on(*bones).paired()
    path = [(3, 8, 42), (5, 12.5, 35), (8, 13.5, 28), (11, 13, 22)]
    arm = rig.chain("arm_l", ROOT, *path[:3])
    sting = TENDRIL.stained(m.VENOM, along(0.72, 1).ragged(1, 1))
    mesh += limb(sting, path, 2, 1.6, 1.2, 1.1, 1.2, 2.7, 0).on(*arm).paired()
    sac = m.VENOM.stained(JELLY.toned(0.4), cracks(3.5, 0.8))
    return Model(mesh + ball(sac, (0, 0, 37), (4.6, 4.6, 8)), rig, _clips(), floor=ON_FOOT)


def _bell() -> Mesh:
    skin = JELLY.grained(flutes(5, 0.13)).stained(JELLY.toned(0.2), cracks(5, 0.6))
    skin = skin.inlaid(TENDRIL, along(0.22, 0.36))
    skin = skin.inlaid(m.VENOM, studs(0.42, 5, 1) | studs(0.62, 5, 0.7) | along(0, 0.2))
    profile = ((44, 4), (39.5, 14), (43, 12), (50, 12.4), (56, 9), (59.5, 3.5), (64, 0))
    iris = m.VENOM.stained(m.DARKNESS, stroke((0, 47), (0, 52), width=1.5))
    white = m.BONE.stained(m.MEAT, cracks(2.5, 0.3)).inlaid(iris, spot((15, 0, 49.5), 3.2))
    eye = ball(white.inlaid(JELLY, along(0.72, 1) | along(0, 0.2)), (10, 0, 49.5), (5, 5.6, 5))
    return column(skin, *profile, section=10) + eye.detailed(1.5)


def _chain(name: str, links: int = 4) -> list[str]:
    return [f"{name}{link + 1}_l" for link in range(links)]


def _tendrils(t: float, trail: float = 0, spread: float = 3) -> Pose:
    pose = REST
    for index, name in enumerate(TENDRILS):
        splay = turn(trail + spread * (index - 1), 0, spread)
        pose += ripple(_chain(name), t + index / 3, turn(17, 0, 13), 0.24)
        pose += curl(_chain(name), splay)
    return (pose + ripple(_chain("arm", 3), t, turn(10), 0.2)).paired()


def _pulse(t: float, pitch: float = 0) -> Pose:
    squeeze = 0.08 * sway(t)
    bell = Pose(head=grow(-squeeze, -squeeze, squeeze), root=move(0, 0, 1.2 * sway(t - 0.15)))
    return bell + Pose(root=turn(pitch) + move(-0.6 * pitch)) + _tendrils(t, pitch / 2)


def _flicks() -> Clip:
    """The game plays frames 1-6 and then backwards; venom leaves left on 4 and right on 3."""
    swelling = _tendrils(0.3, spread=7) + Pose(head=grow(0.08, 0.08, -0.05))
    cocked = curl(_chain("arm", 3), turn(25, 0, 55))
    flicked = Pose(arm1_l=turn(-95, 0, -5), arm2_l=turn(-10), head=grow(-0.04))
    left = swelling + flicked + cocked.mirrored()
    keys = {1: _pulse(0), 3: left.mirrored(), 4: left, 6: swelling + cocked.paired()}
    return keyed(keys | {13: _pulse(0)})


def _clips() -> dict[str, Clip]:
    stung = _tendrils(0.5, -10, 16) + Pose(head=turn(-22) + grow(-0.12, -0.12, 0.15))
    dead = Pose(root=move(0, 0, -39), head=turn(-8) + grow(0.2, 0.2, -0.5)) + _tendrils(0) * 0.6
    dead += both(front1_l=turn(0, -55, 86), side1_l=turn(0, 0, 86), back1_l=turn(0, 55, 86))
    dead += both(arm1_l=turn(-40, 0, 55))
    landing = dead + Pose(head=grow(0, 0, 0.2))
    return {
        "hover": (cycle(8, _pulse) * 2)[:15],  # only the first eight are looped
        "fly": cycle(7, lambda t: _pulse(t, pitch=18)) * 2,
        "magatt": _flicks(),
        "pain": keyed({0: _pulse(0), 2: stung, 5: _pulse(0)})[:4],
        "death": keyed({0: _pulse(0), 2: stung * 1.4, 7: landing, 8: dead}),
    }
