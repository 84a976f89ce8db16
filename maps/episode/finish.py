"""The light and liquids that the three levels share."""

from tools.kit.brushes.level import Value

FINISH: dict[str, Value] = {  # worldspawn keys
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
