"""Buttons."""

from engine.api import Channel, Entity, entity, key
from game.combat import Shootable
from game.movers.mover import Mover, Travel
from game.player.player import Player

SOUNDS = (
    "buttons/airbut1.wav",
    "buttons/switch21.wav",
    "buttons/switch02.wav",
    "buttons/switch04.wav",
)


@entity("func_button", brush=True)
class Button(Mover, Shootable):
    """Sinks along its angle when touched, then fires its targets and lights up.

    With `_use`, the targets counter_start and counter_off make a KZ course.
    """

    speed: float = key(40.0, "units a second")
    wait: float = key(1.0, "seconds before it comes back; -1 for never")
    lip: float = key(4.0, "units that stay showing")
    health: float = key(0.0, "if set, it is pressed by this much damage, not by a touch")
    sounds: int = key(0, "0 steam, 1 wood, 2 metal, 3 in and out")
    by_hand: bool = key(False, "1: it is pressed by the use key, not by a touch", name="_use")

    travel = Travel.HOME
    activator: Entity

    def spawn(self) -> None:
        self.click = SOUNDS[self.sounds % len(SOUNDS)]
        self.level.precache(self.click)
        self.home = self.origin
        self.away = self.home + self.direction * (self.extent_along(self.direction) - self.lip)
        self.mend()

    def touch(self, other: Entity) -> None:
        if isinstance(other, Player) and not (self.full_health or self.by_hand):
            self.use(other)

    def use(self, activator: Entity) -> None:
        if self.travel in (Travel.HOME, Travel.RETURNING):
            self.travel, self.activator = Travel.LEAVING, activator
            self.sound(self.click, Channel.VOICE)
            self.move_to(self.away, self.pressed)

    def pressed(self) -> None:
        self.travel, self.frame = Travel.AWAY, 1
        if self.wait >= 0:
            self.think_in(self.wait, self.release)
        self.fire_targets(self.activator)

    def release(self) -> None:
        self.travel, self.frame = Travel.RETURNING, 0
        self.mend()
        self.move_to(self.home, self.released)

    def released(self) -> None:
        self.travel = Travel.HOME
