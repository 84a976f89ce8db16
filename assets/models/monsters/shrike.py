"""The shrike (monster_knight): a crested, beaked temple guard on a bird's legs, with a sickle."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, keyed, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import flutes, gradient, ribs, scales
from tools.kit.modelling.regions import along, around, slab, spot, stroke, studs
from tools.kit.modelling.shapes import KEEL, lathe, loft, plate, spike

FEATHERS = Material(palette.SLATE, 0.3, (scales((1.8, 1.8, 3.6), 0.13),), gloss=0.15)
SHANK = Material(palette.BROWN, 0.6, (ribs(1.2, 0.1),), gloss=0.1)
PLUME = Material(palette.BLOOD, 0.9, (gradient(0.3), ribs(1.1, 0.12)))
BLADE = m.STEEL.stained(m.STEEL.toned(0.75), around(0.62, 1))


def shrike() -> Model:
    body = Biped(
        spine=[(-1, 0, 29), (-1, 0, 34), (2, 0, 46)],
        leg=[(0, 3.4, 28), (-4.5, 4.8, 16.5), (0.5, 5, 2)],
        arm=[(0, 7, 42.5), (-3, 9.5, 34), (5, 9.5, 29.5)],
    )
    toe = loft(
        SHANK.stained(m.IRON, along(0.65, 1)),
        (0, 0, 1.6, 1.3),
        (4, 0, 1.7, 1),
        (7.5, 0, 0, 0),
        section=4,
    )
    left = group(
        body.leg(SHANK.inlaid(FEATHERS, along(0, 0.42).ragged(1, 1.5)), 3.8, 3.6, 1.8, 1.2, 1.4),
        join(toe.turned(yaw=yaw) for yaw in (-22, 28, 180)).moved(0.5, 5).on("foot_l"),
        body.arm(FEATHERS.inlaid(m.VERDIGRIS, along(0.62, 1)), 2.4, 2.2, 1.5, 2, 1.3),
        body.fist(SHANK, 1.7),
        loft(
            m.VERDIGRIS.inlaid(m.BRASS, along(0.7, 1)),
            (0, 4, 43, 3.4, 2.4),
            (-0.5, 9, 44.5, 3.6, 2),
            (-2, 13.5, 48, 0),
        ).on("chest"),
    )
    boss = m.VERDIGRIS.inlaid(
        m.BRASS.inlaid(m.IRON, studs(0.14, 5)), along(0, 0.27) | along(0.65, 1)
    )
    buckler = lathe(boss, (6, 11, 29.5), (8.5, 14, 29.5), (0, 6), (0.45, 2), (1, 0)).on("hand_l")
    mesh = group(_trunk(), _head(), left.paired(), buckler, body.held(_sickle()))
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT, density=3.3)


def _trunk() -> Mesh:
    cuirass = m.VERDIGRIS.inlaid(m.VERDIGRIS.grained(ribs(1.7, 0.15)), slab("z", high=37))
    cuirass = cuirass.inlaid(m.BRASS, stroke((0, 37.5), (6, 43), width=1.3))
    cuirass = cuirass.inlaid(FEATHERS, slab("z", 44.5))
    kilt = Material(palette.BLOOD, 0.85, m.DRAPES).inlaid(m.BRASS, along(0, 0.12) | along(0.82, 1))
    tail = plate(
        FEATHERS.grained(flutes(3, 0.1)),
        (-8, 0, 27),
        (-3, 0, 31),
        (-12, 4, 23),
        (-15, 0, 20),
        (-12, -4, 23),
        thickness=1,
    )
    stations = (
        (-1, 0, 30, 3.6, 3.2),
        (-0.5, 0, 35, 4, 4),
        (0.5, 0, 41, 6.6, 6.4),
        (1, 0, 45, 4.4, 4),
        (2.5, 0, 49, 1.8),
    )
    skirt = lathe(kilt, (-1.5, 0, 22), (-1, 0, 32), (0, 7.4, 6.4), (0.65, 6, 4.8), (1, 3.8, 3.6))
    return group(
        loft(cuirass, *stations, section=KEEL).on(*TRUNK),
        skirt.on("hips"),
        tail.on("hips"),
    )


def _head() -> Mesh:
    socket = m.DARKNESS.stained(m.EMBER.toned(0.85), spot((5.4, 2.6, 52), (0.9, 3, 0.9)))
    skull = m.BONE.stained(m.IRON, slab("x", 10).ragged(1, 2))
    skull = skull.inlaid(m.VERDIGRIS, slab("x", high=2.8))
    skull = skull.stained(socket, spot((5.2, 2.6, 52), (2, 3, 1.5)))
    skull = skull.stained(
        m.DARKNESS, stroke((4.5, 49.8), (11, 49.6), (15, 47.6), width=0.5, seen_along="y")
    )
    stations = (
        (-0.5, 0, 51.5, 1.8),
        (3.5, 0, 51.6, 3.3, 3.5),
        (7.5, 0, 51, 2.1, 2.5),
        (12.5, 0, 49.8, 1, 1.4),
        (16, 0, 46.5, 0),
    )
    feather = plate(PLUME, (3, 0, 59), (3, 0, 52), (4.8, 0, 60), (2, 0, 64), (1.2, 0, 59))
    crest = join(feather.turned(pitch, about=(2, 0, 51.5)) for pitch in (-22, -44, -66, -88, -110))
    return (loft(skull, *stations).detailed(1.6) + crest).on("head")


def _sickle() -> Mesh:
    hook = ((15, 0, -3, 0.5, 2), (20, 0, -2.6, 0.5, 2.3), (24, 0, 0.5, 0.4, 1.8), (25, 0, 5, 0))
    blade = loft(
        BLADE, (2, 0, 0, 0.6, 1), (9, 0, 0.5, 0.5, 1), (11.5, 0, -1.4, 0.5, 1.4), *hook, section=4
    )
    return blade + spike(m.BRASS, (3, 0, 0), (-6, 0, 0), 1.1, 2)


def _clips(body: Biped) -> dict[str, Clip]:
    stance = Pose(foot_l=move(4), foot_r=move(-3), chest=turn(4), hips=move(0, 0, -1))
    body.guard = (
        stance | body.right(0.35, 0.25, -0.55, -68, -12) | body.left(0.4, -0.05, -0.5, 0, 10)
    )
    run, bow = body.walk(8, 112, pitch=16, swing=(0.5, 0.5)), body.kneeling()
    return {
        "stand": body.stand(9, restless=1.6),
        "runb": run,
        "runattack": body.on_the_run(body.slash(11, 5, 9), run),
        "pain": body.flinch(3),
        "painb": body.stagger(11),
        "attackb": body.smash(11, hit=7),
        "walk": body.walk(14, 43, swing=(0.6, 0.6)),
        "kneel": keyed({0: body.guard, 5: bow}),
        "standing": keyed({0: bow, 4: body.guard}),
        "death": body.fall(10, spin=-25),
        "deathb": body.fall(11, face_down=True),
    }
