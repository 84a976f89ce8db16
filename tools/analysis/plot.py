"""One sheet for one or two subjects: the path, speed against the ideal, the gap, and the jumps."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure

from engine.formats.files import read_file
from engine.practice.ticks import teleports_in
from engine.system.errors import BadFileError
from engine.system.paths import write_atomically
from engine.system.stored import read_or_set_aside
from tools.analysis.route import Comparison
from tools.analysis.subject import Subject
from tools.analysis.tables import headline, jump_table, summary

_CREATOR, _PNG_HEADER = "Foreshock", 512  # the bytes within which a PNG names it
FORMATS = ("png", "svg", "pdf")
_COLOURS = ("#5fd7ff", "#ffc24d")
_HEAT = ListedColormap(mpl.colormaps["plasma"](np.linspace(0.15, 1, 256)))  # none too dark to see
_STYLE = {
    "figure.facecolor": "#11141c",
    "axes.facecolor": "#1a1f2b",
    "axes.edgecolor": "#1a1f2b",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "grid.color": "#2b3242",
    "legend.frameon": False,
    "text.parse_math": False,  # names come from files
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), "#d5dae6"),
}
_WIDTH, _PATH_HEIGHT, _CURVE_HEIGHT, _GAP_HEIGHT, _LINE_HEIGHT = 11.0, 3.6, 3.0, 2.2, 0.17  # inches
_MARKED, _PLAIN_LOSS = 3, 0.05  # stretches, and seconds
_MOST_JUMPS = 30  # in the picture; the terminal gets them all


def write_plot(draw: Callable[[], Figure], path: Path) -> None:
    """In the format that the path's suffix names."""
    kind, picture = path.suffix.lower().removeprefix("."), io.BytesIO()
    if kind not in FORMATS:
        raise BadFileError(path, f"a plot's name ends in .{', .'.join(FORMATS)}")
    with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
        draw().savefig(picture, format=kind, dpi=110, metadata={"Creator": _CREATOR})
    write_atomically(path, picture.getvalue())


def make_room(path: Path) -> None:
    """Set aside what is at a path that the user did not name, unless it is an earlier plot."""

    def require_plot(path: Path) -> None:
        if f"Creator\0{_CREATOR}".encode() not in read_file(path, size=_PNG_HEADER):
            raise BadFileError(path, "is not one of Foreshock's plots")

    read_or_set_aside(path, require_plot)


def run_sheet(subjects: Sequence[Subject], route: Comparison | None) -> Figure:
    tables = [jump_table(subject, _MOST_JUMPS) for subject in subjects]
    heights = [_PATH_HEIGHT, _CURVE_HEIGHT, *[_GAP_HEIGHT] * (len(subjects) - 1)]
    heights += [(len(table) + 3) * _LINE_HEIGHT for table in tables]
    figure = Figure(figsize=(_WIDTH, sum(heights) + 1.5), layout="constrained")
    rows = figure.subplots(len(heights), height_ratios=heights)
    _draw_paths(rows[0], subjects)
    _draw_speeds(rows[1], subjects)
    if route:
        _draw_losses(rows[2], route, *subjects)
        _mark_losses(rows[0], route, _page_axes(subjects))
    for axes, subject, table, colour in zip(
        rows[-len(tables) :], subjects, tables, _COLOURS, strict=False
    ):
        axes.set_axis_off()
        axes.set_title(headline(subject), color=colour)
        text = "\n".join([summary(subject), "", *table])
        axes.text(0, 1, text, family="monospace", size=9, va="top", in_layout=False)
    return figure


def _page_axes(subjects: Sequence[Subject]) -> tuple[int, int]:
    """The longer side of the ground that was covered lies across the page."""
    spans = np.ptp(np.concatenate([each.trajectory.origins for each in subjects]), axis=0)
    return (0, 1) if spans[0] >= spans[1] else (1, 0)


