"""A level's entities by number, class or name, in a time that grows only with the answer."""

import itertools
from collections import defaultdict
from typing import Any, Generic, TypeVar

from engine.server.world import World

Member = TypeVar("Member")


class Roster(Generic[Member]):
    """Each group is kept by serial number, since the oldest entity must come first."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.by_number: dict[int, Member] = {}
        self._counter, self._serials = itertools.count(), dict[int, int]()
        self._by_class: dict[type, dict[int, Member]] = defaultdict(dict)
        self._by_name: dict[str, dict[int, Member]] = defaultdict(dict)
        self._names: dict[int, str] = {}

    def add(self, number: int, entity: Member) -> None:
        serial = self._serials[number] = next(self._counter)
        self.by_number[number] = self._by_class[type(entity)][serial] = entity

    def remove(self, number: int) -> None:
        self.rename(number, "")
        del self._by_class[type(self.by_number.pop(number))][self._serials.pop(number)]

    def rename(self, number: int, name: str) -> None:
        if old := self._names.pop(number, ""):
            del self._by_name[old][self._serials[number]]
            if not self._by_name[old]:
                del self._by_name[old]
        if name:
            self._by_name[name][self._serials[number]] = self.by_number[number]
            self._names[number] = name

    def regroup(self) -> None:
        """Call this once entities have changed their classes."""
        self._by_class.clear()
        for number, entity in self.by_number.items():
            self._by_class[type(entity)][self._serials[number]] = entity

    def of_class(self, kind: type) -> list[Any]:
        found: dict[int, Member] = {}
        for each, group in self._by_class.items():
            if group and issubclass(each, kind):
                found |= group
        return _oldest_first(found)

    def named(self, name: str) -> list[Member]:
        return _oldest_first(self._by_name.get(name, {}))


def _oldest_first(group: dict[int, Member]) -> list[Member]:
    return [group[serial] for serial in sorted(group)]
