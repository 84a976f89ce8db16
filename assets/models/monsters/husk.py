"""The husk (monster_zombie): bones that an ink-cap fungus has learnt to walk."""

from assets import palette
from assets.models import materials as m
from assets.models.biped import TRUNK, Biped
from tools.kit.modelling.clips import Clip, Pose, cycle, keyed, layered, move, sway, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, group
from tools.kit.modelling.model import ON_FOOT, Model
from tools.kit.modelling.patterns import bumps, flutes, gradient, mottle, ribs
from tools.kit.modelling.regions import along, around, blotches, slab, spot, stripes
from tools.kit.modelling.shapes import ball, lathe, loft, spike

MOULD = Material(palette.MOSS, 0.55, (bumps(1.2, 0.2),))
SINEW = Material(palette.SAND, 0.44, (mottle((0.8, 0.8, 5), 0.22),)).stained(
    MOULD, blotches(2.5, 0.12)
)
CAP = Material(palette.MAUVE, 0.36, (flutes(7, 0.09), gradient(0.45)), gloss=0.2)


def husk() -> Model:
    body = Biped(
        spine=[(-1, 0, 27), (-1, 0, 32), (2.5, 0, 44)],
        leg=[(-1, 3, 26), (2.5, 3.6, 14.5), (-1, 5, 2.5)],
        arm=[(0, 6, 41.5), (-2.5, 9, 31), (4, 9.5, 22)],
    )
    body.girth = 3.5
    left = group(
        body.leg(SINEW.stained(m.BONE, along(0.45, 0.8).ragged()), 2.6, 1.9, 2, 1.1, 1.4),
        body.boot(SINEW, 8),
        body.arm(SINEW.stained(m.BONE, along(0.5, 0.9).ragged()), 2, 1.4, 1.6, 1, 1.2),
    )
    puffball = MOULD.stained(m.VENOM, blotches(1.5, 0.2))
    fingers = spike(m.BONE, (0, 0.7, 0), (5, 1.8, -3.5), 0.9).paired()
    mesh = group(
        _trunk(),
        _head(),
        left.paired(),
        ball(puffball, body.rig["hand_l"] + (1, 0, -1), 3.8, sides=6).on("hand_l"),
        body.held(fingers),
        _toadstool(4.2).turned(-15, 0, 35).moved(-1, -5, 42).on("chest"),
        _toadstool(3).turned(-55, 0, -25).moved(-3, 3, 39).on("chest"),
    )
    return Model(mesh, body.rig, _clips(body), floor=ON_FOOT, density=3.5)


def _toadstool(size: float) -> Mesh:
    skin = m.BONE.stained(m.VENOM, along(0.35, 0.55)).stained(CAP, along(0.55, 1))
    profile = ((0, size / 6), (0.6, size / 6), (0.55, size), (1, 0))
    return lathe(skin, (0, 0, 0), (0, 0, size * 2), *profile, section=6)


def _trunk() -> Mesh:
    hollow = m.DARKNESS.stained(m.VENOM.toned(0.4), spot((3, 0, 37), (5, 3.4, 4.4)))
    cage = m.BONE.toned(0.68).stained(hollow, stripes((0, -0.35, 1), 2, 0.9) & slab("y", 0.6))
    trunk = SINEW.stained(cage, (slab("z", 33, 41.5) & around(0, 0.5)).ragged(2, 1.2))
    trunk = trunk.inlaid(m.BONE.grained(ribs(1.4, 0.2)), around(0.92, 1))
    stations = (
        (-1, 0, 24, 2),
        (-1, 0, 27, 4.8, 3.2),
        (-1.5, 0, 31.5, 2.2),
        (-0.5, 0, 35, 4.6, 4),
        (0, 0, 41, 5.8, 4.2),
    )
    return loft(trunk, *stations, (2.5, 0, 45, 1.5)).on(*TRUNK).detailed(1.3)


