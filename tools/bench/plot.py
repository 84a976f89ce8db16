"""Draws the table of frame rates in docs/performance.md: `python -m tools.bench.plot`."""

import re
from pathlib import Path

from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parents[2] / "docs"
TARGET = 1.4
_ROW = re.compile(r"^\| (\d+) \| (\w+) \| \d+ \| \d+ \| ([\d.]+) \|$", re.MULTILINE)


def draw() -> None:
    rows = _ROW.findall((DOCS / "performance.md").read_text("utf-8"))
    figure = Figure(figsize=(8, 3), layout="constrained")
    axes = figure.subplots()
    names = [f"{view}\n{name}" for view, name, _ in rows]
    axes.bar_label(axes.bar(names, [float(row[-1]) for row in rows], color="#d9953b"), fmt="%.2f")
    axes.axhline(1, color="black", linewidth=1, label="QuakeSpasm")
    axes.axhline(TARGET, color="black", linewidth=1, linestyle=":", label="target")
    axes.set_ylabel("frame rate over QuakeSpasm's")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(DOCS / "images" / "performance.png", dpi=100)


if __name__ == "__main__":
    draw()
