"""The frames and skins of models and sprites: each is one picture or pose, or a loop of them."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.formats.binary import Cursor, checked_count
from engine.system.errors import log

MAX_GROUP = 1024
USUAL_INTERVAL = 0.1


@dataclass(frozen=True)
class Group:
    """A run of poses or pictures that starts at `first`. With no `ends` it is just that one."""

    first: int
    ends: tuple[float, ...] = ()  # the second, within the loop, at which each stops showing
    name: str = ""

    @property
    def count(self) -> int:
        """How many poses or pictures it has."""
        return len(self.ends) or 1


@dataclass(eq=False)
class Animated:
    """A file with numbered frames, which game code may number wrongly."""

    name: str
    frames: list[Group]
    _warned_of: set[str] = field(default_factory=set, init=False, repr=False)

    def frame(self, number: int) -> Group:
        """That frame; or frame 0, with one warning, if there is none such."""
        return self._pick(self.frames, number, "frame")

    @cached_property
    def animations(self) -> dict[str, range]:
        """The frames `run1`, `run2`... or `run_1`, `run_2`... are the animation `run`."""
        names = [re.sub(r"_?\d{1,5}$", "", frame.name.lower()) for frame in self.frames]
        animations: dict[str, range] = {}
        for name, run in itertools.groupby(range(len(names)), names.__getitem__):
            numbers = list(run)
            animations.setdefault(name, range(numbers[0], numbers[-1] + 1))
        return {name: frames for name, frames in animations.items() if name}

    def _pick(self, groups: Sequence[Group], number: int, what: str) -> Group:
        if 0 <= number < len(groups):
            return groups[number]
        if what not in self._warned_of:
            self._warned_of.add(what)
            log.warning("%s has no %s %d; showing %s 0", self.name, what, number, what)
        return groups[0]


def read_group_size(cursor: Cursor) -> int:
    """How many members the group at the cursor has."""
    return checked_count(cursor.integer("group"), MAX_GROUP, cursor.name, "group size")


def read_ends(cursor: Cursor, count: int) -> tuple[float, ...]:
    """A group's times, which should rise. Some tools write each member's length instead."""
    times: list[float] = cursor.array("<f4", (count,), "group times").tolist()
    if not all(0 < time < np.inf for time in times):
        times = [USUAL_INTERVAL] * count
    if times != sorted(set(times)):
        times = [times[0] * (step + 1) for step in range(count)]
    return tuple(times)
