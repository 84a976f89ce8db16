"""The surveyors' lift house. It lies to the west of its doors, which are at x = 0."""

from maps.hub.plan import TERRACE
from tools.kit.brushes.fittings import (
    FAILING_TUBE,
    MACHINE_DOOR,
    POWERED_LIFT,
    ceiling_lamp,
    double_door,
    sign,
    wall_lamp,
)
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, fit, room, trim
from tools.kit.brushes.masonry import band, moulding
from tools.kit.brushes.shapes import box, rectangle

WEST, EAST, SOUTH, NORTH, TOP = -352, -32, -96, 320, 448
STEEL = Faces(trim("works_trim"), "works_tread", "works_plain")
UPPER_DOORWAY = box((0, -78, TERRACE), (12, 78, TERRACE + 176), "temple_smooth")


def lift_house() -> Part:
    inside = room("works_rusty", "works_floor", "works_ribbed")
    part = Part().air(box((WEST, SOUTH, 0), (EAST, NORTH, TOP), inside))
    for z in (0, TERRACE):
        part.add(doorway(), at=(0, 0, z))
    part.decor(box((0, -80, 150), (4, 80, 178), "works_plain"))
    part.add(sign("LIFT".center(10), 20, "sign_ice"), at=(4, 0, 164))
    part.paint(
        box((WEST - 8, SOUTH - 8, 0), (EAST + 8, NORTH + 8, 128), "skip"),
        Faces(x=trim("works_panel"), y=trim("works_panel")),
    )
    walls = rectangle((WEST, SOUTH), (EAST, NORTH))
    girder = Faces(trim("works_beam"), "works_plain", "works_plain")
    for z in (144, TOP - 32):
        part.detail(moulding(walls, band(8, z, z + 32), girder))
    part.detail(box((-192, SOUTH, TERRACE - 16), (EAST, 176, TERRACE), STEEL))
    part.add(lift(), at=(-112, 240, 0)).add(instruments(), at=(WEST, 64, 0))
    part.add(ceiling_lamp(brightness=260, style=FAILING_TUBE), at=(-112, 40, TERRACE - 16))
    for y in (0, 224):
        part.add(ceiling_lamp(brightness=420), at=(-192, y, TOP))
    for y, yaw in ((SOUTH, 90), (NORTH, -90)):
        part.add(wall_lamp("light_amber", 340), at=(-240, y, 104), yaw=yaw)
    return part.light((-160, 96, 96), 180, (0.9, 0.9, 1))


def doorway() -> Part:
    lining = room("works_plain", "works_tread", "works_plain")
    part = Part().air(box((EAST, -64, 0), (0, 64, 128), lining))
    part.add(double_door("works_door", sounds=MACHINE_DOOR, speed=200), at=(-16, 0, 0))
    post = Faces(trim("works_hazard", along=(0, 0, 1)))
    part.detail(box((0, y, 0), (12, y + 16, 128), post) for y in (-80, 64))
    return part.detail(box((0, -80, 128), (12, 80, 144), trim("works_hazard")))


def lift() -> Part:
    """A platform on a ram, drawn at the top of its travel."""
    deck = box(
        (-64, -64, TERRACE - 16),
        (64, 64, TERRACE),
        Faces(trim("works_hazard"), fit("works_lift"), "works_plain"),
    )
    ram = box((-16, -16, 0), (16, 16, TERRACE - 16), "works_ribbed")
    part = Part().entity(
        "func_plat", [deck, ram], height=TERRACE - 8, speed=200, sounds=POWERED_LIFT
    )
    for x in (-48, 48):
        rail = Faces("works_plain", y=trim("strip_ice", along=(0, 0, 1)))
        part.detail(box((x - 8, 68, 0), (x + 8, 80, TOP - 32), rail))
    for z in (64, 224):
        part.light((0, 32, z), 190, (0.5, 0.8, 1))
    return part


def instruments() -> Part:
    part = Part().detail(box((0, -96, 0), (24, 96, 24), Faces("works_plain")))
    part.detail(box((0, -96, 24), (24, 96, 88), Faces("works_plain", x=fit("works_console", 3))))
    part.detail(box((0, -160, 208), (4, 256, 272), Faces("works_plain", x=trim("works_pipes"))))
    for corner, opposite in (((8, 176, 0), (72, 240, 64)), ((8, 120, 0), (56, 168, 48))):
        part.detail(box(corner, opposite, fit("works_crate")))
    part.entity("item_health", (24, 192, 64))
    return part.light((56, 0, 64), 160, (0.7, 1, 0.4))
