"""What flies, burns and crackles: projectiles, bolts, flames and gibs."""

import numpy as np

from assets import palette
from assets.models import materials as m
from assets.models.weapons import ARMY_GREEN
from engine.formats.mdl import ModelFlags
from tools.kit.modelling.clips import Clip, Pose, cycle, grow, move, ripple, sway, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import Model
from tools.kit.modelling.patterns import bumps, gradient, mottle, noise, ribs
from tools.kit.modelling.regions import along, around, blotches, cracks, slab, stripes
from tools.kit.modelling.shapes import ball, hoop, lathe, limb, loft, plate, rod, spike
from tools.kit.modelling.skeleton import Skeleton
from tools.kit.modelling.space import length

BOLT_LENGTH = 30  # engines lay bolts end to end at this spacing
_TONGUES = 4
_ROT = Material(palette.MOSS, 0.7, (bumps(1.5, 0.25),), gloss=0.2)
_OBSIDIAN = Material(palette.MAUVE, 0.42, gloss=0.5, hard=True)


def _lumpy(mesh: Mesh, size: float, amount: float) -> Mesh:
    return mesh.warped(lambda points: points * (1 + amount * noise(points / size + 0.5))[:, None])


def _dart(material: Material, size: float, radius: float) -> Mesh:
    ends = ((-size / 2, 0, 0), (size / 2, 0, 0))
    return lathe(material, *ends, (0, 0), (0.72, radius), (1, 0), section=6)


def nail(material: Material, radius: float) -> Model:
    profile = ((0, radius * 1.8), (0.08, radius), (0.7, radius), (1, 0))
    return Model(lathe(material, (-4, 0, 0), (7, 0, 0), *profile, section=4))


def rocket() -> Model:
    case = m.STEEL.inlaid(m.RED_PAINT, along(0.66, 1)).inlaid(m.BRASS, along(0.2, 0.28))
    fin = plate(m.IRON, (-6, 0, 2.4), (-3, 0, 1.5), (-7, 0, 4), (-9.5, 0, 4), (-7.5, 0, 1.2))
    mesh = group(
        lathe(case, (-8, 0, 0), (8, 0, 0), (0, 1.3), (0.2, 1.9), (0.7, 1.9), (0.9, 1.1), (1, 0)),
        fin.repeated(3, "roll"),
        _dart(m.EMBER.grained(gradient(0.9)), 11, 1.8).moved(-12),
    )
    return Model(mesh, flags=ModelFlags.ROCKET_TRAIL)


def grenade() -> Model:
    case = ARMY_GREEN.grained(ribs(1.6, 0.16)).inlaid(m.WARNING, along(0.44, 0.56))
    profile = ((0, 1.4), (0.2, 2.7), (0.75, 2.7), (1, 1.2))
    mesh = lathe(case.inlaid(m.BRASS, along(0.85, 1)), (-4, 0, 0), (4.5, 0, 0), *profile)
    return Model(mesh, flags=ModelFlags.GRENADE_TRAIL, density=4)


def lava_ball() -> Model:
    mesh = _lumpy(ball(m.cooling_lava(4, 1), (0, 0, 0), 7), 4, 0.3)
    return Model(mesh, flags=ModelFlags.ROCKET_TRAIL)


def laser() -> Model:
    return Model(_dart(m.EMBER.grained(gradient(0.8)).stained(m.FLARE, along(0.7, 1)), 26, 1.5))


def cinder() -> Model:
    return Model(_dart(m.EMBER.grained(gradient(1)), 15, 2), flags=ModelFlags.KNIGHT_TRAIL)


def venom() -> Model:
    wobble = cycle(
        4, lambda t: Pose(root=grow(0.2 * sway(t), -0.2 * sway(t), 0.2 * sway(t + 0.25)))
    )
    mesh = _dart(m.VENOM.grained(gradient(1)), 13, 2)
    return Model(mesh, clips={"frame": wobble}, flags=ModelFlags.WIZARD_TRAIL, plays_itself=True)


