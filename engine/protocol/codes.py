"""The numbers that server, game and client agree on. All are Quake's."""

from enum import IntEnum, IntFlag

MAX_ENTITIES = 32768
MAX_PRECACHE = 8192  # models in a level, and sounds
VIEW_HEIGHT = 22  # the eye above a standing player's origin
CROUCHING_EYE = 10
# A game or demo may set these until the level ends, since they change only what is seen.
VIEW_VARIABLES = frozenset(
    """viewsize crosshair fov chase_active chase_back chase_right chase_up scr_centertime
    r_drawviewmodel r_skyfog r_skyalpha r_wateralpha r_lavaalpha r_slimealpha r_telealpha
    r_waterwarp cl_bob cl_rollangle v_idlescale v_kickpitch v_kickroll cl_nocsqc""".split()  # noqa: SIM905
)


class Stat(IntEnum):
    """The counters of a level. What the player carries travels in `ClientData`."""

    TOTAL_SECRETS = 11
    TOTAL_MONSTERS = 12
    SECRETS = 13
    MONSTERS = 14


class Item(IntFlag):
    """What a player can hold."""

    SHOTGUN = 1 << 0
    SUPER_SHOTGUN = 1 << 1
    NAILGUN = 1 << 2
    SUPER_NAILGUN = 1 << 3
    GRENADE_LAUNCHER = 1 << 4
    ROCKET_LAUNCHER = 1 << 5
    LIGHTNING = 1 << 6
    EXTRA_WEAPON = 1 << 7
    SHELLS = 1 << 8  # these four: the ammunition of the weapon in hand
    NAILS = 1 << 9
    ROCKETS = 1 << 10
    CELLS = 1 << 11
    AXE = 1 << 12
    ARMOUR1 = 1 << 13
    ARMOUR2 = 1 << 14
    ARMOUR3 = 1 << 15
    SUPERHEALTH = 1 << 16
    KEY1 = 1 << 17  # silver
    KEY2 = 1 << 18  # gold
    INVISIBILITY = 1 << 19
    INVULNERABILITY = 1 << 20
    SUIT = 1 << 21
    QUAD = 1 << 22
    RUNE1 = 1 << 28
    RUNE2 = 1 << 29
    RUNE3 = 1 << 30
    RUNE4 = 1 << 31


class Effect(IntFlag):
    """Light and sparks that an entity gives off."""

    BRIGHT_FIELD = 1
    MUZZLE_FLASH = 2
    BRIGHT_LIGHT = 4
    DIM_LIGHT = 8
    QUAD_LIGHT = 16
    PENTAGRAM_LIGHT = 32
    CANDLE_LIGHT = 64


class Burst(IntEnum):
    """A passing effect at one point."""

    SPIKE = 0
    SUPER_SPIKE = 1
    GUNSHOT = 2
    EXPLOSION = 3
    TAR_EXPLOSION = 4
    WIZARD_SPIKE = 7
    KNIGHT_SPIKE = 8
    LAVA_SPLASH = 10
    TELEPORT = 11


class Bolt(IntEnum):
    """A passing beam between two points."""

    SHAMBLER = 5
    LIGHTNING_GUN = 6
    BOSS = 9
    GRAPPLE = 13


class Channel(IntEnum):
    """A sound cuts off the last one on the same channel of its entity, except on `AUTO`."""

    AUTO = 0
    WEAPON = 1
    VOICE = 2
    ITEM = 3
    BODY = 4
