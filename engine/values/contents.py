"""What fills a part of a map. The bits are Quake III's, so its maps need no translation."""

from enum import IntEnum, IntFlag


class Contents(IntEnum):
    """What fills a point of the map. `WATER` and everything below it counts as liquid."""

    EMPTY = -1
    SOLID = -2
    WATER = -3
    SLIME = -4
    LAVA = -5
    SKY = -6


class Mask(IntFlag):
    """Kinds of contents: those of a point or a brush, or those that stop a trace."""

    SOLID = 1
    LADDER = 2
    SKY = 4
    LAVA = 8
    SLIME = 16
    WATER = 32
    PLAYER_CLIP = 0x10000
    MONSTER_CLIP = 0x20000
    BODY = 0x2000000  # an entity's box
    TRIGGER = 0x40000000
    TRUE_BOX = 1 << 32  # no contents: asks for brushes where no hull has the box's own size

    LIQUID = WATER | SLIME | LAVA | SKY  # Quake's players can swim in the sky
    CLIP = PLAYER_CLIP | MONSTER_CLIP
    STOPS_SHOTS = SOLID | BODY
    STOPS_PLAYERS = STOPS_SHOTS | PLAYER_CLIP
    STOPS_MONSTERS = STOPS_SHOTS | MONSTER_CLIP
    ANYTHING = TRUE_BOX - 1


class Surface(IntFlag):
    """What is special about the side of a brush."""

    NO_FALL_DAMAGE = 1
    SLICK = 2
    NO_IMPACT = 0x10  # the sky, in which missiles vanish
