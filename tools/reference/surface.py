"""What is public. Whatever is added here, and released, has to work for ever.

Of the engine's classes that is each field, and each method with a docstring. The game's classes
have many more for their own use, so they offer only the members that are named below.
"""

from collections.abc import Iterator
from enum import Enum
from typing import Any

import game
from engine import api
from engine.scripting.keys import schema_of
from engine.scripting.loader import ScriptLoader
from engine.scripting.show import Effects, Hud
from engine.scripting.view import View
from tools.reference.members import Member, members_of

MODULES = api, game
REACHED = {"level.effects": Effects, "level.hud": Hud, "level.view": View}  # never imported
EXPORTED: dict[str, Any] = {name: getattr(it, name) for it in MODULES for name in it.__all__}
_OFFERED = {
    game.AmmoBox: "ammo amount big",
    game.Blow: "dice each least reach sound",
    game.Damageable: "takes_damage absorb pain die",
    game.Damaged: "victim amount inflictor attacker",
    game.Died: "victim attacker",
    game.Impulse: "player number handled",
    game.Monster: """
        model_name box needs stand walk run melee missile flinch death missile_chances
        missile_pause toughness composure sight_sounds pain_sound death_sound head_model gib_health
        drops ambush enemy eye distance_to sees offset wake choose_attack play next_frame linger
    """,
    game.Mover: "speed move_to",
    game.PickedUp: "item player",
    game.Pickup: "title model_name pickup_sound box give",
    game.Player: """
        starting_weapons weapon weapons ammo armour armour_share keys powers
        heal give_ammo give_weapon give_power wield show_menu close_menu
    """,
    game.Projectile: "model_name needs lifetime launch strike expire",
    game.Shot: "kind speed sound muzzle lob",
    game.Targeter: "killtarget delay message by_hand fire_targets",
    game.UseKey: "player entity handled",
    game.Weapon: """
        title impulse item view_model hand_frames continuous fire_sound needs ammo cost refire
        recoil rank player aim muzzle fire most_ammo ammo_icon stays_behind
        second_cost second_refire second_sound second_frames second_fire
    """,
    game.WeaponPickup: "weapon amount",
}
# Saves need these to have names, but they are only parts of other entities.
_HELPERS = {
    "delayed_firing",
    "door_sensor",
    "intermission",
    "lift_sensor",
    "shambler_arc",
    "switched_shadow",
}


def public_members(kind: type) -> list[Member]:
    """Without those that it has from a public base."""
    if kind.__module__.startswith("game.") and not issubclass(kind, Enum):
        known: dict[str, Member] = {}
        for layer in kind.__mro__:
            if layer.__module__.startswith("game."):
                known = {member.name: member for member in members_of(layer)} | known
        return [known[name] for name in _OFFERED.get(kind, "").split()]
    return [member for member in members_of(kind) if not member.name.startswith("_")]


def is_listed_by_name(kind: type) -> bool:
    """Whether it is an enum whose members are shown without their values."""
    return issubclass(kind, Enum) and not any(member.doc for member in public_members(kind))


def is_made_by_scripts(kind: type) -> bool:
    """Whether its constructor is public."""
    others = api.Entity, api.Level, Enum, Exception, *REACHED.values()
    return not issubclass(kind, others)


def public_ancestors(kind: type) -> list[type]:
    """The exported classes that it is, or derives from; the nearest first."""
    return [base for base in kind.__mro__ if base in EXPORTED.values()]


def entity_classes() -> dict[str, type[api.Entity]]:
    """What `game.classes` holds."""
    classes = ScriptLoader().load().classes
    return {name: classes[name] for name in sorted(classes.keys() - _HELPERS)}


def own_keys(kind: type[api.Entity]) -> Iterator[str]:
    """As a map spells them, without those of its public bases. A number is a spawnflag."""
    bases = [base for base in public_ancestors(kind) if issubclass(base, api.Entity)]
    bases = [base for base in bases if base is not game.AmmoBox]  # whose flag each box promises
    known = {field for base in bases for field in schema_of(base).keys}
    keys = [(field, key) for field, (key, _) in schema_of(kind).keys.items() if field not in known]
    yield from (key.name or field for field, key in keys if not key.bit)
    yield from map(str, sorted(key.bit for _, key in keys if key.bit))
