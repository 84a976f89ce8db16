"""What fills a part of a map."""

from enum import IntEnum


class Contents(IntEnum):
    """What fills a point of the map. `WATER` and everything below it counts as liquid."""

    EMPTY = -1
    SOLID = -2
    WATER = -3
    SLIME = -4
    LAVA = -5
    SKY = -6
