"""What differs between the games whose maps we play, apart from their entities' rules."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from engine.formats.entities import atof

QUAKE, QUAKE3, HALF_LIFE = "quake", "quake3", "halflife"


class GameTraits(NamedTuple):
    """What a map takes for granted."""

    profile: str | None  # None: the game library's
    start_height: float  # of a player's origin above a start's


GAMES = {
    QUAKE: GameTraits(None, 1.0),
    QUAKE3: GameTraits("vq3", 9.0),
    HALF_LIFE: GameTraits("cs", -11.0),
}


class RenderMode(IntEnum):
    """A Half-Life entity's `rendermode`."""

    NORMAL, COLOUR, TEXTURE, GLOW, MASKED, ADDITIVE = range(6)


_INVISIBLE = 1e-3  # since an alpha of 0 is none at all
_NOT_IN_SKILL = (256, 512, 1024, 1024)  # Quake's spawnflags
_NOT_IN_DEFRAG = ("notfree", "notq3a", "notdefrag", "notdf", "notsp")
_CASELESS = ("classname", "target", "targetname", "team")


def in_lower_case(keys: Mapping[str, str]) -> dict[str, str]:
    """A Quake III entity, with one spelling for all that the game reads in any letter case."""
    lowered = {key.lower(): text for key, text in keys.items()}
    return lowered | {key: lowered[key].lower() for key in _CASELESS if key in lowered}


def with_alpha(keys: dict[str, str]) -> dict[str, str]:
    """A Half-Life entity, with its `renderamt` as the `alpha` that any entity may have."""
    if not atof(keys.get("rendermode", "")):
        return keys
    return keys | {"alpha": str(max(atof(keys.get("renderamt", "")) / 255, _INVISIBLE))}


def is_in_play(game: str, keys: Mapping[str, str], profile: str, skill: int = 1) -> bool:
    """Whether a map wants an entity there. Quake III's are played as Defrag's timed runs."""
    if game == QUAKE:
        return not int(atof(keys.get("spawnflags", ""))) & _NOT_IN_SKILL[skill]
    if game == QUAKE3:
        vetoes = (*_NOT_IN_DEFRAG, "notcpm" if profile == "cpm" else "notvq3")
        vetoed = any(atof(keys[key]) for key in vetoes if key in keys)
        return not vetoed and "ffa" in keys.get("gametype", "ffa")
    return True
