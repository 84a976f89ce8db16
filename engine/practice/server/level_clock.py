"""The course `level`, from a map's start to its exit, timed as Quake's runners do.

Its time is the one that the intermission shows: the server's clock, which is at 1.2 as the player
enters, when the tick that ended the level is over.
"""

import numpy as np

from engine.movement.state import PlayerStates
from engine.practice.courses import Course
from engine.practice.race import Phase
from engine.practice.runs import ANY, COMPLETE, Run
from engine.practice.server.fair_play import FairPlay
from engine.practice.ticks import TICK, Tick
from engine.server.world import World

MOST_RECORDED = 100_000  # ticks, or 20 minutes; a longer run has its time, and a ghost that stops


class LevelClock:
    """It cannot be put back, so a run that has become practice stays so."""

    def __init__(self, world: World, course: Course, fair_play: FairPlay) -> None:
        self.world, self.course, self.fair_play = world, course, fair_play
        self.profile = world.physics.profile  # as it began; the game may change its gravity
        self.phase = Phase.RUNNING if world.outbox.screen is None else Phase.IDLE
        self.clock = self._began = world.time
        self.is_leaving = False  # by an exit, as this tick ends
        self._start: PlayerStates | None = None
        self._ticks = bytearray()  # of TICK

    @property
    def has_all(self) -> bool:
        """Every kill and every secret."""
        totals = self.world.totals
        return totals.killed >= totals.monsters and totals.found >= totals.secrets

    @property
    def is_under_way(self) -> bool:
        return self.phase is Phase.RUNNING and self._start is not None

    def record(self, tick: Tick) -> None:
        """Take in a move of the player's."""
        if self._start is None:
            self._start, self._began = self.world.player.before.copy(), self.world.time
        if len(self._ticks) < MOST_RECORDED * TICK.itemsize:
            self._ticks += np.array(tick, TICK).tobytes()

    def end_tick(self, author: str) -> Run | None:
        """The run, if this tick has finished it."""
        world, totals = self.world, self.world.totals
        # Some games bring the dead back by a change of level.
        is_alive = world.next_map is not None and world.library.player_health() > 0
        has_screen = world.outbox.screen is not None
        self.is_leaving = world.next_map not in (None, world.name) and (is_alive or has_screen)
        if self.phase is not Phase.RUNNING:
            return None
        self.clock = round(world.time, 3)
        if self._start is None or not (has_screen or is_alive):
            return None
        self.phase, ticks = Phase.FINISHED, np.frombuffer(self._ticks, TICK)
        return Run.on(
            self.course,
            self.profile,
            author=author,
            practice=self.fair_play.reason,
            lead_in=-self._began,
            time=self.clock,
            splits=(),
            prespeed=0.0,
            finish_speed=float(ticks["speed_before"][-1]),
            start=self._start,
            ticks=ticks,
            category=COMPLETE if self.has_all and totals.monsters + totals.secrets else ANY,
        )
