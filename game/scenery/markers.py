"""Points that other entities look for."""

from engine.api import ZERO, Entity, Vec3, entity, key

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
    """Where a teleporter's travellers put their feet, and which way they face."""

    def spawn(self) -> None:
        self.origin += Vec3(0, 0, 27)


@entity("path_corner")
class PathCorner(Entity):
    """A point on the route of a train or a patrolling monster. Its target is the next."""

    wait: float = key(0.0, "seconds that a train stops here; -1 for ever")


@entity("info_notnull")
class Marker(Entity):
    """A point for something to aim at."""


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
