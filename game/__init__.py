"""Quake's rules, written against `engine.api`.

What is named here is for mods, and the members that docs/api.md lists keep working in every later
release. The rest is internal. The entity classes are in `game.classes`, under their names in maps.
"""

from game import classes
from game.combat import Damageable, Damaged, Died, can_be_hurt, damage, radius_damage
from game.debris import Explosion, bleed
from game.items.pickup import PickedUp, Pickup
from game.items.supplies import AmmoBox
from game.items.weapons import WeaponPickup
from game.monsters.actions import Blow, Noise, Shot
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import Monster
from game.movers.mover import Mover
from game.player.controls import Impulse, UseKey
from game.player.player import Player
from game.player.powers import Power
from game.targets import Targeter
from game.triggers.trigger import Trigger
from game.weapons.projectiles import Projectile
from game.weapons.shots import fire_pellets
from game.weapons.weapon import Ammo, Weapon

__all__ = [
    "Ammo",
    "AmmoBox",
    "Animation",
    "Attack",
    "Blow",
    "Damageable",
    "Damaged",
    "Death",
    "Died",
    "Explosion",
    "Impulse",
    "Monster",
    "Mover",
    "Noise",
    "PickedUp",
    "Pickup",
    "Player",
    "Power",
    "Projectile",
    "Run",
    "Shot",
    "Stand",
    "Targeter",
    "Trigger",
    "UseKey",
    "Walk",
    "Weapon",
    "WeaponPickup",
    "bleed",
    "can_be_hurt",
    "classes",
    "damage",
    "fire_pellets",
    "radius_damage",
]
