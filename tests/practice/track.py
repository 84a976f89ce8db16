"""A straight track in a bare room, and a game on it that a test drives tick by tick."""

import math

import numpy as np

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.movement.state import COMMAND, Context
from engine.movement.strafe_maths import best_angle, full_wish
from engine.practice.ticks import move_of
from engine.protocol.own import Move
from engine.values.vec import Vec3
from tests.stage import box, build, entity

START_LINE, CHECKPOINT_LINE, FINISH_LINE = -768, -128, 640
HALF_PLAYER = 16


def zone(kind, west, east, south=-512, north=512, **keys):
    brush = box((west, south, 0), (east, north, 256), "trigger")
    return entity(f"trigger_run_{kind}", brush, **keys)


def track(*more, world=None, **start_keys):
    """The path of a map that runs east, with a start, a checkpoint and a finish."""
    return build(
        zone("start", -1000, START_LINE, **start_keys),
        zone("checkpoint", CHECKPOINT_LINE, CHECKPOINT_LINE + 64),
        zone("finish", FINISH_LINE, FINISH_LINE + 64),
        *more,
        start=(-900, 0, 24),
        world=world,
        name="track",
    )


def commands_of(run):
    """What its player did, as the mover takes it."""
    commands = np.zeros(len(run.ticks), COMMAND)
    for name in COMMAND.names:
        commands[name] = run.ticks[name]
    return commands


class Game:
    def __init__(self, path, *commands, scripted=False, **options):
        self.host = Host(Options(str(path), commands=commands, **options))
        if not scripted:
            self.host.practice.count_records()
        self.heard = []
        self.host.client.listeners.append(self.heard.append)
        start(self.host)

    @property
    def referee(self):
        return self.host.practice.referee

    @property
    def state(self):
        return self.host.server.world.player.state[0]

    @property
    def profile(self):
        return self.host.server.physics.profile

    def command(self, text):
        printed = []
        self.host.console.listeners.append(printed.append)
        self.host.console.run(text)
        self.host.console.listeners.pop()
        return "\n".join(printed)

    def all_heard(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def tick(self, count=1, yaw=0.0, pitch=0.0, forward=0, side=0, **buttons):
        keys = forward * self.profile.key_move, side * self.profile.key_move
        for _ in range(count):
            self.host.tick(Move(0, Vec3(pitch, yaw, 0.0), *keys, **buttons))

    def until_finished(self, step, most=1500):
        earlier = self.referee.standings.last_run
        for _ in range(most):
            step()
            if self.referee.standings.last_run is not earlier:
                return self.referee.standings.last_run
        return None

    def walk(self):
        """Hold forward to the finish."""
        return self.until_finished(lambda: self.tick(forward=1))

    def hop(self):
        """Bunnyhop to the finish."""
        return self.until_finished(self.strafe)

    def strafe(self, error=0.0):
        """A tick of weaving east at the best angle plus `error`, with a jump on every landing."""
        (x, y, _), grounded = self.state["velocity"], bool(self.state["on_ground"])
        speed, heading = math.hypot(x, y), math.degrees(math.atan2(y, x))
        if grounded and speed < 0.95 * self.profile["sv_maxspeed"]:
            self.tick(forward=1)
            return
        if abs(heading) > 20 or not hasattr(self, "_way"):
            self._way = -1 if heading > 0 else 1
        angle = best_angle(speed, *full_wish(self.profile, Context.AIR, side_only=True)) + error
        self.tick(yaw=heading + self._way * (angle - 90), side=-self._way, jump=grounded)

    def replay(self, run):
        """Give the real server a stored run's first state and commands."""
        self.referee.restart(self.referee.courses[run.course], run.start)
        moves = map(move_of, commands_of(run))
        return self.until_finished(lambda: self.host.tick(next(moves)), len(run.ticks))
