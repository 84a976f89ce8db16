"""The kinds of value that a physics setting can take, and how a wrong one is refused."""

import difflib
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from engine.movement.state import Context
from engine.system.errors import UserError

Value = float | bool | str

_SWITCH_WORDS = {"0": False, "false": False, "off": False, "1": True, "true": True, "on": True}


def nearest(word: str, candidates: Iterable[str]) -> str:
    """The candidate that is spelled most like `word`."""
    return difflib.get_close_matches(word.lower()[:100], list(candidates), 1, 0.0)[0]


@dataclass(frozen=True)
class ProfileSetting(ABC):
    """A console name, and where its value goes in the profile's record."""

    name: str
    field: str
    help: str

    @abstractmethod
    def parse(self, value: object) -> Value:
        """Check a value from a file or the console; a wrong one raises `UserError`."""

    def _refuse(self, value: object, wanted: str) -> UserError:
        return UserError(f"{self.name} cannot be {repr(value)[:40]}: {wanted}")


@dataclass(frozen=True)
class Number(ProfileSetting):
    """A number within limits. With a `context`, it is that element of its field."""

    low: float = 0.0
    high: float = 1.0
    context: Context | None = None

    def parse(self, value: object) -> float:
        try:
            number = float(str(value))
        except ValueError:
            number = math.nan
        if self.low <= number <= self.high:
            return number
        wanted = f"it takes a number from {self.low:g} to {self.high:g}"
        if not math.isnan(number):
            wanted += f"; the nearest is {min(max(number, self.low), self.high):g}"
        raise self._refuse(value, wanted)


@dataclass(frozen=True)
class Switch(ProfileSetting):
    """On or off."""

    def parse(self, value: object) -> bool:
        word = str(value).lower().removesuffix(".0")
        if word not in _SWITCH_WORDS:
            raise self._refuse(value, "it takes true or false, 1 or 0")
        return _SWITCH_WORDS[word]


@dataclass(frozen=True)
class Choice(ProfileSetting):
    """One of a few words. The record holds its place in the list."""

    choices: tuple[str, ...] = ()

    def parse(self, value: object) -> str:
        word = str(value).lower()
        if word not in self.choices:
            guess = nearest(word, self.choices)
            raise self._refuse(value, f"did you mean {guess}? It takes {', '.join(self.choices)}")
        return word
