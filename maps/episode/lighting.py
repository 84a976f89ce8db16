"""The episode's light: its colours, its lamps, and the settings that the three levels share."""

from tools.kit.brushes.fittings import FIRELIGHT, LAMP_COLOURS
from tools.kit.brushes.level import Part, Value
from tools.kit.brushes.looks import Faces, fit
from tools.kit.brushes.shapes import box, hull

AMBER, GOLDEN = LAMP_COLOURS["light_amber"], (1.0, 0.8, 0.3)
COLD, MOONLIGHT, IVORY = (0.6, 0.8, 1.0), (0.5, 0.68, 1.0), (1.0, 0.95, 0.85)
LAVA_LIGHT, SICKLY = (1.0, 0.42, 0.16), (0.6, 1.0, 0.3)

SHARED_SETTINGS: dict[str, Value] = {
    "_minlight": 24,
    "_dirt": 1,
    "_dirtscale": 0.8,
    "_bounce": 1,
    "_bouncecolorscale": 0.5,
    "_oversample": 2,
    "wateralpha": 0.65,
    "slimealpha": 1,
    "lavaalpha": 1,
    "telealpha": 1,
}


def bulkhead(texture: str = "light_amber") -> Part:
    """An electric lamp for a wall."""
    part = Part().decor(box((0, -10, -10), (4, 10, 10), Faces("works_plain", x=fit(texture))))
    return part.light((28, 0, 0), 230, LAMP_COLOURS[texture], wait=0.8)


def cresset() -> Part:
    """A torch whose light is steady: flicker would double the lightmaps of a whole level."""
    bracket = [(0, -5, -8), (0, 5, -8), (0, 0, -30), (14, 0, -12)]
    part = Part().decor(hull(bracket, "works_plain"))
    part.entity("light_torch_small_walltorch", (10, 0, 0), light=60, _color=FIRELIGHT)
    return part.light((30, 0, 12), 250, FIRELIGHT, wait=1.15)
