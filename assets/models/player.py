"""The player: a surveyor in a pit suit, with a lamp-lit visor."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from assets.models.weapons import pickaxe
from tools.kit.modelling.clips import Clip, Pose, grow, layered, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import ribs
from tools.kit.modelling.regions import along, around, edges, slab, spot, stroke
from tools.kit.modelling.shapes import BEVELLED, KEEL, ball, lathe, loft, rod

# Engines recolour these two ramps to a player's own shirt and trousers.
SHIRT = Material(palette.BROWN, 0.72, m.CREASES)
TROUSERS = Material(palette.COPPER, 0.3, m.CREASES)
PLATE = m.VERDIGRIS.toned(0.7)


def player() -> Model:
    body = Biped(
        spine=[(0, 0, 29), (0, 0, 35), (0.5, 0, 47)],
        leg=[(0, 3.8, 28), (2, 4.8, 16), (-0.5, 5.4, 3.5)],
        arm=[(-0.5, 8, 43.5), (-2, 10, 34.5), (5.5, 9.5, 29.5)],
    )
    hand = body.rig["hand_r"]
    body.rig.bone("gun", "hand_r", hand)
    body.rig.bone("axe", "hand_r", hand, hidden=True)
    sleeve = SHIRT.inlaid(m.LEATHER, along(0.68, 1))
    shin = TROUSERS.inlaid(m.LEATHER, along(0.62, 1)).inlaid(m.STEEL, spot((4, 5, 16), 3.2))
    left = group(
        body.leg(shin, 3.9, 4, 3, 3.2, 2.3),
        body.boot(m.LEATHER.inlaid(m.STEEL, slab("x", 4)), 10),
        body.arm(sleeve, 2.8, 2.9, 2.3, 2.6, 1.8),
        body.fist(m.RUBBER, 2.1),
        lathe(
            PLATE.inlaid(m.BRASS, along(0, 0.2)),
            *((-0.5, 9.6, 41.5), (-0.5, 7.6, 46.8), (0, 3.6, 4.2), (0.65, 3.1, 3.6), (1, 1.2)),
        ).on("upper_hand_l"),
    )
    mesh = group(
        _trunk(),
        _helmet(),
        left.paired(),
        body.held(_carbine()).on("gun"),
        body.held(pickaxe().scaled(0.8)).on("axe"),
        body.flash("gun", body.rig["hand_r"] + (20, 0, 2.6), 3.5),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT, density=3.2)


def _trunk() -> Mesh:
    cuirass = PLATE.inlaid(m.BRASS, stroke((0, 37), (5, 44), width=1.2) & slab("x", 0))
    cuirass = cuirass.inlaid(m.ARC, spot((5.5, 0, 42), (3, 1.2, 1.2)))
    waist = SHIRT.stained(TROUSERS, slab("z", high=30)).inlaid(m.LEATHER, slab("z", 29.6, 32))
    waist = waist.inlaid(m.BRASS, spot((4, 0, 30.8), 1.8))
    pack = m.CANVAS.inlaid(m.LEATHER, slab("y", 2, 3.3))
    return group(
        loft(waist, (0, 0, 25.5, 3, 3), (0, 0, 29, 6.4, 4.4), (0, 0, 36, 5, 3.8)).on(*TRUNK),
        loft(
            cuirass,
            *((0, 0, 34, 5.4, 4.3), (0.4, 0, 41, 7.4, 5.5), (0, 0, 45, 7, 4.4), (0, 0, 47, 3)),
            section=8,
        ).on("chest"),
        rod(pack, (-6, 0, 35), (-6.4, 0, 44), 4.8, 2.4, section=BEVELLED).on("chest"),
        rod(m.COPPER.grained(ribs(2, 0.1)), (-7, -6, 46), (-7, 6, 46), 2.1).on("chest"),
    )


def _helmet() -> Mesh:
    face = slab("x", 2.2)
    shell = PLATE.inlaid(m.BRASS, slab("y", high=0.7) & slab("z", 53))
    shell = shell.inlaid(m.RUBBER, face & slab("z", high=53))
    shell = shell.inlaid(m.ARC, face & stroke((0, 51.4), (2.7, 51.8), width=1.3))
    stations = ((1, 0, 46.5, 2.6, 3), (1, 0, 49.5, 3.7, 4.3), (0.7, 0, 53, 3.8, 4.5))
    filter_ = m.STEEL.grained(ribs(0.9, 0.14))
    return (
        group(
            loft(shell, *stations, (0.4, 0, 55.2, 2.6, 3.2), (0.3, 0, 56.2, 0), section=8),
            rod(filter_, (3.5, 0, 48.9), (6.4, 0, 47.9), 1.6),
        )
        .on("head")
        .detailed(1.5)
    )


def _carbine() -> Mesh:
    barrel = m.IRON.inlaid(m.BRASS, along(0.8, 0.87))
    stock = m.BLUED.inlaid(m.WOOD, along(0, 0.3) | around(0.7, 1)).inlaid(m.STEEL, edges(0.3))
    profile = ((0, 0.9, 2.2), (0.35, 1.1, 1.4), (0.4, 1.6, 2.2), (1, 1.4, 1.8))
    return group(
        lathe(stock, (-7, 0, 1.6), (11, 0, 2), *profile, section=KEEL),
        rod(barrel, (10, 0, 2.6), (20, 0, 2.6), 1.2),
    )


def _clips(body: Biped) -> dict[str, Clip]:
    stance = Pose(foot_l=move(4.5, 0.8), foot_r=move(-4.5, -1) + turn(0, -20), hips=move(0, 0, -1))
    bladed = stance + Pose(chest=turn(3, -24), head=turn(0, 22))
    body.guard = aim = bladed | body.right(0.42, -0.22, -0.42, 0, 24) | body.left(0.85, -0.42, -0.3)
    kick = Pose(chest=turn(-7), hand_r=move(-2) + turn(-10), hand_l=move(-2, 0, 1.5))
    shot = [aim + kick * 0.5 + Pose(flash=grow(1))]
    shot += [aim + kick * ebb for ebb in (1, 0.7, 0.4, 0.2, 0.05)]
    rapid = [
        aim + kick * jolt + Pose(flash=grow(1 - jolt) + turn(0, 0, 200 * jolt)) for jolt in (0, 0.3)
    ]
    run, stand, pain = body.walk(6, 110, pitch=12), body.stand(5), body.flinch(6)
    deaths = {
        "deatha": body.fall(11, spin=20),
        "deathb": body.fall(9, face_down=True),
        "deathc": body.fall(15, face_down=True, spin=-70),
        "deathd": body.fall(9, spin=-50),
        "deathe": body.fall(9, face_down=True, spin=120),
    }
    body.guard = stance | body.right(0.45, 0.15, -0.6, -50) | body.left(0.25, 0.15, -0.8)

    def armed(clip: Clip) -> Clip:
        return layered(clip, [Pose(gun=grow(-1), axe=grow(1))] * len(clip))

    return {
        "axrun": armed(body.walk(6, 110, pitch=14, swing=(1, 0.6))),
        "rockrun": run,
        "stand": stand,
        "axstnd": armed(body.stand(12)),
        "axpain": armed(body.flinch(6)),
        "pain": pain,
        "axdeth": armed(body.fall(9)),
        **deaths,
        "nailatt": rapid,
        "light": [pose | Pose(flash=grow(0)) for pose in rapid],
        "rockatt": [pose + Pose(hips=pose["chest"] * 0.6) for pose in shot],
        "shotatt": shot,
        "axatt": armed(body.smash(6, hit=3)),
        "axattb": armed(body.slash(6, 2, 4)),
        "axattc": armed(body.smash(6, hit=3, both=True)),
        "axattd": armed(body.slash(6, 2, 4, backhand=True)),
    }


def eyes() -> Model:
    """All that shows of an invisible player."""
    return Model(ball(m.ARC, (3, 1.8, 27), (0.5, 1.1, 0.6), sides=6).paired())
