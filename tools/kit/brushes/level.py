"""What a map is put together in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Self, TypeGuard, cast

from engine.values.vec import ZERO, Triple
from tools.kit.brushes.brush import Brush, Brushes, Placement, carve, each
from tools.kit.brushes.looks import Faces, Look, Skin
from tools.kit.brushes.shapes import Point, box
from tools.kit.brushes.shell import painted, shell

Value = str | float | tuple[float, ...]

UP, DOWN = -1, -2  # as the `angle` of a door or a button


@dataclass
class MapEntity:
    """Keys, and for a brush entity its brushes."""

    keys: dict[str, Value]
    brushes: list[Brush] = field(default_factory=list)

    def placed(self, placement: Placement) -> MapEntity:
        """Moved, and facing its new way."""
        keys = dict(self.keys)
        origin, angle, mangle = (keys.get(key) for key in ("origin", "angle", "mangle"))
        if isinstance(origin, tuple):
            keys["origin"] = placement.point((origin[0], origin[1], origin[2]))
        if isinstance(angle, int | float) and angle not in (UP, DOWN):
            keys["angle"] = placement.heading(angle)
        if isinstance(mangle, tuple):  # a light's has the yaw first, a camera's second
            yaw = 0 if str(keys["classname"]).startswith("light") else 1
            keys["mangle"] = (*mangle[:yaw], placement.heading(mangle[yaw]), *mangle[yaw + 1 :])
        return MapEntity(keys, placement(self.brushes))


class Part:
    """A piece of a map in coordinates of its own. Methods take brushes, or any nest of them."""

    def __init__(self) -> None:
        self.volumes: list[Brush] = []
        self.solids: list[Brush] = []
        self.details: list[Brush] = []
        self.decorations: list[Brush] = []
        self.coats: list[tuple[Brush, Look, Placement]] = []
        self.entities: list[MapEntity] = []

    def air(self, *brushes: Brushes) -> Self:
        """Open space. Volumes that touch or overlap join, and all else is walled off.

        A volume's faces are the walls, floor and ceiling round it (see `looks.room`); a `sky_`
        texture opens it to the sky. Where two share a surface, the later one's texture shows.
        """
        self.volumes += each(brushes)
        return self

    def solid(self, *brushes: Brushes) -> Self:
        """Liquids, `clip`, `hint`, and masses that are big enough to hide what is behind them."""
        self.solids += each(brushes)
        return self

    def detail(self, *brushes: Brushes) -> Self:
        """Everything else that stands in the air: solid, but ignored by visibility."""
        self.details += each(brushes)
        return self

    def decor(self, *brushes: Brushes) -> Self:
        """What is seen but not touched: lettering, vines, trim that would snag the player."""
        self.decorations += each(brushes)
        return self

    def clear(self, *cutters: Brushes) -> Self:
        """Cut away the detail and decor added so far, as where a doorway meets a skirting."""
        volumes = list(each(cutters))
        self.details = carve(self.details, volumes)
        self.decorations = carve(self.decorations, volumes)
        return self

    def paint(self, volume: Brush, look: Look) -> Self:
        """Retexture the air's walls within a volume, which must reach into them: bands, inlays.

        Fitted skins span the whole volume. `Faces(top=...)` paints floors alone.
        """
        self.coats.append((volume, look, Placement()))
        return self

    def pave(self, corner: Point, opposite: Point, skin: Skin | str) -> Self:
        """Retexture a rectangle of a floor that lies at z = 0."""
        return self.paint(box((*corner, -8), (*opposite, 8), "skip"), Faces(top=skin))

    def entity(self, classname: str, where: Triple | Brushes, **keys: Value) -> Self:
        """A point entity at an origin, or a brush entity. Give vectors as tuples."""
        if _is_point(where):
            self.entities.append(MapEntity({"classname": classname, "origin": where, **keys}))
        else:
            brushes = list(each(cast("Brushes", where)))
            self.entities.append(MapEntity({"classname": classname, **keys}, brushes))
        return self

    def light(
        self, at: Triple, brightness: float, colour: Triple = (1, 1, 1), **keys: Value
    ) -> Self:
        """A light that reaches `brightness / wait` units. `style=1` flickers, and 5 pulses."""
        return self.entity("light", at, light=brightness, _color=colour, **keys)

    def add(self, part: Part, at: Triple = ZERO, yaw: float = 0, mirror: bool = False) -> Self:
        """A copy of another part, placed as by `Placement`. A mirror reverses lettering too."""
        place = Placement(at, yaw, mirror)
        self.air(place(part.volumes)).solid(place(part.solids))
        self.detail(place(part.details)).decor(place(part.decorations))
        self.coats += [(volume, look, place.after(was)) for volume, look, was in part.coats]
        self.entities += [entity.placed(place) for entity in part.entities]
        return self


def _is_point(where: Triple | Brushes) -> TypeGuard[Triple]:
    return isinstance(where, tuple) and isinstance(where[0], int | float)


class Level(Part):
    """A whole map. The keys are the worldspawn's, such as `_sunlight`, `_minlight` and `fog`."""

    def __init__(self, title: str, **keys: Value) -> None:
        super().__init__()
        self.keys = {"message": title, **keys}

    def assemble(self) -> list[MapEntity]:
        """Every entity of the map, the world first."""
        walls = shell(self.volumes)
        for volume, look, placement in self.coats:
            walls = painted(walls, volume, look, placement)
        world = MapEntity({"classname": "worldspawn", **self.keys}, walls + self.solids)
        groups = {"func_detail": self.details, "func_detail_illusionary": self.decorations}
        extras = [MapEntity({"classname": kind}, group) for kind, group in groups.items() if group]
        return [world, *extras, *self.entities]
