"""KZ's checkpoints: places that the player sets, and teleports back to while the clock runs.

They are asked for by impulse, so that a run's commands hold them and it replays.
"""

from enum import IntEnum
from typing import NamedTuple

from engine.movement.state import PlayerStates
from engine.practice.courses import Spot
from engine.protocol.own import Move
from engine.values.vec import Vec3


class Request(IntEnum):
    """An impulse, on a KZ course."""

    CHECKPOINT = 201
    TELEPORT = 202
    STUCK = 203  # to the checkpoint before the last


REQUESTS = frozenset(Request)


class Checkpoints(NamedTuple):
    """Those of a run, or those that have been set since the last."""

    spots: tuple[Spot, ...] = ()  # the last two
    made: int = 0
    teleports: int = 0

    def after(self, move: Move, states: PlayerStates) -> tuple["Checkpoints", Spot | None, str]:
        """These once a move's request is met; where it takes the player; and what to tell them."""
        spots, made, teleports = self
        if move.impulse != Request.CHECKPOINT:
            if not spots:
                return self, None, "no checkpoint is set"
            spots = spots[:1] if move.impulse == Request.STUCK else spots
            return Checkpoints(spots, made, teleports + 1), spots[-1], ""
        if not (states["on_ground"][0] or states["on_ladder"][0]):
            return self, None, "a checkpoint needs the ground or a ladder"
        posture, (pitch, yaw, _) = states.copy(), move.angles
        posture["velocity"] = posture["base_velocity"] = posture["stamina_time"] = 0
        spot = Spot(Vec3(*states["origin"][0].tolist()), yaw, pitch, posture)
        return Checkpoints((*spots[-1:], spot), made + 1, teleports), None, f"checkpoint {made + 1}"
