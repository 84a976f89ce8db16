"""The stoker (monster_hell_knight): a walking furnace with a halo, a cape and a hot cleaver."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, grow, keyed, layered, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group, join
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import gradient, ribs
from tools.kit.modelling.regions import along, around, slab, spot, stripes, stroke, studs
from tools.kit.modelling.shapes import KEEL, SHELL, column, hoop, lathe, loft, rod, spike

LAMES = m.IRON.grained(ribs(2.6, 0.1))
CAPE = Material(palette.BLOOD, 0.8, m.DRAPES).stained(m.RUBBER, along(0.88, 1).ragged((2, 2, 6), 5))


def stoker() -> Model:
    body = Biped(
        spine=[(0, 0, 29), (0, 0, 35), (1, 0, 49)],
        leg=[(0, 4.2, 28), (2.5, 5.8, 16), (-0.5, 6.6, 4)],
        arm=[(0, 10, 45), (-2.5, 12, 35.5), (5.5, 11.5, 30.5)],
    )
    body.rig.bone("cape", "chest", (-5, 0, 47))
    plated = LAMES.inlaid(m.BRONZE, along(0.43, 0.56) | along(0.9, 1))
    pauldron = LAMES.inlaid(m.BRONZE.inlaid(m.IRON, studs(0.1, 4)), along(0, 0.2))
    shoulder = lathe(
        pauldron, (0, 12, 43), (0, 9.5, 50), (0, 4.4, 5.6), (0.6, 4, 5), (1, 1.5), section=6
    )
    left = group(
        body.leg(plated, 4.2, 4.2, 3.3, 3.7, 2.6),
        body.boot(m.IRON.grained(ribs(2, 0.1)), 11.5),
        body.arm(plated, 3, 2.9, 2.5, 3.2, 2.4),
        body.fist(m.IRON, 2.5),
        shoulder.on("chest"),
        spike(m.BRONZE, (0, 11, 48), (-1, 16, 57), 2).on("chest"),
    )
    cape = loft(
        CAPE, (-4, 0, 48, 7, 3), (-7.5, 0, 38, 9.5, 3.5), (-10, 0, 9, 12, 4.5), section=SHELL
    )
    mesh = group(
        _trunk(),
        _helm(),
        left.paired(),
        cape.on("cape").detailed(0.7),
        body.held(_cleaver()),
        body.flash("hand_l", body.rig["hand_l"] + (2, 0, 0), 4),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT)


def _trunk() -> Mesh:
    fire = m.EMBER.toned(0.75).stained(m.IRON.toned(0.14), stripes((0, 1, 0), 2.2, 0.9))
    door = m.BRONZE.inlaid(fire, spot((7, 0, 41), (5, 4.6, 4.2)))
    furnace = m.OLD_IRON.inlaid(door, spot((7, 0, 41), (6.5, 6, 5.6)))
    furnace = furnace.inlaid(m.BRONZE, slab("z", high=33))
    stations = (
        (0, 0, 30.5, 5.6, 4.4),
        (0, 0, 35, 6, 5),
        (0.6, 0, 42, 9, 7),
        (0, 0, 47, 8, 5.4),
        (0.5, 0, 50, 3.4),
    )
    skirt = LAMES.inlaid(CAPE, slab("y", high=2.6) & slab("x", 0))
    return group(
        loft(furnace, *stations, section=8).on(*TRUNK).detailed(1.2),
        lathe(skirt, (0, 0, 21), (0, 0, 31), (0, 9.2, 6.2), (1, 5.8, 4.6)).on("hips"),
    )


def _helm() -> Mesh:
    slit = stroke((0, 50), (0, 54), (2.8, 54.8), width=1.1) & slab("x", 2)
    helm = m.IRON.toned(0.3).inlaid(m.EMBER.toned(0.9), slit)
    helm = helm.inlaid(m.BRONZE, slab("z", 56.5, 57.6))
    profile = ((48.5, 3.2, 4), (55, 3.6, 4.6), (57.5, 3.2, 3.8), (62, 0))
    centre = (-3, 0, 55)
    ray = spike(m.EMBER.grained(gradient(0.6)), (-3, 0, 61), (-3, 0, 65), 1.1)
    rays = join(ray.turned(roll=roll, about=centre) for roll in (-72, -36, 0, 36, 72))
    halo = hoop(m.BRONZE, centre, (1, 0, 0), 6.4, 0.9) + rays
    return (column(helm, *profile, x=1.5, section=KEEL).detailed(1.6) + halo).on("head")


def _cleaver() -> Mesh:
    blade = m.IRON.toned(0.3).stained(m.EMBER.toned(0.6), around(0.76, 1).ragged(2, 1))
    blade = blade.inlaid(m.DARKNESS, spot((27, 0, 1), (1, 3, 1)))
    stations = (
        (4, 0, 0, 0.9, 1.8),
        (8, 0, -0.6, 0.9, 2.8),
        (26, 0, -1, 0.8, 4),
        (32, 0, 2, 0.3, 1),
    )
    return group(
        loft(blade, *stations, section=4),
        rod(m.BRONZE, (3.5, 0, -4), (3.5, 0, 4), 1.2, section=4),
        spike(m.BRONZE, (3, 0, 0), (-8, 0, 0), 1.3),
    )


def _scatter(body: Biped, frames: int, first: int) -> Clip:
    """The left hand flings six embers in a fan, from frame `first`."""
    drawn = body.lean(-6, -35) | body.left(0.35, -0.5, -0.1)
    burning = Pose(flash=grow(1))
    start = body.lean(8, -22, 0.1, 0.2) + burning | body.left(0.9, -0.15, -0.2)
    end = body.lean(8, 25, 0.1, 0.2) + burning | body.left(0.85, 0.35, -0.2, 0, -15)
    keys = {0: body.guard, first - 2: drawn, first - 1: drawn + burning * 0.4, first: start}
    return keyed(keys | {first + 5: end, max(frames, first + 6): body.guard})[:frames]


def _clips(body: Biped) -> dict[str, Clip]:
    stance = Pose(foot_l=move(3), foot_r=move(-3), hips=move(0, 0, -0.6), cape=turn(2))
    body.guard = stance | body.right(0.45, 0.12, -0.62, -72, -10) | body.left(0.2, 0.1, -0.8, 40)
    billow = [Pose(cape=turn(lift)) for lift in (20, 28, 24, 16) * 2]
    run = layered(body.walk(8, 152, pitch=12, swing=(1, 0.4)), billow)
    return {
        "stand": body.stand(9),
        "walk": body.walk(20, 67, swing=(1, 0.3)),
        "run": run,
        "pain": body.flinch(5),
        "death": body.fall(12, face_down=True),
        "deathb": body.fall(9),
        "char_a": body.on_the_run(body.slash(16, 6, 11), run),
        "magica": _scatter(body, 14, 7),
        "magicb": _scatter(body, 13, 7),
        "char_b": body.on_the_run(body.slash(6, 2, 5), body.walk(6, 100)),
        "slice": body.slash(10, 5, 9),
        "smash": body.smash(11, hit=6),
        "w_attack": body.slash(7, 4, 6) + body.slash(6, 3, 5, backhand=True) + body.smash(9, hit=5),
        "magicc": _scatter(body, 11, 6),
    }
