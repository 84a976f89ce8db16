"""What moves, locks and ambushes. Those in a wall stand at `at`, and face `yaw` into the room."""

from engine.values.vec import Triple
from maps.episode.lighting import COLD, GOLDEN, SICKLY
from maps.episode.population import ALWAYS, DEAF, monster
from maps.episode.site import Site
from maps.episode.styles import Style
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import CHAIN_DOOR, button, double_door, portal, trigger
from tools.kit.brushes.level import UP, Part, Value
from tools.kit.brushes.looks import Faces, fit, room, trim
from tools.kit.brushes.shapes import box, extrude

LOCKS = {"silver": (16, COLD), "gold": (8, GOLDEN)}  # the spawnflag, and the light
STAYS_OPEN = -1  # as a `wait`
WOODEN_BUTTON = 1  # as its `sounds`
SILENT = 2  # a spawnflag of trigger_teleport
DOOR_HEIGHT = 176  # enough for the doorway of any style


def door(site: Site, at: Triple, yaw: float, style: Style, **keys: Value) -> None:
    """Two leaves, a little way inside a passage."""
    height = max(z for _, z in style.doorway)
    leaves = double_door(style.door, 128, height, sounds=style.door_sounds, _minlight=50, **keys)
    site.add(Part().add(leaves, at=(-24, 0, 0)), at, yaw)


def locked_door(
    site: Site, at: Triple, yaw: float, style: Style, metal: str, **keys: Value
) -> None:
    """A door that needs a key, between two lit signs of it."""
    flag, colour = LOCKS[metal]
    door(site, at, yaw, style, spawnflags=flag, **keys)
    signs, look = Part(), Faces(style.plain, front=fit(f"key_{metal}"))
    for y in (-100, 100):
        signs.detail(box((0, y - 20, 0), (20, y + 20, 40), style.plain))
        signs.detail(box((0, y - 20, 40), (20, y + 20, 120), look))
        signs.light((56, y, 80), 200, colour)
    site.add(signs, at, yaw)
    site.pierce(Placement(at, yaw)(box((1, -120, 32), (20, 120, 120), style.plain)))


def portcullis(site: Site, at: Triple, yaw: float, name: str, hint: str) -> None:
    """Bars inside a passage, which rise for good when `name` is fired."""
    bars = box((-24, -64, 0), (-20, 64, DOOR_HEIGHT), Faces("{deep_bars"))
    keys: dict[str, Value] = {"targetname": name, "message": hint, "wait": STAYS_OPEN}
    site.add(Part().entity("func_door", bars, angle=UP, sounds=CHAIN_DOOR, lip=40, **keys), at, yaw)


def switch(site: Site, at: Triple, yaw: float, style: Style, target: str, **keys: Value) -> None:
    """A button on a lit pedestal, which stands free."""
    part = Part().detail(box((-24, -24, 0), (0, 24, 64), Faces(style.post, style.plain)))
    keys = {"wait": STAYS_OPEN, "sounds": WOODEN_BUTTON, **keys}
    part.add(button(target, False, **keys), at=(0, 0, 40))
    site.add(part.light((40, 0, 56), 120, SICKLY), at, yaw)


def lift(site: Site, foot: Triple, height: float, style: Style, **keys: Value) -> None:
    """A shaft 128 square, and the platform that fills it."""
    shaft = Part().air(box((-64, -64, -8), (64, 64, height + DOOR_HEIGHT), style.air))
    site.add(shaft.add(platform(height, style, **keys)), foot)


def platform(height: float, style: Style, **keys: Value) -> Part:
    """A lift that rises from z = 0."""
    top = Faces(trim(style.step), fit("works_lift"), style.plain)
    deck = box((-62, -62, height - 16), (62, 62, height), top)
    ram = box((-60, -60, 0), (60, 60, height - 16), style.post)
    part = Part().entity(
        "func_plat", [deck, ram], height=height - 4, speed=200, _minlight=60, **keys
    )
    for z in range(64, int(height) + 128, 160):
        part.light((0, 0, z), 190, COLD)
    return part


def recess(
    site: Site, place: Placement, style: Style, depth: float = 128, porch: float = 0
) -> None:
    """A closet in a wall."""
    site.air(place(box((-depth, -56, 0), (4, 56, 112), style.air)))
    site.pierce(place(box((-8, -56, 0), (32 + porch, 56, 112), style.wall)))


def cupboard(
    site: Site, at: Triple, yaw: float, style: Style, name: str, kind: str, flags: int = ALWAYS
) -> None:
    """A monster behind a piece of wall, which flies up when `name` is fired."""
    place = Placement(at, yaw)
    recess(site, place, style)
    keys: dict[str, Value] = {"angle": UP, "speed": 300, "wait": STAYS_OPEN, "targetname": name}
    shutter = place(box((-12, -56, 0), (-4, 56, 112), style.wall))
    site.entity("func_door", shutter, sounds=style.door_sounds, **keys)
    site.light(place.point((-72, 0, 88)), 170, (1.0, 0.3, 0.2))
    monster(site, kind, place.point((-72, 0, 0)), yaw, flags | DEAF, targetname=name)


def arrival(
    site: Site, name: str, kind: str, at: Triple, yaw: float, flags: int = ALWAYS, **keys: Value
) -> None:
    """A monster that is teleported in when `name` is fired."""
    stall = site.stall()
    landing = f"landing_{stall.x:g}"
    monster(site, kind, stall, yaw, flags | DEAF, targetname=name, **keys)
    mesh = box((-24, -24, 0), (24, 24, 64), "trigger")
    net: dict[str, Value] = {"targetname": name, "target": landing, "spawnflags": flags | SILENT}
    site.add(Part().entity("trigger_teleport", mesh, **net), stall)
    site.entity("info_teleport_destination", at, angle=yaw, targetname=landing)


def tripwire(site: Site, at: Triple, reach: float, target: str) -> None:
    """Fires `target` when the player first comes within `reach`."""
    corners = (-reach, -reach, 0), (reach, reach, 96)
    site.add(trigger("trigger_once", *corners, target=target), at)


def way_out(site: Site, at: Triple, yaw: float, style: Style, next_map: str, **keys: Value) -> None:
    """The portal that ends the level, at the back of a doorway."""
    lining = room(style.plain, style.floor, style.plain)
    part = Part().air(extrude(style.doorway, -144, 0, lining))
    part.add(portal("trigger_changelevel", 128, DOOR_HEIGHT, map=next_map, **keys), (-104, 0, 0))
    site.add(part.light((48, 0, 80), 240, COLD), at, yaw)
    site.doorway(at, yaw, style)
