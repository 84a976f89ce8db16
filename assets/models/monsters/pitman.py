"""The pitman (monster_army): a miner who stayed below, under a broad hat, with a blunderbuss."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, keyed, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, ribs
from tools.kit.modelling.regions import along, blotches, slab, spot, stripes, stroke
from tools.kit.modelling.shapes import ball, column, lathe, limb, loft, rod

OVERALLS = Material(palette.RUST, 0.66, m.CREASES)
OVERALLS = OVERALLS.stained(OVERALLS.toned(0.42), blotches(5, 0.2))
SALLOW = Material(palette.SAND, 0.56, (bumps((2.5, 2.5, 4), 0.12),), gloss=0.12)


def pitman() -> Model:
    body = Biped(
        spine=[(-1, 0, 27), (-1, 0, 33), (3, 0, 44.5)],
        leg=[(-1, 3.8, 26), (2.5, 5.2, 15), (-1, 5.6, 3.5)],
        arm=[(0, 7.6, 41.5), (-2, 10, 32.5), (6, 9.5, 27.5)],
    )
    trousers = OVERALLS.inlaid(m.CANVAS.grained(ribs(1.5, 0.13)), along(0.68, 1))
    sleeve = SALLOW.inlaid(m.CANVAS.toned(0.3), along(0, 0.3)).inlaid(m.LEATHER, along(0.8, 1))
    left = group(
        body.leg(trousers.inlaid(m.LEATHER, spot((5, 5.4, 15), 3)), 3.8, 4, 3.3, 3.2, 1.9),
        body.boot(m.RUBBER.inlaid(m.OLD_IRON, slab("x", 3)), 10.5),
        body.arm(sleeve, 3, 2.6, 1.8, 2.3, 1.5),
        body.fist(m.LEATHER, 2),
    )
    mesh = group(
        _trunk(),
        _head(),
        left.paired(),
        body.held(_blunderbuss()),
        body.flash("hand_r", body.rig["hand_r"] + (17, 0, 2.4), 4),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT, density=3.2)


def _trunk() -> Mesh:
    bib = slab("z", high=32) | (slab("y", high=4) & slab("z", high=39)) | slab("y", 2.6, 4.2)
    clothes = m.CANVAS.toned(0.3).inlaid(OVERALLS, bib).inlaid(m.LEATHER, slab("z", 28, 30.4))
    shells = m.LEATHER.inlaid(m.BRASS, stripes((0, 1, 0), 1.8, 1) & slab("z", 33.4, 36.2))
    clothes = clothes.inlaid(shells, stroke((0, 34.8), (8, 34.8), width=3.6) & slab("x", 0))
    stations = (
        (-1, 0, 23.5, 3, 3),
        (-1, 0, 27, 6.4, 4.6),
        (-1, 0, 33, 5.4, 4.4),
        (-0.8, 0, 40, 7.2, 5.6),
    )
    keg = m.WOOD.inlaid(m.IRON, along(0.12, 0.24) | along(0.76, 0.88))
    return group(
        loft(clothes, *stations, (1, 0, 44, 6, 4.4), (3, 0, 45.5, 2.6), section=8).on(*TRUNK),
        lathe(keg, (-8, 0, 33), (-7.5, 0, 43), (0, 3), (0.5, 3.9), (1, 3), section=6).on("chest"),
    )


def _head() -> Mesh:
    goggle = m.BRASS.inlaid(m.WARNING, spot((8, 1.9, 47.6), (3, 1.1, 1.1)))
    mask = SALLOW.inlaid(m.RUBBER, slab("x", 4))
    mask = mask.inlaid(goggle, spot((8, 1.9, 47.6), (3.4, 1.8, 1.8)))
    hat = m.STEEL.toned(0.33).stained(m.RUST, blotches(3, 0.2))
    hat = hat.inlaid(m.RED_PAINT, slab("z", 51.2, 52.6))
    brim = ((49.6, 3), (49.4, 8.6), (51, 4.6), (54, 3.9), (55.6, 1.6))
    lamp = m.BRASS.stained(m.FLARE, along(0.72, 1))
    hose = m.RUBBER.toned(0.3).grained(ribs(1, 0.13))
    return (
        group(
            ball(mask, (4.4, 0, 47), (4, 3.6, 4.2)).detailed(1.7),
            column(hat, *brim, x=4, section=10).turned(-9, about=(4, 0, 50)),
            lathe(lamp, (6.5, 0, 53.8), (9.6, 0, 54), (0, 1.2), (1, 2.1), (1.1, 0), section=6),
            limb(hose, [(7, 0, 45.5), (10, 0, 43.5), (9, 0, 39.5)], 1.9, 1.3, 1.4),
        )
    ).on("head")


def _blunderbuss() -> Mesh:
    bell = m.IRON.inlaid(m.BRASS, along(0.5, 1)).stained(m.DARKNESS, along(0.84, 1))
    profile = ((0, 1.2), (0.65, 1.2), (1, 2.7), (0.85, 0))
    return group(
        lathe(bell, (2, 0, 2.4), (17, 0, 2.4), *profile, section=6),
        rod(m.WOOD, (-7, 0, 0), (10, 0, 1.6), 1.2, 1.8),
    )


def _clips(body: Biped) -> dict[str, Clip]:
    stance = Pose(
        foot_l=move(3.5, 1.2), foot_r=move(-3.5, -1.2), hips=move(0, 0, -0.8), chest=turn(6, -10)
    )
    body.guard = stance | body.right(0.25, -0.05, -0.62, 4, 52) | body.left(0.6, -0.2, -0.6)
    aim = stance + Pose(chest=turn(-4, -22), head=turn(3, 30))
    aim |= body.right(0.4, -0.25, -0.2, -2, 32) | body.left(0.78, -0.2, -0.12)
    loading = body.lean(10) + Pose(head=turn(20)) | body.right(0.45, -0.2, -0.7, -65, 20)
    ram, push = (loading | body.left(0.7, -0.5, up) for up in (0.45, 0.15))
    return {
        "stand": body.stand(8),
        "death": body.fall(10, face_down=True),
        "deathc": body.fall(11),
        "load": keyed({0: body.guard, 3: ram, 5: push, 7: ram, 8: push, 11: body.guard}),
        "pain": body.flinch(6),
        "painb": body.stagger(14),
        "painc": body.flinch(13, twist=-35, pitch=32),
        "run": body.walk(8, 87, pitch=12),
        "shoot": body.shoot(9, 5, aim),
        "prowl": body.walk(24, 47),
    }
