"""A running level as scripts see it."""

import functools
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, ParamSpec, cast

import numpy as np

from engine.collision.trace import point_contents
from engine.formats import wav
from engine.formats.animation import Animated
from engine.formats.mdl import Mdl
from engine.formats.meshes.model import MeshModel
from engine.protocol import messages
from engine.scripting.declarations import Event, Setting, Value, listing_of
from engine.scripting.edict import Edict, edict_of
from engine.scripting.entity import Entity
from engine.scripting.faults import EndlessLoopError
from engine.scripting.plain_data import from_json, to_json
from engine.scripting.roles import PlayerEntity, WorldEntity
from engine.scripting.roster import Roster
from engine.scripting.runtime import Runtime
from engine.scripting.show import Effects, Hud
from engine.scripting.spawning import Kind, give_starting_values, read_keys, run_spawn
from engine.scripting.view import View
from engine.server import space
from engine.server.world import Totals
from engine.values.contents import Contents, Surface
from engine.values.entity_numbers import NOBODY, PLAYER, WORLD
from engine.values.vec import ZERO, Triple, Vec3

Arguments = ParamSpec("Arguments")


class Hit(NamedTuple):
    """Where a trace stopped."""

    fraction: float
    """The share of the way that was travelled; 1 if nothing was hit."""
    end: Vec3
    normal: Vec3
    """Of the surface that was hit."""
    entity: Entity | None
    """What was hit; `level.world` for the map itself."""
    start_solid: bool
    """Whether it began inside something."""
    crossed_liquid: bool
    """Whether it passed through both liquid and air."""
    sky: bool = False
    """Whether the surface is Quake III's sky, in which missiles vanish."""
    soft: bool = False
    """Whether it is one of Quake III's on which a fall does no harm."""


