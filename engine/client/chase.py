"""The camera that follows the player from behind, and stays out of walls."""

from engine.collision.trace import Bodies, trace
from engine.collision.world import CollisionWorld
from engine.console.console import Console
from engine.values.contents import Mask
from engine.values.vec import ZERO, Vec3

_CLEARANCE = 10.0  # more than the corners of the near plane reach
_AXES = Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), Vec3(0.0, 0.0, 1.0)
_FURTHEST = 2048.0


class ChaseCamera:
    """It looks the way the player does."""

    def __init__(self, console: Console) -> None:
        self.active = console.variable("chase_active", False, "watch the player from behind")
        purpose = "how far {} the chase camera is from the eye".format
        self._back, self._up, self._right = (
            console.preference(f"chase_{side}", default, purpose(side), -_FURTHEST, _FURTHEST)
            for side, default in (("back", 100.0), ("up", 16.0), ("right", 0.0))
        )

    def place(self, eye: Vec3, angles: Vec3, world: CollisionWorld, bodies: Bodies) -> Vec3:
        """Where the camera goes. Doors and lifts stop it; monsters do not."""

        def reach(start: Vec3, path: Vec3) -> float:
            hit = trace(world, bodies, start, ZERO, ZERO, start + path, Mask.SOLID)
            return 1.0 if hit.all_solid else hit.fraction

        forward, right, _ = angles.axes()
        path = right * self._right.value - forward * self._back.value + (0, 0, self._up.value)
        camera = eye + path * reach(eye, path)
        for axis in _AXES:
            probe = axis * _CLEARANCE
            camera += probe * ((reach(camera, probe) - reach(camera, -probe)) * 0.99)
        return camera
