"""Every map on the search path, by name and title, and opening one from its file."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.app.menus.page import Form, Leave, Outcome, Page, Row
from engine.app.menus.pages.browser import file_browser
from engine.app.menus.rows import Action, Heading, Note, bad_news, matches
from engine.app.menus.session import Session
from engine.formats.search_path import Layer
from engine.formats.worldspawn import map_title
from engine.system.errors import UserError
from engine.workshop.builds import Build
from engine.workshop.map_files import Compilation

MAP_FILES = ".bsp", ".zip", ".map"
_SHELVES = {
    Layer.MAP: "From the file that you opened",
    Layer.MOD: "The mod's",
    Layer.BASE: "The base game's",
    Layer.OWN: "Foreshock's",
}


def maps_page(session: Session) -> Page:
    host = session.host
    shelves: dict[Layer, list[Row]] = {layer: [] for layer in _SHELVES}
    for name in host.content.level_names():
        if found := session.search_path.find(f"maps/{name}.bsp"):
            begin = partial(host.server.new_game, name)
            shelves[found.layer].append(Action(name, begin, map_title(found), help=str(found.path)))

    def rows(search: str) -> Iterator[Row]:
        if not search:
            browse = partial(file_browser, "Open a map", MAP_FILES, partial(open_map_file, session))
            yield Action(
                "Open a file...", browse, help="Or drop a .bsp, .zip or .map on the window"
            )
        any_found = False
        for layer, maps in shelves.items():
            if found := [row for row in maps if matches(search, row.label, *row.cells)]:
                any_found = True
                yield from (Heading(_SHELVES[layer]), *found)
        if not any_found:
            yield Note("No map has that in its name or title")

    return Form("Maps", "Search", rows, columns=(0.34,))


def open_map_file(session: Session, path: Path) -> Page | None:
    """Start it, or give the page that is shown while it compiles."""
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
