"""Lines over the level: entities' boxes, triggers, who targets whom, and the way to a leak."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from engine.client.scene import box_edges, lines_between
from engine.console.console import Console
from engine.formats.entities import parse_vector
from engine.formats.files import read_file
from engine.jit import Array
from engine.protocol import own
from engine.protocol.codec import Message
from engine.server.fields import Solid
from engine.server.world import World
from engine.system.errors import BadFileError, log
from engine.values.vec import Vec3
from engine.workshop.inspector import Inspector
from engine.workshop.map_files import level_file

Colour = tuple[int, int, int, int]

SOLID, GHOSTLY, AIMED = (90, 230, 110, 255), (150, 170, 255, 200), (255, 255, 255, 255)
TRIGGER, LINK, KILL_LINK = (255, 170, 50, 255), (60, 220, 255, 255), (255, 90, 200, 255)
LEAK = (255, 40, 40, 255)
MOST_LEAK_POINTS = 20_000
ARROW_LENGTH, ARROW_WIDTH = 12.0, 4.0
_ALMOST_UP = (0.001, 0.0, 1.0)  # so that an upright arrow has a side too
_NAME = "workshop"


class Overlays:
    """All but the leak give the level away, so they count as cheats."""

    def __init__(self, console: Console) -> None:
        add = console.variable
        self._boxes = add("show_boxes", False, "draw entities' boxes, and name the one aimed at")
        self._triggers = add("show_triggers", False, "draw the triggers, through walls")
        self._links = add("show_links", False, "draw arrows from entities to their targets")
        self._leak = add("show_leak", True, "draw the way to a leak that the compiler found")
        self._world: World | None = None
        self._leak_lines = b""
        self._shown = b"", ""

    def news(self, inspector: Inspector, view_angles: Vec3) -> list[Message]:
        """What the client must be told for its overlays to be up to date."""
        if inspector.world is not self._world:
            self._world, self._shown = inspector.world, (b"", "")
            self._leak_lines = _leak_lines(level_file(inspector.world))
        lines, label = self._leak_lines if self._leak.value else b"", ""
        if self._boxes.value or self._triggers.value or self._links.value:
            inspector.world.cheats += 1
            aimed = inspector.aimed_at(view_angles.axes()[0]) if self._boxes.value else None
            lines += b"".join(self._entity_lines(inspector, aimed))
            label = "" if aimed is None else inspector.title(aimed)
        if (lines, label) == self._shown:
            return []
        self._shown = lines, label
        caption = own.HudText(_NAME, label, offset=(0, 20)) if label else own.HudRemove(_NAME)
        return [own.Lines(_NAME, lines), caption]

    def _entity_lines(self, inspector: Inspector, aimed: int | None) -> Iterator[bytes]:
        numbers, boxes = inspector.placed(), inspector.boxes()
        placed = inspector.world.entities[numbers]
        is_trigger = (placed["solid"] == Solid.TRIGGER) & (placed["model_index"] == 0)
        is_solid = placed["solid"] > Solid.TRIGGER
        if self._boxes.value:
            yield _lines(box_edges(boxes[numbers[is_solid]]), SOLID, through_walls=False)
            others = numbers[~is_solid & ~is_trigger]
            yield _lines(box_edges(boxes[others]), GHOSTLY, through_walls=False)
        if self._triggers.value:
            yield _lines(box_edges(boxes[numbers[is_trigger]]), TRIGGER)
        if aimed is not None:
            yield _lines(box_edges(boxes[[aimed]]), AIMED)
        if self._links.value:
            centres = boxes.mean(axis=1)
            for field, colour in (("target", LINK), ("killtarget", KILL_LINK)):
                yield _arrows(centres[_links(inspector, numbers.tolist(), field)], colour)


def _leak_lines(level: Path | None) -> bytes:
    """From the `.pts` file beside a map, unless the map has been compiled again since."""
    if level is None or not (trail := level.with_suffix(".pts")).is_file():
        return b""
    try:
        is_stale = trail.stat().st_mtime < level.stat().st_mtime
        rows = [] if is_stale else read_file(trail).decode("latin-1").splitlines()
    except (BadFileError, OSError) as error:
        log.warning("%s", error)
        return b""
    points = [parse_vector(row) for row in rows[:MOST_LEAK_POINTS] if row.strip()]
    return _lines(np.array(list(itertools.pairwise(points))), LEAK)


def _links(inspector: Inspector, numbers: list[int], field: str) -> Array:
    """Pairs of numbers: an entity, and one that its field names."""
    named = defaultdict(list)
    for number in numbers:
        if name := inspector.text(number, "targetname"):
            named[name].append(number)
    pairs = [(each, it) for each in numbers for it in named.get(inspector.text(each, field), ())]
    return np.array(pairs, int).reshape(-1, 2)


def _lines(ends: Array, colour: Colour, *, through_walls: bool = True) -> bytes:
    return lines_between(ends, colour, through_walls=through_walls).tobytes()


def _arrows(ends: Array, colour: Colour) -> bytes:
    tips, forward = ends[:, 1], _unit(ends[:, 1] - ends[:, 0])
    right = _unit(np.cross(forward, _ALMOST_UP))
    up = np.cross(right, forward)
    barbs = [
        tips - forward * ARROW_LENGTH + side * ARROW_WIDTH for side in (right, -right, up, -up)
    ]
    return _lines(np.stack([ends, *(np.stack([tips, barb], axis=1) for barb in barbs)]), colour)


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))
