"""The coach's colours."""

from engine.render.canvas import Colour

TEXT: Colour = (1.0, 1.0, 1.0, 1.0)
LABEL: Colour = (0.8, 0.85, 0.95, 1.0)
FAINT: Colour = (1.0, 1.0, 1.0, 0.16)
PANEL: Colour = (0.03, 0.04, 0.07, 0.72)
GAIN: Colour = (0.42, 1.0, 0.52, 1.0)
LOSS: Colour = (1.0, 0.4, 0.34, 1.0)
GOLD: Colour = (1.0, 0.8, 0.3, 1.0)
GHOST: Colour = (0.4, 0.87, 1.0, 1.0)


def gap_colour(seconds_behind: float) -> Colour:
    return LOSS if seconds_behind > 0 else GAIN
