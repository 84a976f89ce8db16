"""The kinds of row that pages are made of."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import Any

from engine.app.menus.page import Form, Leave, Outcome, Page, Row
from engine.console.variable import Variable, as_text
from engine.formats.charset import unaccented
from engine.system.errors import UserError

Deed = Callable[[], Outcome]
_DECIMALS = 6  # steps such as 0.1 do not add up exactly
_LONGEST_ERROR = 300  # characters; what the smallest window holds


class Heading(Row):
    """Names the rows under it, and perhaps their columns."""

    selectable = False


class Note(Row):
    """Says something, and does nothing."""

    selectable = False


class Action(Row):
    """Does something, or opens a page. A `UserError` is shown at the foot."""

    def __init__(
        self, label: str, do: Deed, *cells: str, help: str = "", remove: Deed | None = None
    ) -> None:
        super().__init__(label, *cells, help=help)
        self._do, self._remove = do, remove

    def activate(self) -> Outcome:
        return self._do()

    def remove(self) -> Outcome:
        return self._remove() if self._remove else None


class Trend(Action):
    """A figure over days, the oldest first. Its page plots the one at or above the selection."""

    def __init__(
        self,
        label: str,
        days: Mapping[date, float],
        show: Callable[[float], str],
        *cells: str,
        help: str = "",
        do: Deed = lambda: None,
    ) -> None:
        super().__init__(label, do, *cells, help=help)
        self.days, self.show = days, show


class Picker(Row):
    """One of a few named values. Any other, as the console may have set, is shown as it is."""

    def __init__(
        self,
        label: str,
        names: Mapping[Any, str],
        value: Any,
        assign: Callable[[Any], object],
        help: str = "",
    ) -> None:
        super().__init__(label, names.get(value, str(value)), help=help)
        self._values, self._value, self._assign = list(names), value, assign

    def activate(self) -> None:
        self.adjust(1)

    def adjust(self, direction: int) -> None:
        """Left is -1 and right is 1."""
        values = self._values
        index = values.index(self._value) + direction if self._value in values else 0
        self._assign(values[index % len(values)])


class Slider(Row):
    """A number that goes from `first` to `last` in steps. Enter takes an exact one."""

    def __init__(
        self,
        label: str,
        variable: Variable[Any],
        span: tuple[float, float, float],
        show: Callable[[float], str] = as_text,
    ) -> None:
        super().__init__(label, show(variable.value), help=described(variable))
        self._variable = variable
        self._first, self._last, self._step = span

    @property
    def share(self) -> float:
        """How far along it is, from 0 to 1."""
        value: float = self._variable.value
        return min(max((value - self._first) / (self._last - self._first), 0.0), 1.0)

    def slide_to(self, share: float) -> None:
        steps = round(min(max(share, 0.0), 1.0) * (self._last - self._first) / self._step)
        self._variable.set(round(self._first + steps * self._step, _DECIMALS))

    def adjust(self, direction: int) -> None:
        self.slide_to(self.share + direction * self._step / (self._last - self._first))

    def activate(self) -> Page:
        variable = self._variable

        def assign(text: str) -> Leave:
            variable.set(text.replace(",", "."))
            return Leave.BACK

        def rows(typed: str) -> Iterator[Row]:
            text, default = typed or variable.text, as_text(variable.default)
            yield Action(f"Set it to {text}", lambda: assign(text))
            yield Action(f"Use the default, {default}", lambda: assign(default))

        return Form(self.label, "Value", rows, text=self.help)


def choice(label: str, variable: Variable[Any], names: Mapping[Any, str]) -> Picker:
    """A choice among a variable's values."""
    return Picker(label, names, variable.value, variable.set, described(variable))


def switch(label: str, variable: Variable[bool]) -> Picker:
    return choice(label, variable, {False: "off", True: "on"})


def confirmation(title: str, text: str, label: str, do: Deed) -> Page:
    """A page that asks before it does something."""
    rows = [Action(label, lambda: do() or Leave.BACK), Action("Cancel", lambda: Leave.BACK)]
    return Page(title, lambda: rows, text=text)


def bad_news(title: str, error: UserError) -> Page:
    """A page for an error that no row has led to, or that is too long for the foot."""
    rows = [Action("OK", lambda: Leave.BACK)]
    return Page(title, lambda: rows, text=str(error)[-_LONGEST_ERROR:])


def described(variable: Variable[Any]) -> str:
    """Its help, and its name for those who would rather type."""
    return f"{variable.help[:1].upper()}{variable.help[1:]}  [{variable.name}]"


def percent(share: float) -> str:
    return f"{share:.0%}"


def scale_text(scale: float) -> str:
    return f"x{scale:g}" if scale else "automatic"


def matches(search: str, *texts: str) -> bool:
    """Whether each word of a search is somewhere in the texts, with or without its accents."""
    whole = unaccented(" ".join(texts)).lower()
    return all(word in whole for word in unaccented(search).lower().split())
