"""The body plan of all who walk on two legs, and the moves that they have in common.

Moves are scaled to the body's own limbs and written for the right hand, whose weapon is made
pointing forwards with its edge down. They start from the `guard` pose and come back to it.
"""

import math

import numpy as np

from assets.models.materials import EMBER, FLARE
from tools.kit.modelling.clips import REST, Clip, Pose, cycle, gait, grow, keyed, move, sway, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh
from tools.kit.modelling.patterns import gradient
from tools.kit.modelling.regions import along
from tools.kit.modelling.shapes import lathe, limb, loft, spike
from tools.kit.modelling.skeleton import Skeleton
from tools.kit.modelling.space import Point, length

TRUNK = ("hips", "chest")
_BOOT = ((0, 1), (0.8, 0.6), (1, -1), (0, -1))


class Biped:
    """Made from the joints of its spine (hips, chest, head), its left leg and its left arm."""

    def __init__(self, *, spine: list[Point], leg: list[Point], arm: list[Point]) -> None:
        self.rig = Skeleton()
        for name, parent, pivot in zip((*TRUNK, "head"), ("root", *TRUNK), spine, strict=True):
            self.rig.bone(name, parent, pivot)
        self._leg, self._arm = leg, arm
        self._leg_bones = self.rig.limb("foot_l", "hips", *leg, planted=True)
        self._arm_bones = self.rig.limb("hand_l", "chest", *arm, planted=False)
        self.leg_length = float(length(np.diff(np.array(leg), axis=0)).sum())
        self.arm_length = float(length(np.diff(np.array(arm), axis=0)).sum())
        self.guard = REST
        self.girth = 5.0  # how high the spine is when it lies on the floor

    def leg(self, material: Material, *radii: float) -> Mesh:
        return limb(material, self._leg, *radii).on(*self._leg_bones)

    def arm(self, material: Material, *radii: float) -> Mesh:
        return limb(material, self._arm, *radii).on(*self._arm_bones)

    def boot(self, material: Material, size: float) -> Mesh:
        """The left one, `size` long, with its sole on the floor."""
        x, y, _ = self.rig["foot_l"]
        steps = ((0, 0.22, 0.28), (0.45, 0.27, 0.3), (0.8, 0.28, 0.17), (1, 0.17, 0.11))
        stations = [(x + (t - 0.3) * size, y, h * size, w * size, h * size) for t, w, h in steps]
        soled = loft(material, *stations, section=_BOOT)
        return soled.warped(lambda points: np.maximum(points, (-np.inf, -np.inf, 0))).on("foot_l")

    def fist(self, material: Material, size: float) -> Mesh:
        x, y, z = self.rig["hand_l"]
        profile = ((0, size * 0.7), (0.45, size), (1, size * 0.75))
        fist = lathe(material, (x - size, y, z), (x + size * 1.2, y, z), *profile, section=6)
        return fist.on("hand_l")

    def held(self, weapon: Mesh) -> Mesh:
        """A weapon that was made round its grip, put in the right hand."""
        return weapon.moved(*self.rig["hand_r"]).on("hand_r")

    def flash(self, parent: str, muzzle: Point, size: float) -> Mesh:
        """A muzzle flash, which `shoot` shows."""
        self.rig.bone("flash", parent, muzzle, hidden=True)
        return muzzle_flash(size).moved(*muzzle).on("flash")

    def right(self, ahead: float, out: float, up: float, *angles: float) -> Pose:
        """The right hand at so many arm's lengths from its shoulder, turned by `angles`."""
        place = self.rig["upper_hand_r"] + np.array([ahead, -out, up]) * self.arm_length
        return Pose(hand_r=move(*(place - self.rig["hand_r"])) + turn(*angles))

    def left(self, ahead: float, out: float, up: float, *angles: float) -> Pose:
        """The mirror image of `right`."""
        return self.right(ahead, out, up, *angles).mirrored()

    def lean(self, pitch: float, twist: float = 0, crouch: float = 0, step: float = 0) -> Pose:
        """The guard, bent and twisted in degrees, and lowered or lunging in leg's lengths."""
        size = self.leg_length
        return self.guard + Pose(
            hips=turn(pitch * 0.4, twist * 0.4) + move(step * size / 2, 0, -crouch * size),
            chest=turn(pitch * 0.6, twist * 0.6),
            head=turn(-pitch * 0.3, -twist * 0.7),
            foot_l=move(step * size),
        )

    def stand(self, frames: int, restless: float = 1) -> Clip:
        def pose(t: float) -> Pose:
            hands = Pose(hand_l=move(0, 0.3 * sway(t), 0.4 * sway(t - 0.15))).paired()
            breath = Pose(
                hips=move(0, 0, self.leg_length * 0.012 * (sway(t) - 1)),
                chest=turn(-2 * sway(t - 0.1)),
                head=turn(2 * sway(t - 0.2), 5 * sway(t + 0.25)),
            )
            return self.guard + (breath + hands) * restless

        return cycle(frames, pose)

    def walk(
        self, frames: int, ground: float, pitch: float = 4, swing: tuple[float, float] = (0, 0)
    ) -> Clip:
        """Two steps that cover `ground` units. `swing` says how freely each hand swings."""
        full_reach = 0.56 * self.leg_length
        reach = min(full_reach, 0.275 * ground)
        effort = reach / full_reach
        drop = self.leg_length - math.sqrt(self.leg_length**2 - reach**2)
        lift = self.leg_length * (0.05 + 0.2 * effort * ground / frames / 10)

        def pose(t: float) -> Pose:
            forward = sway(t + 0.25) * effort  # 1 when the left foot is foremost
            arm = move(0.38 * self.arm_length * forward, 0, 0.14 * self.arm_length * forward**2)
            back = move(-0.38 * self.arm_length * forward, 0, 0.14 * self.arm_length * forward**2)
            body = Pose(
                hips=move(0, 0.8 * sway(t), -drop * (0.62 + 0.28 * sway(2 * t + 0.15)))
                + turn(0, -9 * forward, 3 * sway(t)),
                chest=turn(2 * sway(2 * t), (12 + 6 * sum(swing)) * forward, -4 * sway(t)),
                head=turn(0, -(3 + 6 * sum(swing)) * forward),
                hand_l=back * swing[0],
                hand_r=arm * swing[1],
            )
            feet = {"foot_l": 0.0, "foot_r": 0.5}
            steps = gait(feet, t, ground, reach, min(lift, 0.34 * self.leg_length))
            squared = Pose(foot_l=-self.guard["foot_l"], foot_r=-self.guard["foot_r"])
            return self.lean(pitch) + squared + body + steps

        return cycle(frames, pose)

    def on_the_run(self, clip: Clip, run: Clip) -> Clip:
        """The upper body plays `clip` while the legs loop `run`."""
        legs = [Pose(**{bone: pose[bone] for bone in ("hips", "foot_l", "foot_r")}) for pose in run]
        return [pose | legs[index % len(legs)] for index, pose in enumerate(clip)]

    def shoot(self, frames: int, shot: int, aim: Pose) -> Clip:
        """Takes aim, fires on frame `shot`, and rides the recoil."""
        kick = Pose(chest=turn(-7, -6), hand_r=move(-2.5, 0, 1) + turn(-12), hand_l=move(-2, 0, 2))
        keys = {0: self.guard, shot - 1: aim, shot: aim + kick * 0.3 + Pose(flash=grow(1))}
        return keyed(keys | {shot + 1: aim + kick, frames - 1: aim, frames: self._ready(aim)})

    def slash(self, frames: int, first: int, last: int, backhand: bool = False) -> Clip:
        """A level cut that crosses the front between two frames."""
        arc = [
            self.lean(-4, -50, 0.08) | self.right(0.05, 0.7, 0.3, -25, -115, 80),
            self.lean(14, 0, 0.16, 0.35) | self.right(0.95, 0.05, -0.05, -8, -5, 90),
            self.lean(16, 50, 0.16, 0.35) | self.right(0.6, -0.6, -0.15, 0, 85, 90),
        ]
        start, middle, end = arc[::-1] if backhand else arc
        keys = {0: self.guard, frames + 1: self.guard, first - 1: start, last: end}
        return keyed(keys | {(first + last) // 2: middle})[:frames]

    def smash(self, frames: int, hit: int, both: bool = False) -> Clip:
        """An overhead blow that lands on frame `hit`."""
        hands = [
            self.right(0.1, 0.15, 0.85, -150),
            self.right(0.72, -0.05, 0.62, -70),
            self.right(0.9, -0.2, -0.05, -12),
        ]
        bodies = [self.lean(-18), self.lean(4, 0, 0.05, 0.2), self.lean(32, 0, 0.2, 0.35)]
        raised, falling, struck = (
            body | (hand.paired() if both else hand)
            for body, hand in zip(bodies, hands, strict=True)
        )
        keys = {0: self.guard, max(hit - 4, 1): self._ready(raised, 0.9), hit - 2: raised}
        keys |= {hit - 1: falling, hit: struck, hit + 1: struck + Pose(chest=turn(5))}
        return keyed(keys | {frames + 1: self.guard})[:frames]

    def flinch(self, frames: int, twist: float = 20, pitch: float = -24) -> Clip:
        """A jolt; a positive `pitch` doubles it over."""
        arms = Pose(hand_l=move(-1, 3, 3), hand_r=move(-1, -3, 3) + turn(-20))
        jolt = self.lean(pitch, twist, 0.08) + arms + Pose(head=turn(pitch, twist))
        keys = {0: self.guard, 1 + frames // 4: jolt, frames + 1: self.guard}
        return keyed(keys)[:frames]

    def stagger(self, frames: int, twist: float = 25) -> Clip:
        """Reels, goes down on one knee, and gets up."""
        reeling = self.lean(-28, twist, 0.1, -0.3) | self.left(0.2, 0.7, 0.2)
        keys = {0: self.guard, 2: reeling, frames * 2 // 5 + 1: self.kneeling()}
        keys[frames * 2 // 3] = self.kneeling() + Pose(chest=turn(8, -twist), head=turn(10, twist))
        return keyed(keys | {frames + 1: self.guard})[:frames]

    def kneeling(self) -> Pose:
        trailing = Pose(foot_r=move(-0.5 * self.leg_length, 0, 1.5) + turn(65))
        return (self.lean(28, 0, 0.42, 0.2) + Pose(head=turn(28))) | trailing

    def lying(self, face_down: bool) -> Pose:
        way, size = (1 if face_down else -1), self.leg_length
        shift = -way * 0.1 * size
        left = move(shift - way * size, 2.5, 0.5) + turn(way * 75, 0, -way * 20)
        right = move((shift - way * size) * 0.8, -4, 0.5) + turn(way * 75, 0, way * 20)
        return (
            Pose(
                hips=move(shift, 0, self.girth - self.rig["hips"][2]) + turn(way * 88),
                head=turn(0, 40),
                foot_l=left,
                foot_r=right,
            )
            | self.right(way * 0.12, 0.8, 0.3, -35, -88)
            | self.left(way * 0.12, 0.6, -0.6, 50, -88)
        )

    def fall(self, frames: int, face_down: bool = False, spin: float = 0) -> Clip:
        """Is thrown on its back, or sinks to its knees and topples; ends lying still."""
        flung = self.right(0.45, 0.6, 0.1, -35, -40) | self.left(0.3, 0.7, 0.1)
        struck = self.lean(-26, 15, 0.04) | flung
        reeling = self.lean(-30, 0, 0.3) + Pose(hips=turn(-25) + move(-3), foot_l=move(6, 0, 4))
        sinking = self.kneeling() if face_down else reeling | flung
        down = self.lying(face_down)
        bounce = down + Pose(chest=turn(-9 if face_down else 9), foot_l=move(0, 0, 5))
        keys = {0: self.guard, 2: struck, frames // 2: sinking, frames - 2: down}
        turning = keyed({0: REST, frames - 2: Pose(root=turn(0, spin))})
        clip = keyed(keys | {frames - 1: bounce, frames: down})
        return [pose + turning[min(index, frames - 3)] for index, pose in enumerate(clip)]

    def _ready(self, pose: Pose, fraction: float = 0.5) -> Pose:
        return self.guard.towards(pose, fraction)


def muzzle_flash(size: float) -> Mesh:
    """A tongue of flame along +x, in a star of smaller ones."""
    fire = EMBER.toned(0.75).grained(gradient(-0.7)).stained(FLARE, along(0, 0.4).ragged(1, 0.8))
    tongue = lathe(fire, (0, 0, 0), (size * 2.4, 0, 0), (0, 0), (0.25, size / 2), (1, 0), section=4)
    ray = spike(fire, (size * 0.3, 0, 0), (size * 0.8, size, size * 0.6), size / 4)
    return tongue + ray.repeated(3, "roll") + ray.scaled(0.6).turned(roll=60).repeated(3, "roll")
