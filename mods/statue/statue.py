"""A monster that moves only while nobody is looking."""

from engine.api import Burst, LevelStarted, Vec3, entity, on
from game import (
    Ammo,
    Attack,
    Blow,
    Damaged,
    Death,
    Monster,
    Noise,
    Player,
    Run,
    Stand,
    Walk,
    classes,
)

BOX = (-16, -16, -24), (16, 16, 40)
EDGE_OF_SIGHT = 0.55  # the cosine of the angle from the middle of the view to its corner
STONE_SHARE = 0.05  # of the damage that it takes while it is watched
SCRAPE = Noise("knight/sword2.wav", chance=0.5)


@entity("monster_statue", box=BOX)
class Statue(Monster):
    """Stone while the player can see it, and quick when they cannot."""

    model_name, head_model = "progs/knight.mdl", "progs/h_knight.mdl"
    death_sound = "knight/kdeath.wav"
    health, yaw_speed = 70, 90

    stand = Stand([0])
    walk = Walk(range(53, 67), 3)
    run = Run(range(9, 17), 36, at={(0, 4): SCRAPE})
    melee = Attack(
        range(44, 52), 6, at={4: Blow(dice=2, each=10, least=15, sound="knight/sword1.wav")}
    )
    death = Death(range(76, 86))

    @property
    def watched(self) -> bool:
        player = self.level.player
        gaze = player.view_angles.axes()[0]
        in_view = (self.eye - player.eye).normalized().dot(gaze) > EDGE_OF_SIGHT
        return in_view and self.health > 0 and player.health > 0 and self.sees(player)

    def next_frame(self) -> None:
        if self.watched:
            self.use(self.level.player)  # it has seen you too
            self.linger(0)
        else:
            super().next_frame()

    def absorb(self, hit: Damaged) -> float:
        if not self.watched:
            return hit.amount
        self.level.effects.burst(Burst.SPIKE, self.eye)
        return hit.amount * STONE_SHARE


@entity("player", placeable=False)
class Visitor(Player):
    """Comes prepared."""

    starting_weapons = (*Player.starting_weapons, classes.held_grenade_launcher)

    def put_in_level(self) -> None:
        super().put_in_level()
        self.give_ammo(Ammo.ROCKETS, 10)


@on(LevelStarted)
def haunt(event: LevelStarted) -> None:
    """Put one ahead of the player, if the map has none and there is room."""
    level, player = event.level, event.level.player
    ahead = player.origin + Vec3(0, player.view_angles.y, 0).axes()[0] * 320
    room = level.trace(player.origin, ahead, ignore=player, mins=BOX[0], maxs=BOX[1])
    if room.fraction > 0.3 and not level.all(Statue):
        level.spawn(Statue, room.end, angles=Vec3(0, player.view_angles.y + 180, 0))
        player.centre_print("Do not look away")