def _draw_paths(axes: Axes, subjects: Sequence[Subject]) -> None:
    across, up = _page_axes(subjects)
    speeds = np.concatenate([each.speeds[each.trajectory.index_at(0.0) :] for each in subjects])
    scale = Normalize(speeds.min(), speeds.max() + 1)
    for subject, colour in zip(subjects, _COLOURS, strict=False):
        route = subject.trajectory
        points = route.origins[:, [across, up]]
        joined = np.setdiff1d(np.arange(1, len(points)), teleports_in(route.ticks))
        segments = list(np.stack([points[joined - 1], points[joined]], axis=1))
        line = LineCollection(segments, cmap=_HEAT, norm=scale, linewidths=2.5, capstyle="round")
        line.set_array(subject.speeds[joined])
        axes.add_collection(line)
        xs, ys = points[route.ticks["jumped"]].T
        axes.scatter(
            xs,
            ys,
            s=26,
            color=colour,
            edgecolors="black",
            zorder=3,
            label=f"jumps of {subject.name}",
        )
        marks = {"start": 0.0, "end": subject.time} if subject is subjects[0] else {}
        for text, time in marks.items():
            place = tuple(points[route.index_at(time)])
            axes.annotate(text, place, (0, 9), textcoords="offset points", ha="center")
    axes.figure.colorbar(line, ax=axes, label="speed", pad=0.01, fraction=0.03)
    axes.set(title="From above", xlabel="xy"[across], ylabel="xy"[up])
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale()
    axes.yaxis.set_inverted(across == 1)  # a quarter turn, not a mirror image
    axes.legend(loc="upper left")


def _draw_speeds(axes: Axes, subjects: Sequence[Subject]) -> None:
    for subject, colour in zip(subjects, _COLOURS, strict=False):
        times, jumped = subject.trajectory.times, subject.trajectory.ticks["jumped"]
        axes.plot(times, subject.speeds, color=colour, label=subject.name)
        if not subject.is_demo:
            ideal = subject.ideal_speeds()
            axes.plot(times, ideal, "--", color=colour, alpha=0.55, label="its ideal")
        axes.scatter(times[jumped], subject.speeds[jumped], s=14, color=colour, zorder=3)
        for split in (0.0, *subject.run.splits, subject.time) if subject.run else ():
            axes.axvline(split, color=colour, alpha=0.3, linewidth=1)
    axes.set(title="Speed", xlabel="seconds", ylabel="units a second", ylim=(0, None))
    axes.legend(loc="lower right", ncols=len(subjects))


def _draw_losses(axes: Axes, route: Comparison, first: Subject, second: Subject) -> None:
    """The gap as it grows along the route, over a band for each stretch with what it cost."""
    axes.plot(route.covered[0], route.gaps, color=_COLOURS[1])
    axes.axhline(0, color=_COLOURS[0], linewidth=1)
    left, most = 0.0, max(_PLAIN_LOSS, *(abs(each.lost) for each in route.stretches))
    for each in route.stretches:
        right, colour = left + each.distance[0], _loss_colour(each.lost)
        alpha, hatch = 0.05 + 0.3 * abs(each.lost) / most, "" if each.same_route else "//"
        axes.axvspan(left, right, color=colour, linewidth=0, alpha=alpha, hatch=hatch)
        place, text = ((left + right) / 2, 0.97), f"{round(each.lost, 2) + 0.0:+.2f}"
        frame = "data", "axes fraction"
        axes.annotate(text, place, xycoords=frame, ha="center", va="top", color=colour, size=9)
        left = right
    axes.margins(0.01, 0.3)
    title = f"Seconds that {second.name} is behind {first.name}"
    axes.set(title=title, xlabel="units along the route; hatched where the routes differ")


def _mark_losses(axes: Axes, route: Comparison, page: tuple[int, int]) -> None:
    """On the map, where the costliest stretches are."""
    axes.margins(y=0.15)
    for each in sorted(route.stretches, key=lambda it: -abs(it.lost))[:_MARKED]:
        if abs(each.lost) >= _PLAIN_LOSS:
            middle = route.times[1].searchsorted(each.began[1] + each.seconds[1] / 2)
            x, y = route.places[1, min(middle, len(route.gaps) - 1), page]
            label = axes.annotate(f"{each.lost:+.2f}", (x, y), (0, -16), textcoords="offset points")
            label.set(color=_loss_colour(each.lost), ha="center", weight="bold")
            label.set_bbox({"facecolor": axes.get_facecolor(), "edgecolor": "none", "pad": 1.5})


def _loss_colour(seconds: float) -> str:
    return "#ff7a6b" if seconds > 0 else "#7be38c"
