"""What each kind of building is made of."""

from collections.abc import Callable
from typing import NamedTuple

from engine.values.vec import Triple
from maps.episode.lighting import AMBER, MOONLIGHT, bulkhead, cresset
from tools.kit.brushes.fittings import CHAIN_DOOR, LAGOON, MACHINE_DOOR, STONE_DOOR
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, room, trim
from tools.kit.brushes.masonry import arch_outline
from tools.kit.brushes.shapes import Outline

SANDSTONE, BASALT = Skin("land_cliff", 3), Skin("land_basalt", 3)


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
    door_sounds=MACHINE_DOOR,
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
    door_sounds=STONE_DOOR,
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
    door_sounds=CHAIN_DOOR,
)
