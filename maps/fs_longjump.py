"""Long-jump lanes in a hall. Each is a course of its own, named for its gap."""

from maps.courses.furniture import FORWARDS, hub_door, legend
from maps.courses.trail import standing, waypoints
from tools.kit.brushes.fittings import ceiling_lamp, portal, sign, trigger
from tools.kit.brushes.level import Level, Part, Value
from tools.kit.brushes.looks import Faces, Skin, fit, room, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box

# Each gap, and what it takes. A plain running jump clears 248.
LANES = {
    240: "Run straight, and jump at the very edge.",
    264: "Strafe in the air, or turn into the jump.",
    288: "A circle jump: about 380 at the edge.",
    304: "A circle jump: about 400 at the edge.",
    320: "About 420 at the edge, and good strafes.",
    336: "About 440 at the edge, and better strafes.",
}
PITCH = 384  # from lane to lane
HALF = PITCH * len(LANES) // 2
BACK, RUNWAY, FAR, ROOF, PIT = -768, -448, 704, 384, -96
FINISH = 512  # past the longest jump, so that a run holds all of it
PAR = 2.0

CONCRETE, STEEL = Skin("works_concrete", 3), Skin("works_plain", 4)
DAYLIGHT = (1, 0.9, 0.72)


def level() -> Level:
    hall = Level(
        "The Proving Hall",
        _physics="qw",
        _practice=1,
        _sunlight=300,
        _sunlight_color=DAYLIGHT,
        _sun_mangle=(15, -58, 0),
        _sunlight2=420,
        _sunlight2_color=(0.75, 0.85, 1),
        _minlight=75,
        _oversample=2,
        slimealpha=1,
        fog=(0.015, 0.2, 0.24, 0.25),
    )
    walls = room(Skin("works_panel", 2), Skin("grid_grey", 3), STEEL)
    hall.air(box((BACK, -HALF, 0), (FAR, HALF, ROOF), walls))
    for west, east in ((-640, -320), (-128, 448)):
        skylight = room(CONCRETE, STEEL, "sky_dusk")
        hall.air(box((west, -HALF, ROOF), (east, HALF, ROOF + 64), skylight))
    places = range(HALF - PITCH // 2, -HALF, -PITCH)
    for (gap, hint), y in zip(LANES.items(), places, strict=True):
        hall.add(lane(gap, hint), (0, y, 0))
    for y in range(PITCH - HALF, HALF, PITCH):
        hall.add(partition(), (0, y, 0))
    hall.add(hub_door(CONCRETE, "works_hazard", 0), (BACK + 64, places[0], 0))
    return hall.entity("info_player_start", standing((RUNWAY / 2, places[0], 0)), angle=0)


def lane(gap: int, hint: str) -> Part:
    """The edge is at x = 0."""
    half, name, part = PITCH // 2, str(gap), Part()
    part.air(box((0, -half, PIT), (gap, half, 0), room(CONCRETE, Skin("works_plain", 32), STEEL)))
    part.solid(box((0, -half, PIT), (gap, half, PIT + 24), Skin("*slime", 2)))
    part.add(ceiling_lamp("light_amber", 440, wait=0.8), (FAR - 144, 0, ROOF))
    part.add(ceiling_lamp("light_ice", 400, wait=0.8), (RUNWAY / 2, 0, ROOF))
    part.light((gap / 2, 0, PIT + 56), 220, (0.6, 1, 0.3))
    for west, east, skin in (
        (RUNWAY, -16, Skin("grid_teal", 2)),
        (-16, 0, trim("works_hazard", along=FORWARDS)),
        (gap, gap + 16, trim("works_hazard", along=FORWARDS)),
        (FINISH, FINISH + 128, Skin("pad_finish", 2)),
    ):
        part.pave((west, 16 - half), (east, half - 16), skin)
    part.add(legend(name, 112), (FAR, 0, 232)).add(sign(name, 32, flat=True), (-56, 0, 0), 180)
    # It brings a jumper back to the start, as the pit does.
    part.add(portal("trigger_run_reset", 128, 128, course=name), (FAR - 8, 0, 0), 180)
    part.decor(box((FAR - 16, -80, 128), (FAR, 80, 144), Faces(STEEL, x=fit("works_hazard", 2))))

    inside = half - 20
    part.add(waypoints([(FINISH, 0, 0)], course=name))
    start: dict[str, Value] = {"course": name, "title": f"Gap of {gap}", "hint": hint}
    start |= {"angle": 0, "prespeed": 500, "par": PAR}
    part.add(trigger("trigger_run_start", (RUNWAY, -inside, 0), (0, inside, ROOF), **start))
    part.add(trigger("trigger_run_finish", (FINISH, -inside, 0), (FAR, inside, ROOF), course=name))
    return part.add(trigger("trigger_run_reset", (0, -half, PIT), (gap, half, -56), course=name))


def partition() -> Part:
    """A wall with a ruler that counts from the edge, a fence above it, and a roof girder."""
    ruler = Faces(CONCRETE, y=Skin("grid_ruler", down=1, along=(1, 0, 0)))
    part = Part().detail(box((0, -8, PIT), (FAR, 8, 16), CONCRETE))
    part.detail(box((0, -8, 16), (FAR, 8, 48), ruler))
    part.detail(box((0, -1, 48), (FAR, 1, 112), Faces("skip", y=Skin("{works_grate", 2))))
    part.solid(box((0, -8, 48), (FAR, 8, ROOF), "clip"))
    post = trim("works_beam", along=(0, 0, 1), scale=2)
    part.detail(box((-16, -16, 0), (16, 16, ROOF - 48), post))
    return part.detail(box((BACK, -16, ROOF - 48), (FAR, 16, ROOF), trim("works_beam", scale=3)))


RECIPES = map_recipes("fs_longjump", level)
