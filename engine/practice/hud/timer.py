"""The clock with its splits, and the words in the middle of the screen: hints and results."""

from engine.practice.client.ghost import Ghost
from engine.practice.client.scoreboard import News, Scoreboard
from engine.practice.hud.colours import (
    FAINT,
    GAIN,
    GHOST,
    GOLD,
    LABEL,
    LOSS,
    PANEL,
    TEXT,
    gap_colour,
)
from engine.practice.hud.painter import (
    MARGIN,
    PADDING,
    PANEL_COLUMNS,
    PANEL_WIDTH,
    ROW,
    FinePainter,
    draw_row,
)
from engine.practice.runs import time_text
from engine.protocol import own
from engine.render.canvas import GLYPH_SIZE, Colour
from engine.render.painter import faded, wrapped

Row = tuple[str, str, Colour]
Line = tuple[str, Colour, int]  # and its size

_CLOCK_HEIGHT, _MOST_SPLITS = 23, 4
_NEWS_SECONDS, _RESULT_SECONDS, _FADE_SECONDS = 2.0, 6.0, 0.4
_WIDEST_HINT, _MOST_HINT_ROWS = 52, 8


def draw_timer(
    painter: FinePainter, board: Scoreboard, rival: Ghost | None, left: int, top: int
) -> None:
    course, rows = board.course, _rows(board, rival)
    clock_top = top + PADDING + ROW + 1
    rows_top = clock_top + _CLOCK_HEIGHT
    painter.rectangle(left, top, PANEL_WIDTH, rows_top + len(rows) * ROW + 2 - top, PANEL)
    painter.text((course.title or course.name)[:PANEL_COLUMNS], left + PADDING, top + PADDING, GOLD)
    seconds = board.result.seconds if board.result else board.clock.seconds
    colour = TEXT if board.is_running or board.result else LABEL
    painter.text(time_text(seconds), left + PANEL_WIDTH - PADDING, clock_top, colour, 2, align=1)
    if rows:
        painter.rectangle(left + PADDING, rows_top - 4, PANEL_WIDTH - 2 * PADDING, 1, FAINT)
    for index, row in enumerate(rows):
        draw_row(painter, left, rows_top + index * ROW, *row)


def _rows(board: Scoreboard, rival: Ghost | None) -> list[Row]:
    course, rows = board.course, list[Row]()
    if rival:
        gap = board.gap
        shown = ("-", LABEL) if gap is None else (f"{gap:+.2f}", gap_colour(round(gap, 2)))
        rows.append((f"vs {rival.name}"[:12], *shown))
        rows += [("", rival.other_rules[-PANEL_COLUMNS:], GOLD)] if rival.other_rules else []
    if course.best:
        rows.append(("pro" if board.kz else "record", time_text(course.best), GHOST))
    if kz := board.kz:
        rows += [("nub", time_text(kz.best), GHOST)] if kz.best else []
        rows.append(("checkpoints", str(kz.checkpoints), TEXT))
        rows.append(("teleports", str(kz.teleports), GOLD if kz.teleports else TEXT))
    if course.episode:
        rows.append(("episode", time_text(course.episode + board.clock.seconds), TEXT))
    if course.sum_of_bests:
        rows.append(("best sum", time_text(course.sum_of_bests), GHOST))
    if course.par:
        rows.append(("par", time_text(course.par), TEXT))
    if course.pass_speed:
        rows.append(("pass speed", f"{course.pass_speed:.0f}", TEXT))
    for number, seconds, best in board.splits[-_MOST_SPLITS:]:
        gap = seconds - best
        shown = (f"{gap:+.3f}", gap_colour(gap)) if best else (time_text(seconds), TEXT)
        rows.append((f"split {number}", *shown))
    if practice := board.result.practice if board.result else board.clock.practice:
        rows += [("practice only:", "", TEXT), ("", practice[:PANEL_COLUMNS], LOSS)]
    return rows


def draw_news(painter: FinePainter, board: Scoreboard, top: int) -> bool:
    """What has just happened, if anything has."""
    lasts = _RESULT_SECONDS if isinstance(board.news, own.RunResult) else _NEWS_SECONDS
    if board.news is None or board.news_age >= lasts:
        return False
    lines = _news_lines(board.news, board.course, _columns(painter))
    if board.kz and isinstance(board.news, own.RunResult):
        made, teleports, _ = board.kz
        lines.append((f"{'NUB' if teleports else 'PRO'}  CP {made}  TP {teleports}", GOLD, 1))
    _draw_lines(painter, lines, top, (lasts - board.news_age) / _FADE_SECONDS)
    return True


def draw_hint(painter: FinePainter, hint: str, keys: str, top: int) -> None:
    """The mapper's line breaks are kept if the lines fit."""
    columns = _columns(painter)
    if max(map(len, hint.split("\n"))) > columns:
        hint = " ".join(hint.split())
    lines: list[Line] = [
        (line, TEXT, 1) for line in wrapped(hint, columns)[:_MOST_HINT_ROWS] if line
    ]
    lines += [(line, GHOST, 1) for line in wrapped(keys, columns) if line]
    if lines:
        _draw_lines(painter, lines, top, 1.0)


def _columns(painter: FinePainter) -> int:
    """How many letters fit between the panels."""
    room = painter.width - 2 * (PANEL_WIDTH + 2 * MARGIN + 2 * PADDING)
    return min(max(int(room) // GLYPH_SIZE, PANEL_COLUMNS), _WIDEST_HINT)


def _news_lines(news: News, course: own.CourseInfo, columns: int) -> list[Line]:
    if isinstance(news, own.RunRemark):
        return [(line, GOLD, 1) for line in wrapped(news.text, columns)]
    gap = news.seconds - news.best
    against: list[Line] = [(f"{gap:+.3f}", gap_colour(gap), 2)] if news.best else []
    if isinstance(news, own.RunSplit):
        return against or [(time_text(news.seconds), TEXT, 2)]
    heading = "NEW RECORD" if news.is_record else "PRACTICE" if news.practice else "FINISHED"
    lines = [(heading, GOLD if news.is_record else LABEL, 1), (time_text(news.seconds), TEXT, 3)]
    return [*lines, *against, *_verdict(news, course)]


def _verdict(result: own.RunResult, course: own.CourseInfo) -> list[Line]:
    if result.passed:
        return [("passed", GAIN, 1)]
    lines: list[Line] = []
    if 0 < course.par < result.seconds:
        lines.append((f"{result.seconds - course.par:.3f} s over par", LOSS, 1))
    if result.speed < course.pass_speed:
        lines.append((f"speed {result.speed:.0f}, {course.pass_speed:.0f} passes", LOSS, 1))
    return lines


def _draw_lines(painter: FinePainter, lines: list[Line], top: int, opacity: float) -> None:
    width = max(len(text) * size for text, _, size in lines) * GLYPH_SIZE + 4 * PADDING
    steps = [GLYPH_SIZE * size + 4 for _, _, size in lines]
    middle = int(painter.width) // 2
    height = sum(steps) + 2 * PADDING - 3
    painter.rectangle(middle - width // 2, top, width, height, faded(PANEL, opacity))
    y = top + PADDING
    for (text, colour, size), step in zip(lines, steps, strict=True):
        painter.text(text, middle, y, faded(colour, opacity), size, align=0.5)
        y += step
