"""The bellman (monster_enforcer): a diving suit from the flooded levels, with a cutting torch."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import ribs
from tools.kit.modelling.regions import along, blotches, slab, spot, stripes, stroke, studs
from tools.kit.modelling.shapes import ball, lathe, loft

SUIT = Material(palette.SLATE, 0.34, m.CREASES, gloss=0.08)
TARNISHED = m.COPPER.stained(m.VERDIGRIS, blotches(4, 0.26))


def bellman() -> Model:
    body = Biped(
        spine=[(0, 0, 24), (0, 0, 30), (0.5, 0, 43)],
        leg=[(0, 4.8, 23), (2.5, 6.4, 14), (-0.5, 7, 4)],
        arm=[(0, 10, 39.5), (-3, 12.5, 31), (5, 11.5, 29)],
    )
    bellows = m.RUBBER.toned(0.24).grained(ribs(1.3, 0.11))
    jointed = SUIT.inlaid(bellows, along(0.38, 0.6)).inlaid(m.BRASS, along(0.82, 1))
    left = group(
        body.leg(jointed, 4.6, 4.9, 3.7, 4.3, 3.3),
        body.boot(m.OLD_IRON.inlaid(m.BRASS, slab("x", 4.5)), 12.5),
        body.arm(jointed, 3.8, 3.7, 2.8, 3.2, 2.6),
    )
    nozzle = m.IRON.inlaid(m.EMBER, stripes((1, 0, 0), 1.8, 0.8) & along(0.35, 0.62))
    nozzle = nozzle.inlaid(TARNISHED, along(0, 0.3)).stained(m.EMBER, along(0.92, 1))
    profile = ((0, 3.3), (0.3, 3.7), (0.36, 2.4), (0.72, 2.3), (1, 1.2))
    mesh = group(
        _trunk(),
        _bell(),
        left.paired(),
        body.fist(m.RUBBER, 2.9),
        body.held(lathe(nozzle, (-3, 0, 0), (12, 0, 0), *profile)),
        body.flash("hand_r", body.rig["hand_r"] + (12, 0, 0), 3.5),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT)


def _trunk() -> Mesh:
    weights = m.LEATHER.inlaid(m.STEEL, stripes((0, 1, 0), 4, 2.6) & slab("z", 24.6, 28))
    suit = SUIT.inlaid(weights, slab("z", 24, 28.6))
    corselet = TARNISHED.inlaid(m.BRASS.inlaid(m.IRON, studs(0.08, 6, 0.6)), along(0, 0.17))
    tank = m.OLD_IRON.toned(0.32).inlaid(m.BRASS, along(0.2, 0.27) | along(0.5, 0.57))
    tank = tank.stained(m.EMBER, along(0.95, 1))
    stack = ((0, 2.2), (0.1, 3.3), (0.6, 3.3), (0.68, 1.3), (0.93, 1.3), (1, 2))
    body = loft(
        suit, (0, 0, 19.5, 4), (0, 0, 24, 8.6, 6), (0.5, 0, 32, 9, 7), (0, 0, 39, 8.6, 6), section=8
    )
    collar = lathe(
        corselet, (0, 0, 36), (0, 0, 44), (0, 10, 7.6), (0.6, 10.4, 7), (1, 6, 6), section=10
    )
    return group(
        body.on(*TRUNK),
        collar.on("chest"),
        lathe(tank, (-9, 4.4, 27), (-10, 7.5, 59), *stack, section=6).on("chest").paired(),
    )


def _bell() -> Mesh:
    side_light = m.BRASS.inlaid(m.EMBER.toned(0.45), spot((1.5, 8, 50), (2, 5, 2)))
    dome = TARNISHED.inlaid(side_light, spot((1.5, 8, 50), (3.2, 6, 3.2)))
    dome = dome.inlaid(m.BRASS, slab("y", high=0.8) | slab("z", high=44.6))
    bars = stroke((0, 44), (0, 55), width=0.9) | stroke((0, 49.6), (5, 49.6), width=0.9)
    glass = m.EMBER.toned(0.8).stained(m.IRON, bars)
    port = m.BRASS.inlaid(glass, spot((9.6, 0, 49.6), (3, 3.5, 3.5)))
    return group(
        ball(dome, (1, 0, 49.5), 7.8, sides=10),
        lathe(port, (6, 0, 49.6), (9.6, 0, 49.6), (0, 4.9), (1, 4.5), (1.15, 0)).detailed(1.6),
    ).on("head")


def _clips(body: Biped) -> dict[str, Clip]:
    body.guard = Pose(
        foot_l=move(2),
        foot_r=move(-2),
        hand_l=move(-1, 1, -5) + turn(50),
        hand_r=move(-2, 0, -2) + turn(18),
    )
    aim = body.lean(4, 22, 0.06) | body.right(0.92, 0.3, 0.02, -4, -22)
    return {
        "stand": body.stand(7),
        "walk": body.walk(16, 41, swing=(1, 0.4)),
        "run": body.walk(8, 97, pitch=10, swing=(1, 0.4)),
        "attack": body.shoot(10, 6, aim),
        "death": body.fall(14, face_down=True),
        "fdeath": body.fall(11, spin=30),
        "paina": body.flinch(4),
        "painb": body.flinch(5, twist=-25),
        "painc": body.flinch(8, pitch=26),
        "paind": body.stagger(19),
    }
