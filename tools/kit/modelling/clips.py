"""Poses, and the clips that are made of them. A clip is a list with a pose for each frame."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from engine.jit import Array
from tools.kit.modelling.mesh import other_side
from tools.kit.modelling.space import smoothstep

TURN, MOVE, GROW = slice(0, 3), slice(3, 6), slice(6, 9)
STILL = np.zeros(9)
_MIRRORED = np.array([1, -1, -1, 1, -1, 1, 1, 1, 1])


def turn(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Array:
    """Degrees about a bone's pivot: nose down, to the left, left side up. Changes add with +."""
    return np.array([pitch, yaw, roll, 0, 0, 0, 0, 0, 0], float)


def move(x: float = 0, y: float = 0, z: float = 0) -> Array:
    return np.array([0, 0, 0, x, y, z, 0, 0, 0], float)


def grow(*amounts: float) -> Array:
    """Growth, in all directions or along each axis: 1 doubles a bone and -1 makes it vanish."""
    return np.concatenate([np.zeros(6), np.broadcast_to(amounts, 3)])


class Pose:
    """How some bones differ from the model as it was made. `+` adds poses; `|` overrides."""

    def __init__(self, **changes: Array) -> None:
        self.changes = changes

    def __getitem__(self, bone: str) -> Array:
        return self.changes.get(bone, STILL)

    def __add__(self, other: "Pose") -> "Pose":
        return Pose(**{bone: self[bone] + other[bone] for bone in self.changes | other.changes})

    def __or__(self, other: "Pose") -> "Pose":
        return Pose(**self.changes | other.changes)

    def __mul__(self, factor: float) -> "Pose":
        return Pose(**{bone: change * factor for bone, change in self.changes.items()})

    def mirrored(self) -> "Pose":
        return Pose(**{other_side(bone): self[bone] * _MIRRORED for bone in self.changes})

    def paired(self) -> "Pose":
        """With each side's bones copied to the other."""
        return self.mirrored() | self

    def towards(self, other: "Pose", fraction: float) -> "Pose":
        return self * (1 - fraction) + other * fraction


def both(**left: Array) -> Pose:
    """A pose of the left side, with the right as its mirror image."""
    return Pose(**left).paired()


Clip = list[Pose]
REST = Pose()


def keyed(keys: Mapping[int, Pose]) -> Clip:
    """Eases through poses at given frames. They count from 1, as Quake's frame names do."""
    frames = sorted(keys)
    clip = []
    for frame in range(1, frames[-1] + 1):
        before = max((key for key in frames if key <= frame), default=frames[0])
        after = min(key for key in frames if key >= frame)
        t = (frame - before) / max(after - before, 1)
        clip.append(keys[before].towards(keys[after], (t + float(smoothstep(t))) / 2))
    return clip


def cycle(frames: int, pose_at: Callable[[float], Pose]) -> Clip:
    """A loop: `pose_at` is given phases from 0 up to 1."""
    return [pose_at(frame / frames) for frame in range(frames)]


def layered(*clips: Clip) -> Clip:
    """Clips of one length, played at once."""
    return [sum(poses, REST) for poses in zip(*clips, strict=True)]


def sway(phase: float) -> float:
    """A sine with a period of 1."""
    return math.sin(math.tau * phase)


def ripple(bones: Sequence[str], phase: float, change: Array, lag: float = 0.15) -> Pose:
    """A wave that travels down a tail or a tentacle."""
    return Pose(**{bone: change * sway(phase - lag * i) for i, bone in enumerate(bones)})


def curl(bones: Sequence[str], change: Array) -> Pose:
    """The same change at every joint of a chain."""
    return Pose(**dict.fromkeys(bones, change))


def gait(feet: Mapping[str, float], phase: float, ground: float, reach: float, lift: float) -> Pose:
    """Steps for feet, each at its own offset in the cycle, that cover `ground` units a cycle.

    A planted foot goes back as fast as the body goes forward, so that it does not slide. It
    stays down for as long as it can within `reach` of its place, so fast gaits leave the floor.
    """
    planted = min(0.55, 2 * reach / ground)
    stride = planted * ground / 2
    changes = {}
    for foot, offset in feet.items():
        t = (phase + offset) % 1
        if t <= planted:
            changes[foot] = move(stride - t * ground)
        else:
            swung = math.pi * (t - planted) / (1 - planted)
            height = lift * math.sin(swung) * (1 + 0.35 * math.cos(swung))
            toe = turn(min(5 * lift, 45) * math.sin(swung) * (0.4 + math.cos(swung)))
            changes[foot] = move(-stride * math.cos(swung), 0, height) + toe
    return Pose(**changes)
