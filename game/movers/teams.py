"""Sorts doors' boxes into the teams that open as one."""

from collections.abc import Iterator, Sequence

Box = tuple[float, ...]  # the low x, y and z, then the high ones
LEAF_SIZE = 12


def teams(boxes: Sequence[Box], alone: Sequence[bool]) -> Iterator[list[int]]:
    """As in Quake, each later box joins a team if it touches the one that joined last.

    Only the first is asked whether it is `alone`. Maps have pairs that open only because of that.
    """
    count = len(boxes)
    tree, taken = _Tree(boxes, range(count)), [False] * count
    for first in range(count):
        team, member = [], first
        while member < count and not taken[member]:
            team.append(member)
            taken[member] = True
            member = count if alone[first] else tree.next_touching(member, taken)
        if team:
            yield team


def bounds(boxes: Sequence[Box]) -> Box:
    """The smallest box round them all."""
    sides = list(zip(*boxes, strict=True))
    return (*map(min, sides[:3]), *map(max, sides[3:]))


class _Tree:
    """Some of the boxes, halved along their longest side, so that a search skips the far ones."""

    def __init__(self, boxes: Sequence[Box], numbers: Sequence[int]) -> None:
        self.boxes, self.least, self.greatest = boxes, min(numbers), max(numbers)
        self.leaves = numbers if len(numbers) <= LEAF_SIZE else ()
        self.halves: list[_Tree] = []
        if self.leaves:
            self.box: Box = bounds([boxes[each] for each in numbers])
            return
        sample = bounds([boxes[each] for each in numbers[:: len(numbers) // LEAF_SIZE]])
        axis = max(range(3), key=lambda axis: sample[axis + 3] - sample[axis])
        along, middle = sorted(numbers, key=lambda each: boxes[each][axis]), len(numbers) // 2
        halves = _Tree(boxes, along[:middle]), _Tree(boxes, along[middle:])
        self.halves = sorted(halves, key=lambda half: -half.least)  # the last is searched first
        self.box = bounds([half.box for half in halves])

    def next_touching(self, last: int, taken: list[bool]) -> int:
        """The lowest free number above `last` whose box touches its; or else their count."""
        boxes, box, best, waiting = self.boxes, self.boxes[last], len(taken), [self]
        while waiting:
            part = waiting.pop()
            if last < part.greatest and part.least < best and _touch(box, part.box):
                waiting += part.halves
                for number in part.leaves:
                    if last < number < best and not taken[number] and _touch(box, boxes[number]):
                        best = number
        return best


def _touch(a: Box, b: Box) -> bool:
    meet_in_plan = a[0] <= b[3] and b[0] <= a[3] and a[1] <= b[4] and b[1] <= a[4]
    return meet_in_plan and a[2] <= b[5] and b[2] <= a[5]
