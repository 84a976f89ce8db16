"""Fields' values as they are typed at the console, and as they are shown. Text is only parsed."""

from enum import Enum

from engine.console.syntax import typed_number
from engine.server.commands import FARTHEST
from engine.system.errors import UserError
from engine.values.vec import Vec3

_SWITCHES = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
_LONGEST_SHOWN = 120


class Shown(str):
    """A value that a library has already put into words."""


def parse_value(kind: type, name: str, text: str) -> object:
    """The value of this type that the text stands for. `name` is for the message if it is none."""
    if kind is str:
        return text
    if issubclass(kind, Enum):
        return _member(kind, name, text)
    if kind is bool:
        if text.lower() not in _SWITCHES:
            raise UserError(f"{name} is 0 or 1, not {text!r}")
        return _SWITCHES[text.lower()]
    numbers = [typed_number(word) for word in text.split()]
    if kind is Vec3:
        valid, wanted = len(numbers) == 3, "three numbers"
    elif kind is int:
        valid, wanted = len(numbers) == 1 and numbers[0].is_integer(), "a whole number"
    elif kind is float:
        valid, wanted = len(numbers) == 1, "a number"
    else:
        raise UserError(f"{name} holds a {kind.__name__}, which cannot be typed")
    if not valid or not all(abs(number) <= FARTHEST for number in numbers):
        raise UserError(f"{name} takes {wanted} within {FARTHEST:,.0f} of 0, not {text!r}")
    return kind(*numbers)


def key_text(value: object) -> str:
    """As a map would spell it."""
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def show_value(value: object) -> str:
    """One short line; for what can be typed, in the form that `parse_value` reads."""
    text = _shown(value, depth=2)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 3]}..."


def _shown(value: object, depth: int) -> str:
    if isinstance(value, Enum):
        return str(value.name)
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return f"{value:g}"
    if type(value) is str:
        return '"' + value.replace("\n", "\\n") + '"'
    if isinstance(value, dict) and depth:
        pairs = (f"{_shown(key, 0)}: {_shown(item, depth - 1)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | set) and depth:
        return "[" + ", ".join(_shown(item, depth - 1) for item in value) + "]"
    return "none" if value is None else str(value)


def _member(kind: type[Enum], name: str, text: str) -> Enum:
    for label, member in kind.__members__.items():
        if text.lower() in (label.lower(), str(member.value).lower()):
            return member
    raise UserError(f"{name} is one of {', '.join(kind.__members__)}, not {text!r}")
