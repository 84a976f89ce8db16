"""One sheet for one or two subjects: the path, speed against the ideal, the gap, and the jumps."""

import io
from collections.abc import Sequence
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
_WIDTH, _PATH_HEIGHT, _CURVE_HEIGHT, _GAP_HEIGHT, _LINE_HEIGHT = 11.0, 3.6, 3.0, 1.7, 0.17  # inches
_MOST_JUMPS = 30  # in the picture; the terminal gets them all


def write_plot(subjects: Sequence[Subject], path: Path) -> None:
    """In the format that the path's suffix names."""
    kind, picture = path.suffix.lower().removeprefix("."), io.BytesIO()
    if kind not in FORMATS:
        raise BadFileError(path, f"a plot's name ends in .{', .'.join(FORMATS)}")
    with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
        _sheet(subjects).savefig(picture, format=kind, dpi=110, metadata={"Creator": _CREATOR})
    write_atomically(path, picture.getvalue())


def make_room(path: Path) -> None:
    """Set aside what is at a path that the user did not name, unless it is an earlier plot."""

    def require_plot(path: Path) -> None:
        if f"Creator\0{_CREATOR}".encode() not in read_file(path, size=_PNG_HEADER):
            raise BadFileError(path, "is not one of Foreshock's plots")

    read_or_set_aside(path, require_plot)


def _sheet(subjects: Sequence[Subject]) -> Figure:
    tables = [jump_table(subject, _MOST_JUMPS) for subject in subjects]
    heights = [_PATH_HEIGHT, _CURVE_HEIGHT, *[_GAP_HEIGHT] * (len(subjects) - 1)]
    heights += [(len(table) + 3) * _LINE_HEIGHT for table in tables]
    figure = Figure(figsize=(_WIDTH, sum(heights) + 1.5), layout="constrained")
    rows = figure.subplots(len(heights), height_ratios=heights)
    _draw_paths(rows[0], subjects)
    _draw_speeds(rows[1], subjects)
    if len(subjects) > 1:
        rows[2].sharex(rows[1])
        _draw_gap(rows[2], *subjects)
    for axes, subject, table, colour in zip(
        rows[-len(tables) :], subjects, tables, _COLOURS, strict=False
    ):
        axes.set_axis_off()
        axes.set_title(headline(subject), color=colour)
        text = "\n".join([summary(subject), "", *table])
        axes.text(0, 1, text, family="monospace", size=9, va="top", in_layout=False)
    return figure


def _draw_paths(axes: Axes, subjects: Sequence[Subject]) -> None:
    """The longer side of the ground that was covered lies across the page."""
    spans = np.ptp(np.concatenate([each.trajectory.origins for each in subjects]), axis=0)
    across, up = (0, 1) if spans[0] >= spans[1] else (1, 0)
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
        axes.plot(times, subject.ideal_speeds(), "--", color=colour, alpha=0.55, label="its ideal")
        axes.scatter(times[jumped], subject.speeds[jumped], s=14, color=colour, zorder=3)
        for split in (0.0, *subject.run.splits, subject.time) if subject.run else ():
            axes.axvline(split, color=colour, alpha=0.3, linewidth=1)
    axes.set(title="Speed", xlabel="seconds", ylabel="units a second", ylim=(0, None))
    axes.legend(loc="lower right", ncols=len(subjects))


def _draw_gap(axes: Axes, first: Subject, second: Subject) -> None:
    times, gaps = second.trajectory.times, second.gaps_to(first)
    axes.plot(times, gaps, color=_COLOURS[1])
    axes.fill_between(times, gaps, color=_COLOURS[1], alpha=0.2)
    axes.axhline(0, color=_COLOURS[0], linewidth=1)
    axes.set(title=f"Seconds that {second.name} is behind {first.name}")
