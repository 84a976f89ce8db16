"""The camera as the kernels and the shaders need it.

Shaders never see a world position: float32 steps by 1/16 unit at a million. Everything
reaches them relative to the eye, so the view matrix is only a rotation.
"""

import functools
import math
import struct
from operator import sub

import numpy as np
from pyrr import matrix44

from engine.client.scene import Camera
from engine.render.atmosphere import Fog
from engine.values.vec import Triple

NEAR = 4.0
USUAL_FAR = 16384.0  # where a 24-bit depth buffer can still tell surfaces 4 units apart
SPLIT = 8192.0  # a deeper view is drawn in two slices that meet here
SLICE_OVERLAP = 1.0005  # closes the crack between them
WEAPON_HEIGHT = 0.75  # the tangent of half the vertical field that weapons are modelled for
WEAPON_DEPTH_SHARE = 0.01  # of the depth buffer; no wall comes that near
FOV_LIMITS = (1.0, 179.0)
WARP_STRETCH, WARP_RATE = 0.03, 1.5

_FRAME = struct.Struct("36f")  # the block of frame.glsl
FRAME_BYTES = _FRAME.size
_SKY_PERIOD = 16.0  # seconds until both layers of the sky are back where they began

# All that varies in its matrix: the scales across and up, and the slope and offset of depth.
Projection = tuple[float, float, float, float]


class RenderView:
    """One frame's camera, for a viewport of the given size."""

    def __init__(self, camera: Camera, size: tuple[int, int], time: float, warped: bool) -> None:
        self.eye, self.size, self.time = camera.origin, size, time
        self.forward, self.right, self.up = forward, right, up = camera.angles.axes()
        fov = min(max(camera.fov_x, FOV_LIMITS[0]), FOV_LIMITS[1])
        stretch = WARP_STRETCH * math.sin(time * WARP_RATE) if warped else 0.0
        tangent = math.tan(math.radians(fov / 2))
        self._wide = tangent * (1 + stretch)
        self._high = tangent * (1 - stretch) * size[1] / size[0]
        across, above = forward * self._wide, forward * self._high
        rows = (*self.eye, *across + right, *across - right, *above + up, *above - up)
        self.frustum = np.array(rows, np.float64).reshape(5, 3)

    def projections(self, mins: Triple, maxs: Triple) -> list[Projection]:
        """A projection for each slice of depth that a level of these bounds needs, far first."""
        reach = math.hypot(*map(max, map(sub, self.eye, mins), map(sub, maxs, self.eye)))
        if not USUAL_FAR < reach < math.inf:
            return [_projection(self._wide, self._high, NEAR, USUAL_FAR)]
        return [
            _projection(self._wide, self._high, SPLIT, 2.0 ** math.ceil(math.log2(reach))),
            _projection(self._wide, self._high, NEAR, SPLIT * SLICE_OVERLAP),
        ]

    def weapon_projection(self) -> Projection:
        """The same field whatever the player's is, and in front of everything else."""
        wide = WEAPON_HEIGHT * self.size[0] / self.size[1]
        return _projection(wide, WEAPON_HEIGHT, NEAR, USUAL_FAR, WEAPON_DEPTH_SHARE)

    def frame_block(
        self, projection: Projection, fog: Fog, sky_cover: tuple[float, float]
    ) -> bytes:
        """The bytes of frame.glsl's uniform block."""
        across, above, slope, offset = projection
        (rx, ry, rz), (ux, uy, uz), (fx, fy, fz) = self.right, self.up, self.forward
        matrix = (
            *(rx * across, ux * above, -fx * slope, fx),
            *(ry * across, uy * above, -fy * slope, fy),
            *(rz * across, uz * above, -fz * slope, fz),
            *(0, 0, offset, 0),
        )
        focal_length = self.size[0] / (2 * self._wide)
        clocks = self.time % _SKY_PERIOD / _SKY_PERIOD, self.time % math.tau
        axes = *self.forward, focal_length, *self.right, sky_cover[0], *self.up, sky_cover[1]
        return _FRAME.pack(*matrix, *axes, *fog, *self.size, *clocks)


@functools.lru_cache(maxsize=8)
def _projection(
    wide: float, high: float, near: float, far: float, depth_share: float = 1.0
) -> Projection:
    matrix = matrix44.create_perspective_projection_from_bounds(
        -wide * near, wide * near, -high * near, high * near, near, far, dtype=np.float64
    )
    matrix[:, 2] = matrix[:, 2] * depth_share - matrix[:, 3] * (1 - depth_share)
    return matrix.item(0, 0), matrix.item(1, 1), matrix.item(2, 2), matrix.item(3, 2)
