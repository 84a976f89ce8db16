"""What the use key gets at, by Half-Life's rule. Walls do not stop it."""

from engine.jit import Record
from engine.movement.state import FEET_LEVEL
from engine.values.vec import Vec3

REACH = 64.0  # from the middle of the player
_LEAST_AIM = 0.7  # about 45 degrees


def aim_at(low: Vec3, high: Vec3, state: Record, report: Record, angles: Vec3) -> float:
    """The cosine between the view and the nearest point of a box; 0 if that cannot be used."""
    origin = Vec3(*state["origin"].tolist())
    middle = origin + Vec3(0.0, 0.0, (FEET_LEVEL + float(report["top"])) / 2)
    if _way_to(low, high, middle).length > REACH:
        return 0.0
    way = _way_to(low, high, origin + Vec3(0.0, 0.0, float(state["eye"])))
    aim = way.normalized().dot(angles.axes()[0]) if way else 1.0
    return aim if aim > _LEAST_AIM else 0.0


def _way_to(low: Vec3, high: Vec3, point: Vec3) -> Vec3:
    return Vec3(*map(min, map(max, point, low), high)) - point
