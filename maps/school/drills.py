"""The school's demonstrations: each lesson's technique and no other, played in the real game."""

import itertools

from maps.school.lessons import CHUTE, RAMP_FOOT, RAMP_SIZE, ROCKET_WALL, START
from maps.school.pupil import LEFT, RIGHT, Drill, Moves, Pupil, demonstrations
from tools.build import Recipe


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


DRILLS: dict[str, Drill] = {
    "hop": hop_timing,
    "strafe": air_strafing,
    "zigzag": zig_zag,
    "wall": wall_running,
    "circle": circle_jump,
    "ramp": ramp_jump,
    "rocket": rocket_jump,
}


RECIPES = (Recipe("fs_school.runs", lambda: demonstrations("fs_school", DRILLS), ("fs_school",)),)
