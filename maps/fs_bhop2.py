"""The middle bunnyhop course: steel staging that winds between two tanks, for about 65% gain."""

from maps.courses.furniture import deck_slab, expanse, hub_door, legend
from maps.courses.trail import Deck, Trail, bend, slalom
from tools.kit.brushes.brush import BOTH_SIDES, Placement
from tools.kit.brushes.level import Level, Part
from tools.kit.brushes.looks import Faces, Skin, fit, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import beam, box, extrude, lathe, ngon, prism

TITLE = "The Settling Tanks"
PROFILE = "bhop"
DECK = (384, 320)
PAD = 64  # half a side
SLIME = -64
TANKS = ((140, -880, 0), (-380, 880, 0))
SODIUM, SICKLY = (1, 0.68, 0.34), (0.55, 1, 0.3)

STEEL, CONCRETE = Skin("works_plain", 2), Skin("works_concrete", 6)
RUST = Skin("works_rusty", 5)


def trail() -> Trail:
    way = Trail(PROFILE, (-2600, -1700, 0), DECK)
    way.stage(270, 0.52, slalom(20, 8))
    way.stage(270, 0.55, bend(180, 9, rise=8))
    way.stage(270, 0.55, bend(-180, 9, rise=-8))
    way.stage(270, 0.6, slalom(25, 8, rise=12))
    return way


def level() -> Level:
    works = Level(
        TITLE,
        _physics=PROFILE,
        _practice=1,
        _sunlight=230,
        _sunlight_color=(0.6, 0.75, 1),
        _sun_mangle=(20, -35, 0),
        _sunlight2=150,
        _sunlight2_color=(0.55, 0.7, 1),
        _minlight=80,
        _minlight_color=SICKLY,
        _oversample=2,
        slimealpha=1,
        fog=(0.02, 0.06, 0.11, 0.12),
    )
    works.add(expanse(4064, SLIME, 2304, "*slime", "sky_night", "works_plain"))
    way = trail()
    hint = "One smooth strafe to each hop.\nIn a bend, hold the inside key for longer."
    works.add(way.zones(title=TITLE, hint=hint, prespeed=350, par=28))
    for pad in way.pads:
        works.add(staging(pad.at.z), pad.at)
    door = hub_door(Skin("works_concrete", 2), "works_hazard", -SLIME)
    works.add(way.furnish(gantry, door))
    for centre in TANKS:
        works.add(tank(), centre)
    for height in (620, 760):
        works.detail(beam((*TANKS[0][:2], height), (*TANKS[1][:2], height), 96, RUST, 8))
    for yaw, distance in ((0, 3300), (90, 2500), (180, 3300), (270, 2500)):
        works.add(shed(), Placement(yaw=yaw).point((distance, 0, SLIME)), yaw)
    return works


def staging(height: float) -> Part:
    """A lit plate on one leg."""
    plate = Faces(trim("strip_amber"), fit("works_lift"), STEEL)
    part = Part().detail(box((-PAD, -PAD, -12), (PAD, PAD, 0), plate))
    part.detail(box((-24, -24, SLIME - height), (24, 24, -12), STEEL))
    return part.light((0, 0, 96), 340, SODIUM)


def gantry(deck: Deck) -> Part:
    """A deck under a girder that says how far along it is."""
    half, part = DECK[1] // 2 + 56, Part()
    plating = Faces(trim("works_hazard", scale=1.5), Skin("works_tread"), STEEL)
    part.detail(deck_slab(*DECK, 24, deck.marking, plating))
    part.detail(box((-128, -96, SLIME - deck.height), (128, 96, -24), STEEL))
    girder = Part().detail(box((-24, -half - 48, 288), (24, half + 48, 360), trim("works_beam")))
    for side in BOTH_SIDES:
        post = trim("works_beam", along=(0, 0, 1), scale=2)
        girder.detail(side(box((-16, half, SLIME - deck.height), (16, half + 32, 288), post)))
        lamp = Faces(STEEL, x=fit("light_amber"), bottom=fit("light_amber"))
        girder.decor(side(box((-16, half - 48, 256), (16, half - 16, 288), lamp)))
        girder.light(side.point((-64, half - 64, 200)), 440, SODIUM)
    if deck.is_start:
        return part.add(girder, (96, 0, 0))
    return part.add(girder).add(legend(deck.name, 56), (-24, 0, 324))


def tank() -> Part:
    """It is floodlit from below, and banded with lamps."""
    radius, top, sides = 440, 900, 12
    part = Part().detail(prism(ngon((0, 0), radius + 32, sides), SLIME, 96, CONCRETE))
    part.detail(lathe((0, 0), [(radius, 96), (radius, top), (96, top + 220)], RUST, sides))
    for z, texture in ((360, "works_hazard"), (top - 64, "strip_amber")):
        band = Faces(trim(texture, scale=4), RUST, RUST)
        part.detail(prism(ngon((0, 0), radius + 16, sides), z, z + 56, band))
    for x, y in ngon((0, 0), radius + 200, 6):
        part.light((x, y, 260), 420, SODIUM, wait=0.6)
    return part


def shed() -> Part:
    """A long hall with a saw-tooth roof and a chimney. Its front is at x = 0, facing west."""
    half, tooth, eaves = 2048, 1024, 640
    part = Part().detail(box((0, -half, 0), (640, half, eaves), CONCRETE))
    part.decor(box((-16, -half, 96), (0, half, 288), Faces(STEEL, x=trim("works_pipes", scale=4))))
    for y in range(-half, half, tooth):
        roof = [(y, eaves), (y + tooth, eaves), (y + tooth, eaves + 384)]
        part.detail(extrude(roof, -48, 640, Skin("works_rusty", 8)))
        windows = Faces(STEEL, x=fit("strip_ice", 3))
        part.decor(box((-8, y + 128, 440), (0, y + tooth - 128, 520), windows))
        part.light((-240, y + tooth / 2, 64), 380, SICKLY, wait=0.5)
    part.detail(lathe((320, 512), [(170, eaves), (110, 2000)], CONCRETE))
    part.decor(prism(ngon((320, 512), 124), 1900, 1980, trim("strip_amber", scale=4)))
    return part


RECIPES = map_recipes("fs_bhop2", level)
