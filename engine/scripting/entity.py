"""The class that every thing in a Python game derives from."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from engine.formats.entities import atof, parse_vector
from engine.protocol.codes import Channel, Effect
from engine.scripting import stored
from engine.scripting.keys import Key, key
from engine.server import space, stepping
from engine.server.fields import Flag, MoveType, Solid
from engine.server.store import GRAVE
from engine.values.contents import Contents
from engine.values.entity_numbers import NOBODY, PLAYER, WORLD
from engine.values.vec import ZERO, Triple, Vec3

if TYPE_CHECKING:
    from engine.scripting.level import Level

_KEY_TYPES = {kind.__name__: kind for kind in (float, int, bool, str, Vec3)}
_AT_ONCE = 1e-6  # a pusher's think must lie in its future
_ANGLE_DIRECTIONS = {Vec3(0, -1, 0): Vec3(0, 0, 1), Vec3(0, -2, 0): Vec3(0, 0, -1)}


class Attenuation(IntEnum):
    """How fast a sound fades: it carries 1,000 units divided by this."""

    NONE = 0
    NORMAL = 1
    IDLE = 2
    STATIC = 3


class _Halt(NamedTuple):
    """What an entity was doing when its script failed."""

    in_spawn: bool
    wait: float | None  # the seconds to its think, if it had one
    velocity: Vec3
    angular_velocity: Vec3


class _Declared:
    """Turns a class body's `key`s and starting values into tables when the class is made."""

    __slots__ = ()
    _keys: ClassVar[dict[str, tuple[Key, type]]] = {}
    _starting_values: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls) -> None:
        parents = [base for base in reversed(cls.__mro__[1:]) if issubclass(base, _Declared)]
        cls._keys = {name: it for base in parents for name, it in base._keys.items()}
        cls._starting_values = {
            name: it for base in parents for name, it in base._starting_values.items()
        }
        annotations = inspect.get_annotations(cls)
        for name, value in list(vars(cls).items()):
            if isinstance(value, Key):
                annotation = annotations.get(name, type(value.default))
                kind = _KEY_TYPES.get(getattr(annotation, "__name__", None) or str(annotation))
                if kind is None:
                    raise TypeError(f"the key {name} must be one of {', '.join(_KEY_TYPES)}")
                cls._keys[name] = value, kind
                value = value.default
                setattr(cls, name, value)
            if any(isinstance(vars(base).get(name), stored.Stored) for base in parents):
                cls._starting_values[name] = value
                delattr(cls, name)


