"""The player on a Quake III map, who starts again at once on dying."""

import math
from typing import Any

from engine.api import ZERO, Channel, Entity, MoveType, Solid, Vec3, entity
from game.combat import Damaged, damage
from game.player.player import Player
from game.player.powers import Power
from game.player.wounds import FULL_HEALTH
from game.quake3.base import Linked
from game.quake3.missiles import Missile
from game.quake3.weapons import BULLETS, MachineGun
from game.weapons.arsenal import Axe
from game.weapons.weapon import Ammo, AmmoKind

FRESH_HEALTH, FRESH_BULLETS = 125, 100
MOST_AMMO = 200
START_HEIGHT, START_KNOCKBACK = Vec3(0, 0, 9), 0.1
HASTE = 1.3
ARMOUR_SHARE = 0.66
PUSH_PER_POINT, MOST_POINTS, PUSHED_AT = 5.0, 200.0, Vec3(0, 0, 24)
FALL_DAMAGE = ((60.0, 10), (40.0, 5))  # by the square of a hundredth of the speed
WET_FALL_SHARES = (1.0, 0.5, 0.25, 0.0)  # by water level
VOID_DEPTH = 256.0  # below all of the map


@entity("player", game="quake3", placeable=False)
class Runner(Player):
    """`Power.SUIT` is the battle suit."""

    starting_weapons = (Axe, MachineGun)
    hasty_until = 0.0
    void_height = -math.inf
    has_landed = False  # since the start
    score = 0
    """Defrag's maps count with this."""

    def put_in_level(self) -> None:
        super().put_in_level()
        self.void_height = self.level.bounds[0].z - VOID_DEPTH
        self.respawn()

    def carry_over(self) -> dict[str, Any]:
        return {}

    # Starting again.

    def respawn(self) -> None:
        """Be at the start as on entering the level, with all that was taken put back."""
        self.cancel_think()
        self.move_type, self.solid, self.takes_damage = MoveType.WALK, Solid.CREATURE, True
        self.health, self.armour, self.score, self.ready_at = FRESH_HEALTH, 0, 0, 0.0
        self.breathed_at, self.drains_at = self.level.time, self.level.time + 1
        self.drop_powers()
        self.drop_weapons()
        for each in self.level.all(Linked):
            self.level.guarded(each.reset)
        start = self.choose_start()
        self.arrive(start.origin + START_HEIGHT, start.angles)
        self.velocity, self.on_ground, self.has_landed = ZERO, False, False
        self.knock(START_KNOCKBACK)
        if isinstance(start, Linked):
            start.fire_targets(self)

    def restart_run(self) -> None:
        self.respawn()

    def kill(self) -> None:
        """Stay dead for one move, in which the timer sees it."""
        self.health, self.takes_damage, self.solid = min(self.health, 0), False, Solid.NOT
        self.think_in(self.level.tick_seconds * 1.5, self.respawn)

    def die(self, hit: Damaged) -> None:
        self.kill()

    def post_think(self) -> None:
        super().post_think()
        if self.hasty or self.speed_scale == HASTE:  # any other speed is a mod's
            self.speed_scale = HASTE if self.hasty else 1.0
        if self.origin.z < self.void_height and self.health > 0 and self.move_type == MoveType.WALK:
            self.kill()

    # What they hold.

    @property
    def hasty(self) -> bool:
        return self.level.time < self.hasty_until

    def give_ammo(self, kind: AmmoKind, amount: int) -> bool:
        if not isinstance(kind, Ammo):
            return super().give_ammo(kind, amount)
        had = self.ammo[kind]
        self.ammo[kind] = max(had, min(had + amount, MOST_AMMO))
        return had < MOST_AMMO

    def drop_weapons(self, *, machine_gun: bool = True) -> None:
        """Keep only what a player starts with."""
        for weapon in self.weapons:
            weapon.remove()
        self.weapons, self.ammo = [], dict.fromkeys(self.ammo, 0)
        self.ammo[BULLETS] = FRESH_BULLETS * machine_gun
        for kind in self.starting_weapons:
            if machine_gun or kind is not MachineGun:
                self.wield(self.give_weapon(kind))

    def drop_powers(self) -> None:
        super().drop_powers()
        self.hasty_until = 0.0

    def _show_powers(self) -> None:
        super()._show_powers()
        self.damage_factor = 1.0  # a missile takes its own along

    def drain_surplus(self) -> None:
        super().drain_surplus()
        if self.armour > FULL_HEALTH and self.every(1, "armour"):
            self.armour -= 1

    # Getting hurt.

    def absorb(self, hit: Damaged) -> float:
        self.knock_back(hit)
        lost, source = hit.amount, hit.inflictor
        is_suited = Power.SUIT in self.powers and not getattr(source, "no_protection", False)
        if self.god or (is_suited and (source is self.level.world or isinstance(source, Missile))):
            return 0
        if is_suited or hit.attacker is self:
            lost = max(lost // 2, 1)
        stopped = min(math.ceil(lost * ARMOUR_SHARE), self.armour)
        self.armour -= stopped
        self.flash_damage(stopped, lost - stopped, source.centre)
        return lost - stopped

    def knock_back(self, hit: Damaged) -> None:
        if isinstance(hit.inflictor, Missile) and self.move_type == MoveType.WALK:
            points = min(hit.amount, MOST_POINTS)
            away = (self.origin + PUSHED_AT - hit.inflictor.origin).normalized()
            self.velocity += away * (points * PUSH_PER_POINT)
            if not self.knocked:
                self.knock(min(max(2 * points, 50), 200) / 1000)

    def feel_ground(self) -> None:
        if self.jumped:
            self.sound("player/plyrjmp8.wav", Channel.BODY)
        if self.on_ground and not self.has_landed:
            self.has_landed = True
            if not self.velocity.with_z(0):  # from some heights, this overbounce would never end
                self.velocity = ZERO
            return
        if not (speed := self.landing_speed):
            return
        force = (speed / 100) ** 2 * WET_FALL_SHARES[self.water_level] * (1 + self.crouched)
        harm = next((points for least, points in FALL_DAMAGE if force > least), 0)
        if harm and not self._is_cushioned():
            damage(self, harm, self.level.world)
            self.sound("player/land2.wav", Channel.VOICE)

    def _is_cushioned(self) -> bool:
        below = self.origin - (0, 0, 1)
        hit = self.level.trace(self.origin, below, ignore=self, mins=self.mins, maxs=self.maxs)
        return hit.soft


class Effect(Linked):
    """A target that acts on the player who sets it off."""

    def use(self, activator: Entity) -> None:
        if isinstance(activator, Runner) and activator.health > 0:
            self.affect(activator)

    def affect(self, player: Runner) -> None:
        """What it does to them."""
