"""The class that every thing in a Python game derives from."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING

from engine.protocol.codes import Channel, Effect
from engine.scripting import stored
from engine.scripting.edict import Edict, edict_of
from engine.scripting.keys import HasSchema, key
from engine.server import space, stepping
from engine.server.fields import Flag, MoveType, Solid
from engine.server.store import GRAVE
from engine.values.contents import Contents, Mask
from engine.values.entity_numbers import NOBODY, PLAYER, WORLD
from engine.values.vec import Triple, Vec3

if TYPE_CHECKING:  # the one import upwards: scripts see each of the two from the other
    from engine.scripting.level import Level


class Attenuation(IntEnum):
    """How fast a sound fades: it carries 1,000 units divided by this."""

    NONE = 0
    NORMAL = 1
    IDLE = 2
    STATIC = 3


class Entity(HasSchema):
    """A thing in the level. Derive from it, and name the class with `@entity`.

    A class attribute is a field's starting value, for the engine's fields too
    (`solid = Solid.TRIGGER`). Whatever a script stores on an entity is saved with the game,
    so keep to data: numbers, text, `Vec3`, enums, entities, and lists, tuples, sets and dicts
    of those.
    """

    # With __weakref__ here all subclasses have one layout, so a reload can swap one for another.
    __slots__ = ("__dict__", "__weakref__", "_edict", "_row", "classname", "level")

    level: Level
    """The level that it is in."""
    classname: str
    """The name that it was spawned by."""

    targetname: str = key("", "the name that other entities call it by")
    target: str = key("", "the name of the entities that it acts on")
    health: float = 0.0
    """Above 0 for whatever is alive. A player at 0 or less cannot steer."""
    direction: Vec3 = Vec3(1.0, 0.0, 0.0)
    """Where the map's "angle" or "angles" point; an angle of -1 is up and -2 down.

    A point entity also gets them as its `angles`. A brush entity stays as it was built.
    """

    origin: Vec3 = stored.vector("origin", moves_box=True)
    """Where it is. Setting this moves it at once, through anything."""
    mins: Vec3 = stored.vector("mins", moves_box=True)
    """The low corner of its box, from the origin."""
    maxs: Vec3 = stored.vector("maxs", moves_box=True)
    """The high corner of its box, from the origin."""
    angles: Vec3 = stored.vector("angles")
    """Pitch, yaw and roll in degrees."""
    velocity: Vec3 = stored.vector("velocity")
    """Units a second. Something at rest also needs `on_ground = False` to take off."""
    angular_velocity: Vec3 = stored.vector("angular_velocity")
    """Degrees a second, added to `angles`."""
    move_type: MoveType = stored.choice("move_type", MoveType)
    """How the server moves it."""
    solid: Solid = stored.choice("solid", Solid)
    """What happens when something runs into it."""
    gravity: float = stored.number("gravity")
    """A factor on the level's gravity. 0 counts as 1."""
    owner: Entity | None = stored.reference("owner")
    """It and its owner pass through each other."""
    frame: int = stored.number("frame")
    """The model's pose. On a brush model, 1 shows its alternate textures."""
    skin: int = stored.number("skin")
    """Which of the model's skins is shown."""
    alpha: float = stored.number("alpha")
    """Opacity up to 1. 0 counts as 1."""
    model_scale: float = stored.number("scale")
    """How many times its size the model is drawn, in sixteenths up to 15. 0 counts as 1."""
    effects: int = stored.number("effects")
    """`Effect` bits. A muzzle flash lasts one tick."""
    ideal_yaw: float = stored.number("ideal_yaw")
    """The heading that `turn` and `chase` turn it towards."""
    yaw_speed: float = stored.number("yaw_speed")
    """The degrees that one `turn` covers."""
    water_level: int = stored.number("water_level")
    """0 when dry. For the player 1 is the feet, 2 the waist and 3 the eyes; for others 1."""
    on_ground: bool = stored.switch(Flag.ON_GROUND)
    """Whether it rests on something."""
    flies: bool = stored.switch(Flag.FLY)
    """Whether it steps through the air."""
    swims: bool = stored.switch(Flag.SWIM)
    """Whether it steps through liquid, and stays in it."""
    is_monster: bool = stored.switch(Flag.MONSTER)
    """Whether missiles hit it from further away."""
    is_item: bool = stored.switch(Flag.ITEM)
    """Whether it is touched from further away."""
    filling: Mask = stored.choice("filling", Mask)
    """What it is to a player inside it, if it is not solid: a LADDER, or a liquid."""
    conveyor_velocity: Vec3 = stored.vector("conveyor_velocity", moves_box=True)
    """Carries a player who stands on it; or one inside it, if it is not solid."""

    def __init__(self, level: Level, edict: Edict, classname: str) -> None:
        self.level, self.classname, self._edict = level, classname, edict
        self._row = edict.row  # a shorter way, for the fields above
        if not self.removed:
            edict.roster.add(edict.number, self)

    def __repr__(self) -> str:
        return f"<{self.classname} {'removed' if self.removed else self._edict.number}>"

    @property
    def map_keys(self) -> dict[str, str]:
        """For `spawn`: a copy of all that the map says of it, as text."""
        return dict(self._edict.map_keys)

    # What the engine calls.

    @classmethod
    def check_class(cls) -> None:
        """Called by `@entity`. Raise here if the class lacks something that its base needs."""

    def spawn(self) -> None:
        """Called once, after the map's keys, origin, angles and brush model have been set."""

    def touch(self, other: Entity) -> None:
        """Called when it and `other` run into each other, or on each move of `other` inside it."""

    def use(self, activator: Entity) -> None:
        """Called when an entity that targets it fires. `activator` began the chain."""

    def blocked(self, other: Entity) -> None:
        """Called on a pusher on each tick that `other` keeps it from moving."""

    # Time and life.

    def think_in(self, seconds: float, method: Callable[[], object]) -> None:
        """Call one of this entity's own methods later, in place of any call that was pending."""
        if getattr(method, "__self__", None) is not self or not hasattr(self, method.__name__):
            raise TypeError("think_in takes a method of the same entity, which a save can name")
        self._edict.think = method.__name__
        self._edict.schedule(seconds)

    def cancel_think(self) -> None:
        """Forget the pending think."""
        self._row.next_think = 0.0

    @property
    def thinking(self) -> bool:
        """Whether a think is pending."""
        return bool(self._row.next_think)

    def remove(self) -> None:
        """Take it out of the level. References to it stay safe to read."""
        if self._edict.number in (WORLD, PLAYER):
            raise ValueError(f"{self.classname} cannot be removed")
        if not self.removed:
            self._edict.free()
            self._row = self._edict.row

    @property
    def removed(self) -> bool:
        """Whether it has left the level."""
        return self._edict.number == GRAVE

    def make_static(self) -> None:
        """Leave its picture in the level for good, at no further cost, and remove it."""
        self._edict.world.outbox.add_static(self._edict.number)
        self.remove()

    # Looks and sounds.

    @property
    def model(self) -> str:
        """The name of the model that is drawn for it, or ""."""
        return self._edict.world.outbox.models.names[int(self._row.model_index)]

    def set_model(self, name: str) -> None:
        """Draw it with this model, or with none for "". A brush of the map also sets its box."""
        self._edict.world.set_model(self._edict.number, name)

    def hide(self) -> None:
        """Stop drawing it. It keeps its shape."""
        self._row.model_index = 0

    def flash_muzzle(self) -> None:
        """Light its surroundings for a moment."""
        self._row.effects |= Effect.MUZZLE_FLASH.value

    def sound(
        self,
        name: str,
        channel: Channel = Channel.AUTO,
        volume: float = 1.0,
        attenuation: float = Attenuation.NORMAL,
    ) -> None:
        """Play a file under `sound/` here. It cuts off this entity's last on the same channel."""
        loudness = float(volume), float(attenuation)
        self._edict.world.outbox.sound(_number_of(self), int(channel), name, self.centre, *loudness)

    # Place and shape.

    def set_size(self, mins: Triple, maxs: Triple) -> None:
        """Set its box. Against the world, a box collides as the nearest of Quake's three."""
        self.mins, self.maxs = Vec3(*mins), Vec3(*maxs)

    @property
    def centre(self) -> Vec3:
        """The middle of its box, in the level."""
        return self.origin + (self.mins + self.maxs) * 0.5

    @property
    def size(self) -> Vec3:
        """The length of each side of its box."""
        return self.maxs - self.mins

    @property
    def ground(self) -> Entity | None:
        """What it rests on."""
        return self._edict.roster.by_number.get(self._row.ground) if self.on_ground else None

    @property
    def water_type(self) -> Contents:
        """The liquid that it is in, or `Contents.EMPTY`."""
        return Contents(self._row.water_type or Contents.EMPTY)

    def stuck_in(self) -> Entity | None:
        """The solid thing that it overlaps, if any."""
        number = space.stuck_in(self._edict.world.space, self._edict.number)
        return None if number == NOBODY else self._edict.roster.by_number.get(number)

    def overlaps(self, other: Entity) -> bool:
        """Whether its box is in the true shape of `other`; a `touch` goes only by bounds."""
        return space.is_touching(self._edict.world.space, _number_of(self), _number_of(other))

    def touch_triggers(self) -> None:
        """Touch the triggers that it is in, as if it had just moved."""
        self._edict.world.touch_triggers(self._edict.number)

    # Walking.

    def drop_to_floor(self) -> bool:
        """Put it on the floor below; false if there is none within 256 units."""
        return stepping.drop_to_floor(self._edict.world.space, self._edict.number)

    def has_footing(self) -> bool:
        """Whether no corner of it hangs over a drop."""
        return stepping.has_footing(self._edict.world.space, self._edict.number)

    def turn(self) -> None:
        """Turn towards `ideal_yaw` by at most `yaw_speed`."""
        stepping.turn_to_ideal_yaw(self._edict.world.space, self._edict.number)

    def step(self, yaw: float, distance: float, enemy: Entity | None = None) -> bool:
        """Take a whole step, up stairs but not off ledges; false if it cannot.

        What flies or swims also makes for the height of `enemy`.
        """
        return self._edict.world.step(self._edict.number, yaw, distance, _number_of(enemy))

    def chase(self, goal: Entity, distance: float, enemy: Entity | None = None) -> None:
        """Step towards `goal`, feeling a way round what is between.

        With an `enemy`, it stops once the goal is within the step.
        """
        edict = self._edict
        edict.world.chase(edict.number, edict_of(goal).number, distance, _number_of(enemy))


Entity.targetname = stored.Targetname()  # type: ignore[assignment]


def _number_of(entity: Entity | None) -> int:
    return WORLD if entity is None or entity.removed else edict_of(entity).number
