"""Every model, by the name that Quake's game code asks for."""

from collections.abc import Callable, Mapping
from functools import partial

from assets.models import effects, in_hand, pickups, player, weapons
from assets.models import materials as m
from assets.models.monsters.augur import augur
from assets.models.monsters.bellman import bellman
from assets.models.monsters.epicentre import epicentre
from assets.models.monsters.fault import fault
from assets.models.monsters.firedamp import firedamp
from assets.models.monsters.gnasher import gnasher
from assets.models.monsters.gulper import gulper
from assets.models.monsters.harrow import harrow
from assets.models.monsters.husk import husk
from assets.models.monsters.lantern import lantern
from assets.models.monsters.pitman import pitman
from assets.models.monsters.quarrier import quarrier
from assets.models.monsters.shrike import shrike
from assets.models.monsters.stoker import stoker
from assets.models.monsters.tor import tor
from tools.build import Recipe
from tools.kit.modelling.model import Model
from tools.writers import write_mdl

Maker = Callable[[], Model]

MONSTERS: dict[str, Maker] = {
    "soldier": pitman,
    "enforcer": bellman,
    "knight": shrike,
    "hknight": stoker,
    "zombie": husk,
    "dog": gnasher,
    "fish": gulper,
    "tarbaby": firedamp,
    "wizard": lantern,
    "ogre": quarrier,
    "demon": harrow,
    "shalrath": augur,
    "shambler": tor,
    "boss": fault,
    "oldone": epicentre,
}
_HEADS: dict[str, Maker] = {
    "h_player": player.player,
    "h_guard": pitman,
    "h_mega": bellman,
    "h_knight": shrike,
    "h_hellkn": stoker,
    "h_zombie": husk,
    "h_dog": gnasher,
    "h_wizard": lantern,
    "h_ogre": quarrier,
    "h_demon": harrow,
    "h_shal": augur,
    "h_shams": tor,
}
_KEYS = {"w": pickups.castle_key, "m": pickups.rune_key, "b": pickups.keycard}
_KEY_METALS = {"s": (pickups.SILVER, m.ARC), "g": (pickups.GOLD, m.EMBER)}


def _head_of(owner: Maker) -> Model:
    return effects.severed_head(owner())


MODELS: dict[str, Maker] = {
    **MONSTERS,
    "player": player.player,
    "eyes": player.eyes,
    "v_axe": in_hand.axe,
    "v_shot": in_hand.shotgun,
    "v_shot2": in_hand.super_shotgun,
    "v_nail": in_hand.nailgun,
    "v_nail2": in_hand.super_nailgun,
    "v_rock": in_hand.grenade_launcher,
    "v_rock2": in_hand.rocket_launcher,
    "v_light": in_hand.lightning_gun,
    # Quake has no axe or single shotgun on the floor; mods know them by these names.
    "g_axe": partial(pickups.weapon, weapons.pickaxe),
    "g_shot1": partial(pickups.weapon, weapons.shotgun),
    "g_shot": partial(pickups.weapon, weapons.super_shotgun),
    "g_nail": partial(pickups.weapon, weapons.nailgun),
    "g_nail2": partial(pickups.weapon, weapons.super_nailgun),
    "g_rock": partial(pickups.weapon, weapons.grenade_launcher),
    "g_rock2": partial(pickups.weapon, weapons.rocket_launcher),
    "g_light": partial(pickups.weapon, weapons.lightning_gun),
    "armor": pickups.armour,
    "backpack": pickups.backpack,
    "quaddama": pickups.quad_damage,
    "invulner": pickups.protection,
    "invisibl": pickups.ring_of_shadows,
    "suit": pickups.biosuit,
    **{
        f"{world}_{colour}_key": partial(key, *metal)
        for world, key in _KEYS.items()
        for colour, metal in _KEY_METALS.items()
    },
    **{f"end{episode}": partial(pickups.rune, episode) for episode in (1, 2, 3, 4)},
    "flame": effects.torch,
    "flame2": effects.flames,
    "spike": partial(effects.nail, m.STEEL, 0.6),
    "s_spike": partial(effects.nail, m.COPPER, 0.9),
    "missile": effects.rocket,
    "grenade": effects.grenade,
    "lavaball": effects.lava_ball,
    "laser": effects.laser,
    "k_spike": effects.cinder,
    "w_spike": effects.venom,
    "v_spike": effects.seeker,
    "teleport": effects.teleporter,
    "bolt": partial(effects.bolt, effects.BOLT_LENGTH, 1.5),
    "bolt2": partial(effects.bolt, effects.BOLT_LENGTH, 0.9),
    "bolt3": partial(effects.bolt, 4 * effects.BOLT_LENGTH, 4),
    "beam": effects.cable,
    "s_light": effects.gathering_storm,
    "gib1": effects.torn_limb,
    "gib2": effects.torn_ribs,
    "gib3": effects.torn_flesh,
    "zom_gib": effects.spore_clod,
    **{name: partial(_head_of, owner) for name, owner in _HEADS.items()},
}


def _files() -> Mapping[str, bytes]:
    return {
        f"assets/data/progs/{name}.mdl": write_mdl(make().bake(name))
        for name, make in MODELS.items()
    }


RECIPES = (Recipe("models", _files),)
