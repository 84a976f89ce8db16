"""The surf course: eight ramps that wind down round a lighthouse to the sea."""

import itertools

from engine.values.vec import Vec3
from maps.courses.furniture import deck_slab, expanse, hub_door, legend
from maps.courses.trail import Stop, standing, waypoints
from tools.kit.brushes.brush import BOTH_SIDES, Placement
from tools.kit.brushes.fittings import trigger
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Level, Part, Value
from tools.kit.brushes.looks import Faces, Skin, fit, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, hull, lathe, ngon, prism

TITLE = "The Lighthouse"
RAMPS, TURN = 8, 30
LENGTH, HALF_WIDTH, HEIGHT = 1920, 352, 448  # the faces are 52 degrees steep
FALL = 64  # along a ramp
GAP, DROP = 480, 160  # from one to the next
CHECKPOINTS = (3, 6)  # the ramps that begin with one, which are square to the world
PERCH = 608  # above a ramp's ridge: where a fall comes back to
FIRST = Vec3(-960, -4480, 2176)
HALF, CELL = 10240, 2048
SEA = 0
HARBOUR_MOUTH = 5  # the place in the ring of crags that the finish takes

WHITEWASH, ROCK = Skin("temple_smooth", 8), Faces(Skin("land_cliff", 20), Skin("land_grass", 20))
DECKING = Faces(trim("strip_amber"), Skin("temple_planks", 2), WHITEWASH)


def ridges() -> list[Stop]:
    """Where each ramp's ridge begins; and last, where one more would."""
    stops = [Stop(FIRST, 0)]
    for _ in range(RAMPS):
        at, yaw = stops[-1]
        turn = TURN if len(stops) < RAMPS - 1 else 0
        end = Placement(at, yaw).point((LENGTH, 0, -FALL))
        start = Placement(end, yaw + turn / 2).point((GAP, 0, -DROP))
        stops.append(Stop(Vec3(*map(round, start)), yaw + turn))
    return stops


def route() -> list[Vec3]:
    """Along the inner face of each ramp, a third of the way down."""
    line = ((128, -128 * FALL / LENGTH), (LENGTH, -FALL))
    return [
        Placement(*ridge).point((x, HALF_WIDTH / 3 + 24, z - HEIGHT / 3))
        for ridge in ridges()[:-1]
        for x, z in line
    ]


def level() -> Level:
    coast = Level(
        TITLE,
        _physics="surf",
        _practice=1,
        _sunlight=250,
        _sunlight_color=(1, 0.84, 0.68),
        _sun_mangle=(-60, -38, 0),
        _sunlight2=260,
        _sunlight2_color=(0.7, 0.82, 1),
        _minlight=130,
        _minlight_color=(0.7, 0.8, 1),
        wateralpha=1,
        fog=(0.0052, 0.5, 0.47, 0.55),
    )
    coast.add(expanse(HALF, SEA, 5120, "*water", "sky_dusk", "land_cliff"))
    *ramps, last = ridges()
    for ridge in ramps:
        coast.add(ramp(ridge.at.z), *ridge)
    for order, number in enumerate(CHECKPOINTS, 1):
        coast.add(checkpoint(order, ramps[number].at.z), *ramps[number])
    coast.add(start(), *ramps[0]).add(harbour(last.at.z), *last)
    coast.add(waypoints(route())).add(nets()).add(lighthouse())
    for number, (x, y) in enumerate(ngon((0, 0), 7900, 14)):
        if number != HARBOUR_MOUTH:
            height = 2500 + number * 730 % 1700
            coast.detail(boulder((x, y, SEA - 8), 1900, height, ROCK, number))
    return coast


def ramp(height: float) -> Part:
    """Its ridge begins at the origin, and a pier holds it over the sea."""
    section = ((0, 0), (HALF_WIDTH, -HEIGHT), (-HALF_WIDTH, -HEIGHT))
    corners = [(x, y, z - fall) for x, fall in ((0, 0), (LENGTH, FALL)) for y, z in section]
    stripes = Skin("pad_surf", 4, down=2, along=(LENGTH, 0, -FALL))
    part = Part().detail(hull(corners, Faces(stripes, bottom=WHITEWASH, x=WHITEWASH)))
    for x, fall in ((0, 0), (LENGTH, FALL)):
        part.add(beacon(), (x, 0, -fall))
    pier = [(150, SEA - height), (90, -HEIGHT - FALL / 4)]
    if pier[1][1] > pier[0][1]:
        part.detail(lathe((LENGTH / 2, 0), pier, WHITEWASH, 4))
    return part


