"""The fields of an entity that the engine itself acts on, and their named values."""

import ctypes
from enum import IntEnum, IntFlag
from typing import Annotated

import numpy as np

from engine.jit import Array, array_of


class MoveType(IntEnum):
    """How the server moves an entity on each tick."""

    NONE = 0
    """Stays where it is."""
    WALK = 3
    """The player, under the physics profile."""
    STEP = 4
    """A monster: moves only when it steps, but falls."""
    FLY = 5
    """Keeps its velocity."""
    TOSS = 6
    """Falls, and stops on the first floor."""
    PUSH = 7
    """A door or lift: ignores the world, carries riders, and reports what blocks it."""
    NOCLIP = 8
    """Keeps its velocity through everything."""
    MISSILE = 9
    """Flies, and hits monsters from 15 units further away."""
    BOUNCE = 10
    """Falls and bounces."""
    GIB = 11
    """As BOUNCE. The 2021 re-release has it for gibs."""


class Solid(IntEnum):
    """What happens when something runs into an entity."""

    NOT = 0
    """Nothing."""
    TRIGGER = 1
    """It passes through, and the trigger is touched."""
    BOX = 2
    """The entity's box stops it."""
    CREATURE = 3
    """As BOX, for something that walks."""
    BRUSH = 4
    """The shape of the entity's brush model stops it."""


class Flag(IntFlag):
    """Bits of an entity's `flags`."""

    FLY = 1
    """Steps through the air."""
    SWIM = 2
    """Steps through liquid, and stays in it."""
    CLIENT = 8
    """The player."""
    MONSTER = 32
    """Missiles hit it more easily."""
    GOD = 64
    """Takes no damage."""
    NO_TARGET = 128
    """Monsters do not notice it."""
    ITEM = 256
    """Is touched from 15 units further away, sideways."""
    ON_GROUND = 512
    """Rests on something."""
    PARTIAL_GROUND = 1024
    """Has lost its footing, so it may step off the ledge that it is on."""


# Every field up to `in_use` is eight bytes wide and signed or floating, so that the QuakeC
# machine can reach it as a column of a plain table.
ENTITY = np.dtype(
    [
        ("move_type", "i8"),
        ("solid", "i8"),
        ("flags", "i8"),
        ("next_think", "f8"),  # 0: none
        ("model_index", "i8"),  # 0: not drawn
        ("owner", "i8"),  # an entity and its owner pass through each other; WORLD: none
        ("abs_mins", "f8", 3),
        ("abs_maxs", "f8", 3),
        ("origin", "f8", 3),
        ("mins", "f8", 3),
        ("maxs", "f8", 3),
        ("velocity", "f8", 3),
        ("angles", "f8", 3),
        ("angular_velocity", "f8", 3),
        ("local_time", "f8"),  # a pusher's own clock, which stops while it is blocked
        ("gravity", "f8"),  # a factor; 0 counts as 1, as in Quake
        ("ground", "i8"),
        ("water_level", "i8"),
        ("water_type", "i8"),
        ("ideal_yaw", "f8"),
        ("yaw_speed", "f8"),
        ("frame", "i8"),
        ("skin", "i8"),
        ("effects", "i8"),
        ("alpha", "f8"),  # 0 counts as opaque, as in Quake
        ("scale", "f8"),  # of the model as it is drawn; 0 counts as 1
        ("filling", "i8"),  # Mask bits: the ladder or liquid that it is, if it is not solid
        ("conveyor_velocity", "f8", 3),  # at which it carries a player on it, or in it
        ("in_use", "?"),
        ("true_box", "?"),  # its box is traced with Mask.TRUE_BOX
        ("turns", "?"),  # a brush that collides at its angles; Quake's own never do
        ("in_solids", "?"),
        ("brush", "i4"),  # which of the map's models gives it a shape; -1: none
        ("sight_epoch", "i4"),  # when `seen` was worked out; -1: it has moved since
        ("seen", "?"),
    ],
    align=True,
)
Entities = Annotated[Array, array_of(ENTITY)]

Row: type[ctypes.Structure] = type(
    "Row",
    (ctypes.Structure,),
    {
        "__doc__": "One ENTITY record as Python sees it: ten times quicker than through numpy.",
        "_fields_": [
            (name, np.ctypeslib.as_ctypes_type(ENTITY[name])) for name in ENTITY.names or ()
        ],
    },
)
