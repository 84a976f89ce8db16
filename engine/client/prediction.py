"""Moves the player at once, with the server's own mover, and lets the server correct it."""

import json
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.client.follower import Follower
from engine.collision.trace import BODY, BOX, NO_BODIES, Bodies
from engine.collision.world import collision_world
from engine.jit import Record
from engine.map.map import Map
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile, stored_profile
from engine.movement.state import COMMAND, MOVE_REPORT, PLAYER_STATE
from engine.protocol.codec import Message
from engine.protocol.dialect import ProtocolError
from engine.protocol.messages import SetAngle
from engine.protocol.own import Move, NearbyBodies, PhysicsProfile, PlayerState, records_in
from engine.system.errors import UserError
from engine.values.vec import Vec3

# Given a tick's command, and the PLAYER_STATE and MOVE_REPORT that it led to. Both records
# are overwritten by the next tick.
Listener = Callable[[Move, Record, Record], object]

_MOST_UNANSWERED = 1024
_FARTHEST = 1e30
_CARRIED = 4.0  # a larger error is eased in, unless a lift or a train could have made it
_TELEPORTED = 64.0  # an error this much larger than speed explains is not eased at all


@dataclass
class _Guess:
    move: Move
    state: bytes = b""  # after it


class Prediction:
    """Outlives levels, so that its listeners do."""

    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self.profile: Profile | None = None  # the server's
        self.replays = 0  # how often the server has disagreed
        self._buffer = bytearray(PLAYER_STATE.itemsize)  # compared whole, padding and all
        self._states = np.frombuffer(self._buffer, PLAYER_STATE)
        self._origin, self._velocity = self._states["origin"][0], self._states["velocity"][0]
        self._on_ground, self._eye = self._states["on_ground"], self._states["eye"]
        self._eye_before = 0.0
        self._commands, self._reports = np.zeros(1, COMMAND), np.zeros(1, MOVE_REPORT)
        self._guesses: deque[_Guess] = deque(maxlen=_MOST_UNANSWERED)
        self._answered = b""  # the state after the last command that the server has run
        self._turned = False
        self.key_move = self.tick = 0.0

    def enter(self, level: Map, follower: Follower) -> None:
        """Start on a new level. Nothing is predicted until the server has placed the player."""
        self._world, self._follower = collision_world(level), follower
        self._model_count = len(level.models)
        self.bodies: Bodies = NO_BODIES
        self._solids = b""
        self.leave()

    def leave(self) -> None:
        """Forget the player."""
        self._guesses.clear()
        self._answered = b""

    @property
    def active(self) -> bool:
        """Whether there is a state to go by. In a demo there never is."""
        return bool(self._answered)

    @property
    def state(self) -> Record | None:
        """The PLAYER_STATE after the last command that was sent."""
        return self._states[0] if self._answered else None

    @property
    def origin(self) -> Vec3:
        return Vec3(*self._origin.tolist())

    @property
    def velocity(self) -> Vec3:
        return Vec3(*self._velocity.tolist())

    @property
    def on_ground(self) -> bool:
        return bool(self._on_ground[0])

    def eye_height(self, reported: float, fraction: float) -> float:
        """The mover's, this far through the tick; unless the game has put the eye elsewhere."""
        if abs(reported - np.frombuffer(self._answered, PLAYER_STATE)["eye"][0]) >= 1:
            return reported
        return float(self._eye_before + (self._eye.item() - self._eye_before) * fraction)

    def predict(self, move: Move) -> None:
        """Run a command that has just been sent."""
        guess = _Guess(move)
        self._guesses.append(guess)
        if self._answered:
            self._eye_before = self._eye.item()
            self._run(guess)
            self._follower.advance(self.origin, self.on_ground, move.dt or self.tick)
            for listener in self.listeners:
                listener(move, self._states[0], self._reports[0])

    def hear(self, message: Message) -> None:
        """Take in a message, if it is one for prediction."""
        match message:
            case NearbyBodies(solids) if solids != self._solids:
                bodies = records_in(solids, BODY)
                if not all(BOX <= model < self._model_count for model in bodies["model"].tolist()):
                    raise ProtocolError("a solid has a model that the map has not")
                self._solids, self.bodies = solids, bodies
            case PlayerState(sequence, state) if self.profile:
                self._reconcile(sequence, state)
            case PhysicsProfile(name, values):
                try:
                    self.profile = stored_profile(name, json.loads(values))
                except (UserError, ValueError, AttributeError, TypeError, RecursionError) as error:
                    raise ProtocolError(f"a profile cannot be read: {error}") from None
                self._rules = self.profile.record
                self.key_move, self.tick = self.profile.key_move, self.profile.tick
            case SetAngle():
                self._turned = True

    def _run(self, guess: _Guess) -> None:
        self._commands[0] = guess.move.as_command(guess.move.dt)
        player = self._states, self._commands, self._reports
        move_player(self._world, self.bodies, self._rules, *player, ALL)
        guess.state = bytes(self._buffer)

    def _reconcile(self, sequence: int, state: bytes) -> None:
        placed, expected = not self._answered, self._answered
        teleported, self._turned = self._turned, False
        while self._guesses and self._guesses[0].move.sequence <= sequence:
            expected = self._guesses.popleft().state
        if (placed or state != expected) and not _is_state(state):
            raise ProtocolError("the player's state is not one")
        self._answered = state
        if state == expected:
            return
        self.replays += 1
        believed = self.origin
        self._buffer[:] = state
        for guess in self._guesses:
            self._run(guess)
        error = (self.origin - believed).length
        explained = self.velocity.length * self.tick * (len(self._guesses) + 1)
        if placed or error > _TELEPORTED + explained or (teleported and error > _CARRIED):
            self._follower.snap(self.origin)
            self._eye_before = self._eye.item()
        else:
            carried = error <= _CARRIED or self._states["ground_entity"][0] > 0
            self._follower.correct(self.origin, gently=bool(self._guesses) and not carried)


def _is_state(state: bytes) -> bool:
    """The mover indexes nothing by a state, but the view must be able to go there."""
    records = records_in(state, PLAYER_STATE)
    return len(records) == 1 and all(
        abs(number) < _FARTHEST for name in ("origin", "velocity") for number in records[name][0]
    )
