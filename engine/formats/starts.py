"""Where a map puts the player, for the tools that run without a game."""

from engine.formats.bsp import Bsp
from engine.formats.entities import parse_entities, parse_vector
from engine.values.vec import ZERO, Vec3

START_CLASSES = ("info_player_start", "info_player_deathmatch", "info_player_coop")  # best first
_CLEAR_OF_FLOOR = Vec3(0.0, 0.0, 1.0)  # Quake puts a player this far above a start


def start_keys(bsp: Bsp) -> dict[str, str]:
    """The keys of the best start; none if the map has no start."""
    entities = parse_entities(bsp.entity_text, bsp.name)
    starts = (keys for name in START_CLASSES for keys in entities if keys.get("classname") == name)
    return next(starts, {})


def start_origin(bsp: Bsp) -> Vec3:
    """The origin of a player who has just arrived; the map's own origin if it has no start."""
    keys = start_keys(bsp)
    return parse_vector(keys.get("origin", "")) + _CLEAR_OF_FLOOR if keys else ZERO
