"""Keeping something that happens on every tick from being done on every tick."""

from collections.abc import Mapping
from types import MappingProxyType

from engine.api import Entity


class Paced(Entity):
    """An entity with any number of named timers."""

    cooldowns: Mapping[str, float] = MappingProxyType({})

    def every(self, seconds: float, name: str) -> bool:
        """True, at most once in this many seconds for each name."""
        if self.level.time < self.cooldowns.get(name, 0.0):
            return False
        self.cooldowns = {**self.cooldowns, name: self.level.time + seconds}
        return True

    def end_cooldown(self, name: str) -> None:
        """Make the next `every` of this name true."""
        self.cooldowns = {**self.cooldowns, name: 0.0}
