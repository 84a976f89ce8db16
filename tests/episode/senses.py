"""What the scripted player makes of the level. Nothing here changes it."""

from game import Ammo, Monster, Pickup
from game.items.supplies import AmmoBox, Backpack, GreenArmour, Health
from game.items.weapons import WeaponPickup
from game.player.inventory import MOST_AMMO

SIGHT, EARSHOT, ARMS_REACH = 800, 560, 280
AXE, SHOTGUN, DOUBLE, NAILGUN, SUPER_NAILGUN, GRENADES, ROCKETS, LIGHTNING = range(1, 9)
WORTH_CELLS = ("monster_shambler", "monster_shalrath", "monster_demon1")


def threats(player):
    """The monsters that there is a clear shot at and a weapon for, nearest first."""
    level, found = player.level, []
    for other in level.in_radius(player.origin, SIGHT):
        if not isinstance(other, Monster) or other.health <= 0:
            continue
        distance = (other.origin - player.origin).length
        if (other.enemy is None and distance > EARSHOT) or not weapon_for(player, other):
            continue
        hit = level.trace(player.weapon.muzzle, other.centre, ignore=player)
        if hit.entity is other and not hit.crossed_liquid:
            found.append((distance, other))
    return [other for _, other in sorted(found, key=lambda pair: pair[0])]


def weapon_for(player, monster):
    """The impulse of the best weapon against it, or None if there is none."""
    distance = (monster.origin - player.origin).length
    if monster.classname == "monster_zombie":  # only a blast keeps one down
        choices = [ROCKETS, GRENADES] if distance < 440 else []
    else:
        tough, dry = monster.health > 150, player.water_level < 2
        spare_rockets = player.ammo[Ammo.ROCKETS] > 6 and monster.classname != "monster_shambler"
        choices = [LIGHTNING] * (monster.classname in WORTH_CELLS and dry and distance < 560)
        choices += [ROCKETS] * (tough and spare_rockets and distance > 320)
        choices += [DOUBLE] * (distance < 170)
        choices += [SUPER_NAILGUN, NAILGUN] * (monster.health > 48 and distance < 600)
        choices += [DOUBLE] * (distance < 260) + [SHOTGUN, SUPER_NAILGUN, NAILGUN]
        choices += [AXE] * (distance < 120)
    loaded = {weapon.impulse for weapon in player.weapons if weapon.loaded}
    return next((impulse for impulse in choices if impulse in loaded), None)


def supplies(player):
    """What is worth a few steps out of the way, nearest first."""
    near = player.level.in_radius(player.origin, ARMS_REACH)
    wanted = [item for item in near if isinstance(item, Pickup) and _is_wanted(player, item)]
    return sorted(wanted, key=lambda item: (item.centre - player.origin).length)


def _is_wanted(player, item):
    if item.target:  # it springs a trap, so the route says when to take it
        return False
    if isinstance(item, Health):
        return player.health <= 80
    if isinstance(item, GreenArmour):
        return player.armour * player.armour_share < item.points * item.share
    if isinstance(item, AmmoBox | Backpack):
        return player.ammo[item.ammo] < 0.7 * MOST_AMMO[item.ammo]
    return isinstance(item, WeaponPickup)
