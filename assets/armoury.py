"""The art of the example mod `armoury`, in the formats that a modder's own tools write."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from assets.models import materials as m
from assets.models.biped import muzzle_flash
from assets.palette import PALETTE
from tools.build import Recipe
from tools.kit.modelling.clips import REST, Pose, both, cycle, gait, grow, keyed, move, sway, turn
from tools.kit.modelling.gltf import png, write_glb
from tools.kit.modelling.mesh import ROOT, Mesh, group
from tools.kit.modelling.model import Model
from tools.kit.modelling.regions import along, slab, studs
from tools.kit.modelling.shapes import ball, column, hoop, lathe, limb, rod, spike
from tools.kit.modelling.skeleton import Skeleton

TROT = {"fore_l": 0.0, "fore_r": 0.5, "hind_l": 0.5, "hind_r": 0.0}
IN_HAND = 9, -6, -9  # from the eye


def scuttler() -> Model:
    """A boiler on four legs, with shears. Its feet are at the origin."""
    rig = Skeleton()
    rig.bone("body", ROOT, (0, 0, 20))
    rig.bone("claw_l", "body", (9, 7, 19))
    shell = m.COPPER.inlaid(m.BRASS, slab("z", 19, 22)).inlaid(m.EMBER, slab("z", 23.5, 24.5))
    boiler = column(shell, (12, 0), (14, 8), (19, 12), (22, 12), (28, 9), (31, 3), section=10)
    chimney = column(m.IRON, (27, 2.2), (37, 2.2), (39, 3.4), (39, 2), (35, 0), x=-5)
    eye = ball(m.VENOM, (10, 0, 26), 2.6) + hoop(m.BRASS, (10.4, 0, 26), (1, 0, 0.2), 3, 0.9)
    arm = limb(m.IRON, ((9, 7, 19), (15, 12, 17), (20, 10, 19)), 2, 1.6, 2.6)
    shears = group(*(spike(m.BRASS, (19, 10, 19 + z), (30, 5, 19 + z), 1.8) for z in (-1.6, 1.6)))
    legs = []
    for name, x in ("fore_l", 1), ("hind_l", -1.4):
        joints = (4 * x, 8, 16), (7 * x, 17, 22), (9 * x, 19, 0)
        upper, lower = rig.limb(name, "body", *joints, planted=True)
        thigh = rod(m.IRON, *joints[:2], 1.6) + ball(m.BRASS, joints[1], 2.5)
        legs += [thigh.on(upper), spike(m.VERDIGRIS, *joints[1:], 2.2).on(lower)]
    limbs = group((arm + shears).on("claw_l"), *legs).paired()

    def stride(phase: float, ground: float) -> Pose:
        rock = Pose(body=turn(roll=4 * sway(phase)) + move(z=sway(2 * phase)))
        return gait(TROT, phase, ground, 6, 4) + rock

    reared = Pose(body=turn(-22) + move(-4, 0, 2)) + both(claw_l=turn(-25, 40))
    snapped = Pose(body=turn(10) + move(7)) + both(claw_l=turn(0, -22))
    slumped = Pose(body=turn(14, 0, 12) + move(z=-12)) + both(
        claw_l=turn(0, 35), fore_l=move(4, 9), hind_l=move(-4, 9)
    )
    clips = {
        "idle": cycle(12, lambda t: Pose(body=move(z=sway(t))) + both(claw_l=turn(0, 6 * sway(t)))),
        "walk": cycle(8, lambda t: stride(t, 24)),
        "run": cycle(6, lambda t: stride(t, 72)),
        "attack": keyed({1: reared * 0.4, 3: reared, 4: snapped, 7: REST}),
        "pain": keyed({1: Pose(body=turn(-10, 14, 10) + move(-4)), 4: REST}),
        "death": keyed({1: reared * 0.5, 2: reared, 6: slumped}),
    }
    return Model(group(boiler, chimney, eye).on("body") + limbs, rig, clips)


def _riveter() -> Mesh:
    """It points along +x."""
    casing = m.RED_PAINT.inlaid(m.BRASS.inlaid(m.IRON, studs(0.12, 6, 0.3)), along(0.05, 0.2))
    body = lathe(casing, (0, 0, 0), (13, 0, 0), (0, 0), (0.05, 2), (0.2, 2.6), (0.9, 2.4), (1, 1.4))
    barrel = lathe(
        m.IRON, (13, 0, 0), (23, 0, 0), (0, 1.1), (0.8, 1.1), (0.8, 1.7), (1, 1.5), (1, 0)
    )
    drum = lathe(m.BRASS, (15, -1, 3), (15, 1, 3), (0, 0), (0, 2.2), (1, 2.2), (1, 0), section=6)
    grip = rod(m.WOOD, (4, 0, -1.5), (2, 0, -8), 1.2)
    coil = hoop(m.ARC, (10, 0, 0), (1, 0, 0), 2.5, 0.4)
    return group(body, grip, coil, barrel.on("barrel"), drum.on("drum"))


def riveter_in_hand() -> Model:
    rig, muzzle = Skeleton(), np.add(IN_HAND, (23, 0, 0))
    rig.bone("gun", ROOT, IN_HAND)
    rig.bone("barrel", "gun", IN_HAND)
    rig.bone("drum", "gun", np.add(IN_HAND, (15, 0, 3)))
    rig.bone("flash", "gun", muzzle, hidden=True)
    parts = [it if it.bones != (ROOT,) else replace(it, bones=("gun",)) for it in _riveter().parts]
    mesh = Mesh(tuple(parts)).moved(*IN_HAND) + muzzle_flash(4).moved(*muzzle).on("flash")

    def shot(force: float, frames: int) -> list[Pose]:
        kick = Pose(gun=(move(-1.5) + turn(-3)) * force, barrel=move(-2), drum=turn(50))
        first, *rest = keyed({1: kick, frames: REST})
        return [first + Pose(flash=grow(force**0.5)), *rest]

    clips = {"fire": shot(1, 3), "blast": shot(3, 7)}
    return Model(mesh, rig, clips, density=7, exposure=0.78)


def riveter_on_floor() -> Model:
    rig = Skeleton()
    for name in "barrel", "drum", "gun":
        rig.bone(name, ROOT, (0, 0, 0))
    return Model(_riveter().moved(-11, 0, 12).scaled(1.4), rig, {}, density=4)


def rivets_icon() -> bytes:
    """Three rivets, drawn large and shrunk to the 24 pixels of the status bar's icons."""
    picture = Image.new("RGBA", (96, 96))
    draw, dark = ImageDraw.Draw(picture), (50, 26, 10)
    for x, y in (20, 28), (76, 28), (48, 6):
        draw.rounded_rectangle((x - 9, y + 12, x + 9, y + 64), 4, (184, 104, 48), dark, 3)
        draw.line((x - 3, y + 24, x - 3, y + 58), (240, 176, 110), 4)
        draw.pieslice((x - 19, y, x + 19, y + 40), 180, 360, (226, 180, 70), dark, 3)
    return png(np.asarray(picture.resize((24, 24), Image.Resampling.BOX)))


def _files() -> Mapping[str, bytes]:
    models = {"scuttler": scuttler, "v_riveter": riveter_in_hand, "g_riveter": riveter_on_floor}
    files = {f"progs/{name}.glb": write_glb(make(), PALETTE) for name, make in models.items()}
    files["gfx/rivets.png"] = rivets_icon()
    return {f"mods/armoury/{name}": data for name, data in files.items()}


RECIPES = (Recipe("armoury", _files),)
