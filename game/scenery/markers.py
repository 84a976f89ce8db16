"""Points that other entities look for."""

from engine.api import ZERO, Entity, Vec3, entity, key
from game.targets import Targeter

PLAYER_BOX = (-16, -16, -24), (16, 16, 32)


@entity(
    "info_player_start",
    "info_player_start2",
    "info_player_coop",
    "info_player_deathmatch",
    "testplayerstart",
    box=PLAYER_BOX,
)
class PlayerStart(Entity):
    """Where the player enters. `info_player_start2` is for one who returns with a rune."""


@entity("info_intermission")
class IntermissionCamera(Entity):
    """A view of the level, shown behind the totals."""

    mangle: Vec3 = key(ZERO, "pitch, yaw and roll")


@entity("info_teleport_destination", box=((-16, -16, 0), (16, 16, 56)))
class TeleportDestination(Entity):
    """Where a teleporter's travellers put their feet, and which way they face.

    With a pitch in its `angles`, it throws a player upwards or downwards.
    """

    def spawn(self) -> None:
        self.origin += Vec3(0, 0, 27)


@entity("path_corner")
class PathCorner(Entity):
    """A point on the route of a train or a patrolling monster. Its target is the next."""

    wait: float = key(0.0, "seconds that a train stops here; -1 for ever")


@entity("info_notnull")
class Marker(Targeter):
    """A point for something to aim at, or another entity in waiting.

    In Quake a key can name a function, and mappers use that to make things appear late.
    """

    when_used: str = key("", "the classname that it becomes when it is used", name="use")
    when_due: str = key("", "the classname that it becomes at nextthink", name="think")
    nextthink: float = key(0.0, "a time on the level's clock, which starts at 1")

    def spawn(self) -> None:
        self.hide()
        self.recipe = self.map_keys if self.when_used or self.when_due else {}
        if self.when_due and self.nextthink > 0:
            self.think_in(self.nextthink - self.level.time, self.fall_due)

    def use(self, activator: Entity) -> None:
        self._obey(self.when_used, activator)

    def fall_due(self) -> None:
        self._obey(self.when_due, self)

    def _obey(self, function: str, activator: Entity) -> None:
        if function == "SUB_UseTargets":
            self.fire_targets(activator)
        elif function == "SUB_Remove":
            self.remove()
        elif function:
            self.level.spawn_from_keys(self.recipe | {"classname": function})
            self.remove()


@entity("info_null")
class CompilerMarker(Entity):
    """A point for a spotlight to aim at. It is gone once the map is compiled."""

    def spawn(self) -> None:
        self.remove()


@entity("viewthing", placeable=False)
class Mannequin(Entity):
    """Shows the player's model."""

    def spawn(self) -> None:
        self.set_model("progs/player.mdl")