class Level:
    """The level that an entity is in, as `self.level`."""

    effects: Effects
    """Particles, beams, sounds and lights."""
    hud: Hud
    """Text, bars and pictures over the view."""
    view: View
    """Fog, tint, the field of view and the camera."""
    totals: Totals
    """The counts of `monsters`, `killed`, `secrets` and `found`; the game keeps them."""
    random: random.Random
    """The one source of chance. With no other, the same commands give the same game."""

    def __init__(self, roster: Roster[Entity], runtime: Runtime) -> None:
        self._roster, self._runtime = roster, runtime
        world = self._world = roster.world
        self._entities, self._found = roster.by_number, np.zeros(space.MAX_ENTITIES, np.int32)
        check_picture = functools.partial(runtime.slips.check_file, world, world.content.picture)
        self.effects, self.hud = Effects(world.outbox), Hud(world.outbox, check_picture)
        self.view = View(roster)
        self.totals, self.random = world.totals, world.random

    # The level itself.

    @property
    def name(self) -> str:
        """The map's file name, without folder or ending."""
        return self._world.name

    @property
    def game(self) -> str:
        """What the map was made for: "quake", "quake3" or "halflife"."""
        return self._world.map.game

    @property
    def bounds(self) -> tuple[Vec3, Vec3]:
        """The low and high corners of all the map's brushes, as they were built."""
        models = self._world.map.models
        return Vec3(*models["mins"].min(0).tolist()), Vec3(*models["maxs"].max(0).tolist())

    @property
    def time(self) -> float:
        """The level's clock, in seconds. It starts at 1."""
        return self._world.now

    @property
    def tick_seconds(self) -> float:
        """The length of this tick."""
        return self._world.tick_seconds

    @property
    def skill(self) -> int:
        """From 0, easy, to 3, nightmare."""
        return self._world.arrival.skill

    @property
    def gravity(self) -> float:
        """In units a second, each second. Setting it lasts for this level."""
        return self._world.gravity

    @gravity.setter
    def gravity(self, gravity: float) -> None:
        self.set_physics(sv_gravity=gravity)

    @property
    def physics(self) -> Mapping[str, Any]:
        """The player's movement, by console names such as "sv_friction"."""
        return self._world.physics.profile.values

    def set_physics(self, **values: float | str | None) -> None:
        """Change those for this level, or put them back with None. A run is then practice."""
        self._world.physics.set_for_level(values)

    @property
    def carried(self) -> dict[str, Any]:
        """What the player's `carry_over` gave on leaving the last level; empty in a new game."""
        return self._world.arrival.carried

    def pack(self, value: object) -> Any:
        """A field's value in JSON's kinds of data, for `carry_over`; TypeError for an entity."""
        return to_json(value, None, {})

    def unpack(self, packed: Any) -> Any:
        """The reverse of `pack`; LookupError for a member of an enum that is gone."""
        return from_json(packed, self._runtime.scripts, (), {})

    def setting(self, setting: Setting[Value]) -> Value:
        """The present value of a console variable that a script declared."""
        return cast(Value, self._runtime.variables[setting.name].value)

    def precache(self, *names: str) -> None:
        """Have models and sounds loaded with the level, not on first use."""
        outbox = self._world.outbox
        for name in names:
            (outbox.sounds if name.endswith(wav.SUFFIXES) else outbox.models).index(name)

    def frames(self, model: str, animation: str) -> range:
        """The frames of a model's named animation, which are a tenth of a second apart."""
        loaded = self._world.content.model(model)
        if not isinstance(loaded, Animated):
            raise ValueError(f'{model} is missing or damaged, so it has no "{animation}"')
        if (frames := loaded.animations.get(animation.rpartition("|")[2].lower())) is None:
            names = ", ".join(loaded.animations) or "none"
            raise ValueError(f'{model} has no animation "{animation}"; it has {names}')
        return frames

    def model_box(self, model: str) -> tuple[Vec3, Vec3]:
        """The low and high corners of a glTF or OBJ model at rest, or of all an MDL's poses."""
        loaded = self._world.content.model(model)
        return loaded.bounds() if isinstance(loaded, Mdl | MeshModel) else (ZERO, ZERO)

    # Entities.

    @property
    def world(self) -> WorldEntity:
        """Entity 0, the map itself."""
        return cast(WorldEntity, self._entities[WORLD])

    @property
    def player(self) -> PlayerEntity:
        """The player. Until `put_in_level` it has no health and no place."""
        return cast(PlayerEntity, self._entities[PLAYER])

    def spawn(self, kind: type[Kind], origin: Triple = ZERO, **fields: object) -> Kind:
        """Make an entity, set these fields and run its `spawn`.

        If a mod has put another class in the place of `kind`, that is what is made.
        """
        if isinstance(kind, str):
            raise TypeError(f'spawn takes a class, such as level.class_named("{kind}")')
        listing = listing_of(kind)
        if listing is None:
            raise TypeError(f"{kind.__name__} needs @entity(...), so that a save can name it")
        classname = listing.classnames[0]
        made = self._make(cast("type[Kind]", self.class_named(classname) or kind), classname)
        made.origin = Vec3(*origin)
        for name, value in fields.items():
            setattr(made, name, value)
        return run_spawn(made)

    def spawn_from_keys(self, keys: dict[str, str]) -> Entity | None:
        """Make an entity as a map would. With an unknown "classname" it warns, and gives None."""
        classname = keys.get("classname", "")
        kind = self.class_named(classname)
        if kind is None or issubclass(kind, WorldEntity | PlayerEntity):
            self._world.note_unknown_class(classname)
            return None
        made = self._make(kind, classname)
        read_keys(made, keys)
        return run_spawn(made)

    def class_named(self, classname: str) -> type[Entity] | None:
        """The class that the game, or a mod, has under this name on this kind of map."""
        return self._runtime.scripts.class_named(classname, self._world.map.game)

    def classes(self, base: type[Kind]) -> list[type[Kind]]:
        """All those that derive from `base`."""
        kinds = dict.fromkeys(map(self.class_named, self._runtime.scripts.classnames(self.game)))
        return [kind for kind in kinds if kind and issubclass(kind, base)]

    def all(self, kind: type[Kind]) -> list[Kind]:
        """Every entity of a class or its subclasses, oldest first."""
        return self._roster.of_class(kind)

    def named(self, targetname: str) -> list[Entity]:
        """Every entity with this `targetname`, oldest first."""
        return self._roster.named(targetname)

    def in_radius(self, centre: Triple, radius: float) -> list[Entity]:
        """The solids and triggers whose middles are within `radius`."""
        return self._find(space.find_in_radius, centre, radius)

    def in_box(self, low: Triple, high: Triple) -> list[Entity]:
        """The solids and triggers that meet a box, or come within a unit of it."""
        return self._find(space.find_in_box, low, high)

    # Looking about.

    def trace(
        self,
        start: Triple,
        end: Triple,
        *,
        ignore: Entity | None = None,
        brushes_only: bool = False,
        mins: Triple = ZERO,
        maxs: Triple = ZERO,
    ) -> Hit:
        """Follow a line, or a box along it. It passes through `ignore`, its owner and its own."""
        mover = NOBODY if ignore is None else edict_of(ignore).number
        hit = space.sweep(self._world.space, start, mins, maxs, end, mover, int(brushes_only))
        return Hit(
            hit.fraction,
            Vec3(*hit.end),
            Vec3(*hit.normal),
            self._entities.get(hit.entity),
            hit.start_solid,
            hit.in_open and hit.in_liquid,
            bool(hit.surface & Surface.NO_IMPACT.value),
            bool(hit.surface & Surface.NO_FALL_DAMAGE.value),
        )

    def contents_at(self, point: Triple) -> Contents:
        """What the map is made of at a point."""
        return Contents(point_contents(self._world.space.world, point))

    def player_might_see(self, point: Triple) -> bool:
        """A quick test from the map's visibility data: if it is false, they surely cannot."""
        return self._world.sight.might_see(point)

    # Events and errors.

    def emit(self, event: Event) -> Event:
        """Call the handlers of an event's class, which may change it, and give it back."""
        for handler in self._runtime.scripts.handlers.get(type(event), ()):
            self.guarded(handler.run, event)
        return event

    def guarded(
        self,
        callback: Callable[Arguments, object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Call another entity's method, so that an exception in it stops that entity, not you.

        A chain of such calls that runs away, as a loop of relays would, is cut with a warning.
        """
        runtime, chain = self._runtime, self._runtime.chain
        if runtime.has_failed and runtime.refuses(callback):
            return
        if not chain.enter(callback):
            return
        try:
            callback(*args, **kwargs)
        except Exception as error:
            runtime.blame(self._world, error, callback)
        except EndlessLoopError as error:
            runtime.blame(self._world, error)
            runtime.ban(callback)
        finally:
            chain.depth -= 1

    def note_cheat(self) -> None:
        """Mark any timed run as practice."""
        self._world.cheats += 1

    # Leaving.

    def show_intermission(self, text: str = "") -> None:
        """Show the totals, or a closing text, as seen from the player's origin and angles."""
        screen = messages.Finale(str(text)) if text else messages.Intermission()
        self._world.outbox.show_screen(screen)

    def set_next_skill(self, skill: int) -> None:
        """Choose the skill for the levels after this one."""
        self._runtime.console.set("skill", str(min(max(int(skill), 0), 3)), lasting=False)

    def change_level(self, name: str) -> None:
        """Go to another map at the end of this tick, with what the player carries over."""
        self._world.next_map = str(name)

    def restart(self) -> None:
        """Start this level again at the end of this tick, as it was entered."""
        self._world.restarting = True

    def _find(self, kernel: Callable[..., int], *where: object) -> list[Entity]:
        count = kernel(self._world.space, *where, self._found)
        return [self._entities[number] for number in self._found[:count].tolist()]

    def _make(self, kind: type[Kind], classname: str) -> Kind:
        edict = Edict(self._roster, self._world.allocate())
        return give_starting_values(kind(self, edict, classname))


@dataclass(frozen=True)
class LevelStarted:
    """The map's entities have spawned and the player has been put in the level."""

    level: Level
