"""Draws particles: all of them in one call."""

from typing import Annotated

import moderngl
import numpy as np

from engine.client.scene import PARTICLE
from engine.jit import Array, array_of, kernel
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
        _from_eye(particles, eye, vertices)
        refill(self._vertices, vertices)
        self._palette.use(LOOKUP_UNIT)
        self._mesh.draw(self._shaders.get(("particle", *["ROUND"] * (shape == 1))), len(particles))


@kernel
def _from_eye(
    particles: Annotated[Array, array_of(PARTICLE, readonly=True)],
    eye: Vec3,
    vertices: Annotated[Array, array_of(np.float32, 2)],
) -> None:
    for number in range(len(particles)):
        for axis in range(3):
            vertices[number, axis] = particles[number].origin[axis] - eye[axis]
        vertices[number, 3] = particles[number].colour
