"""Practice maps. The engine reads the zones and times the runs; the classes are for editors."""

from engine.api import Entity, Level, Spawned, entity, key, on
from game.combat import Damaged
from game.player.inventory import MOST_AMMO
from game.player.player import Player
from game.weapons.projectiles import Rocket
from game.weapons.weapon import Ammo


class Zone(Entity):
    """A part of a course."""

    course: str = key("", "the course that it belongs to, if the map has several")

    def spawn(self) -> None:
        self.remove()


@entity("trigger_run_start", brush=True)
class Start(Zone):
    """The clock starts when the player leaves this."""

    title: str = key("", "the course's name as the player sees it")
    hint: str = key("", "shown while the player is in the start")
    prespeed: float = key(0.0, "a faster player is slowed to this on leaving; 0 for no limit")
    par: float = key(0.0, "the most seconds that pass the course")
    pass_speed: float = key(0.0, "the least speed at the finish that passes the course")
    angle: float = key(0.0, "the way to face; by default, towards the next zone")
    target: str = key("", "where to stand; by default, on the floor under the middle")


@entity("trigger_run_checkpoint", brush=True)
class Checkpoint(Zone):
    """Gives a split, and is where a fall comes back to if it has a floor. All must be passed."""

    order: int = key(0, "lower comes first; of several with one number, any will do")
    angle: float = key(0.0, "the way to face after a fall; by default, towards the next zone")
    target: str = key("", "where to stand after a fall; by default, under the middle")


@entity("trigger_run_finish", brush=True)
class Finish(Zone):
    """The clock stops when the player touches this."""


@entity("trigger_run_reset", brush=True)
class Reset(Zone):
    """Puts the player back at the last checkpoint, or the start. With no course it serves all."""


@entity("info_run_waypoint")
class Waypoint(Zone):
    """A place on the bot's route. With none, it heads straight for each zone in turn."""

    order: int = key(0, "lower comes first")


def is_practice(level: Level) -> bool:
    """Whether the map's worldspawn has `_practice 1`."""
    return bool(getattr(level.world, "practice", False))


@on(Damaged)
def spare_the_player(hit: Damaged) -> None:
    if isinstance(hit.victim, Player) and is_practice(hit.victim.level):
        hit.victim.knock_back(hit)
        hit.amount = 0


@on(Spawned)
def restock_rockets(event: Spawned) -> None:
    rocket, firer = event.entity, event.entity.owner
    if isinstance(rocket, Rocket) and isinstance(firer, Player) and is_practice(firer.level):
        firer.ammo[Ammo.ROCKETS] = MOST_AMMO[Ammo.ROCKETS]
