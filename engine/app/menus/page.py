"""A page of a menu: a title over a table of rows, of which one is selected."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto

from engine.ui.line_editor import LineEditor


class Leave(Enum):
    """Where to go from a page that has done its job."""

    BACK = auto()
    MENUS = auto()


class Row:
    """One line of the table. `help` is shown at the foot while it is selected."""

    selectable = True

    def __init__(self, label: str, *cells: str, help: str = "") -> None:
        self.label, self.cells, self.help = label, cells, help

    def activate(self) -> Outcome:
        """Enter, or a click."""
        return None

    def remove(self) -> Outcome:
        """Delete."""
        return None


class Page:
    """`build` is called again after anything is done, so rows hold no state of their own.

    `columns` say where each cell starts, as shares of the page's width. `text` is a paragraph
    above the rows.
    """

    def __init__(
        self,
        title: str,
        build: Callable[[], Iterable[Row]],
        *,
        columns: Sequence[float] = (0.5,),
        text: str = "",
        shows_game: bool = False,
    ) -> None:
        self.title, self.columns, self.text = title, columns, text
        self.shows_game = shows_game  # undimmed and with its HUD, to judge a setting by
        self._build = build
        self.rows: list[Row] = []
        self.index = 0  # of the selected row
        self.top = 0  # the first row in view
        self.most_rows = 0  # that it has had; the panel keeps its size while a search narrows

    @property
    def selected(self) -> Row | None:
        row = self.rows[self.index] if self.rows else None
        return row if row and row.selectable else None

    def refresh(self) -> None:
        """Make the rows anew. If some have come or gone, the same one stays selected."""
        before, count = self.selected, len(self.rows)
        self.rows = list(self._build())
        self.most_rows = max(self.most_rows, len(self.rows))
        labels = [row.label for row in self.rows]
        moved = before and len(labels) != count and before.label in labels
        self.select(labels.index(before.label) if before and moved else self.index)

    def select(self, index: int) -> None:
        """The selectable row nearest to this one."""
        self.index = min(self._choices(), key=lambda each: abs(each - index), default=0)

    def step(self, direction: int) -> None:
        """Select the next row up or down, going round at the ends."""
        if choices := self._choices():
            self.index = choices[(choices.index(self.index) + direction) % len(choices)]

    def type_text(self, text: str) -> None:
        """A letter selects the next row that starts with it."""
        starting = [n for n in self._choices() if self.rows[n].label[:1].lower() == text.lower()]
        if starting:
            self.index = next((each for each in starting if each > self.index), starting[0])

    def progress(self) -> Outcome:
        """Called in each frame while it is on top. A page that this gives takes its place."""
        return None

    def close(self) -> None:
        """It has been left, in whatever way."""

    def _choices(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if row.selectable]


class Front(Page):
    """The first page: the logo over a few large rows."""


class Form(Page):
    """A page with a line to type in. Its rows are made from what is typed."""

    def __init__(
        self,
        title: str,
        prompt: str,
        build: Callable[[str], Iterable[Row]],
        *,
        columns: Sequence[float] = (0.5,),
        text: str = "",
    ) -> None:
        super().__init__(title, lambda: build(self.line.text.strip()), columns=columns, text=text)
        self.prompt, self.line = prompt, LineEditor()

    def type_text(self, text: str) -> None:
        self.line.insert(text)
        self.start_again()

    def edit(self, key: str) -> None:
        """Move in the line, or delete from it."""
        before = self.line.text
        self.line.press(key)
        if self.line.text != before:
            self.start_again()

    def start_again(self) -> None:
        """Make the rows anew, and go to the first."""
        self.rows, self.index, self.top = [], 0, 0
        self.refresh()


class KeyQuestion(Page):
    """Waits for any key or button but Escape."""

    def __init__(self, title: str, text: str, answer: Callable[[str], object]) -> None:
        super().__init__(title, list, text=text)
        self.answer = answer


Outcome = Page | Leave | None  # a page to open, where to go from this one, or stay
