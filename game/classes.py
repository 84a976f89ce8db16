"""The game's entity classes, under their names in maps, for a mod to derive from.

Written by `python -m tools.reference`.
"""

# ruff: noqa: E501, I001, N813, N814, RUF022, RUF100
# fmt: off

from game.debris import Bubble as bubble
from game.debris import Explosion as explosion
from game.debris import Gib as gib
from game.items.supplies import Backpack as backpack
from game.items.supplies import Cells as item_cells
from game.items.supplies import GreenArmour as item_armor1
from game.items.supplies import Health as item_health
from game.items.supplies import Nails as item_spikes
from game.items.supplies import OldAmmoBox as item_weapon
from game.items.supplies import RedArmour as item_armorInv
from game.items.supplies import Rockets as item_rockets
from game.items.supplies import Shells as item_shells
from game.items.supplies import YellowArmour as item_armor2
from game.items.treasures import GoldKey as item_key2
from game.items.treasures import Invisibility as item_artifact_invisibility
from game.items.treasures import Protection as item_artifact_invulnerability
from game.items.treasures import Quad as item_artifact_super_damage
from game.items.treasures import Rune as item_sigil
from game.items.treasures import SilverKey as item_key1
from game.items.treasures import Suit as item_artifact_envirosuit
from game.items.weapons import GrenadeLauncherPickup as weapon_grenadelauncher
from game.items.weapons import LightningGunPickup as weapon_lightning
from game.items.weapons import NailgunPickup as weapon_nailgun
from game.items.weapons import RocketLauncherPickup as weapon_rocketlauncher
from game.items.weapons import SuperNailgunPickup as weapon_supernailgun
from game.items.weapons import SuperShotgunPickup as weapon_supershotgun
from game.monsters.boss import Boss as monster_boss
from game.monsters.boss import LavaBomb as lava_bomb
from game.monsters.boss import Lightning as event_lightning
from game.monsters.demon import Demon as monster_demon1
from game.monsters.dog import Dog as monster_dog
from game.monsters.enforcer import Enforcer as monster_enforcer
from game.monsters.fish import Fish as monster_fish
from game.monsters.hell_knight import Ember as ember
from game.monsters.hell_knight import HellKnight as monster_hell_knight
from game.monsters.knight import Knight as monster_knight
from game.monsters.ogre import Ogre as monster_ogre
from game.monsters.ogre import Ogre as monster_ogre_marksman
from game.monsters.ogre import OgreGrenade as ogre_grenade
from game.monsters.oldone import OldOne as monster_oldone
from game.monsters.shalrath import Seeker as seeker
from game.monsters.shalrath import Shalrath as monster_shalrath
from game.monsters.shambler import Shambler as monster_shambler
from game.monsters.soldier import Soldier as monster_army
from game.monsters.tarbaby import Tarbaby as monster_tarbaby
from game.monsters.wizard import Spittle as spittle
from game.monsters.wizard import Wizard as monster_wizard
from game.monsters.zombie import Flesh as thrown_flesh
from game.monsters.zombie import Zombie as monster_zombie
from game.movers.button import Button as func_button
from game.movers.door import Door as func_door
from game.movers.lift import Lift as func_plat
from game.movers.secret_door import SecretDoor as func_door_secret
from game.movers.train import Rotator as func_rotating
from game.movers.train import TeleportTrain as misc_teleporttrain
from game.movers.train import Train as func_train
from game.movers.walls import BossGate as func_bossgate
from game.movers.walls import EpisodeGate as func_episodegate
from game.movers.walls import Illusion as func_illusionary
from game.movers.walls import Ladder as func_ladder
from game.movers.walls import Wall as func_wall
from game.player.player import Player as player
from game.practice import Checkpoint as trigger_run_checkpoint
from game.practice import Finish as trigger_run_finish
from game.practice import Reset as trigger_run_reset
from game.practice import Start as trigger_run_start
from game.practice import Waypoint as info_run_waypoint
from game.scenery.ambience import Ambience as ambient_comp_hum
from game.scenery.ambience import Ambience as ambient_drip
from game.scenery.ambience import Ambience as ambient_drone
from game.scenery.ambience import Ambience as ambient_flouro_buzz
from game.scenery.ambience import Ambience as ambient_light_buzz
from game.scenery.ambience import Ambience as ambient_suck_wind
from game.scenery.ambience import Ambience as ambient_swamp1
from game.scenery.ambience import Ambience as ambient_swamp2
from game.scenery.ambience import Ambience as ambient_thunder
from game.scenery.ambience import BubbleSource as air_bubbles
from game.scenery.ambience import Noisemaker as misc_noisemaker
from game.scenery.lights import FailingTube as light_fluorospark
from game.scenery.lights import Flame as light_flame_small_white
from game.scenery.lights import Flame as light_flame_small_yellow
from game.scenery.lights import Globe as light_globe
from game.scenery.lights import LargeFlame as light_flame_large_yellow
from game.scenery.lights import Light as light
from game.scenery.lights import Torch as light_torch_small_walltorch
from game.scenery.lights import Tube as light_fluoro
from game.scenery.markers import CompilerMarker as info_null
from game.scenery.markers import IntermissionCamera as info_intermission
from game.scenery.markers import Mannequin as viewthing
from game.scenery.markers import Marker as info_notnull
from game.scenery.markers import PathCorner as path_corner
from game.scenery.markers import PlayerStart as info_player_coop
from game.scenery.markers import PlayerStart as info_player_deathmatch
from game.scenery.markers import PlayerStart as info_player_start
from game.scenery.markers import PlayerStart as info_player_start2
from game.scenery.markers import PlayerStart as testplayerstart
from game.scenery.markers import TeleportDestination as info_teleport_destination
from game.scenery.traps import ExplosiveBox as misc_explobox
from game.scenery.traps import LavaBall as lava_ball
from game.scenery.traps import LavaSpout as misc_fireball
from game.scenery.traps import RepeatingShooter as trap_shooter
from game.scenery.traps import Shooter as trap_spikeshooter
from game.scenery.traps import SmallExplosiveBox as misc_explobox2
from game.triggers.exits import Exit as trigger_changelevel
from game.triggers.exits import SetSkill as trigger_setskill
from game.triggers.forces import Hurt as trigger_hurt
from game.triggers.forces import MonsterJump as trigger_monsterjump
from game.triggers.forces import Wind as trigger_push
from game.triggers.teleport import Teleporter as trigger_teleport
from game.triggers.trigger import Counter as trigger_counter
from game.triggers.trigger import Once as trigger_once
from game.triggers.trigger import OnlyRegistered as trigger_onlyregistered
from game.triggers.trigger import Relay as trigger_relay
from game.triggers.trigger import Repeating as trigger_multiple
from game.triggers.trigger import Secret as trigger_secret
from game.weapons.arsenal import Axe as held_axe
from game.weapons.arsenal import GrenadeLauncher as held_grenade_launcher
from game.weapons.arsenal import LightningGun as held_lightning_gun
from game.weapons.arsenal import Nailgun as held_nailgun
from game.weapons.arsenal import RocketLauncher as held_rocket_launcher
from game.weapons.arsenal import Shotgun as held_shotgun
from game.weapons.arsenal import SuperNailgun as held_super_nailgun
from game.weapons.arsenal import SuperShotgun as held_super_shotgun
from game.weapons.projectiles import Grenade as grenade
from game.weapons.projectiles import Laser as laser
from game.weapons.projectiles import Nail as nail
from game.weapons.projectiles import Rocket as rocket
from game.weapons.projectiles import SuperNail as super_nail
from game.world import World as worldspawn

