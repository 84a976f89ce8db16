"""Strafe pads as in Quake III: three rows in the void, with gaps that grow."""

from itertools import pairwise

from maps.courses.furniture import deck_slab, hub_door, legend
from maps.courses.trail import Deck, Trail, bend
from tools.kit.brushes.brush import BOTH_SIDES, Brush
from tools.kit.brushes.fittings import ICE, sign, trigger
from tools.kit.brushes.level import Level, Part
from tools.kit.brushes.looks import Faces, Look, Skin, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, extrude, hull, lathe, ngon, prism, rectangle

TITLE = "The Night Array"
PROFILE = "vq3"
DECK = (512, 448)
PAD = (80, 144)  # half its length, and half its width
SPACE = (6144, 3072, 2048)  # half the sky's size
LOST = -160  # the depth of a fall
ROW_FLOORS = ("grid_teal", "grid_slate", "grid_orange")

PLATING = Skin("works_plain", 3)


def trail() -> Trail:
    way = Trail(PROFILE, (-4800, 0, 0), DECK)
    way.stage(360, 0.3, bend(0, 5))
    way.stage(380, 0.45, bend(0, 6))
    way.stage(400, 0.6, bend(0, 7))
    return way


def level() -> Level:
    array = Level(
        TITLE,
        _physics=PROFILE,
        _practice=1,
        _sunlight=300,
        _sunlight_color=(0.9, 0.95, 1),
        _sun_mangle=(40, -42, 0),
        _sunlight2=130,
        _sunlight2_color=(0.6, 0.7, 1),
        _sunlight3=260,
        _sunlight3_color=(0.6, 0.35, 1),
        _minlight=50,
        _oversample=2,
        fog=(0.011, 0.05, 0.05, 0.13),
    )
    x, y, z = SPACE
    array.air(box((-x, -y, -z), SPACE, "sky_night"))
    array.add(trigger("trigger_run_reset", (-x, -y, -z), (x, y, LOST)))
    way = trail()
    hint = "Hold forward and a side key, and turn gently.\nTap jump: holding it costs speed."
    array.add(way.zones(title=TITLE, hint=hint, prespeed=560, par=15))
    for pads, floor in zip(way.stages, ROW_FLOORS, strict=True):
        for number, pad in enumerate(pads, 1):
            array.add(strafe_pad(number, floor), pad.at)
    door = hub_door(Skin("works_panel"), "strip_ice", 16)
    array.add(way.furnish(station, door))
    for number, east in enumerate(range(-3400, 5200, 1700)):
        side = (-1) ** number
        array.add(dish(), (east, side * (1300 + number % 3 * 300), -300 + number % 3 * 200))
    return array


def keel(half: tuple[float, float], top: float, depth: float) -> Brush:
    """What a floating floor tapers to."""
    x, y = half
    corners = [(*corner, top) for corner in rectangle((-x, -y), (x, y))]
    return hull([*corners, (0, -y / 3, top - depth), (0, y / 3, top - depth)], PLATING)


def edged(floor: str) -> Look:
    return Faces(trim("strip_ice"), Skin(floor), PLATING)


def strafe_pad(number: int, floor: str) -> Part:
    x, y = PAD
    part = Part().detail(box((-x, -y, -16), (x, y, 0), edged(floor)), keel(PAD, -16, 96))
    return part.add(sign(str(number), 64, flat=True), yaw=180)


def station(deck: Deck) -> Part:
    """A deck within a ring of light that says how far along it is."""
    part = Part().detail(deck_slab(*DECK, 16, deck.marking, edged("works_tread")))
    part.detail(keel((DECK[0] / 2, DECK[1] / 2), -16, 260))
    inner, outer = (ngon((0, 40), radius) for radius in (400, 480))
    ring = Part()
    for (a, d), (b, c) in pairwise(zip([*inner, inner[0]], [*outer, outer[0]], strict=True)):
        glow = trim("strip_ice", along=(0, b[0] - a[0], b[1] - a[1]), scale=4)
        ring.detail(extrude([a, b, c, d], -32, 32, Faces(PLATING, x=glow)))
    ring.detail(box((-24, -176, 344), (24, 176, 440), PLATING))
    ring.add(legend(deck.name, 72), (-24, 0, 392))
    ring.light((-128, 0, 160), 330, ICE)
    return part.add(ring, (DECK[0] / 2 + 400 if deck.is_start else 0, 0, 0))


def dish() -> Part:
    """An aerial that hangs beside the course."""
    panels = Skin("works_panel", 6)
    part = Part().detail(lathe((0, 0), [(0, -900), (90, -160), (90, 0), (520, 260)], panels))
    part.decor(prism(ngon((0, 0), 528), 260, 300, Faces(trim("strip_amber", scale=4), panels)))
    part.detail(lathe((0, 0), [(48, 300), (0, 1200)], PLATING, 4))
    part.light((-700, 0, -200), 520, ICE, wait=0.35)
    for side in BOTH_SIDES:
        part.detail(side(box((-140, 90, -140), (140, 760, -124), Skin("grid_slate", 5))))
    return part


RECIPES = map_recipes("fs_strafe", level)
