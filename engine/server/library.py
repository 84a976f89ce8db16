"""The whole treaty between the server and a game's rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from engine.values.vec import ZERO, Vec3

if TYPE_CHECKING:
    from engine.server.world import World

Json = dict[str, Any]


class Status(NamedTuple):
    """What the status bar and the weapon in hand show."""

    health: int = 0
    armour: int = 0
    ammo: int = 0
    """For the weapon in hand."""
    shells: int = 0
    nails: int = 0
    rockets: int = 0
    cells: int = 0
    items: int = 0
    """`Item` bits."""
    weapon: int = 0
    """The `Item` bit of the weapon in hand."""
    weapon_model: str = ""
    weapon_frame: int = 0
    punch: Vec3 = ZERO
    """Recoil, in degrees added to the view."""
    view_height: float = 22.0
    """The eye above the origin, when not crouching."""


class GameLibrary(Protocol):
    """A game's rules. The server names entities to it by number."""

    kind: str  # "python" or "quakec"
    supplies_movement_rules: bool  # jumping and water: the mover's middle phase
    default_profile: str | None

    def start_level(self, world: World, entities: list[dict[str, str]]) -> None:
        """Take entities WORLD and PLAYER, and spawn the map's, the first being the world."""

    def start_frame(self) -> None:
        """A tick begins."""

    def end_frame(self) -> None:
        """All has moved, and the client is about to be told."""

    def think(self, number: int) -> None:
        """An entity's think is due, and has been cleared."""

    def touch(self, number: int, other: int) -> None:
        """`other` ran into this entity or is inside it."""

    def blocked(self, number: int, other: int) -> None:
        """`other` stopped this pusher."""

    def client_connect(self) -> None:
        """The player has joined."""

    def client_disconnect(self) -> None:
        """The player is leaving the game, and not for its next level."""

    def put_in_level(self) -> None:
        """Place the player, with what `world.arrival.carried` says that they brought."""

    def pre_think(self) -> None:
        """The player is about to move by `world.player.move`."""

    def post_think(self) -> None:
        """The player has moved."""

    def kill_player(self) -> None:
        """The console's `kill`."""

    def restart_run(self) -> None:
        """The player is about to be put at a course's start."""

    def player_health(self) -> float:
        """At 0 or less the player does not steer."""

    def status(self) -> Status:
        """What the player is shown of themselves."""

    def level_change_state(self) -> Json:
        """What the player takes to the next level."""

    def save(self) -> Json:
        """All of the library's state that is not in the entity records."""

    def restore(self, world: World, saved: Json) -> None:
        """In place of `start_level`, for a world whose records are already filled."""
