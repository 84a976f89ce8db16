"""Draws particles: all of them in one call."""

import moderngl
import numpy as np

from engine.jit import Array
from engine.render.resources import Resources, refill
from engine.render.shaders import LOOKUP_UNIT, Mesh, Shaders
from engine.values.vec import Vec3


class ParticleRenderer:
    """Dots that shrink with distance, but never to nothing."""

    def __init__(self, resources: Resources, shaders: Shaders, palette: Array) -> None:
        self._shaders = shaders
        self._palette = resources.texture(palette[np.newaxis])
        self._vertices = resources.stream()
        layout = "3f 1f", "position", "index"
        self._mesh = Mesh(resources, self._vertices, layout, mode=moderngl.POINTS)

    def draw(self, particles: Array, eye: Vec3, shape: int) -> None:
        """Draw PARTICLE records. `shape` is a value of r_particles."""
        if not (shape and len(particles)):
            return
        vertices = np.empty((len(particles), 4), np.float32)
        for axis in range(3):  # numpy is several times slower along a short last axis
            vertices[:, axis] = particles["origin"][:, axis] - eye[axis]
        vertices[:, 3] = particles["colour"]
        refill(self._vertices, vertices)
        self._palette.use(LOOKUP_UNIT)
        self._mesh.draw(self._shaders.get(("particle", *["ROUND"] * (shape == 1))), len(particles))
