"""Runs the player's commands through the mover, and keeps it and the entity in agreement."""

import itertools
from collections.abc import Callable

import numpy as np

from engine.collision.trace import NO_BODIES, trace
from engine.jit import Array, Floats, kernel
from engine.jit.vectors import add, length, store, sub, triple
from engine.movement.motion import corners
from engine.movement.mover import ALL, MOVE, PREPARE, move_player
from engine.movement.settings import ProfileRecord
from engine.movement.state import COMMAND, MOVE_REPORT, PLAYER_MAXS, Mode, PlayerStates, new_states
from engine.protocol import messages, own
from engine.protocol.codes import VIEW_HEIGHT
from engine.server.ballistics import thrown
from engine.server.fields import Flag, MoveType
from engine.server.outbox import Outbox
from engine.server.physics_settings import PhysicsSettings
from engine.server.space import Obstacles, Space, finite, gather_bodies, link
from engine.server.store import Store
from engine.values.contents import Mask
from engine.values.entity_numbers import NOBODY, PLAYER, WORLD
from engine.values.vec import ZERO, Triple, Vec3

# What is this near, or within PREDICTION_SECONDS of travel, is sent to be predicted against.
NEARBY, PREDICTION_SECONDS = 160.0, 0.3
_ELBOW_ROOM = 1.125


class Player:
    """The entity holds what the game may change; `state` holds the rest of the mover's memory."""

    def __init__(
        self, store: Store, outbox: Outbox, physics: PhysicsSettings, health: Callable[[], float]
    ) -> None:
        self._space, self._outbox, self._physics = store.space, outbox, physics
        self.row, self._health = store.rows[PLAYER], health
        self._origin = self.row.origin
        self.state = new_states()
        self.before = new_states()  # as the latest move found it
        self.report = np.zeros(1, MOVE_REPORT)
        self._command = np.zeros(1, COMMAND)
        self._eye, self._jumped = self.state["eye"], self.report["jumped"]
        self._is_stuck = self.report["is_stuck"]
        self._corner = np.array(PLAYER_MAXS)  # of the box that the entity was last given
        self._touch_count, self._touched = self.report["touch_count"], self.report["touch_entities"]
        self.move = own.Move()
        self.view_angles = ZERO
        self.view_height = float(VIEW_HEIGHT)
        self.watchers: list[Callable[[], None]] = []  # called after each move

    @property
    def jumped(self) -> bool:
        return bool(self._jumped[0])

    @property
    def landing_speed(self) -> float:
        return float(self.report["fall_speed"][0])

    @property
    def eye_height(self) -> float:
        """The mover's, unless the game has put the eye elsewhere, as for the dead."""
        eye: float = self._eye.item()
        if self.view_height == VIEW_HEIGHT:
            return eye
        return min(self.view_height, eye) if self.state["ducked"][0] else self.view_height

    @property
    def eye(self) -> Vec3:
        x, y, z = self._origin[:]
        return Vec3(x, y, z + self.eye_height)

    def look(self, angles: Vec3) -> None:
        """Turn the player's view, on the client too."""
        self.view_angles = angles
        self.row.angles[:] = angles
        self._outbox.quake.append(messages.SetAngle(angles))
        self._outbox.own.append(own.ExactAngle(angles))

    def place(self, origin: Triple) -> None:
        """Put the player somewhere else, touching nothing."""
        self.row.origin[:] = origin
        self.row.flags &= ~Flag.ON_GROUND.value
        link(self._space, PLAYER)

    def run(self, move: own.Move, pre_think: Callable[[], None], *, steers_first: bool) -> Array:
        """One command, with the game's pre-think before the move. Gives the entities touched."""
        self.move, self.view_angles = move, Vec3(*move.angles)
        self._command[0] = move.as_command(move.dt)
        if steers_first:
            self._run_mover(PREPARE)
        pre_think()
        self._run_mover(MOVE if steers_first else ALL)
        if self._is_stuck[0]:
            self._make_room()
        return self._touched[0, : self._touch_count[0]]

    def catch_up(self) -> int:
        """Take the game's changes into `state`, gather the bodies nearby, and count them."""
        return _read_entity(self._space, self.state, self._health() <= 0)

    def adopt_state(self) -> None:
        """The reverse of `catch_up`, for when `state` has been set from outside."""
        profile = self._physics.profile.record
        _write_entity(self._space, self.state, profile, self._corner, self.view_angles)
        link(self._space, PLAYER)

    def _make_room(self) -> None:
        """A place that was meant for another profile's box may be a little narrow, or low."""
        profile, origin = self._physics.profile, Vec3(*self.row.origin)
        for is_ducked, *way in itertools.product((False, True), (0, 1), (0, -1, 1), (0, -1, 1)):
            place = origin + Vec3(*reversed(way)) * _ELBOW_ROOM
            box = profile.mins, profile.crouched_maxs if is_ducked else profile.maxs
            if not trace(
                self._space.world, NO_BODIES, place, *box, place, profile.mask
            ).start_solid:
                if any(way) or is_ducked:  # or else it is an entity that the player is in
                    self.state["origin"], self.state["ducked"] = place, is_ducked
                    self.adopt_state()
                return

    def _run_mover(self, phases: int) -> None:
        space, profile = self._space, self._physics.profile.record
        bodies = space.bodies[: self.catch_up()]
        if phases & PREPARE:
            self.before[:] = self.state
        move_player(space.world, bodies, profile, self.state, self._command, self.report, phases)
        _write_entity(space, self.state, profile, self._corner, self.view_angles)