class Entity(_Declared):
    """A thing in the level. Derive from it, and name the class with `@entity`.

    A class attribute is a field's starting value, for the engine's fields too
    (`solid = Solid.TRIGGER`). Whatever a script stores on an entity is saved with the game,
    so keep to data: numbers, text, `Vec3`, enums, entities, and lists, tuples, sets and dicts
    of those.
    """

    # With __weakref__ here all subclasses have one layout, so a reload can swap one for another.
    __slots__ = (
        "__dict__", "__weakref__", "_halt", "_map_keys", "_number", "_row", "_serial", "_think",
        "classname", "level",
    )  # fmt: skip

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

    def __init__(self, level: Level, number: int, classname: str) -> None:
        self.level, self.classname = level, classname
        self._number, self._serial = number, 0
        self._row: Any = level._world.store.rows[number]
        self._think = ""
        self._halt: _Halt | None = None
        self._map_keys: Mapping[str, str] = {}

    def __repr__(self) -> str:
        return f"<{self.classname} {'removed' if self.removed else self._number}>"

    @property
    def map_keys(self) -> dict[str, str]:
        """For `spawn`: a copy of all that the map says of it, as text."""
        return dict(self._map_keys)

    # What the engine calls.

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
        self._think = method.__name__
        self._schedule(seconds)

    def cancel_think(self) -> None:
        """Forget the pending think."""
        self._row.next_think = 0.0

    @property
    def thinking(self) -> bool:
        """Whether a think is pending."""
        return bool(self._row.next_think)

    def remove(self) -> None:
        """Take it out of the level. References to it stay safe to read."""
        self.level._remove(self)

    @property
    def removed(self) -> bool:
        """Whether it has left the level."""
        return self._number == GRAVE

    def make_static(self) -> None:
        """Leave its picture in the level for good, at no further cost, and remove it."""
        self.level._world.outbox.add_static(self._number)
        self.remove()

    # Looks and sounds.

    @property
    def model(self) -> str:
        """The name of the model that is drawn for it, or ""."""
        return self.level._world.outbox.models.names[int(self._row.model_index)]

    def set_model(self, name: str) -> None:
        """Draw it with this model, or with none for "". A brush of the map also sets its box."""
        self.level._world.set_model(self._number, name)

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
        source = WORLD if self.removed else self._number
        loudness = float(volume), float(attenuation)
        self.level._world.outbox.sound(source, int(channel), name, self.centre, *loudness)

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
        return self.level._entities.get(self._row.ground) if self.on_ground else None

    @property
    def water_type(self) -> Contents:
        """The liquid that it is in, or `Contents.EMPTY`."""
        return Contents(self._row.water_type or Contents.EMPTY)

    def stuck_in(self) -> Entity | None:
        """The solid thing that it overlaps, if any."""
        number = space.stuck_in(self.level._world.space, self._number)
        return None if number == NOBODY else self.level._entities.get(number)

    def touch_triggers(self) -> None:
        """Touch the triggers that it is in, as if it had just moved."""
        self.level._world.touch_triggers(self._number)

    # Walking.

    def drop_to_floor(self) -> bool:
        """Put it on the floor below; false if there is none within 256 units."""
        return stepping.drop_to_floor(self.level._world.space, self._number)

    def has_footing(self) -> bool:
        """Whether no corner of it hangs over a drop."""
        return stepping.has_footing(self.level._world.space, self._number)

    def turn(self) -> None:
        """Turn towards `ideal_yaw` by at most `yaw_speed`."""
        stepping.turn_to_ideal_yaw(self.level._world.space, self._number)

    def step(self, yaw: float, distance: float, enemy: Entity | None = None) -> bool:
        """Take a whole step, up stairs but not off ledges; false if it cannot.

        What flies or swims also makes for the height of `enemy`.
        """
        return self.level._world.step(self._number, yaw, distance, _number_of(enemy))

    def chase(self, goal: Entity, distance: float, enemy: Entity | None = None) -> None:
        """Step towards `goal`, feeling a way round what is between.

        With an `enemy`, it stops once the goal is within the step.
        """
        self.level._world.chase(self._number, goal._number, distance, _number_of(enemy))

    def _read_keys(self, keys: dict[str, str]) -> None:
        """Take a place, a shape and field values from a map's entity."""
        angles = ZERO
        for name, text in keys.items():
            if name in ("angle", "angles"):
                angles = parse_vector(text) if name == "angles" else Vec3(0.0, atof(text), 0.0)
        if angles:
            self.direction = _ANGLE_DIRECTIONS.get(angles) or angles.axes()[0]
        self.origin, self.alpha = parse_vector(keys.get("origin", "")), atof(keys.get("alpha", ""))
        if keys.get("model", "").startswith("*"):
            self.set_model(keys["model"])
        else:
            self.angles = angles
        self._read_fields(keys, self._keys)

    def _read_fields(self, keys: Mapping[str, str], fields: Iterable[str]) -> None:
        self._map_keys = keys  # a reload may bring a field for another of them
        for field in fields:
            declared, kind = self._keys[field]
            if (value := declared.read(field, kind, keys)) is not None:
                setattr(self, field, value)

    def _schedule(self, seconds: float) -> None:
        row = self._row
        if row.move_type == MoveType.PUSH:
            row.next_think = row.local_time + max(seconds, _AT_ONCE)
        else:
            row.next_think = self.level._world.now + max(seconds, 0.0)

    def _stop(self, method: str) -> None:
        """Its script has failed in this method, so it is called no more until a reload."""
        # There is no game without the player and the world, so those two go on being called.
        if self._halt or self._number in (WORLD, PLAYER):
            return
        row = self._row
        now = row.local_time if row.move_type == MoveType.PUSH else self.level._world.now
        wait = row.next_think - now if self.thinking else 0.0 if method == self._think else None
        self._halt = _Halt(method == "spawn", wait, self.velocity, self.angular_velocity)
        self.velocity = self.angular_velocity = ZERO

    def _resume(self) -> None:
        """Go on from where `_stop` left it, trying again the spawn or the think that failed."""
        halt, self._halt = self._halt, None
        if halt is None or self.removed:
            return
        self.velocity, self.angular_velocity = halt.velocity, halt.angular_velocity
        if halt.in_spawn:
            self.level._start(self)
        elif halt.wait is not None and self._think:
            self._schedule(halt.wait)

    def _link(self) -> None:
        space.link(self.level._world.space, self._number)


Entity.targetname = stored.Targetname()  # type: ignore[assignment]


def _number_of(entity: Entity | None) -> int:
    return WORLD if entity is None or entity.removed else entity._number
