"""The ways between the hub and the other maps. Each stands in a wall at x = 0 and faces east."""

from typing import NamedTuple

from tools.kit.brushes.fittings import NO_INTERMISSION, portal, sign
from tools.kit.brushes.level import Part, Value
from tools.kit.brushes.looks import Faces, room
from tools.kit.brushes.masonry import arch, arch_outline
from tools.kit.brushes.shapes import box, extrude


class Gate(NamedTuple):
    """Where a gate leads, and what is written over it."""

    map_name: str
    title: str
    caption: str


TO_HUB = Gate("fs_hub", "HUB", "THE EPICENTRE")


def gateway(title: str, caption: str, frame: str, classname: str, **keys: Value) -> Part:
    """A labelled arch with a portal in it."""
    opening = arch_outline(96, 72)
    part = Part().air(extrude(opening, -64, 0, room("deep_iron", "temple_mosaic", "deep_iron")))
    part.detail(arch(opening, 0, 8, 16, frame))
    part.add(portal(classname, 96, 128, **keys), at=(-20, 0, 0))
    part.decor(box((0, -80, 142), (4, 80, 184), Faces("temple_bronze")))
    part.add(sign(title.center(10), 20), at=(4, 0, 170))
    return part.add(sign(caption.center(20), 10, "sign_ice"), at=(4, 0, 152))


def exit_gate(gate: Gate, frame: str = "temple_frieze") -> Part:
    keys: dict[str, Value] = {"map": gate.map_name, "spawnflags": NO_INTERMISSION}
    return gateway(gate.title, gate.caption, frame, "trigger_changelevel", **keys)