def _head() -> Mesh:
    socket = m.DARKNESS.stained(m.VENOM, spot((6, 1.4, 47.2), (3, 0.6, 0.6)))
    teeth = m.DARKNESS.stained(m.BONE, stripes((0, 1, 0), 1, 0.6) & ~slab("z", 43.7, 44.4))
    skull = m.BONE.toned(0.95).stained(socket, spot((6, 1.4, 47.2), (3, 1.2, 1.3)))
    skull = skull.stained(teeth, spot((6, 0, 44), (3.5, 2.2, 1.3)))
    cap = CAP.stained(m.BONE.toned(0.5), blotches(1.6, 0.3))
    cap = cap.stained(m.VENOM.toned(0.4).grained(flutes(9, 0.6)), along(0, 0.27))
    profile = ((0.14, 1.5), (0, 8), (0.3, 6.8), (0.75, 4.4), (1, 0))
    return group(
        ball(skull, (3.8, 0, 46.4), (3.1, 2.9, 4.2), sides=6).detailed(1.8),
        lathe(cap, (3, 0, 49), (-0.5, 0, 57.5), *profile),
    ).on("head")


def _throw(body: Biped, frames: int, height: float) -> Clip:
    """The left hand tears at the ribs, winds up, and lets go as the clip ends."""
    tearing = body.lean(20, -15, 0.06) | body.left(0.25, -0.25, -0.25)
    wound = body.lean(-16, 45) | body.left(-0.3, 0.6, height)
    flung = body.lean(18, -25, 0.1, 0.3) | body.left(0.9, 0.2, 0.1)
    keys = {0: body.guard, 3: tearing, 5: tearing + Pose(head=turn(20)), frames - 3: wound}
    return keyed(keys | {frames - 1: body.lean(0, 10) | body.left(0.4, 0.6, height), frames: flung})


def _collapse(body: Biped, frames: int, lands: int, face_down: bool) -> Clip:
    """Lies still from frame `lands`, and then drags itself up."""
    down = body.lying(face_down)
    heaving = down.towards(body.kneeling(), 0.55) + Pose(chest=turn(25))
    left = frames - lands
    rising = {3: down, left * 2 // 5: heaving, left * 2 // 3: body.kneeling(), left: body.guard}
    return body.fall(lands, face_down) + keyed(rising)


def _clips(body: Biped) -> dict[str, Clip]:
    slump = Pose(
        chest=turn(8, 0, -9), head=turn(-4, 0, 16), foot_l=move(2), foot_r=move(-3) + turn(0, 25)
    )
    body.guard = slump | body.right(0.62, 0.05, -0.45) | body.left(0.15, 0.1, -0.92)
    nailed = (body.right(-0.1, 0.85, 0.45, 0, -90) + Pose(foot_r=move(0, 3, 1) + turn(40))).paired()

    def lurch(frames: int, ground: float, pitch: float) -> Clip:
        limp = cycle(
            frames,
            lambda t: Pose(
                chest=turn(7 * sway(t), 0, 9 * sway(t + 0.1)), head=turn(0, 0, -12 * sway(t))
            ),
        )
        return layered(body.walk(frames, ground, pitch, swing=(1, 0.2)), limp)

    return {
        "stand": body.stand(15, restless=2.5),
        "walk": lurch(19, 20, 4),
        "run": lurch(18, 48, 14),
        "atta": _throw(body, 13, 0.6),
        "attb": [*_throw(body, 13, 0.1), body.lean(20, -20, 0.1, 0.2)],
        "attc": _throw(body, 12, 0.35),
        "paina": body.flinch(12, pitch=35),
        "painb": _collapse(body, 28, lands=10, face_down=True),
        "painc": body.stagger(18),
        "paind": body.flinch(13, twist=-45, pitch=-32),
        "paine": _collapse(body, 30, lands=11, face_down=False),
        "cruc": cycle(
            6, lambda t: nailed + Pose(head=turn(25, 25 * sway(t)), hips=move(sway(t + 0.25)))
        ),
    }
