"""Running commands through a course with no game: teleporters and pads, but no rockets or doors."""

import numpy as np

from engine.collision.world import collision_world
from engine.map.map import Map
from engine.movement.ladders import ladders_of
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile
from engine.movement.state import MOVE_REPORT, Commands, PlayerStates
from engine.practice.attempt import Attempt, put_at
from engine.practice.courses import Course
from engine.practice.runs import Run
from engine.practice.ticks import move_of
from engine.practice.transports import carry, transports_of


def run_commands(
    level: Map,
    course: Course,
    profile: Profile,
    commands: Commands,
    author: str,
    start: PlayerStates | None = None,
) -> Run | None:
    """The run that these commands make from rest at the start; None if they do not finish."""
    world = collision_world(level), ladders_of(level)
    transports = transports_of(level, profile)
    attempt, reports = Attempt(course), np.zeros(1, MOVE_REPORT)
    states = course.start.state() if start is None else start.copy()
    for index, command in enumerate(commands):
        before, order = states.copy(), commands[index : index + 1].copy()
        move_player(*world, profile.record, states, order, reports, ALL)
        carry(world[0], profile.record, transports, states)
        move = move_of(command)
        outcome = attempt.step(before, move, move.dt or profile.tick, reports, states)
        if outcome.finished:
            return attempt.run(profile, author)
        if outcome.put_at:
            put_at(states, outcome.put_at.state())
    return None
