"""What a trace can meet, as bits. The numbers are Quake III's, so its maps need no translation."""

from enum import IntFlag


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
    TRUE_BOX = 1 << 32  # no contents: asks for brushes where no hull has the box's own size

    LIQUID = WATER | SLIME | LAVA | SKY  # Quake's players can swim in the sky
    STOPS_SHOTS = SOLID | BODY
    STOPS_PLAYERS = STOPS_SHOTS | PLAYER_CLIP
    STOPS_MONSTERS = STOPS_SHOTS | MONSTER_CLIP
    ANYTHING = TRUE_BOX - 1


class Surface(IntFlag):
    """What is special about the side of a brush."""

    NO_FALL_DAMAGE = 1
    SLICK = 2
    NO_IMPACT = 0x10  # the sky, in which missiles vanish
