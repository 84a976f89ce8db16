"""The school's demonstrations: each lesson's technique and no other, played in the real game."""

import itertools
from collections.abc import Callable, Iterator

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.jit import Record
from engine.movement.state import Context
from engine.movement.strafe_maths import best_angle, full_wish
from engine.practice.records import demonstration_name
from engine.practice.runs import write_run
from engine.protocol.own import Move
from engine.values.vec import Vec3
from maps.school.lessons import CHUTE, EDGE, RAMP_FOOT, RAMP_SIZE, ROCKET_WALL, START
from tools.build import Recipe
from tools.tas.proof import run_in_game

LEFT, RIGHT = 1, -1
MOST_TICKS = 1000
Moves = Iterator[Move]


class Pupil:
    """What a drill sees of the player, and the moves that it is made of."""

    def __init__(self, host: Host) -> None:
        self._host = host

    @property
    def x(self) -> float:
        """From the terrace's edge."""
        return float(self._state["origin"][0]) - EDGE

    @property
    def height(self) -> float:
        return float(self._state["origin"][2])

    @property
    def velocity(self) -> Vec3:
        return Vec3(*self._state["velocity"].tolist()).with_z(0)

    @property
    def heading(self) -> float:
        return (self.velocity.yaw + 180) % 360 - 180

    @property
    def on_ground(self) -> bool:
        return bool(self._state["on_ground"])

    @property
    def _state(self) -> Record:
        return self._host.server.running_world().player.state[0]

    def keys(self, yaw: float = 0, forward: int = 1, side: int = 0, pitch: float = 0) -> Move:
        """`side` is LEFT, RIGHT or 0."""
        held = self._host.server.physics.profile.key_move
        return Move(0, Vec3(pitch, yaw, 0.0), forward * held, -side * held)

    def run_to(self, x: float) -> Moves:
        while self.x < x:
            yield self.keys()

    def swing(self, side: int, heading: float) -> Moves:
        """Turn on the ground at the best rate, holding forward and that side's key."""
        profile = self._host.server.physics.profile
        kept = 1 - float(profile["sv_friction"]) * profile.tick
        while (heading - self.heading) * side > 0:
            angle = best_angle(self.velocity.length * kept, *full_wish(profile, Context.GROUND))
            yield self.keys(self.heading + side * (angle - 45), side=side)

    def hop_and_strafe(self, swing: float) -> Moves:
        """Look along the velocity, which a side key turns; change keys at `swing` degrees."""
        for side in itertools.cycle((RIGHT, LEFT)):
            while self.heading * side < swing:
                yield self.keys(self.heading, 0, side)._replace(jump=self.on_ground)


def hop_timing(me: Pupil) -> Moves:
    while True:
        yield me.keys()._replace(jump=me.on_ground and me.height < -CHUTE[1] / 2)


def air_strafing(me: Pupil) -> Moves:
    yield from me.run_to(START - 32)
    yield from me.hop_and_strafe(40)


def zig_zag(me: Pupil) -> Moves:
    yield from me.run_to(START - 96)
    yield from [me.keys(side=LEFT)] * 5
    for side in itertools.cycle((RIGHT, LEFT)):
        yield from [me.keys(side=side)] * 8


def wall_running(me: Pupil) -> Moves:
    while True:
        yield me.keys(side=LEFT)


def circle_jump(me: Pupil) -> Moves:
    yield from me.run_to(START - 150)
    yield from me.swing(LEFT, 70)
    yield from me.swing(RIGHT, 10)
    yield from me.hop_and_strafe(25)


def ramp_jump(me: Pupil) -> Moves:
    yield from me.run_to(RAMP_FOOT + RAMP_SIZE[0] - 40)
    yield me.keys()._replace(jump=True)
    yield from itertools.repeat(me.keys())


def rocket_jump(me: Pupil) -> Moves:
    """The view goes down during the run-up, and comes back in the air."""
    pitches = [*range(0, 80, 4), 80]
    yield from me.run_to(ROCKET_WALL - 280)
    yield from (me.keys(pitch=pitch) for pitch in pitches)
    yield me.keys(pitch=80)._replace(jump=True, attack=True)
    yield from (me.keys(pitch=pitch) for pitch in reversed(pitches))
    yield from itertools.repeat(me.keys())


DRILLS: dict[str, Callable[[Pupil], Moves]] = {
    "hop": hop_timing,
    "strafe": air_strafing,
    "zigzag": zig_zag,
    "wall": wall_running,
    "circle": circle_jump,
    "ramp": ramp_jump,
    "rocket": rocket_jump,
}


def demonstrations() -> dict[str, bytes]:
    host, files = Host(Options("fs_school")), {}
    start(host)
    for name, drill in DRILLS.items():
        run = run_in_game(host, name, itertools.islice(drill(Pupil(host)), MOST_TICKS), "bot")
        course = host.practice.referee.courses[name]
        if not (run and course.brief(run.profile_name).passes(run.time, run.finish_speed)):
            raise ValueError(f"the drill does not pass the lesson {name}")
        files[f"assets/data/{demonstration_name(course)}"] = write_run(run)
    return files


RECIPES = (Recipe("fs_school.runs", demonstrations, ("fs_school",)),)
