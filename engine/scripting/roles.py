"""The two entities that the engine makes itself. Their methods are a game's entry points."""

import math
from dataclasses import dataclass
from typing import Any

from engine.movement.reach import aim_at
from engine.protocol import messages
from engine.scripting import stored
from engine.scripting.checks import point
from engine.scripting.entity import Entity
from engine.server.fields import Flag
from engine.server.library import Status
from engine.values.vec import Triple, Vec3


class WorldEntity(Entity):
    """Entity 0: the map itself. Name your subclass "worldspawn".

    Its `spawn` is the start of the level, and runs before any other entity's.
    """

    __slots__ = ()

    def start_frame(self) -> None:
        """Called at the start of every tick."""


class PlayerEntity(Entity):
    """The player. Name your subclass "player". The engine moves it by the physics profile."""

    __slots__ = ()

    god: bool = stored.switch(Flag.GOD)
    """Set by the console's `god`; it is for the game to honour."""
    no_target: bool = stored.switch(Flag.NO_TARGET)
    """Set by the console's `notarget`; it is for the game to honour."""

    # What the engine calls.

    def put_in_level(self) -> None:
        """Called once the level has settled: choose a place, and take back `level.carried`."""

    def pre_think(self) -> None:
        """Called before each move."""

    def post_think(self) -> None:
        """Called after each move and its touches."""

    def kill(self) -> None:
        """Called by the console's `kill`."""
        self.level.restart()

    def restart_run(self) -> None:
        """Called by the console's `run_restart`, before the player is put at the start."""

    def status(self) -> Status:
        """Asked every tick for what the status bar and the hand show."""
        return Status(health=round(self.health))

    def carry_over(self) -> dict[str, Any]:
        """Asked on leaving for the next level's `level.carried`, in JSON's kinds of data."""
        return {}

    # What the player is doing.

    @property
    def attacking(self) -> bool:
        """Whether the attack button is down."""
        return self._edict.world.player.move.attack

    @property
    def jumping(self) -> bool:
        """Whether the jump button is down."""
        return self._edict.world.player.move.jump

    @property
    def is_using(self) -> bool:
        """Whether the use button is down."""
        return self._edict.world.player.move.use

    def aim_on(self, other: Entity) -> float:
        """Up to 1 for what is straight ahead, if the use button gets at it; or else 0."""
        player = self._edict.world.player
        low, high = other.origin + other.mins, other.origin + other.maxs
        return aim_at(low, high, player.state[0], player.report[0], player.view_angles)

    @property
    def impulse(self) -> int:
        """The number given to the console's `impulse` on this tick, or 0."""
        return self._edict.world.player.move.impulse

    @property
    def jumped(self) -> bool:
        """Whether the last move left the ground by a jump."""
        return self._edict.world.player.jumped

    @property
    def crouched(self) -> bool:
        """Whether the player is in the crouched box."""
        return bool(self._edict.world.player.state["ducked"][0])

    @property
    def knocked(self) -> float:
        """The seconds left on the timer that `knock` and a hard landing start."""
        return float(self._edict.world.player.state["skim_time"][0])

    def knock(self, seconds: float) -> None:
        """Under Quake III's movement, neither friction nor walls slow the player for this long."""
        state = self._edict.world.player.state
        state["skim_time"], state["knockback"] = float(seconds), seconds > 0

    @property
    def speed_scale(self) -> float:
        """A factor on the profile's running speed."""
        return float(self._edict.world.player.state["speed_scale"][0]) or 1.0

    @speed_scale.setter
    def speed_scale(self, factor: float) -> None:
        if not 0 < factor < math.inf:
            raise ValueError(f"speed_scale must be above 0, not {factor}")
        self._edict.world.player.state["speed_scale"] = factor

    @property
    def landing_speed(self) -> float:
        """How fast the last move came down on the ground; 0 if it did not land."""
        return self._edict.world.player.landing_speed

    @property
    def view_angles(self) -> Vec3:
        """Where the player looks. Positive pitch is down."""
        return self._edict.world.player.view_angles

    @property
    def eye(self) -> Vec3:
        """Where the player looks from."""
        return self._edict.world.player.eye

    # What the player is told.

    def look(self, angles: Triple) -> None:
        """Turn the view, and the body with it."""
        self._edict.world.player.look(point(angles))

    def print(self, text: str) -> None:
        """Show a line in the corner of the screen and in the console."""
        self._edict.world.outbox.quake.append(messages.Print(f"{text}\n"))

    def centre_print(self, text: str) -> None:
        """Show text in the middle of the screen for a moment."""
        self._edict.world.outbox.quake.append(messages.CentrePrint(str(text)))

    def flash_pickup(self) -> None:
        """Flash the screen gold."""
        self._edict.world.outbox.quake.append(messages.StuffText("bf\n"))

    def flash_damage(self, armour: float, blood: float, source: Vec3) -> None:
        """Flash the screen, and kick the view away from `source`."""
        self._edict.world.outbox.damage(round(armour), round(blood), point(source))


@dataclass(frozen=True)
class Jumped:
    """The player has jumped off the ground."""

    player: PlayerEntity
