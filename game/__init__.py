"""Quake's rules, written against `engine.api`.

What is named here is for mods, and keeps working in every later release. The modules behind
it are internal. Any other entity class is reached by its name in maps: see `class_named`.
"""

from game.combat import Damageable, Damaged, Died, can_be_hurt, damage, radius_damage
from game.debris import Explosion, bleed, throw_gib
from game.items.pickup import PickedUp, Pickup
from game.items.weapons import WeaponPickup
from game.movers.mover import Mover
from game.player.player import Player
from game.player.powers import Power
from game.targets import Targeter
from game.triggers.trigger import Trigger
from game.weapons.projectiles import Projectile
from game.weapons.shots import fire_pellets
from game.weapons.weapon import Ammo, Weapon

__all__ = [
    "Ammo",
    "Damageable",
    "Damaged",
    "Died",
    "Explosion",
    "Mover",
    "PickedUp",
    "Pickup",
    "Player",
    "Power",
    "Projectile",
    "Targeter",
    "Trigger",
    "Weapon",
    "WeaponPickup",
    "bleed",
    "can_be_hurt",
    "damage",
    "fire_pellets",
    "radius_damage",
    "throw_gib",
]
