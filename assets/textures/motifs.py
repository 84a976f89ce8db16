"""The two marks that tie the themes together: a seismograph's trace, and an epicentre's rings."""

import numpy as np

from tools.kit.paint.sheet import Field, Sheet, outline

# A small tremor and then the great one, as parts of the width and of the swing.
_TRACE = (
    *((0, 0), (0.12, 0), (0.17, -0.35), (0.23, 0.35), (0.28, 0), (0.40, 0), (0.45, 0.4)),
    *((0.53, -1), (0.63, 1), (0.71, -0.55), (0.77, 0.25), (0.82, 0), (1, 0)),
)


def tremor(sheet: Sheet, left: float, right: float, y: float, swing: float, width: float) -> Field:
    """The trace, running from `left` to `right`."""
    return sheet.stroke([(left + x * (right - left), y + up * swing) for x, up in _TRACE], width)


def epicentre(sheet: Sheet, x: float, y: float, radius: float, width: float) -> Field:
    """A dot inside two rings, the outer one broken at its four corners."""
    across, down = sheet.offsets(x, y)
    gaps = np.abs(np.abs(across) - np.abs(down)) - 0.8 * width
    outer = np.minimum(outline(sheet.disc(x, y, radius), width), gaps)
    inner = outline(sheet.disc(x, y, 0.6 * radius), width)
    return np.asarray(np.maximum.reduce([outer, inner, sheet.disc(x, y, 0.24 * radius)]))


def pointed_arch(sheet: Sheet, x: float, half_width: float, spring: float, sill: float) -> Field:
    """A lancet whose curves begin at the height `spring`."""
    across = np.abs(sheet.offsets(x, 0)[0])
    above = np.maximum(spring - sheet.y, 0)
    return np.minimum(1.7 * half_width - np.hypot(across + 0.7 * half_width, above), sill - sheet.y)


def chevrons(sheet: Sheet, period: float, width: float) -> Field:
    """Arrowheads that point up the picture."""
    slant = sheet.y - np.abs(sheet.x - sheet.width / 2)
    return np.asarray((width / 2 - np.abs(slant % period - period / 2)) * 0.7071)