@kernel
def _read_entity(space: Space, states: PlayerStates, dead: bool) -> int:
    entity, state = space.entities[PLAYER], states[0]
    for axis in range(3):
        state.origin[axis] = finite(entity.origin[axis])
        state.velocity[axis] = finite(entity.velocity[axis])
    state.dead, state.gravity_scale = dead, entity.gravity
    state.on_ground = entity.flags & Flag.ON_GROUND.value != 0
    if not state.on_ground:
        state.ground_entity = NOBODY
    state.mode = Mode.WALK.value
    if entity.move_type == MoveType.NONE or thrown(entity.move_type):
        state.mode = Mode.FROZEN.value
    elif entity.move_type == MoveType.FLY:
        state.mode = Mode.FLY.value
    elif entity.move_type == MoveType.NOCLIP:
        state.mode = Mode.NOCLIP.value
    reach = NEARBY + length(triple(state.velocity)) * PREDICTION_SECONDS
    origin, margin = triple(state.origin), (reach, reach, reach)
    return gather_bodies(
        space, sub(origin, margin), add(origin, margin), PLAYER, Obstacles.ALL.value
    )


@kernel
def _write_entity(
    space: Space, states: PlayerStates, profile: ProfileRecord, given: Floats, view_angles: Vec3
) -> None:
    entity, state = space.entities[PLAYER], states[0]
    store(entity.origin, triple(state.origin))
    store(entity.velocity, triple(state.velocity))
    entity.flags &= ~Flag.ON_GROUND.value
    if state.on_ground:
        entity.flags |= Flag.ON_GROUND.value
        entity.ground = max(state.ground_entity, WORLD)
    entity.water_level, entity.water_type = state.water_level, state.water_type
    if not state.dead and state.mode != Mode.FROZEN:
        # The body leans with a third of the view's pitch, and a model's pitch runs the other way.
        store(entity.angles, (-view_angles[0] / 3.0, view_angles[1], 0.0))
        mins, maxs = corners(profile[0], state.ducked)
        # A size that the game has chosen stands until the mover's changes.
        if maxs != triple(given) or triple(entity.maxs) == PLAYER_MAXS:
            store(entity.mins, mins)
            store(entity.maxs, maxs)
            store(given, maxs)
    entity.true_box = profile[0].mask & Mask.TRUE_BOX.value != 0
