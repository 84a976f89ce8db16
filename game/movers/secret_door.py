"""The piece of wall that backs off and slides aside."""

from engine.api import Entity, Vec3, entity, flag, key
from game.combat import Damaged
from game.movers.mover import Crusher
from game.player.player import Player
from game.targets import tell

SOUNDS = {  # moving, stopping
    1: ("doors/winch2.wav", "doors/drclos4.wav"),
    2: ("doors/airdoor1.wav", "doors/airdoor2.wav"),
    3: ("doors/basesec1.wav", "doors/basesec2.wav"),
}
PAUSE = 1.0  # at the corner of its path


@entity("func_door_secret", brush=True)
class SecretDoor(Crusher):
    """Moves to its right, then along its angle. Without a name, it is opened by a shot."""

    angle: float = key(0.0, "the heading of its second move; it cannot be up or down")
    speed: float = key(50.0, "units a second")
    wait: float = key(5.0, "seconds before it closes; -1 for never")
    t_width: float = key(0.0, "the length of the first move, if not its own size")
    t_length: float = key(0.0, "the length of the second move, if not its own size")
    sounds: int = key(3, "1 medieval, 2 metal, 3 base")
    open_once: bool = flag(1, "stays open")
    first_left: bool = flag(2, "first moves left")
    first_down: bool = flag(4, "first moves down")
    never_shot: bool = flag(8, "does nothing, as in Quake: it is a name that stops shots")
    always_shot: bool = flag(16, "is opened by a shot even if it has a name")

    health = 1
    busy = False

    def spawn(self) -> None:
        self.set_sounds(*SOUNDS.get(self.sounds, SOUNDS[3]))
        pitch, yaw, _ = (0, self.angle, 0) if self.angle else self.direction.to_angles()
        forward, right, up = Vec3(-pitch, yaw, 0).axes()
        aside = -up if self.first_down else -right if self.first_left else right
        self.home = self.origin
        self.corner = self.home + aside * (self.t_width or self.extent_along(aside))
        self.away = self.corner + forward * (self.t_length or self.extent_along(forward))
        self.closed()

    def absorb(self, hit: Damaged) -> float:
        self.use(hit.attacker)
        return 0

    def touch(self, other: Entity) -> None:
        if self.message and isinstance(other, Player) and self.every(2, "touch"):
            tell(other, self.message)

    def use(self, activator: Entity) -> None:
        if not self.busy:
            self.busy, self.takes_damage, self.message = True, False, ""
            self.move_to(self.corner, self.backed_off)
            self.fire_targets(activator)

    def backed_off(self) -> None:
        self.think_in(PAUSE, self.slide_open)

    def slide_open(self) -> None:
        self.move_to(self.away, self.opened)

    def opened(self) -> None:
        if not self.open_once and self.wait >= 0:
            self.think_in(self.wait, self.slide_back)

    def slide_back(self) -> None:
        self.move_to(self.corner, self.slid_back)

    def slid_back(self) -> None:
        self.think_in(PAUSE, self.close)

    def close(self) -> None:
        self.move_to(self.home, self.closed)

    def closed(self) -> None:
        self.busy, self.takes_damage = False, self.always_shot or not self.targetname