def beacon() -> Part:
    """Marks an end of a ridge from afar. Nothing collides with it."""
    lamp = Faces(fit("light_lantern"), WHITEWASH, WHITEWASH)
    return Part().decor(box((-20, -20, -16), (20, 20, 48), lamp))


def start() -> Part:
    """A jetty that ends beside the first ramp's ridge."""
    deck = Part().detail(deck_slab(384, 256, 16, "pad_start", DECKING))
    deck.add(hub_door(Skin("temple_smooth", 2), "strip_amber", 16), (-192, 0, 0))
    hint = "On a ramp, hold only the side key towards it,\nand look along it. Never press forward."
    keys: dict[str, Value] = {"title": TITLE, "hint": hint, "prespeed": 350, "par": 24}
    deck.add(trigger("trigger_run_start", (-192, -128, 0), (192, 128, 256), angle=0, **keys))
    deck.entity("info_player_start", standing((0, 0, 0)), angle=0)
    return Part().add(deck, (-192, 200, -48))


def checkpoint(order: int, height: float) -> Part:
    """A frame to fly through, which stands in the sea. Its lintel is the perch."""
    half, name, part = HALF_WIDTH + 352, f"perch{order}", Part()
    lintel = Faces(WHITEWASH, Skin("pad_checkpoint", 2))
    part.detail(box((-192, -half, PERCH - 128), (0, half, PERCH), lintel))
    for side in BOTH_SIDES:
        lamps = Faces(WHITEWASH, x=trim("strip_amber", along=(0, 0, 1), scale=6))
        part.detail(side(box((-128, half, SEA - height), (-64, half + 64, PERCH), lamps)))
    part.add(legend(f"{order}/{len(CHECKPOINTS) + 1}", 112), (-192, 0, PERCH - 64))
    part.entity("info_null", standing((-112, 144, PERCH)), targetname=name, angle=0)
    zone = (-128, -2 * half, -2 * HEIGHT), (0, 2 * half, 2 * PERCH)
    return part.add(trigger("trigger_run_checkpoint", *zone, order=order, target=name))


def harbour(height: float) -> Part:
    """The finish: a broad quay, with a wall to stop against."""
    top, half, length = 64 - height, 640, 1536
    quay = Faces(WHITEWASH, Skin("pad_finish", 4))
    part = Part().detail(box((-128, -half, SEA - height), (length, half, top), quay))
    part.detail(box((length, -half, SEA - height), (length + 128, half, top + 640), WHITEWASH))
    part.add(legend("FINISH", 224), (length, 0, top + 440))
    zone = (-120, -half + 8, top), (length, half - 8, top + 1536)
    return part.add(trigger("trigger_run_finish", *zone))


def nets() -> Part:
    """Zones just under the ramps, so that nobody has to fall all the way to the sea."""
    part, line, reach = Part(), route(), CELL / 2 + 2 * HALF_WIDTH
    for x, y in itertools.product(range(-HALF + CELL // 2, HALF, CELL), repeat=2):
        near = [at.z for at in line if max(abs(at.x - x), abs(at.y - y)) < reach]
        if near and (top := round(min(near) - HEIGHT - FALL)) > SEA + HEIGHT:
            corners = (x - CELL / 2, y - CELL / 2, top - 256), (x + CELL / 2, y + CELL / 2, top)
            part.add(trigger("trigger_run_reset", *corners))
    return part


def lighthouse() -> Part:
    part = Part().detail(boulder((0, 0, SEA - 8), 1500, 800, ROCK, 5))
    stripes = itertools.cycle((Skin("temple_smooth", 12), Skin("works_rusty", 12)))
    for storey, skin in zip(range(5), stripes, strict=False):
        taper = [(520 - 44 * step, 500 + 560 * step) for step in (storey, storey + 1)]
        part.detail(lathe((0, 0), taper, skin))
    part.detail(lathe((0, 0), [(300, 3220), (440, 3380)], WHITEWASH))
    part.detail(prism(ngon((0, 0), 240), 3380, 3720, fit("light_lantern")))
    return part.detail(lathe((0, 0), [(330, 3720), (0, 4150)], Skin("works_rusty", 8)))


RECIPES = map_recipes("fs_surf", level)
