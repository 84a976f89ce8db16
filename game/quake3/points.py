"""Places that other entities look for, and entities that a run has no use for."""

from engine.api import Entity, entity, key
from game.quake3.base import Linked
from game.scenery.markers import CompilerMarker, PlayerStart


@entity("info_player_start", "info_player_deathmatch", game="quake3")
class Start(PlayerStart, Linked):
    """Where the player enters. It fires its targets at them, each time."""


@entity("target_position", "misc_teleporter_dest", "info_notnull", game="quake3")
class Position(Entity):
    """The top of a jump pad's arc, or where a teleporter leads."""


@entity("path_corner", game="quake3")
class Corner(Linked):
    """A point on a train's route. It fires its targets, among which is the next."""

    speed: float = key(0.0, "the train's speed from here on, if not its own")
    wait: float = key(0.0, "seconds that the train stops here")


@entity("target_starttimer", "target_checkpoint", "target_stoptimer", game="quake3")
class Timer(Entity):
    """The engine times the brushes that fire these."""


@entity(
    *("light", "lightjunior", "misc_model", "info_null", "func_group", "_decal", "_skybox"),
    *("info_player_intermission", "info_camp", "item_botroam", "target_location"),
    *(f"team_ctf_{team}{place}" for team in ("red", "blue") for place in ("player", "spawn")),
    game="quake3",
)
class Unused(CompilerMarker):
    """For the compiler, bots, teams or the scoreboard."""
