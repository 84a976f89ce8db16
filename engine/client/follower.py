"""The path that the camera takes after the player: smooth over stairs and corrections."""

import math

from engine.values.vec import ZERO, Vec3

_CATCH_UP_SECONDS = 0.06  # in which a lag shrinks to 1/e
_LEAST_STEP, _MOST_STEP = 3.5, 24.0  # a lift rises less than this in a tick


class Follower:
    """Lags only behind jolts, and works tick by tick, so the frame rate does not matter."""

    def __init__(self) -> None:
        self.origin = ZERO  # where the player really is
        self._lag = ZERO
        self._shown_before = ZERO
        self._on_ground = False

    def snap(self, origin: Vec3) -> None:
        """Be there at once."""
        self.origin = self._shown_before = origin
        self._lag = ZERO

    def advance(self, origin: Vec3, on_ground: bool, seconds: float) -> None:
        """Start the next tick, which ends at `origin`."""
        self.hold()
        x, y, rise = origin - self.origin
        # No floor that can be stood on is much steeper than 45 degrees, so this was a stair.
        is_stair = max(_LEAST_STEP, 1.05 * math.hypot(x, y)) < abs(rise) <= _MOST_STEP
        if is_stair and on_ground and self._on_ground:
            self._lag -= (0.0, 0.0, rise)
        self._lag *= math.exp(-max(seconds, 0.0) / _CATCH_UP_SECONDS)
        self.origin, self._on_ground = origin, on_ground

    def hold(self) -> None:
        """Start a tick in which nothing moves."""
        self._shown_before = self.origin + self._lag

    def correct(self, origin: Vec3, *, gently: bool) -> None:
        """This tick ends elsewhere after all. Get there within it, or over the next few."""
        if gently:
            self._lag += self.origin - origin
        self.origin = origin

    def at(self, fraction: float) -> Vec3:
        """Where to show the player, this far through the tick."""
        return self._shown_before + (self.origin + self._lag - self._shown_before) * fraction
