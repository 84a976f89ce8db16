"""What goes into the mover and what comes out: a player's state, a command, a report."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from engine.jit import Array, array_of
from engine.values.contents import Contents

FEET_LEVEL = -24.0  # from the origin, whatever the box
PLAYER_MINS = (-16.0, -16.0, FEET_LEVEL)  # Quake's box, which the game gives a new player
PLAYER_MAXS = (16.0, 16.0, 32.0)
MAX_TOUCHES = 8


class Mode(IntEnum):
    """How a player gets about."""

    WALK = 0
    FLY = 1
    NOCLIP = 2
    FROZEN = 3


class Context(IntEnum):
    """What a player is doing, which picks the acceleration, friction and speeds."""

    GROUND = 0
    CROUCH = 1
    AIR = 2
    FLY = 3
    WATER = 4
    SLIDE = 5


# All that carries over from one tick to the next: a copy of the record is a full snapshot.
PLAYER_STATE = np.dtype(
    [
        ("origin", "f8", 3),
        ("velocity", "f8", 3),
        ("ground_normal", "f8", 3),
        ("body_angles", "f8", 3),  # of the player's model, where the profile steers by them
        ("safe_origin", "f8", 3),  # the last origin known to be outside solid
        ("water_jump_push", "f8", 3),  # QuakeC's movedir
        ("base_velocity", "f8", 3),  # of the conveyors that carried the player in the last tick
        ("eye", "f8"),  # its height above the origin
        ("time", "f8"),  # the clock at the start of the next tick
        ("water_jump_until", "f8"),  # on that clock; QuakeC's teleport_time
        ("water_jump_time", "f8"),  # this and the next five are seconds left
        ("skim_time", "f8"),
        ("double_jump_time", "f8"),
        ("slide_time", "f8"),
        ("duck_time", "f8"),
        ("stamina_time", "f8"),
        ("fall_time", "f8"),  # seconds spent falling since last on the ground
        ("gravity_scale", "f8"),  # as in Quake, 0 counts as 1
        ("speed_scale", "f8"),  # on the wish speed; 0 counts as 1
        ("ground_entity", "i4"),  # -1 in the air
        ("ground_ticks", "i4"),  # whole ticks on the ground since landing
        ("water_level", "i4"),  # 0 dry, 1 feet, 2 waist, 3 eyes
        ("water_type", "i4"),  # the Contents at the feet
        ("mode", "i4"),
        ("on_ground", "?"),
        ("on_slick", "?"),
        ("on_ladder", "?"),
        ("knockback", "?"),  # until skim_time ends, any floor is slick
        ("ducked", "?"),  # the low box is in use
        ("ducking", "?"),  # a duck has begun, and the box is still tall
        ("crouch_was_down", "?"),
        ("dead", "?"),
        ("jump_held", "?"),  # jump must be released before the next one
        ("crouch_held", "?"),  # crouch must be released before the next slide
        ("water_jumping", "?"),
    ],
    align=True,
)

COMMAND = np.dtype(
    [
        ("pitch", "f8"),
        ("yaw", "f8"),
        ("forward", "f8"),  # this and the next two are in the profile's units: see sv_keymove
        ("side", "f8"),
        ("up", "f8"),
        ("dt", "f8"),  # seconds; 0 is the profile's tick
        ("impulse", "i4"),
        ("jump", "?"),
        ("crouch", "?"),
        ("attack", "?"),
        ("use", "?"),
    ],
    align=True,
)

# What one tick did. Speeds are horizontal.
MOVE_REPORT = np.dtype(
    [
        ("start_velocity", "f8", 3),
        ("origin", "f8", 3),  # at the end of the tick
        ("velocity", "f8", 3),
        ("wish_direction", "f8", 3),  # d, of length 1 or 0
        ("wish_limit", "f8"),  # w: acceleration stops when the speed along d reaches this
        ("wish_push", "f8"),  # a: the most that is added along d in this tick
        ("speed_before", "f8"),
        ("speed_after_friction", "f8"),
        ("speed_after_acceleration", "f8"),
        ("fall_speed", "f8"),  # downwards, if it landed
        ("step_height", "f8"),  # how far a step lifted the player
        ("half_width", "f8"),  # this and the next are of the box, as the map's walls see it
        ("top", "f8"),
        ("touch_entities", "i4", MAX_TOUCHES),  # each once; the world too
        ("touch_count", "i4"),
        ("context", "i4"),
        ("ground_ticks", "i4"),  # if it jumped, the ticks wasted on the ground: 0 is a perfect hop
        ("jumped", "?"),
        ("landed", "?"),
        ("on_ground", "?"),  # at the end of the tick
        ("is_stuck", "?"),  # in a wall, with no way out
        # What one phase of the tick tells the next.
        ("stood", "?"),
        ("is_slowed", "?"),  # by a duck
        ("is_over", "?"),
    ],
    align=True,
)

PlayerStates = Annotated[Array, array_of(PLAYER_STATE)]
Commands = Annotated[Array, array_of(COMMAND, readonly=True)]
MoveReports = Annotated[Array, array_of(MOVE_REPORT)]


def new_states(count: int = 1) -> PlayerStates:
    """Players at rest, in the air at the origin."""
    states = np.zeros(count, PLAYER_STATE)
    states["gravity_scale"], states["eye"] = 1.0, 22.0
    states["ground_entity"] = -1
    states["water_type"] = Contents.EMPTY
    return states
