"""Where the parts of a page are, in menu pixels. Drawing and the mouse both go by it."""

from typing import NamedTuple

from engine.app.menus.page import Form, Front, Page
from engine.app.menus.rows import Trend
from engine.render.canvas import GLYPH_SIZE
from engine.render.painter import LINE_HEIGHT, wrapped

PADDING, MARGIN = 12, 8
HEADER, FIELD, FOOT_LINES = 34, 22, 2
ROW, LARGE_ROW = 14, 22
LOGO_SIZE = 288, 72
_WIDEST, _FRONT_WIDTH, _ASIDE_WIDTH, _TALLEST = 536, 320, 384, 400
_ROOM_FOR_LOGO = 340  # a lower screen has the name in plain letters, and small rows
_FOOT = FOOT_LINES * LINE_HEIGHT + 14
_GAP, _PLOT = 6, 92
_TRACK_SHARE = 0.22  # of the table's width


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Layout:
    """From the top: header, paragraph, typed line or plot, table, foot."""

    def __init__(
        self, page: Page, screen_width: float, screen_height: float, complaint: str = ""
    ) -> None:
        self._page = page
        self.has_logo = isinstance(page, Front) and screen_height >= _ROOM_FOR_LOGO
        wanted = _FRONT_WIDTH if self.has_logo else _ASIDE_WIDTH if page.shows_game else _WIDEST
        width = int(min(wanted, screen_width - 2 * MARGIN))
        inner = width - 2 * PADDING
        self.paragraph = wrapped(page.text, inner // GLYPH_SIZE) if page.text else []
        header = LOGO_SIZE[1] + 2 * _GAP if self.has_logo else HEADER
        paragraph = len(self.paragraph) * LINE_HEIGHT + 2 * _GAP * bool(page.text)
        plot = _PLOT * any(isinstance(row, Trend) for row in page.rows)
        above = header + paragraph + FIELD * isinstance(page, Form) + plot + _GAP
        room = min(screen_height - 2 * MARGIN, _TALLEST) - above - _GAP - _FOOT
        large = min(room // max(len(page.rows), 1), LARGE_ROW)
        self.row_height = large if self.has_logo else ROW
        self.capacity = max(int(room // self.row_height), 1)  # rows in view
        table = min(max(len(page.rows), page.most_rows), self.capacity) * self.row_height
        height = above + table + _GAP + _FOOT
        x, y = (screen_width - width) // 2, (screen_height - height) // 2
        if page.shows_game:  # clear of the weapon and the status bar
            x = y = MARGIN
        # A page with nothing to say ends at its table, but stays where a foot would put it.
        has_help = any(row.help for row in page.rows)
        self.has_foot = has_help or bool(complaint) or isinstance(page, Form)
        self.panel = Rect(x, y, width, height if self.has_foot else height - _FOOT + _GAP)
        self.header = Rect(x + PADDING, y, inner, header)
        self.field = Rect(x + PADDING, y + header + paragraph + _GAP, inner, FIELD - _GAP)
        self.plot = self.field._replace(height=plot - _GAP)
        self.table = Rect(x + PADDING, y + above, inner, table)
        self.foot = Rect(x + PADDING, y + height - _FOOT, inner, _FOOT)
        self.back = Rect(self.header.right - 8 * GLYPH_SIZE, y, 8 * GLYPH_SIZE + PADDING, HEADER)
        self.scroll_bar = Rect(self.table.right + 4, self.table.y, PADDING - 4, table)

    @property
    def last_top(self) -> int:
        """How far the page can be scrolled."""
        return max(len(self._page.rows) - self.capacity, 0)

    def row(self, index: int) -> Rect:
        y = self.table.y + (index - self._page.top) * self.row_height
        return Rect(self.table.x - 4, y, self.table.width + 8, self.row_height)

    def row_at(self, x: float, y: float) -> int | None:
        index = self._page.top + int((y - self.table.y) // self.row_height)
        inside = self.table.y <= y < self.table.bottom and self.row(index).holds(x, y)
        return index if inside and index < len(self._page.rows) else None

    def column(self, index: int) -> float:
        """Where a row's cell starts; past the last, where the table ends."""
        shares = self._page.columns
        return self.table.x + int(self.table.width * (shares[index] if index < len(shares) else 1))

    def track(self, index: int) -> Rect:
        """What a slider slides along."""
        row = self.row(index)
        return Rect(self.column(0), row.y, int(self.table.width * _TRACK_SHARE), row.height)
