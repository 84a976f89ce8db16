"""The player's path in a demo, as ticks.

A demo has no keys, so these have no commands and no wishes. Its velocity is in steps of 16, and
its places in eighths of a unit, so speed is measured from the places over several frames.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.jit import Array
from engine.movement.state import Context
from engine.practice.runs import MAX_TICKS
from engine.practice.ticks import TICK
from engine.protocol.client_data import SPEED_STEP
from engine.system.errors import BadFileError

if TYPE_CHECKING:
    from engine.protocol.demo_index import DemoIndex, DemoLevel

_LONGEST_SECONDS = 50_000  # each may need a tick of its own
_MEASURED_SECONDS = 0.04  # to either side of a frame
_SPEED_SLACK, _FASTEST_SENT = 1.5 * SPEED_STEP, 127 * SPEED_STEP
_WEAKEST_JUMP, _STRONGEST_JUMP = 180, 400  # of the kick upwards; a blast or a pad gives more


def ticks_of(demo: DemoIndex, level: DemoLevel) -> tuple[Array, float]:
    """TICK records up to the level's exit, and the time on its clock at which they begin."""
    blocks = _frames(demo, level)
    motions, angles = demo.motions[blocks], demo.blocks["angles"][blocks]
    ticks = np.zeros(len(blocks), TICK)
    ticks["dt"][1:] = steps = np.diff(motions["time"])
    ticks["dt"][0] = np.median(steps)
    began = float(motions["time"][0] - ticks["dt"][0])
    ticks["pitch"], ticks["yaw"] = (angles[:, 0] + 180) % 360 - 180, angles[:, 1] % 360
    ticks["x"], ticks["y"], ticks["z"] = motions["origin"].T
    ticks["vz"], ticks["on_ground"] = motions["velocity"][:, 2], motions["on_ground"]
    _find_jumps(ticks, motions["in_water"])
    _measure_speeds(ticks, motions)
    parts = np.ceil(ticks["dt"]).astype(int)  # no tick may be longer than a second
    ticks["dt"] /= parts
    ticks["jumped"] &= parts == 1
    return ticks.repeat(parts), began


def _frames(demo: DemoIndex, level: DemoLevel) -> Array:
    """The blocks that show the player at a new time. The exit's own shows its camera."""
    motions = demo.motions[level.first : level.exit or level.end]
    ends = demo.server_time(level.exit) if level.exit else _LONGEST_SECONDS
    times = np.where(motions["has_origin"] & (motions["time"] < ends), motions["time"], 0.0)
    new = np.flatnonzero(np.diff(np.maximum.accumulate(times), prepend=0.0) > 0)
    if len(new) < 2 or ends > _LONGEST_SECONDS:
        raise BadFileError(demo.name, f"does not show the player on {level.map}")
    return level.first + new[:: len(new) // (MAX_TICKS - _LONGEST_SECONDS) + 1]


def _find_jumps(ticks: Array, in_water: Array) -> None:
    """At a low frame rate a hop's moment on the ground may fall between two frames."""
    on_ground, rate, count = ticks["on_ground"], ticks["vz"], np.arange(len(ticks))
    stood, rate_before = _before(on_ground), _before(rate)
    kick = rate - np.maximum(rate_before, 0.0)
    could = ~on_ground & ~in_water & (stood | (rate_before < -_WEAKEST_JUMP / 2))
    ticks["jumped"] = jumped = could & (kick >= _WEAKEST_JUMP) & (kick <= _STRONGEST_JUMP)
    waited = count - np.maximum.accumulate(count * ~on_ground) - 1
    ticks["ground_ticks"] = _before(waited).clip(0) * jumped
    footing = np.where(stood | jumped, Context.GROUND, Context.AIR)
    ticks["context"] = np.where(in_water & ~on_ground & ~stood, Context.WATER, footing)


def _measure_speeds(ticks: Array, motions: Array) -> None:
    """Never across a take-off, a landing or a teleport, where speed changes at once.

    Where places and velocity disagree, as at a wall or on a train, the velocity stands.
    """
    places, sent = (motions[name][:, :2] @ (1, 1j) for name in ("origin", "velocity"))
    times, count, steps = motions["time"], np.arange(len(ticks)), places - _before(places)
    is_leap = np.abs(steps) > (np.abs(sent) + _FASTEST_SENT) * ticks["dt"]
    walks = ticks["on_ground"] & _before(ticks["on_ground"])
    begins = ticks["jumped"] | (walks != _before(walks)) | is_leap | _before(is_leap)
    stretch, reach = begins.cumsum(), round(_MEASURED_SECONDS / np.median(ticks["dt"]))
    first = np.maximum(stretch.searchsorted(stretch), count - reach).clip(1) - 1
    last = np.minimum(stretch.searchsorted(stretch, "right") - 1, count + reach).clip(1)
    travelled = np.abs(steps).cumsum()
    speeds = (travelled[last] - travelled[first]) / (times[last] - times[first])
    is_clamped = (np.abs(motions["velocity"][:, :2]) >= _FASTEST_SENT).any(axis=1) & ~is_leap
    agrees = (np.abs(speeds - np.abs(sent)) <= _SPEED_SLACK) | is_clamped
    speeds = np.where(agrees, speeds, np.abs(sent))
    way = np.angle(np.where(agrees, places[last] - places[first], sent))
    ticks["vx"], ticks["vy"] = speeds * np.cos(way), speeds * np.sin(way)
    ticks["heading"], ticks["speed_after_acceleration"] = np.degrees(_before(way)), speeds
    ticks["speed_before"] = _before(speeds)


def _before(column: Array) -> Array:
    """Each tick's predecessor's value; for the first, its own."""
    return np.concatenate([column[:1], column[:-1]])
