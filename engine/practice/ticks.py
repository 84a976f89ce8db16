"""One tick as the coach and a stored run see it: the command, and what the mover made of it."""

import math
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from engine.jit import Array, Record
from engine.movement.state import MOVE_REPORT
from engine.protocol.own import Move
from engine.values.vec import Vec3


class Tick(NamedTuple):
    """The fields of COMMAND, then those of MOVE_REPORT that matter, all as plain numbers."""

    pitch: float = 0.0
    yaw: float = 0.0
    forward: float = 0.0
    side: float = 0.0
    up: float = 0.0
    dt: float = 0.0  # never 0 in a tick that was run
    impulse: int = 0
    jump: bool = False
    crouch: bool = False
    attack: bool = False
    use: bool = False
    x: float = 0.0  # this and the next five are at the tick's end
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    heading: float = 0.0  # of the velocity at the tick's start, in degrees
    wish_yaw: float = 0.0
    wish_limit: float = 0.0  # 0 if no key was held
    wish_push: float = 0.0
    speed_before: float = 0.0
    speed_after_friction: float = 0.0
    speed_after_acceleration: float = 0.0
    context: int = 0
    ground_ticks: int = 0
    jumped: bool = False
    on_ground: bool = False

    @property
    def origin(self) -> Vec3:
        return Vec3(self.x, self.y, self.z)

    @property
    def speed(self) -> float:
        """Horizontal, at the tick's end."""
        return math.hypot(self.vx, self.vy)

    @property
    def wish_angle(self) -> float:
        """Degrees from the velocity to the wish; positive is to the left."""
        return math.remainder(self.wish_yaw - self.heading, 360)


_STEP_AND_MORE = 32.0
_TYPES = {float: "<f8", int: "<i4", bool: "?"}
TICK = np.dtype([(name, _TYPES[kind]) for name, kind in Tick.__annotations__.items()])
_VECTORS = "start_velocity", "origin", "velocity", "wish_direction"
_NUMBERS = Tick._fields[Tick._fields.index("wish_limit") :]
_REPORTED = itemgetter(*map(list(MOVE_REPORT.fields or ()).index, _VECTORS + _NUMBERS))


def tick_of(move: Move, dt: float, report: Record) -> Tick:
    """The tick that ran this move for `dt` seconds, and gave this MOVE_REPORT."""
    start, origin, velocity, wish, *rest = _REPORTED(report.item())
    motion = *origin.tolist(), *velocity.tolist(), _yaw_of(start), _yaw_of(wish)
    return Tick._make((*move.as_command(dt), *motion, *rest))


def is_teleport(before: Tick, tick: Tick) -> bool:
    """Whether the player went further between two ticks than their speed explains."""
    fastest = max(math.hypot(before.vx, before.vy, before.vz), tick.speed_after_acceleration)
    travel = math.hypot(tick.x - before.x, tick.y - before.y, tick.z - before.z)
    return travel > max(fastest, abs(tick.vz)) * tick.dt * 2 + _STEP_AND_MORE


def teleports_in(records: Array) -> list[int]:
    """The indices of the TICK records that begin somewhere else than the one before ended."""
    travel = np.sqrt(sum(np.diff(records[axis]) ** 2 for axis in "xyz"))
    suspects = (np.flatnonzero(travel > _STEP_AND_MORE) + 1).tolist()
    return [index for index in suspects if is_teleport(*ticks_in(records[index - 1 : index + 1]))]


def ticks_in(records: Array) -> list[Tick]:
    """TICK records as tuples."""
    return list(map(Tick._make, records.tolist()))


def move_of(command: Record) -> Move:
    """A COMMAND record, as the client would send it."""
    pitch, yaw, forward, side, up, dt, impulse, jump, crouch, attack, use = command.item()
    return Move(0, Vec3(pitch, yaw, 0.0), forward, side, up, jump, crouch, attack, impulse, dt, use)


def _yaw_of(vector: Array) -> float:
    x, y, _ = vector.tolist()
    return math.degrees(math.atan2(y, x))
