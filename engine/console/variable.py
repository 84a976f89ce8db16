"""A named setting that the user can change, with the type of its default."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from engine.console.syntax import suggestion, typed_number
from engine.system.errors import UserError

Value = TypeVar("Value", bool, int, float, str)

MAX_INTEGER = 2**53  # all that text read as a float can hold exactly
_SWITCHES = {"on": 1.0, "true": 1.0, "yes": 1.0, "off": 0.0, "false": 0.0, "no": 0.0}


@dataclass(eq=False)
class Variable(Generic[Value]):
    """Made by `Console.variable`."""

    name: str
    default: Value
    help: str
    saved: bool = False  # whether the user's choice goes into the saved config
    minimum: float = -math.inf
    maximum: float = math.inf
    choices: Sequence[Value] = ()
    listeners: list[Callable[[Value], object]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.value: Value = self.default  # only `set` may change it
        self.chosen: str | None = None  # the latest value that was meant to last, as text

    @property
    def text(self) -> str:
        """The value as it would be typed."""
        return as_text(self.value)

    def description(self) -> str:
        """One line with its value, default and purpose."""
        return f'"{self.name}" is "{self.text}" (default "{as_text(self.default)}"): {self.help}'

    def set(self, value: float | str, *, lasting: bool = True) -> None:
        """Change it, for this run only unless `lasting`.

        A bad value raises `UserError` and changes nothing, and so may a listener.
        """
        previous, self.value = self.value, self.parse(as_text(value))
        try:
            for listener in self.listeners if self.value != previous else ():
                listener(self.value)
        except UserError:
            self.value = previous
            raise
        if lasting:
            self.chosen = self.text

    def parse(self, text: str) -> Value:
        """The value that this text stands for, if it is one that is allowed."""
        if isinstance(self.default, str):
            value = next((each for each in self.choices if each.lower() == text.lower()), text)
        else:
            value = type(self.default)(self._number(text))
        if self.choices and value not in self.choices:
            known = [as_text(choice) for choice in self.choices]
            hint = suggestion(text, known)
            raise UserError(f"{self.name} is one of {', '.join(known)}, not {text!r}{hint}")
        return value

    def _number(self, text: str) -> float:
        number = _SWITCHES.get(text.lower(), typed_number(text))
        if not abs(number) <= MAX_INTEGER:
            kind = "0 or 1" if isinstance(self.default, bool) else "a number"
            raise UserError(f"{self.name} takes {kind}, not {text!r}")
        if number < self.minimum:
            raise UserError(f"{self.name} is at least {as_text(self.minimum)}, not {text}")
        if number > self.maximum:
            raise UserError(f"{self.name} is at most {as_text(self.maximum)}, not {text}")
        return number


def as_text(value: float | str) -> str:
    """A value as Quake would show it, but with every digit that it needs."""
    if isinstance(value, str):
        return value
    return repr(float(value)).removesuffix(".0")
