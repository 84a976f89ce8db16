"""QuakeC's fields that go by another name here, and what to write instead."""

_VECTORS = {
    **{name: name for name in ("origin", "velocity", "angles", "mins", "maxs", "size")},
    "avelocity": "angular_velocity",
    "v_angle": "view_angles",
}
_THINK = "think_in(seconds, method)"
UNMISTAKABLE = {
    "movetype": "move_type",
    "avelocity": "angular_velocity",
    "nextthink": _THINK,
    "ltime": f"level.time, or {_THINK}",
    "modelindex": "set_model(name), or hide()",
    "absmin": "origin + mins",
    "absmax": "origin + maxs",
    "groundentity": "ground",
    "waterlevel": "water_level",
    "watertype": "water_type",
    "goalentity": "chase(goal, distance)",
    "takedamage": "takes_damage, on a Damageable",
    "deadflag": "health",
    "v_angle": "view_angles, or look(angles)",
    "fixangle": "look(angles)",
    "view_ofs": "eye, or view_height in status()",
    "punchangle": "a Weapon's recoil",
    "button0": "attacking",
    "button1": "is_using",
    "button2": "jumping",
    "weaponmodel": "a Weapon's view_model",
    "weaponframe": "a Weapon's hand_frames",
    "currentammo": "ammo[weapon.ammo]",
    "armorvalue": "armour",
    "armortype": "armour_share",
    **dict.fromkeys(("dmg_take", "dmg_save", "dmg_inflictor"), "flash_damage(...)"),
    **{f"ammo_{it}": f"ammo[Ammo.{it.upper()}]" for it in ("shells", "nails", "rockets", "cells")},
    **{f"th_{it}": f"a Monster's {it}" for it in ("stand", "walk", "run", "melee", "missile")},
    **{f"th_{it}": f"the method {it}" for it in ("pain", "die")},
    **dict.fromkeys(("super_damage_finished", "radsuit_finished"), "give_power(...)"),
    **dict.fromkeys(("invincible_finished", "invisible_finished"), "give_power(...)"),
}
# A script may well have fields of its own with these names.
PLAUSIBLE = {
    "think": _THINK,
    "scale": "model_scale",
    "flags": "on_ground, flies, swims, is_monster, is_item, god or no_target",
    "spawnflags": "a field declared with flag(bit, help)",
    "movedir": "direction",
    "items": "keys, weapons or powers",
    "max_health": "heal(amount, most)",
    "teleport_time": "knock(seconds)",
    "attack_finished": "a Weapon's refire, or a Monster's missile_pause",
    "pain_finished": "a Monster's composure",
    "armor": "armour",
    **{
        f"{theirs}_{axis}": f"{ours}.{axis}, and set the whole of {ours}"
        for theirs, ours in _VECTORS.items()
        for axis in "xyz"
    },
}
OUR_NAMES = UNMISTAKABLE | PLAUSIBLE


def advice_on(name: str) -> str:
    return f"{name} is QuakeC's; here, use {OUR_NAMES[name]}"
