"""How an attempt ended, without its ticks: what `sim` lists and the progress log keeps."""

from typing import NamedTuple, Self

from engine.practice.runs import ANY, Run

EPISODE = "episode"  # the course of a run through several levels; its map is the first


class Result(NamedTuple):
    """The times of results with one `key` compare."""

    map: str
    course: str
    time: float
    profile: str
    division: tuple[str, ...]
    key: str
    practice: str = ""  # why it cannot be a record
    category: str = ANY
    splits: tuple[float, ...] = ()  # on the clock, at each checkpoint or at each level's end
    levels: tuple[tuple[str, str], ...] = ()  # of an episode, each one's map and key
    finished: bool = True

    @classmethod
    def of(cls, run: Run, key: str) -> Self:
        where = run.map, run.course, run.time, run.profile_name, run.division or (), key
        return cls(*where, run.practice, run.category, run.splits, run.levels)
