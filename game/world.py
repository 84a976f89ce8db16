"""The start of a level."""

from engine.api import Entity, Level, WorldEntity, entity, flag, key
from game.debris import GIB_MODELS

# The animations that a mapper picks with a light's "style".
LIGHT_STYLES = {
    0: "m",
    1: "mmnmmommommnonmmonqnmmo",  # flicker
    2: "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",  # slow, strong pulse
    3: "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",  # candle
    4: "mamamamamama",  # fast strobe
    5: "jklmnopqrstuvwxyzyxwvutsrqponmlkj",  # gentle pulse
    6: "nmonqnmomnmomomno",  # second flicker
    7: "mmmaaaabcdefgmmmmaaaammmaamm",  # second candle
    8: "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",  # third candle
    9: "aaaaaaaazzzzzzzz",  # slow strobe
    10: "mmamammmmammamamaaamammma",  # failing tube
    11: "abcdefghijklmnopqrrqponmlkjihgfedcba",  # slow pulse that never goes dark
    63: "a",
}
LOW_GRAVITY_MAPS = {"e1m8": 100.0}  # Quake's game code knows this one by name
MOST_GRAVITY = 100_000.0  # that sv_gravity takes
EVERY_RUNE = 0b1111


@entity("worldspawn", brush=True)
class World(WorldEntity):
    """The map itself."""

    message: str = key("", "the level's title")
    worldtype: int = key(0, "the style of keys: 0 medieval, 1 runic, 2 base")
    sounds: int = key(0, "the music track")
    practice: bool = key(False, "1: nothing hurts, and rockets never run out", name="_practice")
    level_gravity: float = key(0.0, "gravity on this level only", name="gravity")

    def spawn(self) -> None:
        level = self.level
        if gravity := self.level_gravity or LOW_GRAVITY_MAPS.get(level.name):
            level.gravity = min(max(gravity, -MOST_GRAVITY), MOST_GRAVITY)
        for style, pattern in LIGHT_STYLES.items():
            level.effects.light_style(style, pattern)
        level.precache("progs/s_explod.spr", "progs/s_bubble.spr", *GIB_MODELS)


class OfEpisodes(Entity):
    """Something that belongs to some of Quake's four episodes."""

    first: bool = flag(1, "belongs to episode 1")
    second: bool = flag(2, "belongs to episode 2")
    third: bool = flag(4, "belongs to episode 3")
    fourth: bool = flag(8, "belongs to episode 4")

    @property
    def episodes(self) -> int:
        """As the bits of their runes."""
        return self.first | self.second << 1 | self.third << 2 | self.fourth << 3


def runes_of(level: Level) -> int:
    """The runes that the player came with, as bits 1, 2, 4 and 8."""
    return int(level.carried.get("runes", 0))
