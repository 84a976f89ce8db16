"""Ready-made parts, for `Part.add`.

Each faces east from the origin, with its back to a wall at x = 0, unless it says otherwise. So
`yaw` is the way that it will face.
"""

import math
import re

from engine.values.vec import Triple
from tools.kit.brushes.level import Part, Value
from tools.kit.brushes.looks import Faces, Skin, fit
from tools.kit.brushes.shapes import box, hull, lathe, ngon
from tools.kit.paint.lettering import CHARACTERS, SIGN_CELL, SIGN_COLUMNS, SIGN_ROWS

FIRELIGHT = (1.0, 0.62, 0.3)
ICE = (0.45, 0.75, 1.0)
LAGOON = (0.3, 1.0, 0.85)
LAMP_COLOURS = {
    "light_amber": (1.0, 0.75, 0.45),
    "light_lantern": (1.0, 0.75, 0.45),
    "light_ice": ICE,
    "light_red": (1.0, 0.25, 0.15),
    "light_lime": (0.7, 1.0, 0.35),
}
FLICKER, PULSE, OTHER_FLICKER, FAILING_TUBE = 1, 5, 6, 10  # light styles
NO_INTERMISSION = 1  # a spawnflag of trigger_changelevel
LARGE_BOX = 1  # and of ammunition
STONE_DOOR, MACHINE_DOOR, CHAIN_DOOR, METAL_DOOR = 1, 2, 3, 4  # a func_door's `sounds`
POWERED_LIFT = 1  # a func_plat's; without it, it runs on chains
CREEPERS = Faces("skip", x=fit("{land_vines", across=2))  # for a sheet about 128 square


def torch(brightness: float = 220) -> Part:
    """A flickering torch in a bracket."""
    bracket = [(0, y, z) for y in (-5, 5) for z in (-28, -8)] + [(12, y, -12) for y in (-3, 3)]
    part = Part().decor(hull(bracket, "temple_bronze"))
    part.entity("light_torch_small_walltorch", (10, 0, 0), light=60, _color=FIRELIGHT)
    return part.light((28, 0, 12), brightness, FIRELIGHT, style=FLICKER)


def brazier(brightness: float = 300) -> Part:
    """A bowl of fire, 48 high, that stands free on the origin."""
    part = Part().detail(lathe((0, 0), [(14, 0), (7, 10), (7, 30)], "temple_bronze", 4))
    part.detail(lathe((0, 0), [(7, 30), (22, 48)], Faces("temple_bronze", top="deep_embers")))
    part.entity("light_flame_large_yellow", (0, 0, 62), light=80, _color=FIRELIGHT)
    for x, y in ngon((0, 0), 32, 4):  # or the bowl would stand in its own black shadow
        part.light((x, y, 24), 80, FIRELIGHT)
    return part.light((0, 0, 84), brightness, FIRELIGHT, style=OTHER_FLICKER)


def wall_lamp(texture: str = "light_amber", brightness: float = 200, **keys: Value) -> Part:
    """A square lamp, centred on the origin. The keys are its light's."""
    part = Part().decor(box((0, -12, -12), (4, 12, 12), Faces("works_plain", x=fit(texture))))
    return part.light((24, 0, 0), brightness, LAMP_COLOURS[texture], **keys)


def ceiling_lamp(texture: str = "light_ice", brightness: float = 300, **keys: Value) -> Part:
    """A square lamp under a ceiling at z = 0."""
    look = Faces("works_plain", bottom=fit(texture))
    part = Part().decor(box((-16, -16, -4), (16, 16, 0), look))
    return part.light((0, 0, -32), brightness, LAMP_COLOURS[texture], **keys)


def lantern(drop: float = 48, brightness: float = 240) -> Part:
    """A lantern that hangs from a ceiling at z = 0."""
    glass = Faces(fit("light_lantern"), "temple_bronze", fit("light_lantern"))
    part = Part().decor(
        box((-1, -1, -drop), (1, 1, 0), "works_plain"),
        lathe((0, 0), [(11, -drop - 8), (1, -drop)], "temple_bronze", 4),
        box((-8, -8, -drop - 28), (8, 8, -drop - 8), glass),
    )
    return part.light((0, 0, -drop - 48), brightness, LAMP_COLOURS["light_lantern"])


def banner(scale: float = 1) -> Part:
    """Red cloth, 64 x 128 before scaling, that hangs from the origin."""
    cloth = Faces("skip", x=fit("{temple_banner"))
    return Part().decor(box((2, -32 * scale, -128 * scale), (3, 32 * scale, 0), cloth))


def sign(text: str, height: float = 32, texture: str = "sign_amber", flat: bool = False) -> Part:
    """Glowing capitals on a dark strip, centred on the origin; each is 3/4 of `height` wide.

    A `flat` sign lies on a floor at z = 0, to be read by someone who faces west, as on a wall.
    """
    width, half = height * SIGN_CELL[0] / SIGN_CELL[1], height / 2
    part = Part()
    for piece in re.finditer(r" +|.", text.upper()):  # a run of spaces is one wide one
        character = piece[0][0]
        if character not in CHARACTERS:
            raise ValueError(f"signs have no {character!r}; they have {CHARACTERS}")
        row, column = divmod(CHARACTERS.index(character), SIGN_COLUMNS)
        start = (column / SIGN_COLUMNS, row / SIGN_ROWS)
        letter = Skin(texture, 1, 1 / SIGN_COLUMNS, 1 / SIGN_ROWS, (0, 1, 0), start)
        left, right = ((place - len(text) / 2) * width for place in piece.span())
        if flat:
            part.decor(box((-half, left, 0), (half, right, 1), Faces("skip", top=letter)))
        else:
            part.decor(box((0, left, -half), (1, right, half), Faces("skip", front=letter)))
    return part


def double_door(
    texture: str = "temple_door", width: float = 128, height: float = 128, **keys: Value
) -> Part:
    """Two leaves across x = 0, standing on z = 0, that slide apart. The keys are `func_door`'s."""
    leaf = box((-6, 0, 0), (6, width / 2, height), Faces("works_plain", x=fit(texture)))
    half = Part().entity("func_door", leaf, **{"angle": 90, "sounds": STONE_DOOR, "lip": 4, **keys})
    return Part().add(half).add(half, mirror=True)


def button(target: str, shoot: bool = False, **keys: Value) -> Part:
    """A button, centred on the origin, that is pressed or shot."""
    look = Faces("works_plain", x=fit("+0shoot" if shoot else "+0button"))
    keys = {"angle": 180, "target": target, "lip": 2, "health": int(shoot), **keys}
    return Part().entity("func_button", box((0, -16, -16), (8, 16, 16), look), **keys)


def portal(classname: str, width: float = 96, height: float = 128, **keys: Value) -> Part:
    """A shimmering sheet across x = 0, standing on z = 0, and a trigger of that class in it."""
    half = width / 2
    part = Part().solid(box((-4, -half, 0), (4, half, height), "*teleport"))
    part.entity(classname, box((-8, -half, 0), (8, half, height), "trigger"), **keys)
    return part.light((32, 0, height / 2), 170, ICE)


def trigger(classname: str, corner: Triple, opposite: Triple, **keys: Value) -> Part:
    """An invisible block that acts when touched."""
    # Compilers cut faces up by their size in texels, even those that are never drawn.
    skin = Skin("trigger", scale=math.ceil(math.dist(corner, opposite) / 200))
    return Part().entity(classname, box(corner, opposite, skin), **keys)
