"""A scripted player, who makes the demonstrations in the real game."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.jit import Record
from engine.movement.profile import Profile
from engine.movement.state import Context
from engine.movement.strafe_maths import best_angle, full_wish
from engine.practice.records import demonstration_name
from engine.practice.runs import Run, write_run
from engine.practice.trials import Held, trials_of
from engine.protocol.own import Move
from engine.values.vec import Vec3
from maps.school.lessons import EDGE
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
    def y(self) -> float:
        """To the left of where the course begins."""
        return float(self._state["origin"][1]) - self._host.practice.referee.course.start.origin.y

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
    def profile(self) -> Profile:
        return self._host.server.physics.profile

    @property
    def _state(self) -> Record:
        return self._host.server.running_world().player.state[0]

    def keys(self, yaw: float = 0, forward: int = 1, side: int = 0, pitch: float = 0) -> Move:
        """`side` is LEFT, RIGHT or 0."""
        held = self.profile.key_move
        return Move(0, Vec3(pitch, yaw, 0.0), forward * held, -side * held)

    def run_to(self, x: float) -> Moves:
        while self.x < x:
            yield self.keys()

    def diagonal(self, side: int, context: Context) -> Move:
        """Forward and that side's key, with the view at the angle that gains most."""
        profile, speed = self.profile, self.velocity.length
        if context is Context.GROUND:
            speed *= 1 - float(profile["sv_friction"]) * profile.tick
            angle = best_angle(speed, *full_wish(profile, context))
        else:
            trials, held = trials_of(profile), profile.key_move
            wish = trials.wish_of(Held(held, held, jump=self.on_ground))  # which jump may weaken
            angle = trials.best_aim(speed, self.heading, side, wish).angle
        return self.keys(self.heading + side * (angle - 45), side=side)

    def swing(self, side: int, heading: float) -> Moves:
        """Turn on the ground at the best rate."""
        while (heading - self.heading) * side > 0:
            yield self.diagonal(side, Context.GROUND)

    def hop_and_strafe(self, swing: float) -> Moves:
        """Look along the velocity, which a side key turns; change keys at `swing` degrees.

        With no limit in the air, as in Quake III, forward is held too, and the turn is far slower.
        """
        is_wide = self.profile["sv_airlimit"] == -1
        for side in itertools.cycle((RIGHT, LEFT)):
            while self.heading * side < swing / (4 if is_wide else 1):
                alone = self.keys(self.heading, 0, side)
                move = self.diagonal(side, Context.AIR) if is_wide else alone
                yield move._replace(jump=self.on_ground)


Drill = Callable[[Pupil], Moves]


def passing_run(host: Host, name: str, drill: Drill) -> Run | None:
    """None if the drill does not pass that lesson."""
    run = run_in_game(host, name, itertools.islice(drill(Pupil(host)), MOST_TICKS), "bot")
    brief = host.practice.referee.courses[name].brief(host.server.physics.profile.name)
    return run if run and brief.passes(run.time, run.finish_speed) else None


def plain_running(me: Pupil) -> Moves:
    return me.run_to(math.inf)


def demonstrations(map_name: str, drills: Mapping[str, Drill]) -> dict[str, bytes]:
    """Every pass mark, in every profile, must let the drill through and stop a plain runner."""
    host, files = Host(Options(map_name)), {}
    start(host)
    for name, drill in drills.items():
        course = host.practice.referee.courses[name]
        others = [key.removeprefix("par_") for key in course.keys if key.startswith("par_")]
        for profile in (*others, "reset"):  # the lesson's own comes last, and is the one shown
            host.console.run(f"physics {profile}")
            run = passing_run(host, name, drill)
            if not run or passing_run(host, name, plain_running):
                raise ValueError(f"the lesson {name} has a wrong pass mark with physics {profile}")
            files[f"assets/data/{demonstration_name(course)}"] = write_run(run)
    return files
