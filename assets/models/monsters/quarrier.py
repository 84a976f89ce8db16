"""The quarrier (monster_ogre): a mole-snouted giant with a rock drill and a blasting mortar."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, grow, keyed, layered, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, flutes, mottle, ribs
from tools.kit.modelling.regions import along, around, slab, spot, stripes, studs
from tools.kit.modelling.shapes import lathe, loft

PELT = Material(palette.SLATE, 0.24, (mottle((0.8, 0.8, 3.5), 0.2), bumps(6, 0.1)))
HIDE = Material(palette.SKIN, 0.6, (bumps((5, 5, 2.5), 0.11), mottle(1, 0.05)), gloss=0.12)
HAZARD = m.BRASS.toned(0.6).stained(m.RUBBER, stripes((1, 0, 1), 4, 2))


def quarrier() -> Model:
    body = Biped(
        spine=[(-2, 0, 24), (-2, 0, 34), (9, 0, 52)],
        leg=[(-2, 8, 23), (3, 11, 14), (-2, 11.5, 4.5)],
        arm=[(1, 16, 51), (-4, 22, 38), (7, 22, 31)],
    )
    body.girth = 11
    hand = body.rig["hand_l"]
    body.rig.bone("drill", "hand_r", body.rig["hand_r"])
    claw = loft(m.BONE, (2, 0, 0, 1.5), (8, 0, -0.5, 1.3), (13, 0, -5, 0), section=4)
    left = group(
        body.leg(PELT.inlaid(m.IRON, along(0.8, 1)), 7, 7.4, 5.4, 5.4, 4.2),
        body.boot(HIDE.inlaid(m.BONE, slab("x", 6) & stripes((0, 1, 0), 2.6, 1.8)), 16),
        body.arm(PELT.stained(HIDE, along(0.55, 1).ragged(1, 2)), 6.4, 6.4, 4.4, 5.4, 3.6),
    )
    claws = join(claw.turned(yaw=yaw) for yaw in (-22, 0, 22))
    paw = body.fist(HIDE, 4.4) + claws.moved(*hand).on("hand_l")
    mortar = m.OLD_IRON.inlaid(m.BRONZE, along(0.25, 0.33) | along(0.62, 0.8))
    mortar = mortar.stained(m.DARKNESS, along(0.85, 1))
    muzzle, bore = (3, 9, 73), ((0, 3), (0.15, 5.6), (0.8, 4.2), (1, 5.4), (0.8, 2.6))
    mesh = group(
        _trunk(),
        _head(),
        left.paired(),
        paw,
        *_drill(body),
        lathe(mortar, (-12, 5, 54), muzzle, *bore).on("chest"),
        body.flash("chest", muzzle, 6).turned(-50, about=muzzle),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT, density=2.3)


def _trunk() -> Mesh:
    apron = m.LEATHER.inlaid(m.STEEL, studs(0.3, 12, 0.6))
    belly = PELT.stained(HIDE, around(0, 0.27).ragged(1.2, 2))
    belly = belly.inlaid(apron, slab("z", high=31) | slab("y", 7, 10))
    charges = m.RUBBER.inlaid(m.RED_PAINT.toned(1), stripes((0, 1, 0), 3, 2) & slab("z", 25, 30.5))
    belly = belly.inlaid(charges, slab("z", 25.5, 30))
    stations = ((-2, 0, 17, 6), (-1, 0, 24, 13.5, 11), (0, 0, 34, 15, 13.5), (-1.5, 0, 45, 15, 12))
    return loft(belly, *stations, (-1, 0, 55, 15, 11), (0, 0, 61, 8, 6.5), section=10).on(*TRUNK)


def _head() -> Mesh:
    lens = m.BRASS.inlaid(m.EMBER.toned(0.85), spot((15, 4.4, 55.5), 1.7))
    face = HIDE.stained(PELT, along(0, 0.22).ragged(1, 1))
    face = face.inlaid(m.RUBBER, slab("x", 13, 15) & slab("z", 53))
    face = face.inlaid(lens, spot((15, 4.4, 55.5), 3))
    face = face.stained(m.GULLET.toned(0.35), slab("z", 48.2, 49.4) & slab("x", 13))
    nose = Material(palette.ROSE, 0.5, (flutes(4, 0.25),), gloss=0.2).stained(
        m.DARKNESS, spot((27, 1, 51.5), (3, 0.8, 1))
    )
    tusk = loft(m.BONE, (15, 4, 48, 1.6), (19.5, 7, 49, 1.3), (21.5, 8, 55.5, 0), section=4)
    return group(
        loft(
            face,
            (5, 0, 53, 6),
            (12, 0, 53, 7, 6.6),
            (18, 0, 51.5, 4.4, 4.4),
            (24, 0, 51.5, 2.3),
            section=8,
        ).detailed(1.6),
        lathe(nose, (23, 0, 51.5), (26, 0, 51.5), (0, 2), (0.8, 3.8), (1, 0)).detailed(1.6),
        tusk.paired(),
    ).on("head")


def _drill(body: Biped) -> tuple[Mesh, Mesh]:
    motor = m.OLD_IRON.inlaid(HAZARD, along(0.3, 0.75))
    bit = m.STEEL.grained(ribs(2.6, 0.2)).stained(m.RED_PAINT.toned(0.6), along(0.8, 1).ragged())
    point = lathe(bit, (7, 0, 0), (27, 0, 0), (0, 2.5), (0.08, 5.8), (1, 0), section=6)
    return (
        body.held(lathe(motor, (-5, 0, 0), (7, 0, 0), (0, 5), (0.2, 6.6), (1, 6.6))),
        body.held(point).on("drill"),
    )


def _whirring(clip: Clip) -> Clip:
    return layered(clip, [Pose(drill=turn(0, 0, 30 * (frame % 2))) for frame in range(len(clip))])


def _clips(body: Biped) -> dict[str, Clip]:
    body.guard = Pose(
        foot_l=move(2),
        foot_r=move(-2),
        hand_l=move(0, 1, -4) + turn(45),
        hand_r=move(-2, 0, -2) + turn(22, 10),
    )
    braced = body.lean(24, 0, 0.18, 0.2)
    fired = body.lean(16, 0, 0.3, 0.2) + Pose(flash=grow(1))
    cord, tug = (
        body.lean(10, -20) | body.left(*hand) for hand in ((0.6, -0.7, -0.5), (0.1, 0.6, 0.2))
    )
    return {
        "stand": body.stand(9, restless=1.4),
        "walk": body.walk(16, 45, swing=(1, 0.5)),
        "run": body.walk(8, 108, pitch=10, swing=(1, 0.5)),
        "swing": _whirring(body.slash(14, 5, 11)),
        "smash": _whirring(body.smash(14, hit=7)),
        "shoot": keyed(
            {0: body.guard, 2: braced, 3: fired, 4: body.lean(-6, 0, 0.2), 6: body.guard}
        ),
        "pain": body.flinch(5, pitch=-14),
        "painb": body.flinch(3, twist=-20, pitch=-10),
        "painc": body.flinch(6, pitch=20),
        "paind": body.stagger(16),
        "paine": body.stagger(15, twist=-30),
        "death": body.fall(14),
        "bdeath": body.fall(10, face_down=True),
        "pull": _whirring(keyed({0: body.guard, 3: cord, 5: tug, 7: cord, 9: tug, 11: body.guard})),
    }
