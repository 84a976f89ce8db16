"""Which of QuakeC's fields are which of the server's."""

import numpy as np

from engine.formats.progs import Progs, Type
from engine.jit import Array
from engine.quakec.memory import BRIDGE, Crossing
from engine.quakec.system import Field
from engine.server.fields import ENTITY, MoveType, Row, Solid

COLUMN_BYTES = 8
_OFFSETS = {name: getattr(Row, name).offset for name in ENTITY.names or ()}
_ANY = -(2**31), 2**31 - 1
_REALS = {
    Field.ABSMIN: "abs_mins",
    Field.ABSMAX: "abs_maxs",
    Field.LTIME: "local_time",
    Field.ORIGIN: "origin",
    Field.VELOCITY: "velocity",
    Field.ANGLES: "angles",
    Field.AVELOCITY: "angular_velocity",
    Field.MINS: "mins",
    Field.MAXS: "maxs",
    Field.NEXTTHINK: "next_think",
    Field.IDEAL_YAW: "ideal_yaw",
    Field.YAW_SPEED: "yaw_speed",
}
_WHOLES = {
    Field.MOVETYPE: ("move_type", (MoveType.WALK, max(MoveType))),
    Field.SOLID: ("solid", (Solid.NOT, max(Solid))),
    Field.FRAME: ("frame", (0, 0xFFFF)),
    Field.SKIN: ("skin", (0, 0xFF)),
    Field.EFFECTS: ("effects", _ANY),
    Field.FLAGS: ("flags", _ANY),
    Field.WATERLEVEL: ("water_level", (0, 3)),
    Field.WATERTYPE: ("water_type", _ANY),
}
_ENTITIES = {Field.GROUNDENTITY: "ground", Field.OWNER: "owner"}
_OPTIONAL_REALS = ("gravity", "alpha", "scale")  # honoured if the game declares them


def bridges_for(progs: Progs) -> Array:
    """A BRIDGE for each cell of an entity."""
    bridges = np.zeros(progs.width, BRIDGE)

    def join(field: int, crossing: Crossing, name: str, bounds: tuple[int, int] = _ANY) -> None:
        offset = _OFFSETS[name]
        for cell in range(ENTITY[name].itemsize // COLUMN_BYTES):
            bridges[field + cell] = crossing, offset // COLUMN_BYTES + cell, *bounds

    declared = progs.fields()
    for name in _OPTIONAL_REALS:
        if name in declared and declared[name].type == Type.FLOAT:
            join(declared[name].place, Crossing.REAL, name)
    for field, name in _REALS.items():
        join(field, Crossing.REAL, name)
    for field, (name, bounds) in _WHOLES.items():
        join(field, Crossing.WHOLE, name, bounds)
    for field, name in _ENTITIES.items():
        join(field, Crossing.ENTITY, name)
    for field in (Field.MODEL, Field.MODELINDEX):
        join(field, Crossing.MODEL, "model_index")
    return bridges
