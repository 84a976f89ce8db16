"""Things that stand on every course, in each one's own materials. The runner goes along +x."""

from maps.gates import TO_HUB
from tools.kit.brushes.brush import Brush, carve
from tools.kit.brushes.fittings import NO_INTERMISSION, portal, sign, trigger
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Look, Skin, fit
from tools.kit.brushes.masonry import arch, arch_outline
from tools.kit.brushes.shapes import box, extrude

_MARKING = 128  # the side of a square of a deck's marking
FORWARDS = (0, -1, 0)  # a texture whose rows run this way is upright for the runner


def hub_door(wall: Look, frame: str, depth: float) -> Part:
    """A gate to the hub in a block that stands behind x = 0, and goes `depth` below the floor.

    It is plainer than the hub's own gates, whose textures would add a tenth to a small map.
    """
    opening = arch_outline(96, 72, steps=2)
    block = box((-64, -128, -depth), (0, 128, 208), wall)
    part = Part().detail(
        carve(block, extrude(opening, -48, 0, wall)), arch(opening, 0, 8, 16, frame)
    )
    way_out = portal("trigger_changelevel", map=TO_HUB.map_name, spawnflags=NO_INTERMISSION)
    return part.add(way_out, (-20, 0, 0)).add(sign(TO_HUB.title), (0, 0, 168))


def legend(text: str, height: float) -> Part:
    """A sign for the runner to read, on a surface at x = 0."""
    return Part().add(sign(text, height), yaw=180)


def deck_slab(length: float, width: float, depth: float, mark: str, look: Look) -> list[Brush]:
    """A floor round the origin, with a marked strip down its middle."""
    strip = Faces(top=fit(mark, 1, length // _MARKING, FORWARDS))
    slab = box((-length / 2, -width / 2, -depth), (length / 2, width / 2, 0), look)
    middle, sides = slab.divide(box((-length, -64, -2 * depth), (length, 64, 8), look))
    assert middle is not None
    return [middle.dressed(strip), *sides]


def expanse(half: float, surface: float, ceiling: float, liquid: str, sky: str, bed: str) -> Part:
    """A square of liquid under the sky. Whoever touches it is put back."""
    coarse = Skin(bed, 64)  # never seen, so it is given hardly any lightmap
    air = Faces(sky, bottom=coarse)
    part = Part().air(box((-half, -half, surface - 32), (half, half, ceiling), air))
    part.solid(box((-half, -half, surface - 32), (half, half, surface), Skin(liquid, 4)))
    return part.add(
        trigger("trigger_run_reset", (-half, -half, surface - 32), (half, half, surface + 4))
    )