__all__ = [
    "air_bubbles",
    "ambient_comp_hum",
    "ambient_drip",
    "ambient_drone",
    "ambient_flouro_buzz",
    "ambient_light_buzz",
    "ambient_suck_wind",
    "ambient_swamp1",
    "ambient_swamp2",
    "ambient_thunder",
    "backpack",
    "bubble",
    "ember",
    "event_lightning",
    "explosion",
    "func_bossgate",
    "func_button",
    "func_door",
    "func_door_secret",
    "func_episodegate",
    "func_illusionary",
    "func_ladder",
    "func_plat",
    "func_rotating",
    "func_train",
    "func_wall",
    "gib",
    "grenade",
    "held_axe",
    "held_grenade_launcher",
    "held_lightning_gun",
    "held_nailgun",
    "held_rocket_launcher",
    "held_shotgun",
    "held_super_nailgun",
    "held_super_shotgun",
    "info_intermission",
    "info_notnull",
    "info_null",
    "info_player_coop",
    "info_player_deathmatch",
    "info_player_start",
    "info_player_start2",
    "info_run_waypoint",
    "info_teleport_destination",
    "item_armor1",
    "item_armor2",
    "item_armorInv",
    "item_artifact_envirosuit",
    "item_artifact_invisibility",
    "item_artifact_invulnerability",
    "item_artifact_super_damage",
    "item_cells",
    "item_health",
    "item_key1",
    "item_key2",
    "item_rockets",
    "item_shells",
    "item_sigil",
    "item_spikes",
    "item_weapon",
    "laser",
    "lava_ball",
    "lava_bomb",
    "light",
    "light_flame_large_yellow",
    "light_flame_small_white",
    "light_flame_small_yellow",
    "light_fluoro",
    "light_fluorospark",
    "light_globe",
    "light_torch_small_walltorch",
    "misc_explobox",
    "misc_explobox2",
    "misc_fireball",
    "misc_noisemaker",
    "misc_teleporttrain",
    "monster_army",
    "monster_boss",
    "monster_demon1",
    "monster_dog",
    "monster_enforcer",
    "monster_fish",
    "monster_hell_knight",
    "monster_knight",
    "monster_ogre",
    "monster_ogre_marksman",
    "monster_oldone",
    "monster_shalrath",
    "monster_shambler",
    "monster_tarbaby",
    "monster_wizard",
    "monster_zombie",
    "nail",
    "ogre_grenade",
    "path_corner",
    "player",
    "rocket",
    "seeker",
    "spittle",
    "super_nail",
    "testplayerstart",
    "thrown_flesh",
    "trap_shooter",
    "trap_spikeshooter",
    "trigger_changelevel",
    "trigger_counter",
    "trigger_hurt",
    "trigger_monsterjump",
    "trigger_multiple",
    "trigger_once",
    "trigger_onlyregistered",
    "trigger_push",
    "trigger_relay",
    "trigger_run_checkpoint",
    "trigger_run_finish",
    "trigger_run_reset",
    "trigger_run_start",
    "trigger_secret",
    "trigger_setskill",
    "trigger_teleport",
    "viewthing",
    "weapon_grenadelauncher",
    "weapon_lightning",
    "weapon_nailgun",
    "weapon_rocketlauncher",
    "weapon_supernailgun",
    "weapon_supershotgun",
    "worldspawn",
]
