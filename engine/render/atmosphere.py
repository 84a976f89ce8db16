"""A level's fog, sky and liquids: what its worldspawn asks for, unless the player overrules it."""

from engine.formats.entities import atof
from engine.render.settings import RenderSettings

Fog = tuple[float, float, float, float]  # red, green, blue, and density per unit

FOG_UNIT = 64  # a map's density is per this many units
_USUAL_FOG_COLOUR = 0.3, 0.3, 0.3
_DENSEST_FOG = 1000.0
_LIQUIDS = "water", "lava", "slime", "tele"


class Atmosphere:
    """Reads the settings whenever it is asked."""

    def __init__(self, world: dict[str, str], settings: RenderSettings) -> None:
        self._keys = {key.removeprefix("_").strip(): value for key, value in world.items()}
        self._settings = settings
        self._at_load = dict(vars(settings))
        self._fog_text = ""
        self._fog: Fog = (*_USUAL_FOG_COLOUR, 0.0)

    @property
    def fog(self) -> Fog:
        """A density of 0 is clear air."""
        text = self._keys.get("fog", "") if self._settings.fog is None else self._settings.fog
        if text != self._fog_text:
            self._fog_text, self._fog = text, _parse_fog(text, self._fog)
        return self._fog

    @property
    def skybox(self) -> str:
        """Its name; empty for the map's own scrolling sky."""
        if self._settings.sky is not None:
            return self._settings.sky
        return self._keys.get("sky") or self._keys.get("skyname") or self._keys.get("qlsky", "")

    @property
    def sky_cover(self) -> tuple[float, float]:
        """How much of the sky the fog hides, if there is any, and how much the clouds do."""
        return self._share("skyfog", "sky_fog"), self._settings.sky_alpha

    @property
    def has_clear_liquids(self) -> bool:
        """Whether some kind of liquid can be seen through."""
        return any(0 < self._alpha(liquid) < 1 for liquid in _LIQUIDS)

    def opacity(self, liquid: str) -> float:
        """How much a liquid hides of what is behind it."""
        return self._alpha(liquid) or self._alpha("water")

    def _alpha(self, liquid: str) -> float:
        return self._share(f"{liquid}alpha", f"{liquid}_alpha")

    def _share(self, key: str, setting: str) -> float:
        """The map's choice holds until the player changes the setting."""
        share: float = getattr(self._settings, setting)
        if key in self._keys and share == self._at_load[setting]:
            share = atof(self._keys[key])
        return _clamped(share, 1.0)


def _parse_fog(text: str, before: Fog) -> Fog:
    """`density`, `red green blue` or both. What is left out stays as it was."""
    numbers = [atof(word) for word in text.split()]
    if len(numbers) == 3:
        numbers.insert(0, before[3] * FOG_UNIT)
    red, green, blue = (_clamped(part, 1.0) for part in numbers[1:4]) if numbers[3:] else before[:3]
    return red, green, blue, _clamped(numbers[0] if numbers else 0.0, _DENSEST_FOG) / FOG_UNIT


def _clamped(value: float, most: float) -> float:
    return min(value, most) if value > 0 else 0.0