def _burr(radius: float, glow: Material) -> Mesh:
    """A cracked ball of thorns."""
    thorn = spike(_OBSIDIAN, (0, 0, radius * 0.7), (0, 0, radius * 1.9), radius / 3)
    thorns = (thorn.turned(55) + thorn.turned(125, 45)).repeated(4, "yaw")
    core = _OBSIDIAN.stained(glow, cracks(radius * 0.8, radius / 8))
    return ball(core, (0, 0, 0), radius) + thorns


def seeker() -> Model:
    return Model(_burr(4.5, m.WARNING), flags=ModelFlags.VORE_TRAIL)


def teleporter() -> Model:
    """What rides a misc_teleporttrain."""
    gimbal = hoop(m.BRASS, (0, 0, 0), (0, 0, 1), 26, 1.8, sides=14)
    return Model(_burr(12, m.ARC) + gimbal + gimbal.scaled(1.15).turned(roll=90), density=1.2)


def lightning(size: float, radius: float, seed: int) -> Mesh:
    """A jagged spark from the origin to `size` along x."""
    kinks = 6
    steps = np.linspace(0, 1, kinks + 1)
    wander = [noise(np.outer(steps, (kinks, 0, 0)), 1, seed + axis) for axis in (0, 50)]
    path = np.column_stack([steps, *(0.16 * side * (steps % 1 > 0) for side in wander)]) * size
    glow = m.ARC.stained(m.FLARE.toned(1), around(0.3, 0.6))
    return limb(glow, list(path), *[radius] * len(path), section=4).detailed(0.4)


def bolt(size: float, radius: float) -> Model:
    return Model(lightning(size, radius, 1) + lightning(size, radius / 2.5, 2), density=60 / size)


def cable() -> Model:
    """A length of a grappling hook's line."""
    twisted = m.STEEL.stained(m.IRON, stripes((1, 0, 1), 2.1, 1))
    return Model(rod(twisted, (0, 0, 0), (BOLT_LENGTH, 0, 0), 0.8, section=4))


def gathering_storm() -> Model:
    """The sparks between a tor's raised fists."""
    arcs = join(lightning(44, 0.7, seed).moved(-22).turned(yaw=90) for seed in (4, 5, 6))
    frames = [
        Pose(root=move(-3, 0, 75) + turn(125 * step) + grow(step / 3, 0, step / 3))
        for step in range(3)
    ]
    return Model(arcs + ball(m.ARC, (0, 0, 0), 3, sides=6), clips={"frame": frames})


def _fire(rig: Skeleton) -> Mesh:
    """A flame 18 high on the origin, with tongues that `_flicker` sends up from it."""
    heat = m.EMBER.grained(gradient(-0.85), mottle((1, 1, 5), 0.3))
    heat = heat.stained(m.FLARE, along(0, 0.2).ragged((1, 1, 4), 3))
    rig.bone("fire", ROOT, (0, 0, 0))
    core = rig.chain("core", "fire", (0, 0, 0), (0, 0, 5), (0, 0, 9), (0, 0, 13))
    profile = ((0, 1.6), (0.18, 3.6), (0.42, 2.9), (0.68, 1.4), (1, 0))
    mesh = lathe(heat, (0, 0, 0), (0, 0, 18), *profile, section=6).on(*core)
    tongue = lathe(heat, (0, 0, -3), (0, 0, 7), (0, 0), (0.3, 1.7), (1, 0), section=4)
    for index in range(_TONGUES):
        rig.bone(f"tongue{index}", "fire", (0, 0, 0), hidden=True)
        mesh += tongue.on(f"tongue{index}")
    return mesh


def _flicker(frames: int, size: float, base: float) -> Clip:
    def pose(t: float) -> Pose:
        core = ("core2", "core3", "core4")
        flame = ripple(core, t, turn(15), 0.3) + ripple(core, 2 * t, turn(0, 20, 9), 0.3)
        flame += Pose(
            fire=move(0, 0, base) + grow(size - 1) + grow(0, 0, size * 0.12 * sway(2 * t))
        )
        for index in range(_TONGUES):
            age, side = (t + index * 0.27) % 1, index / _TONGUES
            outwards = move(sway(side), sway(side + 0.25)) * (3.4 - 1.6 * age)
            place = outwards + move(0, 0, 3 + 15 * age)
            flame += Pose(**{f"tongue{index}": place + grow(sway(age / 2) * (1.3 - age))})
        return flame

    return cycle(frames, pose)


