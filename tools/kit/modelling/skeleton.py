"""Bones, limbs that reach for their hands and feet, and how a mesh follows them."""

from dataclasses import dataclass

import numpy as np

from engine.jit import Array
from tools.kit.modelling.clips import GROW, MOVE, TURN, Pose
from tools.kit.modelling.mesh import ROOT, Mesh, Part, other_side
from tools.kit.modelling.space import (
    MIRROR,
    Point,
    across,
    length,
    nearest_on_segments,
    rotation,
    smoothstep,
    swing,
    unit,
)

_JOINT_BLEND = 0.4  # of the shorter bone: how far from a joint the skin follows both bones


@dataclass(frozen=True)
class Bone:
    parent: str
    pivot: Array
    hidden: bool = False  # has no size until a pose grows it
    limb: tuple[str, str] | None = None  # the two bones that bend to reach this one


class Skeleton:
    """Bones in the order parent, child. Naming one "…_l" adds its twin "…_r" as well."""

    def __init__(self) -> None:
        self.bones = {ROOT: Bone("", np.zeros(3))}

    def __getitem__(self, bone: str) -> Array:
        """A bone's pivot."""
        return self.bones[bone].pivot

    def bone(self, name: str, parent: str, pivot: Point, *, hidden: bool = False) -> None:
        self._add(name, Bone(parent, np.array(pivot, float), hidden))

    def chain(self, name: str, parent: str, *pivots: Point) -> tuple[str, ...]:
        """Bones that each hang on the last: "tail" makes tail1, tail2 and so on."""
        stem, side = (name[:-2], name[-2:]) if other_side(name) != name else (name, "")
        names = tuple(f"{stem}{index + 1}{side}" for index in range(len(pivots)))
        for link, above, pivot in zip(names, (parent, *names), pivots, strict=False):
            self.bone(link, above, pivot[:3])
        return names

    def limb(self, end: str, parent: str, *joints: Point, planted: bool) -> tuple[str, str]:
        """A leg or arm through three joints, bent as it bends here. Poses move only its `end`,
        which stays with the floor if `planted`, and otherwise with `parent`. Returns the two
        bones that bend."""
        upper, lower = f"upper_{end}", f"lower_{end}"
        self.bone(upper, parent, joints[0][:3])
        self.bone(lower, upper, joints[1][:3])
        tip = np.array(joints[2][:3], float)
        self._add(end, Bone(ROOT if planted else parent, tip, limb=(upper, lower)))
        return upper, lower

    def _add(self, name: str, bone: Bone) -> None:
        if bone.parent not in self.bones:
            raise ValueError(f"{name} hangs on {bone.parent}, which is no bone yet")
        self.bones[name] = bone
        if name.endswith("_l"):
            limb = bone.limb and (other_side(bone.limb[0]), other_side(bone.limb[1]))
            twin = Bone(other_side(bone.parent), bone.pivot * MIRROR, bone.hidden, limb)
            self.bones[other_side(name)] = twin

    def carries(self, ancestor: str, bone: str) -> bool:
        return bone == ancestor or (
            bone != ROOT and self.carries(ancestor, self.bones[bone].parent)
        )

    def weights(self, mesh: Mesh) -> Array:
        """How much each point follows each bone."""
        columns = {name: index for index, name in enumerate(self.bones)}
        rows = []
        for part in mesh.parts:
            row = np.zeros((len(part.points), len(columns)))
            row[:, [columns[name] for name in part.bones]] = self._shares(part)
            rows.append(row)
        return np.concatenate(rows)

    def _shares(self, part: Part) -> Array:
        if len(part.bones) == 1:
            return np.ones((len(part.points), 1))
        joints = np.array([self[name] for name in part.bones])
        joints = np.vstack([joints, 2 * joints[-1] - joints[-2]])
        sizes = length(np.diff(joints, axis=0))
        starts = np.cumsum(sizes) - sizes
        distance, along = nearest_on_segments(part.points, joints[:-1], joints[1:])
        nearest = distance.round(6).argmin(axis=1)
        reached = starts[nearest] + along[np.arange(len(nearest)), nearest] * sizes[nearest]
        blend = _JOINT_BLEND * np.minimum(sizes[:-1], sizes[1:])
        past = smoothstep(0.5 + (reached[:, None] - starts[1:]) / (2 * blend))
        return -np.diff(past, axis=1, prepend=1, append=0)

    def place(self, pose: Pose) -> Array:
        """A 4x4 matrix per bone, from the model as it was made to the pose."""
        if unknown := pose.changes.keys() - self.bones.keys():
            raise ValueError(f"the pose moves {', '.join(sorted(unknown))}, but there is none")
        placed = {"": np.eye(4)}
        for name, bone in self.bones.items():
            change = pose[name]
            size = np.maximum(change[GROW] + (not bone.hidden), 0)
            local = _about(bone.pivot, rotation(*change[TURN]) * size, bone.pivot + change[MOVE])
            placed[name] = placed[bone.parent] @ local
            if bone.limb:
                self._reach(placed, *bone.limb, name)
        return np.array([placed[name] for name in self.bones])

    def _reach(self, placed: dict[str, Array], upper: str, lower: str, end: str) -> None:
        """Bends a limb to its end, and pulls the end in if it is out of reach."""
        base = placed[self.bones[upper].parent]
        target = np.linalg.solve(base, placed[end] @ [*self[end], 1])[:3] - self[upper]
        first, second = self[lower] - self[upper], self[end] - self[lower]
        a, b = float(length(first)), float(length(second))
        span = float(np.clip(length(target), abs(a - b) + 0.05 * a, 0.999 * (a + b)))
        carry, heading = swing(first + second, target), unit(target)
        bend = carry @ across(first, unit(first + second))
        ahead = (a * a - b * b + span * span) / (2 * span)
        joint, tip = heading * ahead + bend * np.sqrt(max(a * a - ahead**2, 0)), heading * span
        upper_turn = swing(carry @ first, joint) @ carry
        lower_turn = swing(carry @ second, tip - joint) @ carry
        placed[upper] = base @ _about(self[upper], upper_turn, self[upper])
        placed[lower] = base @ _about(self[lower], lower_turn, self[upper] + joint)
        placed[end][:3, 3] += base[:3, :3] @ (tip - target)


def _about(pivot: Array, linear: Array, new_pivot: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = linear, new_pivot - linear @ pivot
    return matrix


def deform(points: Array, weights: Array, matrices: Array) -> Array:
    """Points moved by their bones."""
    blended = (weights @ matrices.reshape(-1, 16)).reshape(-1, 4, 4)
    return np.asarray((blended[:, :3, :3] * points[:, None]).sum(axis=2) + blended[:, :3, 3])
