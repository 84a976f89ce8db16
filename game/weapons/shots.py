"""Attacks that arrive at once: pellets and lightning."""

from collections import Counter

from engine.api import Burst, Entity, Vec3
from game.combat import can_be_hurt, damage
from game.debris import bleed, spread

PELLET_DAMAGE = 4
PELLET_RANGE = 2048
SPARK_COLOUR = 225


def fire_pellets(shooter: Entity, count: int, aim: Vec3, scatter: tuple[float, float]) -> None:
    """Shoot pellets along `aim`, scattered sideways and upwards by these shares of the range.

    Those that hit one thing count as a single blow, so that a close shot can gib.
    """
    level = shooter.level
    forward, right, up = Vec3(-aim.to_angles().x, aim.yaw, 0).axes()
    chest = shooter.origin.z + shooter.mins.z + shooter.size.z * 0.7
    start = (shooter.origin + forward * 10).with_z(chest)
    pellets: Counter[Entity] = Counter()
    for _ in range(count):
        way = forward + right * (spread(level) * scatter[0]) + up * (spread(level) * scatter[1])
        hit = level.trace(start, start + way * PELLET_RANGE, ignore=shooter)
        if hit.entity is None or hit.fraction == 1:
            continue
        if can_be_hurt(hit.entity):
            bleed(level, hit.end - way * 4, PELLET_DAMAGE, (way + hit.normal * 2) * 40)
            pellets[hit.entity] += 1
        else:
            level.effects.burst(Burst.GUNSHOT, hit.end - way * 4)
    for victim, hits in pellets.items():
        damage(victim, hits * PELLET_DAMAGE, shooter, shooter)


def electrocute(shooter: Entity, start: Vec3, end: Vec3, amount: float) -> None:
    """Hurt the first thing on a line."""
    hit = shooter.level.trace(start, end, ignore=shooter)
    if hit.entity is not None and can_be_hurt(hit.entity):
        shooter.level.effects.particles(hit.end, SPARK_COLOUR, int(amount * 4), Vec3(0, 0, 7))
        damage(hit.entity, amount, shooter, shooter)
