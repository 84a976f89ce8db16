"""The hard bunnyhop course: basalt columns that spiral in over lava, for about 80% gain.

It is run in `qw`, so every hop must be timed.
"""

from engine.values.vec import Vec3
from maps.courses.furniture import deck_slab, expanse, hub_door, legend
from maps.courses.trail import Deck, Trail, bend, slalom
from tools.kit.brushes.brush import Brush, Placement
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Level, Part
from tools.kit.brushes.looks import Faces, Skin, fit, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, hull, lathe, ngon, prism

TITLE = "The Caldera"
PROFILE = "qw"
DECK = (384, 320)
PAD = 56  # from the middle to a side
LAVA = -72
LAVA_FALLS = (0, 5, 7, 12)  # the crags that have one
BY_THE_COURSE = 2  # the crag that must be slim, or it would stand on a pad
GLOW, COLD = (1, 0.42, 0.16), (0.6, 0.72, 1)

BLOCKS, BASALT = Skin("deep_block", 2), Skin("land_basalt", 3)


def trail() -> Trail:
    way = Trail(PROFILE, (-200, -2500, 0), DECK)
    way.stage(400, 0.66, bend(90, 10))
    way.stage(400, 0.68, [*slalom(25, 4, rise=16), *bend(90, 6, rise=-8)])
    way.stage(400, 0.7, bend(90, 9, rise=8))
    way.stage(400, 0.74, bend(180, 9, rise=8))
    return way


def level() -> Level:
    caldera = Level(
        TITLE,
        _physics=PROFILE,
        _practice=1,
        _sunlight=220,
        _sunlight_color=COLD,
        _sun_mangle=(60, -55, 0),
        _sunlight2=130,
        _sunlight2_color=(1, 0.6, 0.5),
        _minlight=70,
        _minlight_color=GLOW,
        _oversample=2,
        lavaalpha=1,
        fog=(0.017, 0.2, 0.05, 0.03),
    )
    caldera.add(expanse(4064, LAVA, 3072, "*lava", "sky_ember", "land_basalt"))
    way = trail()
    hint = "Start with a circle jump.\nPress jump afresh just before each landing."
    caldera.add(way.zones(title=TITLE, hint=hint, prespeed=500, par=29))
    for pad in way.pads:
        caldera.add(basalt_column(pad.at.z), pad.at)
    caldera.add(way.furnish(altar, hub_door(BLOCKS, "deep_runes", -LAVA)))
    beyond = Placement(*way.decks[-1]).point((DECK[0] / 2 + 360, 0, 0))
    caldera.add(spire(), beyond.with_z(LAVA))
    for number, (x, y) in enumerate(ngon((0, 0), 3300, 14)):
        height = 1100 + number * 530 % 1300
        radius = 400 if number == BY_THE_COURSE else 600
        caldera.detail(boulder((x, y, LAVA - 8), radius, height, Skin("land_basalt", 12), number))
        if number in LAVA_FALLS:
            caldera.solid(Placement((x, y, LAVA), Vec3(x, y, 0).yaw)(lava_fall(height * 0.7)))
        caldera.light((x * 0.78, y * 0.78, 100), 420, GLOW, wait=0.3)
    return caldera


def lava_fall(height: float) -> Brush:
    """It runs down the west side of a crag that stands on the origin."""
    foot = [(x, y, 0) for x in (-700, 0) for y in (-130, 130)]
    return hull([*foot, *((x, y, height) for x in (-420, 0) for y in (-40, 40))], Skin("*lava", 4))


def basalt_column(height: float) -> Part:
    """Its cap is lit coldly, which tells it from the fire."""
    cap = Faces(trim("strip_ice"), Skin("deep_block"), BASALT)
    part = Part().detail(prism(ngon((0, 0), PAD, 6), -12, 0, cap))
    part.detail(prism(ngon((0, 0), PAD - 16, 4), LAVA - height, -12, BASALT))
    return part.light((0, 0, 80), 380, COLD)


def altar(deck: Deck) -> Part:
    """A deck. After the start, two horns hold a lintel that says how far along it is."""
    half, foot, part = DECK[1] // 2 + 40, LAVA - deck.height, Part()
    paving = Faces(trim("deep_runes", scale=1.5), Skin("deep_block"), BLOCKS)
    part.detail(deck_slab(*DECK, 40, deck.marking, paving))
    part.detail(box((-160, -128, foot), (160, 128, -40), BLOCKS))
    if deck.is_start:
        return part.light((0, 0, 160), 300, COLD)
    horn = [(x, half + y, foot) for x in (-48, 48) for y in (0, 128)]
    horn += [(x, half + y, 340) for x in (-28, 28) for y in (0, 64)] + [(0, half - 24, 640)]
    part.detail(box((-20, -half, 272), (20, half, 340), paving))
    part.detail(hull(horn, BLOCKS), Placement(mirror=True)(hull(horn, BLOCKS)))
    part.add(legend(deck.name, 56), (-20, 0, 306))
    return part.light((-160, 0, 120), 320, (1, 0.7, 0.5))


def spire() -> Part:
    """The tower that the course winds in to."""
    part, stone = Part(), Skin("deep_block", 5)
    tiers = ((340, 0, 620), (250, 620, 1240), (160, 1240, 1760))
    for radius, bottom, top in tiers:
        arcade = Faces(fit("deep_arcade"), stone, stone)
        part.detail(prism(ngon((0, 0), radius), bottom, top - 96, arcade))
        runes = Faces(trim("deep_runes", scale=3), stone, stone)
        part.detail(prism(ngon((0, 0), radius + 32), top - 96, top, runes))
        for x, y in ngon((0, 0), radius + 160, 4):
            part.light((x, y, bottom + 160), 520, GLOW, wait=0.7)
    part.detail(lathe((0, 0), [(150, 1760), (0, 2700)], Skin("deep_embers", 4)))
    for x, y in ngon((0, 0), 230, 4):
        part.detail(lathe((x, y), [(48, 620), (0, 1150)], stone, 4))
    return part


RECIPES = map_recipes("fs_bhop3", level)
