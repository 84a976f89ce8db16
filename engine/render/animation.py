"""Models' frames and skins in one array, where a kernel finds the pose or picture that shows."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from engine.formats.animation import Group
from engine.jit import Array, Ints, array_of, routine

# A row for each Group. If it is a loop, `ends` counts the rows from it to those with its times.
_GROUP = np.dtype([("first", "i4"), ("count", "i4"), ("ends", "i4"), ("time", "f8")], align=True)
Groups = Annotated[Array, array_of(_GROUP)]


def group_rows(groups: Sequence[Group]) -> Array:
    rows, times = [], list[float]()
    for number, group in enumerate(groups):
        rows.append((group.first, len(group.ends), len(groups) - number + len(times), 0.0))
        times += group.ends
    return np.array(rows + [(0, 0, 0, time) for time in times], _GROUP)


@routine
def between(groups: Groups, span: Ints, number: int, time: float) -> tuple[int, int, float]:
    """What shows, what follows it, and how far the time is from one to the other.

    `span` is a model's first row and their count. A number outside it stands for 0.
    """
    row = span[0] + (number if 0 <= number < span[1] else 0)
    first, count, ends = groups[row].first, groups[row].count, row + groups[row].ends
    if not count:
        return first, first, 0.0
    time %= groups[ends + count - 1].time
    step, start = 0, 0.0
    while step < count - 1 and groups[ends + step].time <= time:
        step, start = step + 1, groups[ends + step].time
    blend = (time - start) / (groups[ends + step].time - start)
    return first + step, first + (step + 1) % count, blend
