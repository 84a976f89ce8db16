"""Monsters and supplies, by the names that we give them and the skills that they appear on."""

from typing import NamedTuple

from engine.values.vec import Triple, Vec3
from tools.kit.brushes.fittings import LARGE_BOX
from tools.kit.brushes.level import Part, Value

# The spawnflags that leave a thing out of the other skills.
ALWAYS, NORMAL_UP, HARD_ONLY, NOT_HARD = 0, 256, 256 | 512, 1024
DEAF = 1  # wakes only when it sees the player itself
MEDIEVAL_KEYS, RUNIC_KEYS, BASE_KEYS = 0, 1, 2  # a level's `worldtype`

PITMAN, BELLMAN, GNASHER = "monster_army", "monster_enforcer", "monster_dog"
QUARRIER, SHRIKE, STOKER = "monster_ogre", "monster_knight", "monster_hell_knight"
HUSK, GULPER, LANTERN = "monster_zombie", "monster_fish", "monster_wizard"
HARROW, FIREDAMP = "monster_demon1", "monster_tarbaby"
AUGUR, TOR = "monster_shalrath", "monster_shambler"


class Supply(NamedTuple):
    """Something to pick up."""

    classname: str
    spawnflags: int = 0
    offset: Triple = (0, 0, 0)  # from its foot to its origin


_BOX, _FLOATING = (-16, -16, 0), (0, 0, 24)
_MEGA, _FIRST_EPISODE = 2, 1  # spawnflags
HEALTH, MEGAHEALTH = Supply("item_health", 0, _BOX), Supply("item_health", _MEGA, _BOX)
SHELLS, NAILS = Supply("item_shells", 0, _BOX), Supply("item_spikes", LARGE_BOX, _BOX)
ROCKETS, CELLS = Supply("item_rockets", 0, _BOX), Supply("item_cells", LARGE_BOX, _BOX)
GREEN_ARMOUR, YELLOW_ARMOUR = Supply("item_armor1"), Supply("item_armor2")
RED_ARMOUR = Supply("item_armorInv")
DOUBLE_SHOTGUN, NAILGUN = Supply("weapon_supershotgun"), Supply("weapon_nailgun")
SUPER_NAILGUN, GRENADE_LAUNCHER = Supply("weapon_supernailgun"), Supply("weapon_grenadelauncher")
ROCKET_LAUNCHER, LIGHTNING_GUN = Supply("weapon_rocketlauncher"), Supply("weapon_lightning")
SILVER_KEY, GOLD_KEY = Supply("item_key1", 0, _FLOATING), Supply("item_key2", 0, _FLOATING)
RUNE = Supply("item_sigil", _FIRST_EPISODE, _FLOATING)
QUAD = Supply("item_artifact_super_damage", 0, _FLOATING)
PROTECTION = Supply("item_artifact_invulnerability", 0, _FLOATING)
EXPLOSIVES = Supply("misc_explobox", 0, _BOX)


def monster(
    part: Part, kind: str, at: Triple, yaw: float, flags: int = ALWAYS, **keys: Value
) -> None:
    part.entity(kind, Vec3(*at) + Vec3(0, 0, 25), angle=yaw, spawnflags=flags, **keys)


def patrol(part: Part, kind: str, *beat: Triple, flags: int = ALWAYS) -> None:
    """A monster that walks from each point to the next, and round again."""
    names = [f"beat_{x}_{y}" for x, y, _ in beat]
    for at, name, following in zip(beat, names, [*names[1:], names[0]], strict=True):
        part.entity("path_corner", Vec3(*at) + Vec3(0, 0, 24), targetname=name, target=following)
    monster(part, kind, beat[0], (Vec3(*beat[1]) - beat[0]).yaw, flags, target=names[1])


def supply(part: Part, kind: Supply, *places: Triple, flags: int = ALWAYS, **keys: Value) -> None:
    for at in places:
        origin = Vec3(*at) + kind.offset
        part.entity(kind.classname, origin, spawnflags=kind.spawnflags | flags, **keys)
