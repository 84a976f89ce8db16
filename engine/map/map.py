"""A level as server, client and renderer read it. One adapter for each format builds it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from engine.formats.charset import decode_game_text
from engine.formats.entities import atof, parse_entities, parse_vector
from engine.formats.worldspawn import plain_title
from engine.jit import Array
from engine.map.games import GAMES, HALF_LIFE, QUAKE, QUAKE3, in_lower_case, with_alpha
from engine.map.identity import fingerprints_of
from engine.map.solids import Solids
from engine.map.surfaces import Surfaces
from engine.map.visibility import Visibility
from engine.values.vec import ZERO, Vec3

START_CLASSES = ("info_player_start", "info_player_deathmatch", "info_player_coop")  # best first


@dataclass(eq=False)
class Map:
    """A level, or a small brush model such as an ammunition box. Its readers change nothing."""

    name: str  # on the search path, such as maps/e1m1.bsp
    game: str  # that it was made for: one of GAMES
    checksum: str  # SHA-256 of the file
    entity_text: str
    models: Array  # the `mins` and `maxs` of the world, then of each brush entity
    solids: Solids
    visibility: Visibility
    identify: Callable[[], str]
    triangulate: Callable[[], Surfaces]

    @cached_property
    def surfaces(self) -> Surfaces:
        """What is drawn. A game with no window never asks for it."""
        return self.triangulate()

    @cached_property
    def stem(self) -> str:
        """What the user calls it, such as e1m1."""
        return PurePosixPath(self.name).stem

    @cached_property
    def identity(self) -> str:
        """What stored things call this map: a hash of its solids and entities."""
        return self.identify()

    @cached_property
    def fingerprints(self) -> tuple[str, ...]:
        """All that a stored thing may call this map, its `identity` first."""
        return fingerprints_of(self.identity, self.checksum)

    @cached_property
    def entities(self) -> list[dict[str, str]]:
        """The keys of each, in the file's order, with their values as Unicode."""
        entities = parse_entities(self.entity_text, self.name)
        if self.game == QUAKE3:
            entities = [in_lower_case(keys) for keys in entities]
        elif self.game == HALF_LIFE:
            entities = [with_alpha(keys) for keys in entities]
        if self.entity_text.isascii():
            return entities
        return [{key: decode_game_text(text) for key, text in it.items()} for it in entities]

    @cached_property
    def worldspawn(self) -> dict[str, str]:
        keys = self.entities[0] if self.entities else {}
        if self.game == QUAKE3 and "message" in keys:  # without its colour codes
            return keys | {"message": plain_title(keys["message"])}
        return keys

    @property
    def atmosphere(self) -> dict[str, str]:
        """The keys that may set fog, sky and liquids. Other games leave that to materials."""
        return self.worldspawn if self.game == QUAKE else {}

    @cached_property
    def model_numbers(self) -> dict[str, int]:
        """By what an entity's `model` key says."""
        return {f"*{number}": number for number in range(1, len(self.models))}

    def box_of(self, model: int) -> tuple[Vec3, Vec3]:
        """A brush model's corners. Compilers store them a unit too small on each side."""
        mins, maxs = self.models[model]["mins"] - 1, self.models[model]["maxs"] + 1
        return Vec3(*mins.tolist()), Vec3(*maxs.tolist())

    @property
    def physics(self) -> str | None:
        """The name of the profile that it was made for, if it is known."""
        return self.worldspawn.get("_physics") or GAMES[self.game].profile

    @cached_property
    def is_for_practice(self) -> bool:
        return bool(atof(self.worldspawn.get("_practice", "")))

    @property
    def start(self) -> dict[str, str]:
        """The keys of the best place for the player to start; none if there is no such place."""
        by_class = {keys.get("classname"): keys for keys in reversed(self.entities)}
        return next((by_class[name] for name in START_CLASSES if name in by_class), {})

    @property
    def start_origin(self) -> Vec3:
        """The origin of a player who has just arrived, for the tools that run without a game."""
        lift = 0.0, 0.0, GAMES[self.game].start_height
        return parse_vector(self.start.get("origin", "")) + lift if self.start else ZERO
