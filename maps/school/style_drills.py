"""The night school's demonstrations."""

import itertools
import math

from engine.movement.state import Context
from engine.movement.strafe_maths import best_angle, full_wish
from maps.school.drills import air_strafing, circle_jump
from maps.school.lessons import START
from maps.school.pupil import LEFT, RIGHT, Drill, Moves, Pupil, demonstrations
from maps.school.styles import BEND, BENDS, LEDGES, STAIRS, TREAD, slalom
from tools.build import Recipe

_LOOK_AHEAD = 128
_WEAVE = 12  # degrees past the line, at which the other key takes over


def power_bunnies(me: Pupil) -> Moves:
    """The tick of each hop is one on the ground, where forward and a side key push far harder."""
    for move in circle_jump(me):
        if move.jump:
            side = LEFT if move.side < 0 else RIGHT
            yield me.diagonal(side, Context.GROUND)._replace(jump=True)
        else:
            yield move


def turning(me: Pupil) -> Moves:
    """A side key alone gains as it turns. For the last wall, forward alone keeps the speed."""
    yield from me.run_to(START - 150)
    yield from me.swing(RIGHT, -40)
    yield from me.swing(LEFT, 40)
    side = RIGHT
    while True:
        yaw = math.degrees(math.atan2(slalom(me.x + _LOOK_AHEAD) - me.y, _LOOK_AHEAD))
        side = -side if (me.heading - yaw) * side > _WEAVE else side
        best = best_angle(me.velocity.length, *full_wish(me.profile, Context.AIR, side_only=True))
        turn = me.keys(me.heading + side * (best - 90), 0, side)
        move = turn if me.x < START + (BENDS - 1) * BEND else me.keys(yaw)
        yield move._replace(jump=me.on_ground)


def double_jumps(me: Pupil) -> Moves:
    for x in STAIRS:
        yield from me.run_to(x - 128)
        for _ in range(2):
            yield me.keys()._replace(jump=True)
            yield me.keys()
            while not me.on_ground:
                yield me.keys()
    yield from itertools.repeat(me.keys())


def duck_jumps(me: Pupil) -> Moves:
    for number in range(len(LEDGES)):
        yield from me.run_to(START + TREAD * (number + 0.5) - 96)
        yield me.keys()._replace(jump=True)
        yield from [me.keys()] * 10
        while not me.on_ground:
            yield me.keys()._replace(crouch=True)
    yield from itertools.repeat(me.keys())


def surfing(me: Pupil) -> Moves:
    yield from me.run_to(START + 16)
    while not me.on_ground or me.height > 0:
        yield me.keys(0, 0, LEFT)
    yield from itertools.repeat(me.keys())


DRILLS: dict[str, Drill] = {
    "power": power_bunnies,
    "strafe": air_strafing,
    "turn": turning,
    "double": double_jumps,
    "duck": duck_jumps,
    "surf": surfing,
}
RECIPES = (Recipe("fs_styles.runs", lambda: demonstrations("fs_styles", DRILLS), ("fs_styles",)),)
