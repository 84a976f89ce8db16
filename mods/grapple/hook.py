"""A grappling hook for the free hand: throw it, swing, and let go."""

from engine.api import (
    ZERO,
    Bolt,
    Entity,
    MoveType,
    PlayerEntity,
    Setting,
    Solid,
    Vec3,
    command,
    entity,
)
from game import Player, Projectile, damage

REEL_SPEED = Setting("hook_speed", 650.0, "how fast the hook reels you in")
THROW_SPEED = 2400.0
PULL = 2600.0  # units a second, each second; gravity is 800
ARM = 48.0  # the length of rope that is never reeled in
BRAKING = 6.0  # the most speed for each unit of rope that is left
HOP = 220.0  # a slower rise would not leave the floor
STING = 10.0


@entity("grapple_hook", placeable=False)
class Hook(Projectile):
    """Flies until it bites, and then hauls its owner in."""

    model_name = "progs/s_spike.mdl"
    held: Entity | None = None
    grip = ZERO  # from the origin of what it holds, which may move

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.think_in(0, self.follow)

    def strike(self, other: Entity) -> None:
        self.held, self.grip = other, self.origin - other.origin
        self.move_type, self.solid, self.velocity = MoveType.NONE, Solid.NOT, ZERO
        self.sound("player/axhit2.wav")
        damage(other, STING, self)

    def follow(self) -> None:
        """On every tick."""
        player, held = self.level.player, self.held
        if player.health <= 0 or (held and (held.removed or held.solid == Solid.NOT)):
            self.remove()
            return
        if held:
            self.origin = held.origin + self.grip
            self.haul(player)
        self.level.effects.beam(Bolt.GRAPPLE, self, self.origin, hand_of(player))
        self.think_in(0, self.follow)

    def haul(self, player: Entity) -> None:
        """Only the speed along the rope is changed. What is left across it is the swing."""
        rope = self.origin - player.origin
        along = rope.normalized()
        closing = player.velocity.dot(along)
        wanted = min(self.level.setting(REEL_SPEED), BRAKING * max(rope.length - ARM, 0))
        if closing < wanted:
            taut = max(closing, 0)  # a rope does not stretch
            player.velocity += along * (
                min(taut + PULL * self.level.tick_seconds, wanted) - closing
            )
        if player.on_ground and wanted and along.z > 0:
            player.velocity, player.on_ground = player.velocity.with_z(HOP), False


def hand_of(player: PlayerEntity) -> Vec3:
    _, right, up = player.view_angles.axes()
    return player.eye - right * 14 - up * 14


@command("+hook", "throw the grappling hook, and hold on")
def throw(player: Player, arguments: list[str]) -> None:
    if player.health > 0 and not player.level.all(Hook):
        player.level.note_cheat()  # no record is set with a rope
        player.sound("weapons/ax1.wav")
        Hook.launch(player, player.eye, player.view_angles.axes()[0] * THROW_SPEED)


@command("-hook", "let go of the grappling hook")
def let_go(player: Player, arguments: list[str]) -> None:
    for hook in player.level.all(Hook):
        hook.remove()
