"""The gnasher (monster_dog): a sail-backed lizard of the warm tunnels, most of it jaws."""

from assets import palette
from assets.models import materials as m
from tools.kit.modelling.clips import (
    REST,
    Clip,
    Pose,
    both,
    curl,
    cycle,
    gait,
    keyed,
    move,
    ripple,
    sway,
    turn,
)
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT, Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import ribs, scales
from tools.kit.modelling.regions import along, around, slab, spot, stripes
from tools.kit.modelling.shapes import KEEL, limb, loft, plate, spike
from tools.kit.modelling.skeleton import Skeleton

SCALES = Material(palette.COPPER, 0.34, (scales(2.2, 0.09),), gloss=0.12)
BANDED = SCALES.stained(
    SCALES.toned(0.1), (stripes((1, 0, 0.3), 6, 2.4) & around(0, 0.5)).ragged(2, 1)
)
BELLY = Material(palette.SAND, 0.8, (ribs(1.8, 0.14),))
TAIL = ("tail1", "tail2", "tail3")
TROT = {"fore_l": 0.0, "fore_r": 0.5, "hind_l": 0.5, "hind_r": 0.0}
GALLOP = {"fore_l": 0.0, "fore_r": 0.9, "hind_l": 0.5, "hind_r": 0.42}


def gnasher() -> Model:
    rig = Skeleton()
    rig.bone("hips", ROOT, (-10, 0, 17))
    rig.bone("chest", "hips", (-1, 0, 18))
    rig.bone("head", "chest", (13, 0, 20))
    rig.bone("jaw", "head", (15, 0, 18))
    tail = ((-13, 0, 17), (-20, 0, 16), (-27, 0, 17), (-32, 0, 23))
    rig.chain("tail", "hips", *tail[:3])
    trunk = (
        (-15, 0, 17, 3),
        (-10, 0, 17.5, 5, 5.2),
        (-2, 0, 18, 4.6, 5),
        (6, 0, 18, 6.4, 7.2),
        (15, 0, 20, 4, 4.4),
    )
    legs = group(
        _leg(rig, "fore_l", "chest", (7, 5.4, 17), (2.5, 8.5, 9.5), (8, 8, 2)),
        _leg(rig, "hind_l", "hips", (-10, 4.4, 17), (-4, 8, 10.5), (-11, 7.5, 2)),
    )
    mesh = group(
        loft(BANDED.inlaid(BELLY, around(0.7, 1)), *trunk, section=8).on("hips", "chest"),
        limb(BANDED, tail, 3.6, 2.4, 1.5, 0).on(*TAIL),
        _sail().on("hips", "chest"),
        _head(),
        legs.paired(),
    )
    return Model(mesh, rig, _clips(), floor=ON_FOOT, density=3.2)


def _leg(rig: Skeleton, foot: str, parent: str, *joints: tuple[float, float, float]) -> Mesh:
    bones = rig.limb(foot, parent, *joints, planted=True)
    toe = loft(
        SCALES.stained(m.BONE, along(0.55, 1)),
        (-1, 0, 1.6, 1.5),
        (3, 0, 1.6, 1.1),
        (6, 0, 0, 0),
        section=4,
    )
    toes = join(toe.turned(yaw=yaw) for yaw in (-20, 25)).moved(*joints[2][:2])
    return limb(SCALES, joints, 3.4, 3.5, 2, 1.7, 1.4).on(*bones) + toes.on(foot)


def _sail() -> Mesh:
    web = Material(palette.BLOOD, 0.95).stained(
        m.EMBER.toned(0.45), around(0.84, 1) & slab("z", 25)
    )
    rays = ((11, 31), (5, 39), (-3, 41), (-11, 36), (-17, 27))
    rim = [(x + dx, 0, z + dz) for x, z in rays for dx, dz in ((0, -2), (-3, -6))][:-1]
    spines = (spike(m.BONE, (x * 0.6, 0, 20), (x * 1.08, 0, z + 2), 1) for x, z in rays)
    return plate(web, (-2, 0, 24), (10, 0, 21), *rim, (-13, 0, 19), thickness=0.4) + join(spines)


