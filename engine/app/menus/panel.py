"""Draws a page."""

import numpy as np

from engine.app.menus.layout import FOOT_LINES, LOGO_SIZE, Layout, Rect
from engine.app.menus.look import ALARM, DIM, HIGHLIGHT, PANEL, RULE, TEXT
from engine.app.menus.page import Form, Page, Row
from engine.app.menus.rows import Heading, Picker, Slider, Trend
from engine.render.canvas import GLYPH_SIZE, WHITE, Colour
from engine.render.painter import AMBER, LINE_HEIGHT, Painter, faded, wrapped

ARROW_WIDTH = 2 * GLYPH_SIZE  # of a choice's "<"
_SHORTEST_THUMB = 10
_WELL: Colour = (0.0, 0.0, 0.0, 0.6)


def draw_page(painter: Painter, layout: Layout, page: Page, complaint: str) -> None:
    """A `complaint` takes the place of the selected row's help."""
    draw_frame(painter, layout.panel)
    _draw_header(painter, layout, page)
    for number, line in enumerate(layout.paragraph):
        painter.text(line, layout.table.x, layout.header.bottom + 9 + number * LINE_HEIGHT, TEXT)
    if isinstance(page, Form):
        _draw_field(painter, layout.field, page)
    if trends := [(index, it) for index, it in enumerate(page.rows) if isinstance(it, Trend)]:
        above = [trend for index, trend in trends if index <= page.index]
        _draw_plot(painter, layout.plot, above[-1] if above else trends[0][1])
    for index, row in list(enumerate(page.rows))[page.top : page.top + layout.capacity]:
        _draw_row(painter, layout, index, row, selected=row is page.selected)
    if layout.last_top:
        _draw_scroll_bar(painter, layout, page)
    if layout.has_foot:
        help = page.selected.help if page.selected else ""
        _draw_foot(painter, layout.foot, complaint or help, ALARM if complaint else DIM)


def draw_frame(painter: Painter, box: Rect, opacity: float = 1.0) -> None:
    """A dark panel with a thin edge."""
    x, y, width, height = box
    painter.rectangle(*box, faded(PANEL, opacity))
    rule = faded(RULE, opacity)
    painter.rectangle(x, y, 1, height, rule)
    painter.rectangle(box.right - 1, y, 1, height, rule)
    painter.rectangle(x, box.bottom - 1, width, 1, rule)
    painter.rectangle(x, y - 1, width, 2, faded(AMBER, opacity))


