"""Hurting things, one at a time or with a blast."""

import math
from dataclasses import dataclass

from engine.api import Entity, MoveType, PlayerEntity, Solid, Vec3
from game.targets import Targeter

BLAST_MARGIN = 40  # a blast reaches this much further than its damage
BLAST_FALLOFF = 0.5  # damage lost for each unit of distance
OWN_BLAST_SHARE = 0.5  # which is what makes a rocket jump affordable
LEAST_HEALTH = -99
TELEFRAG_DAMAGE = 50_000
_PEEKS = Vec3(), Vec3(15, 15, 0), Vec3(-15, -15, 0), Vec3(-15, 15, 0), Vec3(15, -15, 0)


class Damageable(Targeter):
    """An entity that can be hurt while `takes_damage` is set."""

    takes_damage = False
    bursts_grenades = False
    damage_factor = 1.0
    """On the damage that it deals."""
    blast_factor = 1.0
    """On the damage that rockets and blasts do to it."""

    def absorb(self, hit: "Damaged") -> float:
        """The health that a hit costs it."""
        return hit.amount

    def pain(self, hit: "Damaged") -> None:
        """Called when it has lost health and lives."""

    def die(self, hit: "Damaged") -> None:
        """Called when its health has run out. `takes_damage` is already off."""


class Shootable(Damageable):
    """A door, button or trigger. If the map gives it health, running out of that uses it."""

    full_health = 0.0

    def mend(self) -> None:
        """Be ready to be shot, for the first time or again."""
        self.health = self.full_health = self.full_health or self.health
        self.takes_damage = self.health > 0

    def die(self, hit: "Damaged") -> None:
        self.use(hit.attacker)


@dataclass
class Damaged:
    """Something is about to be hurt. A handler may change `amount`; at 0 nothing happens."""

    victim: Damageable
    amount: float
    inflictor: Entity
    """What touched the victim: the rocket."""
    attacker: Entity
    """Who is to blame: whoever fired it."""


@dataclass(frozen=True)
class Died:
    """Something's health has run out."""

    victim: Damageable
    attacker: Entity


def can_be_hurt(entity: Entity | None) -> bool:
    """Whether `damage` would do anything to it."""
    return isinstance(entity, Damageable) and entity.takes_damage and not entity.removed


def damage(
    victim: Entity, amount: float, inflictor: Entity, attacker: Entity | None = None
) -> None:
    """Hurt an entity, if it can be. The attacker is the inflictor's owner unless given."""
    if not (isinstance(victim, Damageable) and can_be_hurt(victim)):
        return
    level, attacker = victim.level, attacker or inflictor.owner or inflictor
    if isinstance(attacker, Damageable):
        amount *= attacker.damage_factor
    hit = level.emit(Damaged(victim, amount, inflictor, attacker))
    lost = victim.absorb(hit) if hit.amount > 0 and can_be_hurt(victim) else 0
    if lost <= 0:
        return
    victim.health = max(victim.health - math.ceil(lost), LEAST_HEALTH)
    if victim.health > 0:
        level.guarded(victim.pain, hit)
    else:
        victim.takes_damage = False
        level.emit(Died(victim, attacker))
        level.guarded(victim.die, hit)


def radius_damage(
    inflictor: Entity, amount: float, attacker: Entity | None = None, spare: Entity | None = None
) -> None:
    """Hurt all that a blast at the inflictor can reach, less with distance, except `spare`."""
    origin, attacker = inflictor.origin, attacker or inflictor.owner or inflictor
    for victim in inflictor.level.in_radius(origin, amount + BLAST_MARGIN):
        if victim is spare or not (isinstance(victim, Damageable) and can_be_hurt(victim)):
            continue
        share = amount - BLAST_FALLOFF * (victim.centre - origin).length
        if victim is attacker:
            share *= OWN_BLAST_SHARE
        if share > 0 and is_exposed(victim, inflictor):
            damage(victim, share * victim.blast_factor, inflictor, attacker)


def telefrag(arrival: Entity) -> None:
    """Kill whatever is in the place where something has just appeared."""
    level, origin = arrival.level, arrival.origin
    for other in level.in_box(origin + arrival.mins, origin + arrival.maxs):
        if other is not arrival and other.solid in (Solid.BOX, Solid.CREATURE):
            # A monster that lands on the player is the one that dies.
            victim = arrival if isinstance(other, PlayerEntity) else other
            damage(victim, TELEFRAG_DAMAGE, level.world)


def is_exposed(victim: Entity, source: Entity) -> bool:
    """Whether a straight line from `source` reaches some part of `victim` past the walls."""
    trace, start = victim.level.trace, source.origin
    if victim.move_type == MoveType.PUSH:  # its origin says nothing of where it is
        hit = trace(start, victim.centre, ignore=source, brushes_only=True)
        return hit.fraction == 1 or hit.entity is victim
    return any(
        trace(start, victim.origin + peek, ignore=source, brushes_only=True).fraction == 1
        for peek in _PEEKS
    )
