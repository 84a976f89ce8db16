"""A run as the timer shows it: what the server has said, or what a watched run has reached."""

from dataclasses import dataclass, field

from engine.practice.race import Phase
from engine.practice.runs import Run
from engine.protocol import own
from engine.protocol.codec import Message

News = own.RunSplit | own.RunResult | own.RunRemark


@dataclass
class Scoreboard:
    """One for each level."""

    course: own.CourseInfo = field(default_factory=own.CourseInfo)
    clock: own.RunClock = field(default_factory=own.RunClock)
    splits: list[own.RunSplit] = field(default_factory=list)
    result: own.RunResult | None = None  # until the next run starts
    kz: own.RunTeleports | None = None
    gap: float | None = None  # seconds behind the ghost
    news: News | None = None  # the latest
    news_age: float = 0.0

    @property
    def is_running(self) -> bool:
        return self.clock.phase == Phase.RUNNING

    def hear(self, message: Message) -> None:
        match message:
            case own.CourseInfo():
                if message.name != self.course.name:
                    self.splits, self.result = [], None
                self.course, self.kz = message, None
            case own.RunTeleports():
                self.kz = message
            case own.RunClock():
                self.clock = message
                if self.is_running:
                    self.result = None
                    del self.splits[message.passed :]
                else:
                    self.gap = None
            case own.RunSplit():
                self.splits[message.number - 1 :] = [message]
            case own.RunResult():
                self.result = message
        if isinstance(message, News):
            self.news, self.news_age = message, 0.0

    def as_watched(self, run: Run, position: float) -> "Scoreboard":
        """The same course, with the clock and the splits of that run at that moment."""
        reached = [time for time in run.splits if time <= position]
        splits = [own.RunSplit(number, time, 0.0) for number, time in enumerate(reached, 1)]
        clock = own.RunClock(Phase.RUNNING, max(position, 0.0), len(splits), run.practice)
        kz = self.kz and own.RunTeleports(run.checkpoints, run.teleports, self.kz.best)
        return Scoreboard(self.course, clock, splits, kz=kz)
