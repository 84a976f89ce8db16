"""The hub: where the game opens, and the way to every other map."""

from maps.gates import Gate, exit_gate
from maps.hub.court import court
from maps.hub.lift_house import UPPER_DOORWAY, lift_house
from maps.hub.plan import BACK_WALL, BAYS, COURT, NORTH, SOUTH
from maps.hub.temple import temple
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.level import Level, Part
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box

EPISODE = "fs_e1m1"
# They fill the west arcade from the south, then the east one. Titles hold 10 letters, captions 20.
GATES = (
    Gate("fs_school", "SCHOOL", "LEARN TO BUNNYHOP"),
    Gate("fs_longjump", "LONG JUMP", "MARKED GAPS"),
    Gate("fs_strafe", "STRAFE", "QUAKE III PADS"),
    Gate("fs_surf", "SURF", "RIDE THE RAMPS"),
    Gate("fs_flat", "FLAT", "A MEASURED FLOOR"),
    Gate("fs_bhop1", "BHOP 1", "EASY"),
    Gate("fs_bhop2", "BHOP 2", "MEDIUM"),
    Gate("fs_bhop3", "BHOP 3", "HARD"),
    Gate("fs_horizon", "HORIZON", "102,400 UNITS"),
)
KZ = Gate("fs_kz", "KZ", "DUCK AND CLIMB")


def level() -> Level:
    hub = Level(
        "The Epicentre",
        _sunlight=400,
        _sunlight_color=(1, 0.84, 0.62),
        _sun_mangle=(50, -38, 0),
        _sunlight2=260,
        _sunlight2_color=(0.58, 0.7, 1),
        _minlight=26,
        wateralpha=0.7,
        lavaalpha=1,
        telealpha=1,
        _dirt=1,
        _dirtscale=0.8,
        _bounce=1,
        _bouncecolorscale=0.6,
        _oversample=2,
        fog=(0.012, 0.42, 0.36, 0.44),
    )
    hub.add(court()).add(temple(EPISODE), at=(0, NORTH, 0), yaw=-90)
    west = [((-BACK_WALL, y, 0), 0) for y in BAYS]
    lift_bay, *east = [((BACK_WALL, y, 0), 180) for y in BAYS]
    hub.clear(Placement(*lift_bay)(UPPER_DOORWAY)).add(lift_house(), *lift_bay)
    for gate, place in zip(GATES, west + east, strict=True):
        hub.add(exit_gate(gate), *place)
    hub.entity("info_intermission", (-230, -520, 300), mangle=(0, 72, 0))
    # Saves number the brush entities, so a new gate comes last.
    beside_start = Placement((-COURT, SOUTH + 72, 0))
    hub.clear(beside_start(box((0, -64, 0), (8, 64, 224), "temple_smooth")))
    return hub.add(flush_gate(KZ), *beside_start)


def flush_gate(gate: Gate) -> Part:
    """Its frame is not solid, so no saved game finds the player inside it."""
    part = exit_gate(gate)
    part.decorations, part.details = part.decorations + part.details, []
    return part


RECIPES = map_recipes("fs_hub", level)
