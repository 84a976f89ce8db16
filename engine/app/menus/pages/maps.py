"""Every map on the search path, by name and title, and opening one from its file."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from engine.app.menus.page import Form, Leave, Outcome, Page, Row
from engine.app.menus.pages.browser import file_browser
from engine.app.menus.pages.games import unpacking
from engine.app.menus.rows import Action, Heading, Note, bad_news, matches
from engine.app.menus.session import Session
from engine.formats.downloads import is_zipped_mod
from engine.formats.mounts import ArchiveMount
from engine.formats.notes import FileNotes
from engine.formats.search_path import Found, Layer
from engine.map.content import Content
from engine.system.errors import UserError
from engine.workshop.builds import Build
from engine.workshop.map_files import Compilation

MAP_FILES = ".bsp", ".zip", ".pk3", ".map"
_HEADINGS = {
    Layer.MAP: "From the file that you opened",
    Layer.MOD: "The mod's",
    Layer.BASE: "The base game's",
    Layer.OWN: "Foreshock's",
}


def maps_page(session: Session) -> Page:
    host = session.host
    groups: dict[Layer, list[Row]] = {layer: [] for layer in _HEADINGS}
    untitled: list[tuple[Row, Found]] = []
    notes = FileNotes("titles")
    for found in host.content.level_files():
        is_slow = isinstance(found.mount, ArchiveMount) and not notes.has(found.path)
        title = "" if is_slow else host.content.title(found, notes)
        begin = partial(host.server.new_game, found.stem)
        groups[found.layer].append(row := Action(found.stem, begin, title, help=str(found.path)))
        untitled += [(row, found)] * is_slow

    def rows(search: str) -> Iterator[Row]:
        if not search:
            browse = partial(file_browser, "Open a map", MAP_FILES, partial(open_map_file, session))
            yield Action(
                "Open a file...", browse, help="Or drop a .bsp, .zip, .pk3 or .map on the window"
            )
        any_found = False
        for layer, maps in groups.items():
            if found := [
                row for row in maps if not search or matches(search, row.label, *row.cells)
            ]:
                any_found = True
                yield from (Heading(_HEADINGS[layer]), *found)
        if not any_found:
            yield Note("No map has that in its name or title")

    return _MapList(rows, untitled[::-1], host.content, notes)


class _MapList(Form):
    """A map in a zip must be unpacked for its title, so those come one in each frame."""

    def __init__(
        self,
        rows: Callable[[str], Iterator[Row]],
        untitled: list[tuple[Row, Found]],
        content: Content,
        notes: FileNotes,
    ) -> None:
        super().__init__("Maps", "Search", rows, columns=(0.34,))
        self._untitled, self._content, self._notes = untitled, content, notes

    def progress(self) -> Outcome:
        if self._untitled:
            row, found = self._untitled.pop()
            row.cells = (self._content.title(found, self._notes),)
            self.refresh()
        return None

    def close(self) -> None:
        self._notes.save()


def open_map_file(session: Session, path: Path) -> Page | None:
    """Start it, or give the page that is shown while it compiles or is unpacked."""
    if is_zipped_mod(path):
        return unpacking(session, path)
    if path.suffix.lower() == ".map" and not Build(path, session.search_path).is_fresh:
        return _Compiling(session, path)
    session.host.open_map(str(path))
    return None


class _Compiling(Page):
    """Starts the map when it is ready. Leaving the page stops the compiler."""

    def __init__(self, session: Session, source: Path) -> None:
        text = f"{source.name} starts as soon as it is ready."
        super().__init__("Compiling", self._rows, columns=(0.85,), text=text)
        self._host, self._source, self._began = session.host, source, time.monotonic()
        self._compilation = Compilation(source, session.host.content)

    def _rows(self) -> Iterator[Row]:
        yield Action("Cancel", lambda: Leave.BACK, f"{time.monotonic() - self._began:.0f} s")

    def progress(self) -> Outcome:
        if not self._compilation.is_done:
            self.refresh()
            return None
        try:
            self._compilation.finish()
            self._host.open_map(str(self._source))
        except UserError as error:
            self._host.console.print(str(error))
            return bad_news("Cannot open it", error)
        return Leave.MENUS

    def close(self) -> None:
        self._compilation.cancel()
