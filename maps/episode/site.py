"""A level that dresses its own walls, and leaves the dressing out wherever they are pierced."""

import itertools
import math
from collections.abc import Sequence

from engine.values.vec import Triple, Vec3
from maps.episode.styles import Style
from tools.kit.brushes.brush import Brush, Brushes, Placement, carve, each
from tools.kit.brushes.land import cliff
from tools.kit.brushes.level import Level, MapEntity, Part, Value
from tools.kit.brushes.looks import Faces, Look, Skin, fit, room, trim
from tools.kit.brushes.masonry import arch, arch_outline, band, moulding, offset
from tools.kit.brushes.shapes import Outline, Point, box, extrude, prism, rectangle, stairs, sweep

BAY = 208  # about this far from one pilaster to the next
FRAME = 12  # how far a doorway's frame stands out from its wall
PEN = Vec3(-2048, 0, -1536)  # where monsters wait to be teleported in
STALL = 128


class Site(Level):
    """A level under construction. Outlines run anticlockwise, so a wall's room is on its left."""

    def __init__(self, title: str, **keys: Value) -> None:
        super().__init__(title, **keys)
        self._openings: list[Brush] = []
        self._trims: list[Brush] = []
        self._fixtures: list[tuple[Part, Placement]] = []
        self._stalls = 0

    def pierce(self, *brushes: Brushes) -> None:
        """Keep these volumes clear of mouldings, rock, pilasters and panels."""
        self._openings += each(brushes)

    def hall(self, outline: Outline, floors: Sequence[float], top: float, style: Style) -> None:
        """A lit room under a coved ceiling, with a storey of dressing at each of `floors`."""
        self.air(prism(outline, floors[0], top, style.air))
        self.walls([*outline, outline[0]], floors, top - 48, style)
        cove = [(0, top - 48), (64, top), (0, top)]
        self._trims += moulding(outline, cove, style.plain._replace(scale=4))
        self._corner_posts(outline, floors[0], top - 48, style)
        x, y = (sum(values) / len(outline) for values in zip(*outline, strict=True))
        reach = 1.9 * max(math.dist(corner, (x, y)) for corner in outline)
        self.light((round(x), round(y), top - 96), 190, style.glow, _falloff=round(reach))

    def nave(
        self,
        start: Triple,
        end: Triple,
        width: float,
        spring: float,
        style: Style,
        upper: float = 0,
    ) -> None:
        """A hall under a pointed vault, perhaps with an `upper` storey at that height."""
        run, half = Vec3(*end) - start, width / 2
        place, vault = Placement(start, run.yaw), arch_outline(width, spring, point=0.25, steps=4)
        self.air(place(extrude(vault, 0, run.length, style.air)))
        plan = [place.point((x, y, 0))[:2] for x, y in rectangle((0, -half), (run.length, half))]
        floors = [start[2], start[2] + upper] if upper else [start[2]]
        self.walls([*plan, plan[0]], floors, start[2] + spring, style)
        rib, bays = offset(vault[1:-1], 16, closed=False), _bays(run.length)
        for bay in range(1, bays):
            x = round(run.length * bay / bays)
            self.detail(place(arch(rib, x - 16, x + 16, 20, style.frame)))
            self.light(place.point((x - BAY / 2, 0, spring)), 105, style.glow, wait=0.2)

    def walls(self, path: Outline, floors: Sequence[float], top: float, style: Style) -> None:
        """Mouldings, pilasters, lamps and panels along a line of walls."""
        closed = path[0] == path[-1]
        line = path[:-1] if closed else path
        courses = [(band(6, floors[0], floors[0] + 24), style.skirting)]
        courses += [(band(6, z - 32, z), style.cornice) for z in (*floors[1:], top)]
        ledge = style.plain._replace(scale=8)  # too narrow to need a fine lightmap
        for profile, texture in courses:
            look = Faces(trim(texture, scale=1.25), ledge, ledge)
            self._trims += moulding(line, profile, look, closed)
        for start, end in itertools.pairwise(path):
            self._dress(Vec3(*start, 0), Vec3(*end, 0), [*floors, top], style)

    def _corner_posts(self, outline: Outline, bottom: float, top: float, style: Style) -> None:
        """Between two walls that are too short to have pilasters of their own."""
        for n, corner in enumerate(outline):
            ways = [Vec3(*outline[m], 0) - (*corner, 0) for m in (n - 1, (n + 1) % len(outline))]
            if all(_bays(way.length) == 1 for way in ways):
                inwards = (ways[0].normalized() + ways[1].normalized()).normalized()
                x, y, _ = inwards * 6 + (*corner, 0)
                place = Placement((round(x), round(y), bottom), round(inwards.yaw, 1))
                self._fixtures.append((_pilaster(top - bottom, style), place))

    def _dress(self, start: Vec3, end: Vec3, heights: Sequence[float], style: Style) -> None:
        run = end - start
        bays = _bays(run.length)
        for storey, (low, high) in enumerate(itertools.pairwise(heights)):
            for half_bays in range(1, 2 * bays):
                x, y, _ = start + run * (half_bays / bays / 2)
                if half_bays % 2:
                    fixture = _panel(high - low, style.panels[storey > 0], style)
                else:
                    fixture = _pilaster(high - low, style)
                self._fixtures.append((fixture, Placement((round(x), round(y), low), run.yaw + 90)))

    def cliffs(self, path: Outline, profile: Outline, look: Look, cell: float = 224) -> None:
        """Rock along a line of walls. The profile is (depth, z) pairs going up."""
        for start, end in itertools.pairwise(path):
            self._trims += cliff(start, end, profile, look, len(self._trims), cell)

    def sky(self, corner: Triple, opposite: Triple, texture: str, ground: Skin) -> None:
        """The open air over the roofs."""
        self.air(box(corner, opposite, room(texture, ground, texture)))

    def passage(self, path: Sequence[Triple], style: Style, porches: Point = (0, 0)) -> None:
        """A lit way from one wall to another, with steps where it climbs.

        It must be level where it turns. `porches` carry its two ends on through a cliff.
        """
        self.air(sweep(style.doorway, path, style.air))
        points = [Vec3(*point) for point in path]
        for start, end in itertools.pairwise(points):
            self._furnish(start, end, style)
        for (mouth, inner), porch in zip((points[:2], points[:-3:-1]), porches, strict=True):
            self.doorway(mouth, (mouth - inner).yaw, style, porch)

    def doorway(self, at: Triple, yaw: float, style: Style, porch: float = 0) -> None:
        """The frame round the mouth of a passage, facing `yaw`."""
        place = Placement(at, yaw)
        self.detail(place(arch(style.doorway, 0, FRAME + porch, 16, style.frame)))
        around = offset(style.doorway, -8, closed=False)
        self.pierce(place(extrude(around, -8, FRAME + porch + 48, style.plain)))

    def _furnish(self, start: Vec3, end: Vec3, style: Style) -> None:
        low, high = sorted((start, end), key=lambda point: point.z)
        length, rise = (high - low).with_z(0).length, high.z - low.z
        place = Placement(low, (high - low).yaw)
        if rise:
            self.detail(place(stairs((0, -64, 0), (length, 64, rise), 0, style.steps)))
        if length < 160:
            self.light(place.point((length / 2, 0, 96)), 140, style.glow, wait=0.7)
            return
        lining = Part().add(style.lamp(), at=(0, -56, 88), yaw=90)
        lining.decor(arch(offset(style.doorway, 8, closed=False), -12, 12, 12, style.frame))
        ribs = round(length / 300)
        for share in ((rib + 0.5) / ribs for rib in range(ribs)):
            self.add(lining, place.point((round(length * share), 0, rise * share)), place.yaw)

    def stall(self) -> Vec3:
        """A place of its own, out of the player's sight and hearing, for a monster to wait."""
        self._stalls += 1
        return PEN + Vec3(STALL * self._stalls, 0, 0)

    def assemble(self) -> list[MapEntity]:
        whole = Level("", **self.keys).add(self).detail(carve(self._trims, self._openings))
        for fixture, place in self._fixtures:
            brushes = place(fixture.details)
            if not any(brush.divide(gap)[0] for gap in self._openings for brush in brushes):
                whole.add(fixture, place.at, place.yaw)
        far_end = PEN + Vec3(STALL * (self._stalls + 1), STALL / 2, STALL)
        whole.air(box(PEN - (0, STALL / 2, 0), far_end, Skin("works_plain", 8)))
        return whole.assemble()


def _bays(length: float) -> int:
    """An odd number, so that a doorway in the middle of a wall falls between two pilasters."""
    return max(1, 2 * round((length / BAY - 1) / 2) + 1)


def _pilaster(height: float, style: Style) -> Part:
    corbel = [(0, height - 72), (12, height - 72), (28, height - 32), (28, height), (0, height)]
    part = Part().detail(box((0, -16, 0), (12, 16, height - 72), style.post))
    part.detail(Placement(yaw=-90)(extrude(corbel, -16, 16, style.post)))
    return part.add(style.lamp(), at=(12, 0, min(104, height - 88)))


def _panel(height: float, texture: str, style: Style) -> Part:
    """As large as suits the storey; a low one has none."""
    scale = 1.5 if height > 300 else 1
    width, tall = (side * scale for side in style.panel_size)
    if tall > height - 64:
        return Part()
    foot, look = (height - 8 - tall) // 2, Faces(style.plain, front=fit(texture))
    return Part().detail(box((0, -width / 2, foot), (3, width / 2, foot + tall), look))
