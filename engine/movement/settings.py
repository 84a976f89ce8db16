"""Every value that a profile holds: its console name, its limits and what it means."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from engine.jit import Array, array_of
from engine.movement.setting_kinds import Choice, Number, ProfileSetting, Switch, Value, nearest
from engine.movement.state import Context
from engine.system.errors import UserError


class Family(IntEnum):
    """Whose tick runs. `sv_footing` names each by how it finds the ground."""

    QUAKEWORLD = 0
    QUAKE = 1
    QUAKE3 = 2
    QUAKE2 = 3
    HALF_LIFE = 4


class Stepping(IntEnum):
    """When a blocked move is tried again from a step higher, and which try counts."""

    FARTHEST = 0  # QuakeWorld
    WALLS = 1  # NetQuake
    ALWAYS = 2  # Quake III
    HEADROOM = 3  # Quake II


class WaterJump(IntEnum):
    """How a swimmer gets out over a ledge."""

    LEAP = 0  # QuakeWorld: thrown up and forwards once
    CLIMB = 1  # NetQuake: lifted, and pushed at the wall until dry
    OFF = 2


TF_CLASS_SPEEDS = {
    "scout": 450.0,
    "medic": 320.0,
    **dict.fromkeys(("sniper", "pyro", "spy", "engineer"), 300.0),
    "demoman": 280.0,
    **dict.fromkeys(("soldier", "civilian"), 240.0),
    "heavy": 230.0,
}
_FASTEST = 100_000.0
_HARDEST = 100_000.0
_HIGHEST = 1024.0


def _words(choices: type[IntEnum]) -> tuple[str, ...]:
    return tuple(choice.name.lower() for choice in choices)


DIRECTIONS = ("forward", "back", "side", "up")
# Outside the ground context, a negative value of these means "as on the ground".
INHERITED_FIELDS = ("accelerate", "max_speed", "friction", "stop_speed")
_PLACES = {
    Context.GROUND: "on the ground",
    Context.CROUCH: "crouched",
    Context.AIR: "in the air",
    Context.FLY: "flying",
    Context.WATER: "swimming",
    Context.SLIDE: "in a crouch slide",
}


def _context_settings(context: Context) -> Iterator[ProfileSetting]:
    word, place = context.name.lower(), _PLACES[context]
    on_ground = context is Context.GROUND
    prefix = "sv_" if on_ground else f"sv_{word}"
    low, note = (0.0, "") if on_ground else (-1.0, " (negative: as on the ground)")
    for field, meaning, high in (
        ("accelerate", "Acceleration {}, in wish speeds per second", _HARDEST),
        ("max_speed", "Top wish speed {}", _FASTEST),
        ("friction", "Friction {}", _HARDEST),
        ("stop_speed", "Friction {} acts as if the speed were at least this", _FASTEST),
    ):
        name = prefix + field.replace("_", "")
        yield Number(name, field, meaning.format(place) + note, low, high, context)
    meaning = f"Hard limit on speed {place} (negative: none)"
    yield Number(f"{prefix}speedcap", "speed_cap", meaning, -1.0, _FASTEST, context)
    for way in DIRECTIONS:
        jumps = way == "up" and context in (Context.GROUND, Context.CROUCH, Context.SLIDE)
        meaning = f"Factor on the {'jump speed' if jumps else f'{way} move'} {place}"
        yield Number(f"sv_{word}{way}scale", f"{way}_scales", meaning, 0.0, 10.0, context)


# fmt: off
_GENERAL = (
    Number("sv_tickrate", "tick_rate", "Ticks per second", 10, 1000),
    Number("sv_gravity", "gravity", "Downward acceleration", -_FASTEST, _FASTEST),
    Number("sv_maxvelocity", "max_velocity",
           "Limit on each component of the velocity (negative: none)", -1, _FASTEST),
    Choice("tf_class", "tf_class", "Team Fortress class; choosing one sets sv_maxspeed",
           ("none", *TF_CLASS_SPEEDS)),

    Number("sv_keymove", "key_move",
           "The move that a key sends; raised if it would not reach a top speed", 1, 30_000),
    Switch("sv_stickmove", "stick_move",
           "Moves are shares of sv_keymove, not speeds, and the up move jumps and crouches"),
    *(Number(f"sv_{way}scale", f"{way}_scale", f"Factor on the {way} move everywhere", 0, 10)
      for way in DIRECTIONS),
    Number("sv_crouchscale", "crouch_scale", "Factor on the top speed when crouched", 0, 10),
    Switch("sv_crouchatonce", "crouch_at_once",
           "A duck that takes time slows the player from its start"),
    Switch("sv_bodysteering", "body_steering",
           "Walk along the player model's axes, which pitch and lean, not the view's yaw"),

    Number("sv_restspeed", "rest_speed", "Horizontal movement stops below this speed", 0, 100),
    Switch("sv_flatfriction", "flat_friction", "Ground friction measures horizontal speed only"),
    Number("sv_edgefriction", "edge_friction",
           "Factor on friction when about to run off a ledge", 0, 100),
    Switch("sv_edgebox", "edge_box", "It is a ledge only where the whole box would fall"),
    Number("sv_slickaccelerate", "slick_accelerate",
           "Acceleration on slick and in a knockback (negative: as on the ground)", -1, _HARDEST),
    Number("sv_ladderspeed", "ladder_speed", "Speed on a ladder, for each key", 0, _FASTEST),

    Number("sv_airlimit", "air_limit",
           "Air acceleration stops at this speed along the wish (negative: the wish speed)",
           -1, _FASTEST),
    Switch("sv_flawedairmove", "flawed_air_move",
           "Holding jump or crouch in the air weakens air acceleration"),
    Number("sv_strafeaccelerate", "strafe_accelerate",
           "Air acceleration with a side key alone (negative: no special case)", -1, _HARDEST),
    Number("sv_strafelimit", "strafe_limit",
           "The wish speed for sv_strafeaccelerate", 0, _FASTEST),
    Number("sv_airbrake", "air_brake",
           "Air acceleration against the velocity (negative: no special case)", -1, _HARDEST),
    Number("sv_aircontrol", "air_control",
           "How hard forward or back alone turns the velocity in the air", 0, _HARDEST),
    Switch("sv_midpointgravity", "midpoint_gravity",
           "Move at the tick's mean vertical speed, not its last"),

    Number("sv_jumpspeed", "jump_speed", "Upward speed of a jump", 0, _FASTEST),
    Number("sv_jumpheight", "jump_height",
           "Height of a jump; above 0 it replaces sv_jumpspeed", 0, _FASTEST),
    Switch("sv_autohop", "autohop", "Holding jump hops on every landing"),
    Switch("sv_hopfriction", "hop_friction", "Even a perfect hop pays one tick of friction"),
    Number("sv_doublejumpfactor", "double_jump_factor",
           "Share of upward speed that a jump keeps", 0, 10),
    Number("sv_rampjumpfactor", "ramp_jump_factor",
           "Share of the speed up a ramp that a jump keeps", 0, 10),
    Switch("sv_jumpkeepsfall", "jump_keeps_fall",
           "Downward speed left over from a landing weakens the jump"),
    Number("sv_doublejumpboost", "double_jump_boost",
           "Added to a jump that soon follows another", 0, _FASTEST),
    Number("sv_doublejumptime", "double_jump_time", "How soon, in seconds", 0, 60),
    Number("sv_hoplimit", "hop_limit",
           "A hop above this many times sv_maxspeed is slowed (negative: never)", -1, 1000),
    Number("sv_hopcut", "hop_cut", "The share of that limit to which it is slowed", 0, 1),
    Number("sv_stamina", "stamina", "Seconds after a jump in which the legs are weak", 0, 5),

    Number("sv_slidetimemin", "slide_time_min", "Seconds of the shortest crouch slide", 0, 60),
    Number("sv_slidetimemax", "slide_time_max",
           "Seconds of the longest crouch slide (0: no sliding)", 0, 60),
    Number("sv_slidetimescale", "slide_time_scale", "Seconds of slide per second of fall", 0, 100),
    Switch("sv_autoslide", "autoslide", "Holding crouch slides on every landing"),
    Switch("sv_easyslide", "easy_slide", "The slide timer stops in the air"),

    Number("sv_wadescale", "wade_scale", "Factor on speed with only the feet in water", 0, 10),
    Number("sv_swimscale", "swim_scale", "Factor on speed when swimming", 0, 10),
    Switch("sv_depthfriction", "depth_friction", "Water friction is times the water level"),
    Number("sv_waterdrag", "water_drag",
           "More friction per water level, in all directions, even when wading", 0, 100),
    Switch("sv_swimtotal", "swim_total",
           "Swimming limits the whole speed, not the speed along the wish"),
    Switch("sv_swimstep", "swim_step", "A swimmer is lifted over ledges in one trace from above"),
    Switch("sv_instantwaterz", "instant_water_z",
           "Jump and crouch set the vertical speed in water; off, they tilt the wish"),
    Switch("sv_surfacetension", "surface_tension",
           "Holding jump at the surface clamps the vertical speed"),
    Choice("sv_waterjump", "water_jump", "How a swimmer gets out", _words(WaterJump)),

    Number("sv_boxwidth", "box_width", "Width of the player's box", 4, 64),
    Number("sv_boxheight", "box_height", "Height of the player's box", 25, 128),
    Number("sv_crouchheight", "crouch_height", "Height of the box when crouched", 25, 128),
    Number("sv_eyeheight", "eye_height", "Height of the eye above the feet", 0, 128),
    Number("sv_croucheyeheight", "crouch_eye_height", "Height of the eye when crouched", 0, 128),

    Choice("sv_footing", "family", "Whose tick runs, and so how the ground is found",
           ("snap", "contact", "slope", "quake2", "halflife")),
    Choice("sv_stepping", "stepping", "When a step is taken", _words(Stepping)),
    Number("sv_stepheight", "step_height", "The ledge that is climbed on the ground", 0, _HIGHEST),
    Number("sv_airstep", "air_step", "The ledge that is climbed in the air", 0, _HIGHEST),
    Number("sv_overclip", "overclip", "Speed into a surface is removed this many times", 1, 2),
    Number("sv_clearance", "clearance",
           "The gap kept from surfaces (0: Quake's 1/32, and only after a hit)", 0, 0.2),
    Switch("sv_clipanew", "clip_anew",
           "Each surface clips the velocity that reached it, not the one that began the tick"),
    Switch("sv_fullcrease", "full_crease", "No speed is lost along a crease between two surfaces"),
    Number("sv_skimtime", "skim_time",
           "Seconds after a hard landing in which collisions cost no speed", 0, 60),
    Switch("sv_retreat", "retreat",
           "A player inside a wall goes back to the last free place; off, can only be nudged out"),
    Switch("sv_snapvelocity", "snap_velocity", "Round the velocity to whole numbers every tick"),
)
# fmt: on

SETTINGS: dict[str, ProfileSetting] = {
    setting.name: setting
    for setting in (*_GENERAL, *(each for place in Context for each in _context_settings(place)))
}


def _field_type(setting: ProfileSetting) -> Any:
    if isinstance(setting, Number):
        return "f8" if setting.context is None else ("f8", len(Context))
    return "?" if isinstance(setting, Switch) else "i4"


# A field for each setting, `tick` in seconds, and the `mask` of the player's traces. Those that
# vary are indexed by Context.
_FIELDS = {each.field: _field_type(each) for each in SETTINGS.values()}
PROFILE = np.dtype([("tick", "f8"), ("mask", "i8"), *_FIELDS.items()], align=True)
ProfileRecord = Annotated[Array, array_of(PROFILE, readonly=True)]


def find_setting(name: str) -> ProfileSetting:
    """The setting with this console name; a wrong name raises `UserError`."""
    if name.lower() not in SETTINGS:
        raise UserError(
            f"no setting is called {name[:40]}: did you mean {nearest(name, SETTINGS)}?"
        )
    return SETTINGS[name.lower()]


def overlay(values: Mapping[str, Value], changes: Mapping[str, object]) -> dict[str, Value]:
    """`values` with `changes` checked and applied, and with what those imply."""
    checked = {}
    for name, value in changes.items():
        setting = find_setting(name)
        checked[setting.name] = setting.parse(value)
    implied: dict[str, Value] = {}
    if checked.get("tf_class") in TF_CLASS_SPEEDS:
        implied["sv_maxspeed"] = TF_CLASS_SPEEDS[str(checked["tf_class"])]
    if "sv_jumpspeed" in checked:
        implied["sv_jumpheight"] = 0.0
    return {**values, **implied, **checked}
