"""Lines over the level: entities' boxes, triggers, who targets whom, and the way to a leak."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from engine.client.scene import LINE
from engine.console.console import Console
from engine.errors import BadFileError, log
from engine.formats.entities import parse_vector
from engine.formats.files import read_file
from engine.protocol import own
from engine.protocol.codec import Message
from engine.server.fields import Solid
from engine.server.world import World
from engine.vec import Triple, Vec3
from engine.workshop.map_files import level_file
from engine.workshop.records import Records

Colour = tuple[int, int, int, int]
Line = tuple[Triple, Triple, Colour, bool]  # as a LINE record: the last is "through walls"

SOLID, GHOSTLY, AIMED = (90, 230, 110, 255), (150, 170, 255, 200), (255, 255, 255, 255)
TRIGGER, LINK, KILL_LINK = (255, 170, 50, 255), (60, 220, 255, 255), (255, 90, 200, 255)
LEAK = (255, 40, 40, 255)
MOST_LEAK_POINTS = 20_000
ARROW_LENGTH, ARROW_WIDTH = 12.0, 4.0
_NAME = "workshop"
# A box's corners count in binary, so an edge joins two that differ in one bit.
_EDGES = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]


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

    def news(self, records: Records, view_angles: Vec3) -> list[Message]:
        """What the client must be told for its overlays to be up to date."""
        if records.world is not self._world:
            self._world, self._shown = records.world, (b"", "")
            self._leak_lines = _packed(leak_lines(level_file(records.world)))
        lines, label = self._leak_lines if self._leak.value else b"", ""
        if self._boxes.value or self._triggers.value or self._links.value:
            records.world.cheats += 1
            aimed = records.aimed_at(view_angles.axes()[0]) if self._boxes.value else None
            lines += _packed(self._entity_lines(records, aimed))
            label = "" if aimed is None else records.title(aimed)
        if (lines, label) == self._shown:
            return []
        self._shown = lines, label
        caption = own.HudText(_NAME, label, offset=(0, 20)) if label else own.HudRemove(_NAME)
        return [own.Lines(_NAME, lines), caption]

    def _entity_lines(self, records: Records, aimed: int | None) -> Iterator[Line]:
        for number in records.placed():
            row = records.world.store.rows[number]
            is_trigger = row.solid == Solid.TRIGGER and not row.model_index
            if number == aimed:
                yield from _outline(records.box(number), AIMED, through_walls=True)
            elif is_trigger and self._triggers.value:
                yield from _outline(records.box(number), TRIGGER, through_walls=True)
            elif not is_trigger and self._boxes.value:
                colour = SOLID if row.solid > Solid.TRIGGER else GHOSTLY
                yield from _outline(records.box(number), colour, through_walls=False)
        if self._links.value:
            yield from _links(records)


def leak_lines(bsp: Path | None) -> Iterator[Line]:
    """From the `.pts` file beside a map, unless the map has been compiled again since."""
    if bsp is None or not (trail := bsp.with_suffix(".pts")).is_file():
        return
    try:
        is_stale = trail.stat().st_mtime < bsp.stat().st_mtime
        rows = [] if is_stale else read_file(trail).decode("latin-1").splitlines()
    except (BadFileError, OSError) as error:
        log.warning("%s", error)
        return
    points = [parse_vector(row) for row in rows[:MOST_LEAK_POINTS] if row.strip()]
    for start, end in itertools.pairwise(points):
        yield start, end, LEAK, True


def _packed(lines: Iterator[Line]) -> bytes:
    records = np.zeros(len(listed := list(lines)), LINE)  # the padding too, so that bytes compare
    records[:] = listed
    return records.tobytes()


def _outline(box: tuple[Vec3, Vec3], colour: Colour, *, through_walls: bool) -> Iterator[Line]:
    corners = [Vec3(*corner) for corner in itertools.product(*zip(*box, strict=True))]
    for a, b in _EDGES:
        yield corners[a], corners[b], colour, through_walls


def _links(records: Records) -> Iterator[Line]:
    numbers, named = records.placed(), defaultdict(list)
    for number in numbers:
        if name := records.text(number, "targetname"):
            named[name].append(number)
    for number in numbers:
        for field, colour in (("target", LINK), ("killtarget", KILL_LINK)):
            for other in named.get(records.text(number, field), ()):
                yield from _arrow(records.centre(number), records.centre(other), colour)


def _arrow(start: Vec3, end: Vec3, colour: Colour) -> Iterator[Line]:
    yield start, end, colour, True
    pitch, yaw, _ = (end - start).to_angles()
    forward, right, up = Vec3(-pitch, yaw, 0).axes()
    for side in (right, -right, up, -up):
        yield end, end - forward * ARROW_LENGTH + side * ARROW_WIDTH, colour, True
