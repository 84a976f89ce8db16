"""Things that stand in halls and yards."""

import itertools
import math
from collections.abc import Sequence

from engine.values.vec import Triple, Vec3
from maps.episode.styles import Style
from tools.kit.brushes.brush import Brush, Placement
from tools.kit.brushes.fittings import FIRELIGHT
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Look, Skin, fit, room, trim
from tools.kit.brushes.shapes import Outline, beam, box, lathe, prism, sweep

RAIL = 32  # too high to step over, and low enough to jump and shoot over


def deck(outline: Outline, z: float, style: Style, thickness: float = 16) -> Brush:
    """A floor in mid-air."""
    return prism(outline, z - thickness, z, Faces(trim(style.step), style.floor, style.plain))


def pool(outline: Outline, bed: float, rim: float, liquid: Look, look: Faces) -> Part:
    """A hole in a floor, full to a little below its rim."""
    return Part().air(prism(outline, bed, rim, look)).solid(prism(outline, bed, rim - 12, liquid))


def lining(style: Style) -> Faces:
    """The look of a pool's sides and bed."""
    return room(style.wall, style.floor, style.wall)


def railing(*path: Triple) -> Part:
    """A steel handrail on posts."""
    part, steel = Part(), Skin("works_rusty", 4)
    for start, end in itertools.pairwise(Vec3(*point) for point in path):
        run = end - start
        part.detail(beam(start + Vec3(0, 0, RAIL), end + Vec3(0, 0, RAIL), 4, steel))
        posts = math.ceil(run.length / 160)
        for post in range(posts + 1):
            at = start + run * (post / posts)
            part.decor(beam(at, at + Vec3(0, 0, RAIL - 2), 3, steel))
    return part


def stone_bridge(path: Sequence[Triple], style: Style) -> list[Brush]:
    """A road 112 wide between low parapets, on a keel."""
    road = [(-72, 0), (-72, -16), (-24, -56), (24, -56), (72, -16), (72, 0)]
    brushes = sweep(road, path, Faces(style.wall, style.floor))
    for near, far in ((56, 76), (-76, -56)):
        parapet = [(near, -8), (far, -8), (far, 24), (near, 24)]
        brushes += sweep(parapet, path, style.edged(style.cornice))
    return brushes


def pillar(foot: Triple, height: float, radius: float, style: Style) -> list[Brush]:
    """An eight-sided shaft that flares at both ends."""
    centre, z = foot[:2], foot[2]
    return [
        *lathe(centre, [(radius + 8, z), (radius + 8, z + 24)], style.edged(style.skirting)),
        *lathe(centre, [(radius, z + 24), (radius, z + height - 40)], style.post),
        *lathe(centre, [(radius, z + height - 40), (radius + 24, z + height)], style.plain),
    ]


def beacon(style: Style, height: float = 56, brightness: float = 300) -> Part:
    """A fire on a stone post."""
    profile = [(16, 0), (10, height - 16), (20, height)]
    part = Part().detail(lathe((0, 0), profile, style.plain, 4))
    part.entity("light_flame_large_yellow", (0, 0, height + 14), light=80, _color=FIRELIGHT)
    for side in (-1, 1):  # or the post would stand in its own black shadow
        part.light((36 * side, 36 * side, height / 2), 110, FIRELIGHT)
    return part.light((0, 0, height + 56), brightness, FIRELIGHT, wait=0.8)


def crates(*stacks: tuple[float, float, float, float]) -> list[Brush]:
    """Crates 64 square, each given by its foot and its yaw."""
    crate = box((-32, -32, 0), (32, 32, 64), fit("works_crate"))
    return [crate.placed(Placement((x, y, z), yaw)) for x, y, z, yaw in stacks]


def rubble(look: Look, *heaps: tuple[float, float, float, float]) -> list[Brush]:
    """Boulders, each given by its foot and its size."""
    return [
        boulder((x, y, z), size, size * 1.1, look, seed=round(abs(x + y)))
        for x, y, z, size in heaps
    ]


def apart(part: Part) -> Part:
    """With its detail as a brush entity, where slanting struts cannot cut up the world's faces."""
    brushes, part.details = part.details, []
    return part.entity("func_wall", brushes, _shadow=1)


def carpet(length: float) -> Part:
    """A strip of mosaic that runs east from the origin."""
    return Part().pave((0, -64), (length, 64), "temple_mosaic")
