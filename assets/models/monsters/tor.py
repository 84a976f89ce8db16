"""The tor (monster_shambler): a hill on its knuckles. The crystals on its back throw lightning."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, grow, keyed, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, gradient
from tools.kit.modelling.regions import (
    along,
    blotches,
    cracks,
    edges,
    facing,
    slab,
    spot,
    stripes,
    stroke,
)
from tools.kit.modelling.shapes import BEVELLED, ball, lathe, loft

MOSS = Material(palette.MOSS, 0.7, (bumps(1.5, 0.2),))
GRANITE = m.basalt(8, 0.34).stained(
    MOSS, facing((-0.2, 0, 1), 0.55).ragged(4, 3) & blotches(9, -0.1)
)
CHARGED = GRANITE.stained(m.ARC.toned(0), cracks(8, 0.6) & spot((14, 0, 54), 14))
QUARTZ = Material(palette.SLATE, 0.8, (gradient(0.6),), gloss=0.5, hard=True)
QUARTZ = QUARTZ.stained(m.ARC.toned(0), along(0.62, 1) | (edges(0.5) & along(0.25, 1)))


def tor() -> Model:
    body = Biped(
        spine=[(-7, 0, 30), (-6, 0, 41), (12, 0, 61)],
        leg=[(-7, 8.5, 29), (-1, 12, 17), (-7, 12.5, 5)],
        arm=[(3, 20, 61), (-3, 25, 40), (11, 23, 18)],
    )
    body.girth = 12
    body.rig.bone("crystals", "chest", (-6, 0, 62))
    knuckles = GRANITE.stained(m.ARC.toned(0), cracks(8, 0.8) & blotches(9, 0))
    left = group(
        body.leg(GRANITE, 7.5, 8, 6, 7, 5.4),
        body.boot(GRANITE, 19),
        body.arm(GRANITE, 7, 6.4, 5.4, 8.4, 7),
        ball(GRANITE, (2, 20.5, 64), (11, 9.5, 9.5), sides=6).on("upper_hand_l"),
        ball(knuckles, (13, 23, 13), (10, 8.6, 10), sides=6).on("hand_l"),
        _crystal((-4, 26, 36), (-13, 31, 47), 2.6).on("lower_hand_l"),
    )
    stations = (
        (-7, 0, 23, 6),
        (-7, 0, 30, 12.5, 9.5),
        (-5, 0, 41, 11, 9.5),
        (-1, 0, 54, 18.5, 15),
        (0, 0, 66, 18, 14),
        (-1, 0, 73, 9, 7),
    )
    spines = (
        ((-3, 0, 68), (-6, 0, 88), 5),
        ((-1, 9, 68), (1, 17, 84), 3.6),
        ((-3, -8, 68), (-6, -18, 86), 4),
        ((-10, 4, 62), (-24, 9, 78), 4),
        ((-10, -5, 58), (-26, -10, 67), 3.4),
    )
    mesh = group(
        loft(CHARGED, *stations, section=8).on(*TRUNK),
        _head(),
        left.paired(),
        join(_crystal(*spine) for spine in spines).on("crystals"),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT, density=2)


def _crystal(base: tuple[float, ...], tip: tuple[float, ...], radius: float) -> Mesh:
    return lathe(QUARTZ, base, tip, (0, radius * 0.7), (0.7, radius), (1, 0), section=4)


def _head() -> Mesh:
    front = slab("x", 17)
    eyes = stroke((1.8, 61.6), (4.6, 62.6), width=1.5)
    mouth = stroke((0, 56), (4, 55.6), (5, 53.6), width=2.4)
    face = m.basalt(6, 0.42).inlaid(m.ARC, eyes & front)
    face = face.inlaid(
        m.DARKNESS.stained(m.ARC.toned(0), stripes((0, 1, 0), 2, 0.7)), mouth & front
    )
    brow = m.basalt(6, 0.4)
    return group(
        lathe(
            face, (9, 0, 60), (22, 0, 59), (0, 5.4, 6), (0.6, 6.6, 7), (1, 5.2, 6), section=BEVELLED
        ).detailed(1.8),
        loft(brow, (10, 0, 67, 5, 2), (19, 0, 66.4, 8, 2.6), (24.5, 0, 64.4, 5, 1.2)),
    ).on("head")


def _storm(body: Biped) -> Clip:
    """Gathers sparks overhead on frames 3-5, and hurls them from frame 6."""
    raised = body.lean(-22) + Pose(crystals=grow(0.2)) | body.right(0.3, 0.05, 0.6, -90).paired()
    hurling = body.lean(10, 0, 0.12, 0.3) | body.right(0.9, -0.2, -0.02).paired()
    shudder = hurling + Pose(chest=turn(-4, 4), crystals=grow(0.2))
    keys = {0: body.guard, 3: raised, 5: raised + Pose(chest=turn(-6)), 6: hurling, 9: shudder}
    return keyed(keys | {10: hurling, 11: shudder, 13: body.guard})[:12]


def _clips(body: Biped) -> dict[str, Clip]:
    body.guard = Pose(foot_l=move(2), foot_r=move(-2), hand_l=move(1, 0, 1), hand_r=move(3, 0, 1))
    swing = body.slash(9, 6, 8)
    return {
        "stand": body.stand(17),
        "walk": body.walk(12, 98, pitch=2, swing=(0.9, 0.9)),
        "run": body.walk(6, 128, pitch=8, swing=(1, 1)),
        "smash": body.smash(12, hit=10, both=True),
        "swingr": swing,
        "swingl": [pose.mirrored() for pose in swing],
        "magic": _storm(body),
        "pain": body.flinch(6, pitch=-16),
        "death": body.fall(11, face_down=True),
    }
