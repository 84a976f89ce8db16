"""What scripts do to the player's view. It travels as the commands that QuakeC would send."""

import math
import re
from typing import Any

from engine.formats.entities import atof
from engine.protocol.codes import VIEW_VARIABLES
from engine.protocol.demo import CAMERA
from engine.protocol.messages import StuffText
from engine.scripting.entity import Entity
from engine.scripting.roster import Roster
from engine.values.entity_numbers import WORLD
from engine.values.vec import Triple

_WIDEST_FOV, _NARROWEST_FOV = 170, 10


class View:
    """The player's view, as `level.view`. Each change lasts until the level ends.

    Saves and demos keep it, and the player's own settings are never touched. None puts back what
    the map or the player had. A `colour` is red, green and blue, from 0 to 1.
    """

    def __init__(self, roster: Roster[Entity]) -> None:
        self._roster = roster
        self._sent = {CAMERA: ""}

    def fog(self, density: float | None, colour: Triple = (0.3, 0.3, 0.3)) -> None:
        """0.05 is a haze, and 0.5 hides what is across a room."""
        red, green, blue = colour
        maps_own = self._roster.world.map.worldspawn
        key = maps_own.get("fog") or maps_own.get("_fog") or "0"
        text = " ".join(str(atof(word)) for word in key.split())  # a map may hold any text
        self._wanted["fog"] = text if density is None else _words(density, red, green, blue)

    def sky(self, name: str) -> None:
        """Show the skybox `gfx/env/NAME`."""
        if not re.fullmatch(r"[\w./-]+", name, re.ASCII):
            raise ValueError(f"{name!r} is not the name of a skybox")
        self._wanted["sky"] = name

    def tint(self, colour: Triple | None, strength: float = 0.3) -> None:
        """Colour the air; at a strength of 1 nothing else is seen. A liquid keeps its own."""
        red, green, blue = colour or (0, 0, 0)
        parts = red, green, blue, strength if colour else 0
        self._wanted["v_cshift"] = _words(*(part * 255 for part in parts))

    def fov(self, degrees: float | None) -> None:
        """The field of view, from 10 to 170."""
        if degrees is not None and not _NARROWEST_FOV <= degrees <= _WIDEST_FOV:
            raise ValueError(f"fov is from {_NARROWEST_FOV} to {_WIDEST_FOV}, not {degrees}")
        self.set("fov", degrees)

    def set(self, variable: str, value: float | None) -> None:
        """Any other console variable of the view, such as `chase_active` or `crosshair`."""
        if variable not in VIEW_VARIABLES:
            raise ValueError(f"{variable} is not one of {', '.join(sorted(VIEW_VARIABLES))}")
        self._wanted[variable] = "" if value is None else _words(value)

    def camera(self, entity: Entity | None) -> None:
        """See from an entity's origin, along its angles, until it is removed.

        The player is drawn, and still steers unless their `move_type` is NONE.
        """
        if not isinstance(entity, Entity | None):
            raise TypeError(f"a camera is an entity, not {entity!r}")
        self._fields["_camera"] = entity

    def send_changes(self) -> None:
        camera, place = self._fields.get("_camera"), ""
        if camera and not camera.removed:
            pitch, yaw, roll = camera.angles  # a model's pitch runs the other way
            place = _words(*camera.origin, -pitch, yaw, roll)
        world = self._roster.world
        world.sight.has_camera = bool(place)
        for name, text in (*self._fields.get("_view", {}).items(), (CAMERA, place)):
            if self._sent.get(name) != text:
                self._sent[name] = text
                world.outbox.quake.append(StuffText(f"{name} {text}\n"))

    @property
    def _fields(self) -> dict[str, Any]:
        """The world's, since that is what a save holds and a reload keeps."""
        return vars(self._roster.by_number[WORLD])

    @property
    def _wanted(self) -> Any:
        return self._fields.setdefault("_view", {})


def _words(*numbers: float) -> str:
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f"the view cannot be given {numbers}")
    return " ".join(f"{each:.3f}".rstrip("0").rstrip(".") for each in numbers)