def _head() -> Mesh:
    eye = m.DARKNESS.stained(m.VENOM, spot((20, 4, 23.4), (1.3, 2, 0.8)))
    skull = SCALES.inlaid(m.BONE.toned(0.6), around(0, 0.16)).stained(m.GULLET, around(0.75, 1))
    skull = skull.stained(eye, spot((20, 4, 23.4), (2.2, 2.6, 1.4)))
    jaw = SCALES.inlaid(BELLY, around(0.6, 1)).stained(m.GULLET, around(0, 0.28))
    fangs = join(
        spike(m.BONE.toned(1), (x, y, 20), (x + 0.5, y, 16), 0.9)
        for x, y in ((23, 3.2), (28.5, 2.2))
    )
    upper = loft(
        skull,
        (12, 0, 21, 3.6),
        (18, 0, 22.4, 5.6, 4.2),
        (24, 0, 21.6, 4.2, 2.6),
        (31, 0, 21, 2.6, 1.8),
        section=KEEL,
    )
    lower = loft(jaw, (14, 0, 17.5, 3.6, 2.4), (20, 0, 16.6, 4.6, 2.2), (30, 0, 16.4, 2.4, 1.3))
    return group(
        upper.detailed(1.4).on("head"),
        (fangs + spike(m.BONE, (17, 3.4, 24.5), (9, 7, 29), 1.6)).paired().on("head"),
        lower.on("jaw"),
        spike(m.BONE.toned(1), (26, 2.8, 16.6), (26.5, 3.8, 21.5), 0.9).paired().on("jaw"),
    )


def _pant(t: float) -> Pose:
    breath = Pose(
        hips=move(0, 0, 0.5 * sway(t)),
        head=turn(0, 8 * sway(t + 0.2)),
        jaw=turn(9 + 6 * sway(2 * t)),
    )
    return breath + ripple(TAIL, t, turn(0, 12))


def _trot(t: float) -> Pose:
    body = Pose(
        hips=turn(0, 7 * sway(t)) + move(0, 0, -1.5),
        chest=turn(0, -14 * sway(t)),
        head=turn(4, 7 * sway(t)),
    )
    return body + gait(TROT, t, 64, 10, 4) + ripple(TAIL, t, turn(0, 16))


def _gallop(t: float) -> Pose:
    arch = sway(t + 0.1)
    body = Pose(
        hips=turn(-12 * arch) + move(0, 0, 2 * sway(t + 0.3) - 2),
        chest=turn(20 * arch),
        head=turn(-10 * arch),
        jaw=turn(18),
    )
    return body + gait(GALLOP, t, 196, 12, 7) + ripple(TAIL, t, turn(14))


def _death(side: int) -> Clip:
    """Rolls over; with `side` 1 its legs point left, with -1 right."""
    yelp = Pose(hips=turn(-22), head=turn(-25), jaw=turn(40)) + both(fore_l=move(0, 0, 8))
    down = Pose(hips=move(0, 0, -12.5) + turn(0, 0, side * 82), head=turn(-18), jaw=turn(28))
    down += curl(TAIL, turn(-18))
    for foot in TROT:
        y = 8 if foot.endswith("_l") else -8
        down += Pose(**{foot: move(3, side * 15 - y, 3 + side * y / 2) + turn(0, 0, side * 80)})
    twitch = down + Pose(hips=move(0, 0, 2), jaw=turn(15))
    return keyed({0: REST, 2: yelp, 6: down, 7: twitch, 9: down})


def _bite() -> Clip:
    """The jaws shut on frame 4."""
    coiled = Pose(hips=move(-4, 0, -4), chest=turn(-6), head=turn(-18), jaw=turn(52))
    snapped = Pose(hips=move(9, 0, -1), head=turn(8), jaw=turn(-4)) + both(fore_l=move(10))
    lunging = coiled.towards(snapped, 0.6) | Pose(jaw=turn(58))
    shake = snapped + Pose(head=turn(0, 20, 25))
    keys = {0: REST, 2: coiled, 3: lunging, 4: snapped}
    return keyed(keys | {5: shake, 6: shake.mirrored(), 8: REST})


def _clips() -> dict[str, Clip]:
    hurt = Pose(hips=move(-3, 0, -2), chest=turn(-8, 22), head=turn(-20, 25), jaw=turn(35))
    cowed = Pose(hips=move(-4, 0, -7), chest=turn(8), head=turn(14), jaw=turn(20))
    cowed += curl(TAIL, turn(-20))
    peering = cowed + Pose(head=turn(0, 30))
    reach = both(fore_l=move(14, 0, 13) + turn(-25), hind_l=move(-12, 0, 4) + turn(80))
    flying = reach + Pose(hips=turn(-14), head=turn(-8), jaw=turn(55))
    diving = flying + Pose(hips=turn(22)) + both(fore_l=move(0, 0, -9))
    return {
        "attack": _bite(),
        "death": _death(1),
        "deathb": _death(-1),
        "pain": keyed({0: REST, 2: hurt, 6: REST}),
        "painb": keyed({0: REST, 2: hurt, 6: cowed, 9: peering, 12: peering.mirrored(), 16: REST}),
        "run": cycle(6, _gallop) * 2,
        "leap": keyed({1: cowed, 3: flying, 9: diving}),
        "stand": cycle(9, _pant),
        "walk": cycle(8, _trot),
    }
