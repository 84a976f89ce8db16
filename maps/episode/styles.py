"""What each kind of building is made of."""

from collections.abc import Callable
from typing import NamedTuple

from engine.vec import Triple
from tools.kit.brushes.fittings import FIRELIGHT, LAMP_COLOURS
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, fit, room, trim
from tools.kit.brushes.masonry import arch_outline
from tools.kit.brushes.shapes import Outline, box, hull

AMBER, COLD = LAMP_COLOURS["light_amber"], (0.6, 0.8, 1.0)
LAVA_LIGHT, LAGOON, SICKLY = (1.0, 0.42, 0.16), (0.3, 1.0, 0.85), (0.6, 1.0, 0.3)
MOONLIGHT = (0.5, 0.68, 1.0)
SANDSTONE, BASALT = Skin("land_cliff", 3), Skin("land_basalt", 3)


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


class Style(NamedTuple):
    """Textures by their use, and the shape and light that go with them."""

    wall: Skin | str
    floor: Skin | str
    ceiling: Skin | str
    plain: Skin
    skirting: str
    cornice: str
    post: Skin
    frame: str
    step: str
    door: str
    panels: tuple[str, str]  # between the posts: of the ground floor, and of those above
    panel_size: tuple[int, int]
    doorway: Outline
    lamp: Callable[[], Part]
    glow: Triple  # the colour of the light that fills a hall
    door_sounds: int

    @property
    def air(self) -> Faces:
        return room(self.wall, self.floor, self.ceiling)

    @property
    def steps(self) -> Faces:
        return Faces(trim(self.step), self.plain, self.plain)

    def edged(self, texture: str) -> Faces:
        """The look of a slab or a moulding, with a trim round its edge."""
        return Faces(trim(texture, scale=1.25), self.plain, self.plain)


WORKS = Style(
    wall=Skin("works_concrete", 1.5),
    floor=Skin("works_floor", 1.25),
    ceiling=Skin("works_ribbed", 2),
    plain=Skin("works_plain", 2),
    skirting="works_trim",
    cornice="works_beam",
    post=Skin("works_rusty", 1.5),
    frame="works_beam",
    step="works_trim",
    door="works_door",
    panels=("works_panel", "works_vent"),
    panel_size=(96, 96),
    doorway=((64, 0), (64, 112), (32, 144), (-32, 144), (-64, 112), (-64, 0)),
    lamp=bulkhead,
    glow=(0.8, 0.9, 1.0),
    door_sounds=2,
)
MINE = WORKS._replace(
    wall=Skin("land_cliff", 2),
    floor=Skin("land_dirt", 2),
    ceiling=Skin("land_cliff", 2),
    frame="temple_planks",
    glow=AMBER,
)
TEMPLE = Style(
    wall=Skin("temple_block", 1.5),
    floor=Skin("temple_floor", 1.5),
    ceiling=Skin("temple_brick", 2),
    plain=Skin("temple_smooth", 2),
    skirting="temple_plinth",
    cornice="temple_frieze",
    post=Skin("temple_column", 1.5),
    frame="temple_step",
    step="temple_step",
    door="temple_door",
    panels=("temple_niche", "temple_window"),
    panel_size=(56, 112),
    doorway=arch_outline(128, 96),
    lamp=cresset,
    glow=MOONLIGHT,
    door_sounds=1,
)
CRYPT = TEMPLE._replace(
    wall=Skin("temple_mossy", 1.5), floor=Skin("temple_paving", 1.5), glow=LAGOON
)
DEEP = Style(
    wall=Skin("deep_brick", 1.5),
    floor=Skin("deep_honeycomb", 1.5),
    ceiling=Skin("deep_block", 2),
    plain=Skin("deep_smooth", 2),
    skirting="deep_trim",
    cornice="deep_runes",
    post=Skin("deep_column", 1.5),
    frame="deep_runes",
    step="deep_trim",
    door="deep_door",
    panels=("deep_arcade", "deep_arcade"),
    panel_size=(64, 128),
    doorway=arch_outline(128, 88, point=0.6, steps=2),
    lamp=cresset,
    glow=(0.75, 0.72, 1.0),
    door_sounds=3,
)
