"""The easy bunnyhop course: broad stepping stones round a ruined island, for about 50% gain."""

from maps.courses.furniture import deck_slab, expanse, hub_door, legend
from maps.courses.trail import Deck, Hop, Trail, bend
from tools.kit.brushes.brush import BOTH_SIDES, Placement
from tools.kit.brushes.fittings import brazier
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Level, Part
from tools.kit.brushes.looks import Faces, Skin, fit, trim
from tools.kit.brushes.masonry import arch_outline, spandrels
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, lathe, ngon, prism

TITLE = "The Drowned Garden"
PROFILE = "bhop"
DECK = 384
WATER = -40
ISLAND = (420, -100, 0)
ISLETS = ((-500, -1150), (2250, 700), (-1700, 700))

STONE, MOSSY = Skin("temple_block", 2), Skin("temple_mossy", 2)
ROCK = Faces(Skin("land_cliff", 8), top=Skin("land_grass", 8))


def trail() -> Trail:
    way = Trail(PROFILE, (-1500, -1700, 0), (DECK, DECK))
    way.stage(260, 0.32, bend(0, 6))
    way.stage(260, 0.38, bend(90, 7))
    way.stage(260, 0.42, [Hop(), Hop(-10), *bend(100, 6)[1:], Hop()])
    way.stage(260, 0.46, [*bend(90, 7), Hop()])
    return way


def level() -> Level:
    garden = Level(
        TITLE,
        _physics=PROFILE,
        _practice=1,
        _sunlight=290,
        _sunlight_color=(1, 0.88, 0.66),
        _sun_mangle=(75, -52, 0),
        _sunlight2=250,
        _sunlight2_color=(0.66, 0.82, 1),
        _minlight=80,
        _oversample=2,
        wateralpha=1,
        fog=(0.014, 0.46, 0.52, 0.54),
    )
    garden.add(expanse(4064, WATER, 2048, "*water", "sky_dusk", "land_cliff"))
    way = trail()
    hint = "Hold jump, and let go of forward.\nTurn left on the left key, right on the right."
    garden.add(way.zones(title=TITLE, hint=hint, prespeed=350, par=25))
    for pad in way.pads:
        garden.add(stone(), pad.at)
    garden.add(way.furnish(landing, hub_door(MOSSY, "temple_frieze", -WATER)))
    garden.add(island(), ISLAND)
    garden.add(colonnade(), (-1000, -2130, 0))
    for seed, islet in enumerate(ISLETS):
        garden.add(cypresses(seed), (*islet, 0))
    garden.add(aqueduct(), (2500, -1500, WATER), yaw=10)
    for number, (x, y) in enumerate(ngon((0, 0), 3200, 12)):
        height = 700 + number * 370 % 800
        garden.detail(boulder((x, y, WATER - 8), 660, height, ROCK, number))
    return garden


def stone() -> Part:
    return Part().detail(prism(ngon((0, 0), 80), WATER, 0, Faces(MOSSY, fit("temple_mosaic"))))


def landing(deck: Deck) -> Part:
    """A terrace. The start has fires, and the rest an arch that says how far along they are."""
    half, part = DECK // 2, Part()
    paving = Faces(MOSSY, Skin("temple_floor"))
    part.detail(deck_slab(DECK, DECK, -WATER, deck.marking, paving))
    if deck.is_start:
        plinth = prism(ngon((0, 0), 28, 4), WATER, 16, MOSSY)
        post = Part().detail(plinth).add(brazier(), (0, 0, 16))
        return part.add(post, (half + 160, half + 32, 0)).add(post, (half + 160, -half - 32, 0))
    part.detail(spandrels(arch_outline(2 * half + 64, 160), -24, 24, 448, STONE))
    for side in BOTH_SIDES:
        part.detail(side(box((-40, half + 32, WATER), (40, half + 112, 448), MOSSY)))
        vines = Faces("skip", x=fit("{land_vines"))
        part.decor(side(box((-42, half - 40, 200), (-41, half + 112, 448), vines)))
    frieze = Faces(trim("temple_frieze", scale=2), STONE, STONE)
    part.detail(box((-56, -half - 128, 448), (56, half + 128, 512), frieze))
    return part.add(legend(deck.name, 64), (-56, 0, 480))


def cypresses(seed: int) -> Part:
    """An islet with a tall tree and a short one."""
    leaves = Skin("land_grass", 3)
    part = Part().detail(boulder((0, 0, WATER - 8), 220, 80, ROCK, seed))
    for centre, height in (((-50, -40), 560 + seed * 70 % 200), ((70, 50), 380)):
        part.detail(lathe(centre, [(16, 0), (height // 8, height // 4), (0, height)], leaves, 6))
    return part


def colonnade() -> Part:
    """Columns in a row along x, of which two still bear their lintel."""
    part = Part().detail(box((-48, -40, 360), (304, 40, 416), MOSSY))
    for number, height in enumerate((360, 360, 220, 90, 300)):
        part.detail(prism(ngon((256 * number, 0), 32, 6), WATER, height, Skin("temple_column", 2)))
    return part


def island() -> Part:
    """A domed temple on a crag."""
    floor, eaves = 200, 640
    part = Part().detail(boulder((0, 0, WATER - 8), 620, 200, ROCK, 3))
    part.detail(prism(ngon((0, 0), 320), 0, floor, STONE))
    part.detail(prism(ngon(at, 28, 6), floor, eaves, STONE) for at in ngon((0, 0), 256))
    frieze = Faces(trim("temple_frieze", scale=3), STONE, STONE)
    part.detail(prism(ngon((0, 0), 320), eaves, eaves + 96, frieze))
    dome = [(296, eaves + 96), (256, eaves + 230), (150, eaves + 340), (0, eaves + 400)]
    part.detail(lathe((0, 0), dome, Skin("temple_roof", 3)))
    return part.light((0, 0, 400), 600, (1, 0.7, 0.35))


def aqueduct() -> Part:
    """Three arches that are left of one, in a row along y."""
    part, masonry, pitch = Part(), Skin("temple_mossy", 4), 512
    for y in range(0, 3 * pitch, pitch):
        place = Placement((0, y, 0))
        part.detail(place(spandrels(arch_outline(384, 480, steps=2), -56, 56, 760, masonry)))
    for y in range(-pitch // 2, 3 * pitch, pitch):
        part.detail(box((-72, y - 64, 0), (72, y + 64, 820), masonry))
    return part


RECIPES = map_recipes("fs_bhop1", level)