def clipped(text: str, width: float, size: int = 1) -> str:
    """What fits of a text, with a sign if that is not all."""
    columns = max(int(width // (GLYPH_SIZE * size)), 2)
    return text if len(text) <= columns else f"{text[: columns - 2]}.."


def _draw_header(painter: Painter, layout: Layout, page: Page) -> None:
    box = layout.header
    if layout.has_logo:
        painter.picture("gfx/logo.lmp", box.x + (box.width - LOGO_SIZE[0]) // 2, box.y + 10)
        return
    painter.text(clipped(page.title, layout.back.x - box.x, 2), box.x, box.y + 10, AMBER, size=2)
    painter.text("< back", box.right, box.y + 15, DIM, align=1)
    painter.rectangle(box.x, box.bottom - 1, box.width, 1, RULE)


def _draw_field(painter: Painter, box: Rect, page: Form) -> None:
    left, y = box.x + (len(page.prompt) + 1) * GLYPH_SIZE, box.y + 4
    painter.text(page.prompt, box.x, y, DIM)
    painter.rectangle(left, box.y, box.right - left, box.height, _WELL)
    painter.rectangle(left, box.bottom - 1, box.right - left, 1, RULE)
    columns, line = int((box.right - left) // GLYPH_SIZE) - 1, page.line
    first = max(line.cursor - columns, 0)
    painter.text(line.text[first : first + columns], left + 4, y)
    painter.rectangle(left + 4 + (line.cursor - first) * GLYPH_SIZE, y - 1, 1, 10, AMBER)


def _draw_plot(painter: Painter, box: Rect, trend: Trend) -> None:
    """The first and last day stand under it, and the highest and lowest value at its left."""
    foot = box.bottom - GLYPH_SIZE
    well = Rect(box.x + 9 * GLYPH_SIZE, box.y, box.width - 9 * GLYPH_SIZE, box.height - 12)
    middle = well.x + well.width // 2
    painter.rectangle(*well, _WELL)
    painter.text(clipped(trend.label, well.width - 22 * GLYPH_SIZE), middle, foot, AMBER, align=0.5)
    if not trend.days:
        painter.text("nothing yet", middle, well.y + well.height // 2 - 4, DIM, align=0.5)
        return
    points = np.array([(day.toordinal(), value) for day, value in trend.days.items()])
    low, high = points.min(axis=0), points.max(axis=0)
    shares = np.divide(points - low, high - low, np.full_like(points, 0.5), where=high > low)
    places = (well.x + 6, well.bottom - 6) + shares * (well.width - 12, 12 - well.height)
    for share, value in {shares[:, 1].min(): low[1], shares[:, 1].max(): high[1]}.items():
        y = round(well.bottom - 10 + share * (12 - well.height))
        painter.text(trend.show(value)[:9], well.x - 4, y, DIM, align=1)
    painter.text(str(min(trend.days)), well.x, foot, DIM)
    painter.text(str(max(trend.days)), well.right, foot, DIM, align=1)
    painter.canvas.polyline(places * painter.scale, AMBER, painter.scale)
    if len(places) < well.width / 6:
        dots = np.column_stack([places - 1.5, np.full_like(places, 3)])
        painter.canvas.rectangles(dots * painter.scale, TEXT)


def _draw_row(painter: Painter, layout: Layout, index: int, row: Row, *, selected: bool) -> None:
    box, size = layout.row(index), 2 if layout.has_logo else 1
    y = box.y + (box.height - GLYPH_SIZE * size) // 2
    colour = WHITE if selected else TEXT if row.selectable else DIM
    cell_colour = AMBER if selected else DIM
    if selected:
        painter.rectangle(*box, HIGHLIGHT)
        painter.rectangle(box.x, box.y, 2, box.height, AMBER)
    elif isinstance(row, Heading):
        colour = cell_colour = faded(AMBER, 0.8)
        painter.rectangle(layout.table.x, box.bottom - 2, layout.table.width, 1, faded(RULE, 0.5))
    if layout.has_logo:
        painter.text(row.label, box.x + box.width // 2, y, AMBER if selected else TEXT, size, 0.5)
        return
    left = layout.table.x + (0 if isinstance(row, Heading) else 4)
    right = layout.column(0) - 4 if any(row.cells) else layout.table.right
    painter.text(clipped(row.label, right - left), left, y, colour)
    if isinstance(row, Slider):
        _draw_slider(painter, layout.track(index), row, layout.table.right, cell_colour)
    elif isinstance(row, Picker):
        left = layout.column(0)
        value = clipped(row.cells[0], layout.table.right - left - 2 * ARROW_WIDTH)
        painter.text(f"< {' ' * len(value)} >", left, y, AMBER if selected else RULE)
        painter.text(value, left + ARROW_WIDTH, y, AMBER if selected else TEXT)
    else:
        for number, cell in enumerate(row.cells):
            left, is_last = layout.column(number), number == len(row.cells) - 1
            right = layout.table.right if is_last else layout.column(number + 1) - 4
            painter.text(clipped(cell, right - left), left, y, cell_colour)


def _draw_slider(painter: Painter, track: Rect, row: Slider, right: float, colour: Colour) -> None:
    middle, filled = track.y + track.height // 2, round(track.width * row.share)
    painter.rectangle(track.x, middle - 1, track.width, 2, RULE)
    painter.rectangle(track.x, middle - 1, filled, 2, colour)
    painter.rectangle(track.x + filled - 2, middle - 4, 4, 8, TEXT)
    left = track.right + GLYPH_SIZE
    painter.text(clipped(row.cells[0], right - left), left, middle - 4, colour)


def _draw_scroll_bar(painter: Painter, layout: Layout, page: Page) -> None:
    bar = layout.scroll_bar
    length = max(bar.height * layout.capacity // len(page.rows), _SHORTEST_THUMB)
    top = bar.y + (bar.height - length) * page.top // layout.last_top
    painter.rectangle(bar.x + 2, bar.y, 3, bar.height, _WELL)
    painter.rectangle(bar.x + 2, top, 3, length, DIM)


def _draw_foot(painter: Painter, box: Rect, text: str, colour: Colour) -> None:
    painter.rectangle(box.x, box.y, box.width, 1, RULE)
    columns = int(box.width // GLYPH_SIZE)
    while len(lines := wrapped(text, columns)) > FOOT_LINES:
        text = f"..{text[-FOOT_LINES * columns :][3:]}"  # of a path or an error, the end matters
    for number, line in enumerate(lines):
        painter.text(line, box.x, box.y + 7 + number * LINE_HEIGHT, colour)
