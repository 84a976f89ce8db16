"""A whole model, and how it is baked into an MDL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.formats.animation import USUAL_INTERVAL, Group
from engine.formats.mdl import Mdl
from engine.jit import Array
from engine.values.vec import Vec3
from tools.kit.modelling.clips import REST, Clip
from tools.kit.modelling.material import Ramp
from tools.kit.modelling.mesh import Mesh
from tools.kit.modelling.skeleton import Skeleton, deform
from tools.kit.modelling.skin import paint_skins
from tools.kit.modelling.space import vertex_normals
from tools.writers import nearest_normals

MAX_VERTICES = 2000  # QuakeSpasm's limit
MAX_FRAMES = 256  # what protocol 15 can number
# Symmetry makes exact ties, which must not be left to the last bit of a machine's arithmetic.
_TIE = np.array([1e-4, 2.3e-4, 3.7e-4])
_OFF_THE_SEAM, _FACES_FRONT = 0, 1  # an MDL's flags, for skins that have no separate back half
ON_FOOT = -24.0  # where the floor is, from the origin of a player or a monster


@dataclass(frozen=True)
class Model:
    """Frames are numbered through the clips in their order."""

    mesh: Mesh
    rig: Skeleton = field(default_factory=Skeleton)
    clips: Mapping[str, Clip] = field(default_factory=lambda: {"frame": [REST]})
    flags: int = 0
    density: float = 3.0  # texels to the unit
    scale: float = 1.0  # giants are made small, where the grain of materials suits them
    exposure: float = 1.0  # of the light that is baked into the skin
    floor: float | None = None  # if given, z = 0 is put here, and no pose goes below it
    plays_itself: bool = False  # each clip is one frame: a group that engines loop unasked
    recolours: Sequence[Mapping[Ramp, Ramp]] = ({},)  # one for each skin

    def poses(self) -> Array:
        """The points of every pose of every clip."""
        points, weights = self.mesh.points, self.rig.weights(self.mesh)
        every = [pose for clip in self.clips.values() for pose in clip]
        posed = np.array([deform(points, weights, self.rig.place(pose)) for pose in every])
        posed *= self.scale
        if self.floor is not None:
            posed[..., 2] = np.maximum(posed[..., 2], 0) + self.floor
        return posed

    def carried_by(self, bone: str) -> Mesh:
        """The parts that hang on a bone or its children."""
        parts = self.mesh.parts
        return Mesh(tuple(part for part in parts if self.rig.carries(bone, part.bones[0])))

    def bake(self, name: str) -> Mdl:
        frames, triangles = self._frames(), self.mesh.triangles
        if len(self.mesh.points) > MAX_VERTICES or len(frames) > MAX_FRAMES:
            raise ValueError(f"{name} has over {MAX_VERTICES} vertices or {MAX_FRAMES} frames")
        posed = self.poses()
        origin = posed.min(axis=(0, 1))
        scale = np.maximum(np.ptp(posed, axis=(0, 1)), 1) / 255
        normals = [nearest_normals(vertex_normals(points, triangles) + _TIE) for points in posed]
        pictures, texels = paint_skins(
            self.mesh, self._solid(), self.density, self.recolours, self.exposure
        )
        return Mdl(
            name,
            frames,
            poses=np.dstack([np.rint((posed - origin) / scale + _TIE), normals]).astype(np.uint8),
            skins=[Group(index) for index in range(len(pictures))],
            pictures=pictures,
            texcoords=np.insert(texels, 0, _OFF_THE_SEAM, axis=1).astype(np.int32),
            triangles=np.insert(triangles[:, ::-1], 0, _FACES_FRONT, axis=1).astype(np.int32),
            scale=Vec3(*scale.tolist()),
            origin=Vec3(*origin.tolist()),
            flags=self.flags,
            random_phase=self.plays_itself,
        )

    def _frames(self) -> list[Group]:
        frames, first = [], 0
        for name, clip in self.clips.items():
            steps = range(1, len(clip) + 1)
            if self.plays_itself:
                frames.append(Group(first, tuple(USUAL_INTERVAL * step for step in steps), name))
            else:
                frames += [Group(first + step - 1, name=f"{name}{step}") for step in steps]
            first += len(clip)
        return frames

    def _solid(self) -> Mesh:
        """What casts shadows on the skin: not the parts that are hidden at rest."""
        shown = (part for part in self.mesh.parts if not self.rig.bones[part.bones[0]].hidden)
        return Mesh(tuple(shown))
