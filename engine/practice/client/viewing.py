"""Watching a run: the place in it, and a coach that has seen it up to there."""

import contextlib
from functools import partial

from engine.practice.client.ghost import Ghost
from engine.practice.coach import GRAPH_SECONDS, Coach
from engine.practice.demo_runs import level_run
from engine.practice.ticks import ticks_in
from engine.protocol.playback import Playback
from engine.system.errors import BadFileError
from engine.values.vec import Vec3

_REMEMBERED_SECONDS = 2 * GRAPH_SECONDS  # before a seek's target: the graph, and the last jump
_LONGEST_WAIT = 0.5  # seconds of standing at the start that are shown
_SMOOTHING_SECONDS, _SMOOTHING_LOOK = 0.4, 24.0
_CHASE_PITCH = 8.0


class Viewing:
    """`position` is on the run's clock."""

    def __init__(self, ghost: Ghost) -> None:
        self.ghost, self.paused = ghost, False
        self._new_coach = partial(Coach, ghost.run.profile(), sees_keys=not ghost.run.is_demo)
        self.coach, self._fed = self._new_coach(), 0
        is_moving = ghost.run.ticks["speed_after_acceleration"] > 0
        sets_off = float(ghost.times[is_moving.argmax()])
        self.first = self.position = max(min(sets_off - _LONGEST_WAIT, 0.0), ghost.first)
        self.last = ghost.run.time
        self.seek(self.first)

    @property
    def finished(self) -> bool:
        return self.position >= self.last

    def advance(self, seconds: float) -> None:
        if not self.paused:
            self.seek(self.position + seconds)

    def toggle(self) -> None:
        """Stop or start; at the end, play it again."""
        self.paused = not (self.paused or self.finished)
        if self.finished:
            self.seek(self.first)

    def step(self, ticks: int) -> None:
        """Stand still, so many ticks from here."""
        ghost, self.paused = self.ghost, True
        index = min(max(ghost.index_at(self.position) + ticks, 0), len(ghost.times) - 1)
        self.seek(float(ghost.times[index]))

    def seek(self, time: float) -> None:
        self.position = min(max(time, self.first), self.last)
        seen = self.ghost.index_at(self.position) + 1
        earliest = self.ghost.index_at(self.position - _REMEMBERED_SECONDS)
        if not earliest <= self._fed <= seen:
            self.coach, self._fed = self._new_coach(), earliest
        if self._fed < seen:
            for tick in ticks_in(self.ghost.run.ticks[self._fed : seen]):
                self.coach.feed(tick)
            self._fed = seen

    def chase_angles(self, angles: Vec3) -> Vec3:
        """Along the way that it goes, since its view swings with every strafe."""
        behind, _ = self.ghost.pose(self.position - _SMOOTHING_SECONDS)
        ahead, _ = self.ghost.pose(self.position + _SMOOTHING_SECONDS)
        way = ahead - behind + angles.axes()[0] * _SMOOTHING_LOOK
        return Vec3(_CHASE_PITCH, way.yaw, 0.0)


class DemoViewing:
    """Keeps a coach level with a demo that is playing."""

    def __init__(self) -> None:
        self._level: object = None
        self._viewing: Viewing | None = None

    def coach_at(self, playback: Playback, time: float) -> Coach | None:
        """`time` is on the level's clock."""
        if (level := playback.level) is not self._level:
            self._level, self._viewing = level, None
            with contextlib.suppress(BadFileError):  # a film with no player in it
                self._viewing = Viewing(Ghost(level.map, level_run(playback.demo, level)))
        if self._viewing is None:
            return None
        self._viewing.seek(time)
        return self._viewing.coach
