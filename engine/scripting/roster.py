"""Finds a level's entities by class or by name, in a time that grows only with the answer."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.scripting.entity import Entity


class Roster:
    """Each group is kept by serial number, since the oldest entity must come first."""

    def __init__(self) -> None:
        self._serials = itertools.count()
        self._by_class: dict[type, dict[int, Entity]] = defaultdict(dict)
        self._by_name: dict[str, dict[int, Entity]] = defaultdict(dict)

    def add(self, entity: Entity) -> None:
        entity._serial = next(self._serials)
        self._by_class[type(entity)][entity._serial] = entity

    def remove(self, entity: Entity) -> None:
        del self._by_class[type(entity)][entity._serial]
        self.rename(entity, "")

    def rename(self, entity: Entity, name: str) -> None:
        """Call this while it still has its old name."""
        if (old := entity.targetname) == name:
            return
        if name:
            self._by_name[name][entity._serial] = entity
        if old:
            del self._by_name[old][entity._serial]
            if not self._by_name[old]:
                del self._by_name[old]

    def regroup(self, entities: Iterable[Entity]) -> None:
        """Call this once they have changed their classes."""
        self._by_class.clear()
        for entity in entities:
            self._by_class[type(entity)][entity._serial] = entity

    def of_class(self, kind: type) -> list[Any]:
        found: dict[int, Entity] = {}
        for each, group in self._by_class.items():
            if group and issubclass(each, kind):
                found |= group
        return _oldest_first(found)

    def named(self, name: str) -> list[Entity]:
        return _oldest_first(self._by_name.get(name, {}))


def _oldest_first(group: dict[int, Entity]) -> list[Entity]:
    return [group[serial] for serial in sorted(group)]