def torch() -> Model:
    rig = Skeleton()
    bowl = m.OLD_IRON.inlaid(m.BRASS, along(0.5, 0.58)).stained(m.EMBER, slab("z", 1.3))
    profile = ((0, 0), (0.1, 1.3), (0.18, 0.7), (0.68, 1.1), (0.8, 2.8), (1, 3.4))
    prong = loft(m.IRON, (2.4, 0, -2, 0.6), (4.2, 0, 1, 0.5), (3.8, 0, 5, 0), section=4)
    mesh = _fire(rig) + lathe(bowl, (0, 0, -15), (0, 0, 1.5), *profile) + prong.repeated(4, "yaw")
    return Model(mesh, rig, {"flame": _flicker(6, 0.85, 1)}, plays_itself=True, density=4)


def flames() -> Model:
    """Frame 0 is small and frame 1 large."""
    rig = Skeleton()
    clips = {"flame": _flicker(6, 1.1, -12), "flameb": _flicker(11, 2.2, -12)}
    return Model(_fire(rig), rig, clips, plays_itself=True, density=4)


def torn_limb() -> Model:
    flesh = m.MEAT.inlaid(m.LEATHER.toned(0.55), along(0.25, 0.75).ragged())
    mesh = loft(flesh, (-5, 0, 2.5, 2.2), (-1, 0, 3, 3), (3, 1, 2.5, 2.2), (7, 4, 2, 1.6))
    bone = lathe(
        m.BONE, (-4, 0, 2.5), (-11, 0, 2), (0, 0.8), (0.7, 0.7), (0.85, 1.5), (1, 0.9), section=6
    )
    return Model(mesh + bone, flags=ModelFlags.BLOOD_TRAIL)


def torn_ribs() -> Model:
    rib = loft(m.BONE, (0, 1, 2, 0.8), (0, 6, 3, 0.8), (0.5, 7, 7, 0.7), (1, 4, 10, 0), section=4)
    cage = join(rib.scaled(1 - abs(x) / 16).moved(x) for x in (-4, 0, 4)).paired()
    spine = rod(m.BONE.grained(ribs(1.6, 0.25)), (-10, 0, 1.5), (9, 0, 1.5), 1.3)
    meat = _lumpy(ball(m.MEAT, (0, 0, 3), (7, 5.5, 3)), 3, 0.4)
    return Model(group(cage, spine, meat), flags=ModelFlags.BLOOD_TRAIL)


def torn_flesh() -> Model:
    marbled = m.MEAT.stained(Material(palette.ROSE, 0.7, gloss=0.3), blotches((4, 1, 1), 0.25))
    mesh = _lumpy(ball(marbled, (0, 0, 2.5), (7, 5, 3)), 3, 0.6)
    return Model(mesh + spike(m.BONE, (0, 0, 3), (6, 4, 7), 1.2), flags=ModelFlags.BLOOD_TRAIL)


def spore_clod() -> Model:
    """What a husk throws."""
    clod = ball(_ROT.stained(m.VENOM, blotches(1.6, 0.25)), (0, 0, 0), (4, 3, 3), sides=6)
    return Model(_lumpy(clod, 2, 0.5), flags=ModelFlags.ZOMBIE_TRAIL)


def severed_head(owner: Model) -> Model:
    """The head of a player or a monster, on its stump."""
    head = owner.carried_by("head")
    middle = head.points[np.abs(head.points[:, 1]) < 0.1]
    neck = middle[length(middle - owner.rig["head"]).argmin()]
    head += ball(m.MEAT, neck, np.ptp(owner.mesh.points[:, 1]) / 12, sides=6)
    head = head.on(ROOT).moved(*-neck).turned(pitch=-15, roll=25)
    x, y, _ = head.points.mean(axis=0)
    resting = head.moved(-x, -y, -head.points[:, 2].min())
    return Model(resting, flags=ModelFlags.BLOOD_TRAIL, density=owner.density * 0.7)
