"""Flies many pilots through a leg each with the mover: a hop, a few strides, or some of a fall."""

from typing import NamedTuple

import numpy as np

from engine.collision.world import collision_world
from engine.jit import Array
from engine.map.map import Map
from engine.movement.batch import in_shares
from engine.movement.ladders import ladders_of
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile
from engine.movement.state import COMMAND, MOVE_REPORT, Commands, Context, PlayerStates
from engine.movement.strafe_maths import full_wish, squared_gain
from engine.practice.bot.pilot import (
    PILOT,
    Habits,
    Pilots,
    aim,
    choose_keys,
    end_ticks,
    jump_at_edges,
)
from engine.practice.bot.route import route_of
from engine.practice.courses import Course
from engine.practice.race import Kind, Phase, Races, follow, new_races
from engine.practice.transports import carry, transports_of
from engine.practice.trials import trials_of
from engine.values.vec import ZERO, Vec3

_PLAYERS_PER_THREAD = 128  # fewer would spend their time waiting for Python's lock


class Runners(NamedTuple):
    """Players between legs, a row of each array to each."""

    states: PlayerStates
    races: Races
    pilots: Pilots

    def take(self, rows: Array | slice) -> "Runners":
        return Runners(*(column[rows] for column in self))

    def joined(self, other: "Runners") -> "Runners":
        pairs = zip(self, other, strict=True)
        return Runners(*(np.concatenate(pair, dtype=pair[0].dtype) for pair in pairs))


class Track:
    """A course as the bot knows it: the world's walls, the zones, teleporters and pads."""

    def __init__(self, level: Map, course: Course, profile: Profile) -> None:
        self.map, self.course, self.profile = level, course, profile
        transports = transports_of(level, profile)
        self.route = route_of(level, course, transports, profile)
        self._transports = collision_world(level), profile.record, transports
        self._world = collision_world(level), ladders_of(level), profile.record
        self._gates = course.gates.copy()  # it plans as if a stop button took a touch
        self._gates["by_use"] &= self._gates["kind"] == Kind.START
        alone, both = (full_wish(profile, Context.AIR, side_only=it) for it in (True, False))
        self.air_wish = max(alone, both, key=squared_gain)
        self._zone_edges = np.radians(trials_of(profile).zone_edges(self.air_wish))
        top_speed = full_wish(profile, Context.GROUND).limit
        # Under a low limit the best wish is square to the velocity, as a side key is to the view.
        side_key_alone = self.air_wish == alone and alone.limit < top_speed / 2
        self._habits = Habits(
            profile.tick, profile.key_move, top_speed, side_key_alone, course.prespeed
        )

    def at_start(self) -> Runners:
        """One player at rest."""
        states, pilots = self.course.start.state(), np.zeros(1, PILOT)
        pilots["side"] = 1
        races = new_races(states["origin"])
        for command in self._press(Kind.START, states)[:, np.newaxis]:
            move_player(*self._world, states, command, np.zeros(1, MOVE_REPORT), ALL)
            races["phase"] = Phase.RUNNING
        return Runners(states, races, pilots)

    def fly(self, runners: Runners, intents: Array, threads: int = 1) -> None:
        """Move each player to the end of a leg. The result is the same on any number of threads."""
        _begin_legs(runners.pilots, intents)
        threads = min(threads, len(intents) // _PLAYERS_PER_THREAD)
        in_shares(lambda share: self._fly(runners.take(share)), len(intents), threads)

    def retrace(self, intents: Array) -> tuple[Runners, Commands]:
        """One player's legs from the start: where each ends, and all the commands."""
        player, ends, log = self.at_start(), self.at_start().take(slice(0)), list[Commands]()
        for index in range(len(intents)):
            _begin_legs(player.pilots, intents[index : index + 1])
            self._fly(player, log)
            ends = ends.joined(player)
        start = self._press(Kind.START, self.course.start.state())
        stop = self._press(Kind.FINISH, player.states)
        return ends, np.concatenate([start, *log, stop], dtype=COMMAND)

    def _press(self, kind: Kind, states: PlayerStates) -> Commands:
        """The command that uses the nearest such button, if the course has one."""
        eye = Vec3(*states["origin"][0]) + Vec3(0.0, 0.0, states["eye"][0])
        ways = [it.centre - eye for it in self.course.buttons if it.kind is kind]
        commands = np.zeros(len(ways[:1]), COMMAND)
        rise, yaw, _ = min(ways, key=lambda way: way.length, default=ZERO).to_angles()
        commands["pitch"], commands["yaw"], commands["use"] = -rise, yaw, True
        return commands

    def _fly(self, runners: Runners, log: list[Commands] | None = None) -> None:
        states, races, pilots = runners.states.copy(), runners.races.copy(), runners.pilots
        commands, reports = np.zeros(len(states), COMMAND), np.zeros(len(states), MOVE_REPORT)
        trial, phases = states.copy(), races["phase"].copy()
        source, scratch = states.view(np.uint8), trial.view(np.uint8)  # bytes copy far faster

        def try_keys() -> None:
            scratch[:] = source
            move_player(*self._world, trial, commands, reports, ALL)

        flying, guide = len(states), (self.route, self._habits)
        while flying:
            choose_keys(*guide, states, races, pilots, commands)
            try_keys()
            if jump_at_edges(states, pilots, reports, commands):
                try_keys()
            aim(pilots, reports, self._zone_edges, commands)
            move_player(*self._world, states, commands, reports, ALL)
            follow(self._gates, races, reports, self.profile.tick)
            carry(*self._transports, states)
            flying = end_ticks(*guide, states, reports, phases, races, pilots, *runners[:2])
            if log is not None:
                log.append(commands.copy())


def _begin_legs(pilots: Pilots, intents: Array) -> None:
    pilots["intent"], pilots["age"], pilots["done"] = intents, 0, False
    pilots["side"] = np.where(intents["side"], intents["side"], pilots["side"])
