"""The player's model and its animation."""

from engine.api import PlayerEntity
from game.combat import Damageable
from game.pacing import Paced

MODEL = "progs/player.mdl"
WAIST_DEEP, SUBMERGED = 2, 3  # values of `water_level`
FRAMES_PER_SECOND = 10
# Each as (with a gun, with the axe).
STAND = range(12, 17), range(17, 29)
RUN = range(6, 12), range(6)
PAIN = range(35, 41), range(29, 35)
DEATHS = (
    (range(50, 61), range(61, 70), range(70, 85), range(85, 94), range(94, 103)),
    (range(41, 50),),
)


class Body(PlayerEntity, Damageable, Paced):
    """The first of the layers that make up `Player`."""

    bursts_grenades = True
    holds_axe = False
    action = (0, 0)  # the first frame of what it is doing, and how many there are
    action_began = 0.0

    def act(self, frames: range, *, restart: bool = True) -> None:
        """Play some frames of the player's model once, in place of standing or running."""
        if restart or self.action[0] != frames.start or self._action_frame() >= len(frames):
            self.action, self.action_began = (frames.start, len(frames)), self.level.time

    def animate(self) -> None:
        first, count = self.action
        if (frame := self._action_frame()) < count or self.health <= 0:
            self.frame = first + min(frame, count - 1)
        else:
            x, y, _ = self.velocity
            frames = (RUN if x or y else STAND)[self.holds_axe]
            self.frame = frames[int(self.level.time * FRAMES_PER_SECOND) % len(frames)]

    def _action_frame(self) -> int:
        return int((self.level.time - self.action_began) * FRAMES_PER_SECOND)
