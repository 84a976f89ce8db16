"""A level's fog, sky and liquids: what its worldspawn asks for, unless the player overrules it."""

from engine.formats.entities import atof
from engine.render.settings import RenderSettings

Fog = tuple[float, float, float, float]  # red, green, blue, and density per unit

FOG_UNIT = 64  # a map's density is per this many units
_USUAL_FOG_COLOUR = 0.3, 0.3, 0.3
_DENSEST_FOG = 1000.0
_LIQUIDS = "water", "lava", "slime", "tele"


class Atmosphere:
    """As of the last `follow_settings`."""

    def __init__(self, world: dict[str, str], settings: RenderSettings) -> None:
        self._keys = {key.removeprefix("_").strip(): value for key, value in world.items()}
        self._settings, self._at_load = settings, dict(vars(settings))
        self._followed: dict[str, object] = {}
        self.fog: Fog = (*_USUAL_FOG_COLOUR, 0.0)  # a density of 0 is clear air
        self.follow_settings()

    def follow_settings(self) -> None:
        keys, settings = self._keys, self._settings
        if vars(settings) == self._followed:
            return
        self._followed = dict(vars(settings))
        self.fog = _parse_fog(
            keys.get("fog", "") if settings.fog is None else settings.fog, self.fog
        )
        own_sky = keys.get("sky") or keys.get("skyname") or keys.get("qlsky", "")
        self.skybox = own_sky if settings.sky is None else settings.sky  # "" for a scrolling sky
        # How much of the sky the fog hides, if there is any, and how much the clouds do.
        self.sky_cover = self._share("skyfog", "sky_fog"), settings.sky_alpha
        # How much each liquid hides of what is behind it.
        self.opacity = {each: self._alpha(each) or self._alpha("water") for each in _LIQUIDS}
        self.has_clear_liquids = any(0 < self._alpha(each) < 1 for each in _LIQUIDS)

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
