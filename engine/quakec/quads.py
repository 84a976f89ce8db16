"""What a QuakeC HUD draws."""

from typing import NamedTuple

Corners = tuple[float, float, float, float]  # left, top, right and bottom
WHOLE: Corners = 0.0, 0.0, 1.0, 1.0


class Quad(NamedTuple):
    """A part of a picture, or with no picture a plain box."""

    picture: str
    box: Corners  # in HUD pixels
    part: Corners  # in shares of the picture
    colour: tuple[float, float, float, float]


def clipped(box: Corners, other: Corners, clip: Corners) -> tuple[Corners, Corners]:
    """Cut a box to fit in `clip`, and cut the same shares from the other. Either may be flipped."""
    left, right, other_left, other_right = _clip_span(*box[::2], *other[::2], *clip[::2])
    top, bottom, other_top, other_bottom = _clip_span(*box[1::2], *other[1::2], *clip[1::2])
    return (left, top, right, bottom), (other_left, other_top, other_right, other_bottom)


def _clip_span(
    start: float, end: float, other_start: float, other_end: float, low: float, high: float
) -> Corners:
    if low <= start <= high and low <= end <= high:
        return start, end, other_start, other_end
    first, last = min(max(start, low), high), min(max(end, low), high)
    if first == last:
        return first, last, 0.0, 0.0
    rate = (other_end - other_start) / (end - start)
    return first, last, other_start + (first - start) * rate, other_end + (last - end) * rate
