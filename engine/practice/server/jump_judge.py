"""Finds the player's jumps and rides on ramps for the log, and decides which are long jumps."""

import math

from engine.practice.jumps import Jump, JumpTracker
from engine.practice.lessons import excused_on
from engine.practice.progress.log import ProgressLog
from engine.practice.server.fair_play import FairPlay
from engine.practice.ticks import Tick, is_teleport
from engine.server.world import World

_LEVEL = 1.0  # units between take-off and landing
_SLACK = 1.5  # units a second; more than any rounding of the velocity
_RUN_UP_SECONDS = 1.0  # in which friction takes away a push


class JumpJudge:
    """A long jump is from a run, lands as high as it began, and has no help from the level."""

    def __init__(self, world: World, fair_play: FairPlay, log: ProgressLog) -> None:
        self._world, self._fair_play, self._log = world, fair_play, log
        self._profile = world.physics.profile
        self._tracker, self._before = JumpTracker(self._profile), Tick()
        self._take_off, self._helped_at, self._left_ground_at = 0.0, -math.inf, 0.0

    def feed(self, tick: Tick, course: str) -> None:
        """Take the tick that has just run, with that course in play."""
        world, before, self._before = self._world, self._before, tick
        self._fair_play.watch()
        if world.physics.profile is not self._profile:
            self._profile = world.physics.profile
            self._tracker = JumpTracker(self._profile)
        ramps, facts = self._tracker.ramps, (world.map.stem, self._profile, self._fair_play.reason)
        ride, excused = ramps.riding, excused_on(world.map.stem, course)
        if jump := self._tracker.feed(tick):
            self._log.add_jump(jump.excusing(excused), self._kind(jump, tick), *facts)
        if ride and not (ramps.ride and ramps.ride.began == ride.began):
            self._log.add_ramp(ride.excusing(excused), *facts)
        if self._is_helped(before, tick):
            self._helped_at = world.time
        if tick.jumped:
            self._take_off, self._left_ground_at = before.z, world.time
        elif tick.on_ground:
            self._fair_play.reset()

    def _kind(self, jump: Jump, tick: Tick) -> str:
        if jump.late is not None:
            return "hop"
        is_level = tick.on_ground and abs(tick.z - self._take_off) < _LEVEL
        is_fair = not (self._fair_play.reason or self._world.physics.level_values)
        is_own = self._helped_at < self._left_ground_at - _RUN_UP_SECONDS
        return "long" if is_level and is_fair and is_own else "jump"

    def _is_helped(self, before: Tick, tick: Tick) -> bool:
        """By a blast, a pad, a conveyor, a slope or the game's own rules."""
        record, state = self._profile.record[0], self._world.player.state[0]
        if tick.jumped:
            most_rise = record["jump_speed"]
        else:
            most_rise = math.inf if tick.on_ground else before.vz - record["gravity"] * tick.dt / 2
        is_scaled = max(state["speed_scale"], 1) > 1 or 0 < state["gravity_scale"] < 1
        is_pushed = tick.speed_before > before.speed + _SLACK or state["base_velocity"].any()
        is_lifted = tick.vz > most_rise + _SLACK
        return bool(
            is_scaled or is_pushed or is_lifted or (is_teleport(before, tick) and tick.speed)
        )
