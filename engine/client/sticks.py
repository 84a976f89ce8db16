"""What a gamepad's sticks mean, under Ironwail's names. Right and up are positive."""

import math

from engine.console.console import Console

Tilt = tuple[float, float]
LEVEL: Tilt = (0.0, 0.0)


class Sticks:
    """Whoever reads the pad sets `left` and `right`, each within a circle of radius 1."""

    def __init__(self, console: Console) -> None:
        self.left = self.right = LEVEL
        keep = console.preference
        self._curves = {
            job: (
                keep(f"joy_deadzone_{job}", 0.175, f"tilt that the {job} stick ignores", 0, 0.75),
                keep(f"joy_outer_threshold_{job}", 0.02, "how near the rim is full tilt", 0, 0.2),
                keep(exponent, 2.0, f"the {job} stick's curve; 1 is straight", 1, 5),
            )
            for job, exponent in (("move", "joy_exponent_move"), ("look", "joy_exponent"))
        }
        self._yaw = keep("joy_sensitivity_yaw", 240.0, "degrees a second at full tilt", 0, 2000)
        self._pitch = keep("joy_sensitivity_pitch", 130.0, "degrees a second up and down", 0, 2000)
        self._inverted = keep("joy_invert", False, "push the stick forwards to look down")
        self._swapped = keep("joy_swapmovelook", False, "look with the left stick")

    @property
    def move(self) -> Tilt:
        """Shares of full speed: to the right, and forwards."""
        return self._shaped("move", self.right if self._swapped.value else self.left)

    @property
    def turn(self) -> tuple[float, float]:
        """Degrees of pitch and yaw in a second."""
        right, up = self._shaped("look", self.left if self._swapped.value else self.right)
        return (up if self._inverted.value else -up) * self._pitch.value, -right * self._yaw.value

    def _shaped(self, job: str, tilt: Tilt) -> Tilt:
        """The dead zone is round, so that it does not pull a direction towards an axis."""
        inner, outer, exponent = (each.value for each in self._curves[job])
        if (length := math.hypot(*tilt)) <= inner:
            return LEVEL
        scale = min((length - inner) / (1 - inner - outer), 1.0) ** exponent / length
        return tilt[0] * scale, tilt[1] * scale
