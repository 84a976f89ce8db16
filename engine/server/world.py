"""One running level: its entities, its clock, and the tick that moves them."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from engine.collision.world import collision_world
from engine.formats.entities import atof
from engine.jit import Array, unchecked
from engine.map.content import Content
from engine.map.games import QUAKE
from engine.map.limits import MAX_MAP_ENTITIES
from engine.map.map import Map
from engine.protocol.codes import Stat
from engine.protocol.own import Move
from engine.server import ballistics, pushers, space, stepping
from engine.server.fields import MoveType, Solid
from engine.server.library import GameLibrary, Json
from engine.server.outbox import Outbox
from engine.server.physics_settings import PhysicsSettings
from engine.server.player import Player
from engine.server.sight import Sight
from engine.server.space import MAX_ENTITIES, Happened
from engine.server.store import Store
from engine.system.errors import BadFileError, log
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import Vec3

START_TIME = 1.0  # a think at time 0 would mean "never"
# Before the player joins, items drop to the floor and doors find their partners.
SETTLING_TICKS, SETTLING_SECONDS = 2, 0.1
MAX_UNKNOWN_CLASSES = 1024
SPLASH_SOUND, LANDING_SOUND = "misc/h2ohit1.wav", "demon/dland2.wav"
# Looking a member up in its enum would be a thirtieth of a tick.
_THINK, _ENTERED, _TRIGGER, _PUSH = Happened.THINK, Happened.TRIGGER, Solid.TRIGGER, MoveType.PUSH
_BRUSH_MODEL = re.compile(r"\*[0-9]{1,9}")


@dataclass
class Totals:
    """The score of a level."""

    monsters: int = 0
    killed: int = 0
    secrets: int = 0
    found: int = 0

    def __setattr__(self, name: str, count: int) -> None:
        super().__setattr__(name, int(count))  # scripts write these, and they are sent as they are


# How each of them travels.
TOTAL_STATS = {
    Stat.TOTAL_MONSTERS: "monsters",
    Stat.MONSTERS: "killed",
    Stat.TOTAL_SECRETS: "secrets",
    Stat.SECRETS: "found",
}


@dataclass
class Arrival:
    """How a level was entered; entering it again the same way restarts it."""

    skill: int = 1
    seed: int = 0
    carried: Json = field(default_factory=dict)


class World:
    """The state of a level, and the services that a game library builds on."""

    def __init__(
        self,
        content: Content,
        level: Map,
        arrival: Arrival,
        physics: PhysicsSettings,
        library: GameLibrary,
        script_errors: list[str],
        engine_classes: set[str],
    ) -> None:
        self.content, self.map, self.arrival = content, level, arrival
        self.physics, self.library = physics, library
        self.space = space.empty_space(collision_world(level))
        self.store = Store(self.space)
        self.outbox = Outbox(self.store)
        self.sight = Sight(level)
        self.random = random.Random(arrival.seed)
        self.totals = Totals()
        self.time = START_TIME  # at the start of this tick
        self.now = START_TIME  # as the game sees it: in a think, the moment that it was due
        self.tick_seconds = physics.profile.tick
        self.name = level.stem
        self.title, self.music_track = "", 0
        # For a progs.dat: pushers keep Quake's clocks, and the library runs the player's think.
        self.quakes_timing = False
        self.cheats = 0  # how many have been used
        self.next_map: str | None = None
        self.restarting = False
        self.checkpoints: list[tuple[str, str]] = []  # the game's "save" or "load", and a name
        self.ended = False  # with no level to follow
        self.unknown_classes: list[str] = []
        self._engine_classes = engine_classes
        self.script_errors = script_errors
        self._chase = unchecked(stepping.chase, self.space)
        self._shoves = np.zeros(MAX_ENTITIES, pushers.SHOVE)
        self._event_count = self.space.counts["events"]
        self._add_world_and_player()
        self.player = Player(self.store, self.outbox, physics, library.player_health)

    def _add_world_and_player(self) -> None:
        self.outbox.models.index(self.map.name)
        for brush in range(1, len(self.map.models)):
            self.outbox.models.index(f"*{brush}")
        for name in (SPLASH_SOUND, LANDING_SOUND):
            self.outbox.sounds.index(name)
        for _ in (WORLD, PLAYER):
            self.allocate()
        row = self.store.rows[WORLD]
        row.model_index, row.brush, row.solid = 1, 0, Solid.BRUSH

    def populate(self, entities: list[dict[str, str]]) -> None:
        """Spawn the map's entities, let them settle, and put the player among them."""
        self.title = entities[0].get("message", "")
        self.music_track = int(atof(entities[0].get("sounds", ""))) % 256
        if not self.map.start:
            log.warning("%s: has no info_player_start", self.map.name)
        self.library.start_level(self, entities)
        if self.unknown_classes and self.map.game != QUAKE:
            log.warning("%s: plays without %.400s", self.map.name, " ".join(self.unknown_classes))
        for _ in range(SETTLING_TICKS):
            self.tick(SETTLING_SECONDS, ())
        self.outbox.quake.clear()  # nobody was there to hear it
        self.library.client_connect()
        self.library.put_in_level()

    def tick(self, seconds: float, moves: Iterable[Move]) -> None:
        """Run the level for one step of its clock."""
        self.tick_seconds, self.now = seconds, self.time
        space.rebuild_lists(self.space)
        self.library.start_frame()
        for move in moves:
            self._run_player(move)
        pushers.move_pushers(self.space, self._shoves, seconds, self.quakes_timing)
        self.dispatch()
        ballistics.report_thinks(self.space, self.time + seconds)
        self.dispatch()
        fastest = float(self.physics.profile.record["max_velocity"][0])
        ballistics.move_free_entities(self.space, self.gravity, fastest, seconds)
        self.dispatch()
        self.library.end_frame()
        self.time = self.now = self.time + seconds

    def _run_player(self, move: Move) -> None:
        library, steers_first = self.library, self.library.supplies_movement_rules
        for other in self.player.run(move, library.pre_think, steers_first=steers_first).tolist():
            self._impact(PLAYER, other)
        self.touch_triggers(PLAYER)
        library.post_think()
        for watcher in self.player.watchers:
            watcher()

    @property
    def entities(self) -> Array:
        """The records that are, or have been, in use."""
        return self.space.entities[: len(self.store.rows)]

    @property
    def gravity(self) -> float:
        return float(self.physics.profile.record["gravity"][0])

    # Calling the game back.

    def dispatch(self) -> None:
        """Run the callbacks for what the last kernel reported."""
        count = self._event_count[0]
        if not count:
            return
        events = self.space.events[:count].tolist()  # a copy, for callbacks run kernels too
        self._event_count[0] = 0
        rows = self.store.rows
        for kind, number, other, vx, vy, vz in events:
            if not (rows[number].in_use and rows[other].in_use):
                continue
            if kind == _THINK:
                if number != PLAYER or not self.quakes_timing:
                    self.think_if_due(number)
            elif kind == _ENTERED:
                if rows[number].solid == _TRIGGER:
                    self.library.touch(number, other)
            elif kind == Happened.IMPACT:
                self._impact_at(number, other, [vx, vy, vz])
            elif kind == Happened.BLOCKED:
                self.library.blocked(number, other)
            else:
                name = SPLASH_SOUND if kind == Happened.SPLASH else LANDING_SOUND
                self.outbox.sound(number, 0, name, Vec3(*rows[number].origin), 1.0, 1.0)

    def think_if_due(self, number: int) -> None:
        row = self.store.rows[number]
        is_pusher = row.move_type == _PUSH
        until = row.local_time if is_pusher else self.time + self.tick_seconds
        if not 0.0 < row.next_think <= until:  # an earlier callback may have put it off
            return
        # Counting from when it was due keeps a chain of thinks from drifting with the tick.
        self.now = self.time if is_pusher else max(row.next_think, self.time)
        row.next_think = 0.0
        self.library.think(number)
        self.now = self.time

    def _impact_at(self, number: int, other: int, velocity: list[float]) -> None:
        """The game sees the velocity of the hit; the rebound stands unless it sets another."""
        row = self.store.rows[number]
        rebound, row.velocity[:] = row.velocity[:], velocity
        self._impact(number, other)
        if row.in_use and row.velocity[:] == velocity:
            row.velocity[:] = rebound

    def _impact(self, number: int, other: int) -> None:
        """Touch two entities that met, each with the other."""
        first, second = self.store.rows[number], self.store.rows[other]
        if first.solid != Solid.NOT and second.in_use:
            self.library.touch(number, other)
        if second.solid != Solid.NOT and first.in_use:
            self.library.touch(other, number)

    # What the game asks for.

    def allocate(self) -> int:
        return self.store.allocate(self.time)

    def require_room(self) -> None:
        """Refuse a map whose own entities would leave no room for those made in play."""
        if len(self.store.rows) - len(self.store.resting) > MAX_MAP_ENTITIES:
            raise BadFileError(self.map.name, f"has more than {MAX_MAP_ENTITIES:,} live entities")

    def free(self, number: int) -> None:
        self.store.free(number, self.time, seen=self.time > START_TIME)

    def set_model(self, number: int, name: str) -> None:
        """Give an entity a model. One of the map's own brushes also gives it its shape."""
        brush = int(name[1:]) if _BRUSH_MODEL.fullmatch(name) else -1
        if name[:1] == "*" and not 0 < brush < len(self.map.models):
            log.warning("%s: has no brush model %.40s", self.map.name, name)
            name, brush = "", -1
        elif brush > 0:
            name = f"*{brush}"  # however many zeros it was spelled with
        if number >= len(self.store.rows):
            return
        row = self.store.rows[number]
        row.model_index, row.brush = self.outbox.models.index(name), brush
        if brush > 0:
            row.mins[:], row.maxs[:] = self.map.box_of(brush)
        space.link(self.space, number)

    def touch_triggers(self, number: int) -> None:
        space.link_and_touch(self.space, number)
        self.dispatch()

    def step(self, number: int, yaw: float, distance: float, enemy: int) -> bool:
        moved = stepping.step(self.space, number, yaw, distance, enemy)
        self.dispatch()
        return moved

    def chase(self, number: int, goal: int, distance: float, enemy: int) -> None:
        dice = self.random.getrandbits(stepping.CHASE_DICE_BITS)
        self._chase(self.space, number, goal, distance, enemy, dice)
        self.dispatch()

    def note_unknown_class(self, classname: str) -> None:
        if len(self.unknown_classes) == MAX_UNKNOWN_CLASSES:
            return
        if classname not in self.unknown_classes and classname not in self._engine_classes:
            self.unknown_classes.append(classname)
            if self.map.game != QUAKE:
                return  # most of that game is missing, so `populate` sums it up
            if classname:
                log.warning('%s: the game has no entity class "%s"', self.map.name, classname)
            else:
                log.warning("%s: an entity has no classname, and is left out", self.map.name)

    def note_script_error(self, place: str, cause: str) -> None:
        """Report an error in the game's code, once for each place."""
        if not any(known.startswith(f"{place}: ") for known in self.script_errors):
            self.script_errors.append(f"{place}: {cause}")
            log.error("%s: %s", place, cause)
