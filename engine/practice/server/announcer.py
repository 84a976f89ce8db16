"""What the client is told about a course and a run."""

from collections.abc import Callable

import numpy as np

from engine.practice.attempt import Attempt
from engine.practice.courses import Course
from engine.practice.runs import COMPLETE, Run, time_text, write_run
from engine.practice.server.level_clock import LevelClock
from engine.practice.zones import OUTLINE, Zone
from engine.protocol import messages, own
from engine.protocol.codes import Channel
from engine.server.world import World
from engine.values.entity_numbers import PLAYER

_SOUNDS = ("start", "checkpoint", "finish", "record")
_EVERYWHERE = 0.0  # an attenuation


class Announcer:
    """Turns events into messages and sounds."""

    def __init__(self, world: World, console_print: Callable[[str], None]) -> None:
        self._world, self._send, self._print = world, world.outbox.own.append, console_print
        self._clock: own.RunClock | None = None
        self._teleports: own.RunTeleports | None = None

    def zones(self, mapped: list[Zone], placed: list[Zone]) -> None:
        rows = [(zone.low, zone.high, zone.kind, zone in placed) for zone in (*mapped, *placed)]
        self._send(own.Zones(np.array(rows, OUTLINE).tobytes()))
        for name in _SOUNDS if rows else ():
            self._world.outbox.sounds.index(_sound_file(name))

    def course(self, course: Course, best: Run | None, episode: tuple[float, float]) -> None:
        """`episode` is the time of its earlier levels, and its sum of bests."""
        self._teleports = None
        hint, par, pass_speed = course.brief(self._world.physics.profile.name)
        marks = course.prespeed, par, pass_speed, best.time if best else 0.0
        names = course.name, course.title, hint, course.checkpoints
        level = (True, *episode) if course.is_level else ()
        self._send(own.CourseInfo(*names, *marks, *level))

    def ghost(self, label: str, run: Run | None, *, to_watch: bool = False) -> None:
        self._send(own.GhostRun(label, write_run(run) if run else b"", to_watch))

    def clock(self, attempt: Attempt | LevelClock, passed: int, practice: str) -> None:
        clock = own.RunClock(attempt.phase, attempt.clock, passed, practice)
        if clock != self._clock:
            self._send(clock)
        self._clock = clock

    def teleports(self, attempt: Attempt, best: Run | None) -> None:
        _, made, teleports = attempt.checkpoints
        counts = own.RunTeleports(made, teleports, best.time if best else 0.0)
        if counts != self._teleports:
            self._send(counts)
        self._teleports = counts

    def start(self) -> None:
        self._sound("start")

    def split(self, index: int, time: float, best: Run | None, *, is_level: bool = False) -> None:
        rival = best.splits[index] if best and index < len(best.splits) else 0.0
        self._send(own.RunSplit(index + 1, time, rival))
        if not is_level:
            self._sound("checkpoint")

    def finish(
        self, course: Course, run: Run, name: str, best: Run | None, *, is_record: bool
    ) -> None:
        """`best` is the record of that `name` as it was before this run."""
        passed = course.brief(run.profile_name).passes(run.time, run.finish_speed)
        rival = best.time if best else 0.0
        facts = run.time, rival, run.finish_speed, is_record, bool(passed), run.practice
        if not run.levels:  # an episode's is the last split
            self._send(own.RunResult(*facts))
        notes = [*course.division, *[COMPLETE] * name.endswith(COMPLETE)] * course.is_level
        notes += [f"{run.time - rival:+.3f}"] if best else []
        notes += ["nub" if run.teleports else "pro", run.tally] if course.is_kz else []
        notes += ["record"] if is_record else []
        notes += [] if passed is None else ["passed" if passed else "not passed"]
        notes += [f"practice: {run.practice}"] if run.practice else []
        line = f"{course.name} {time_text(run.time)} ({', '.join([run.profile_name, *notes])})"
        if course.is_level:  # what is heard at its end is the game's affair
            self._print(line)
        else:
            self._sound("record" if is_record else "finish")
            self._world.outbox.quake.append(messages.Print(f"{line}\n"))

    def remark(self, text: str) -> None:
        self._send(own.RunRemark(text))

    def _sound(self, name: str) -> None:
        world = self._world
        world.outbox.sound(
            PLAYER, Channel.AUTO, _sound_file(name), world.player.eye, 1.0, _EVERYWHERE
        )


def _sound_file(name: str) -> str:
    return f"practice/{name}.wav"
