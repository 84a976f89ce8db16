"""Every map on the search path, by name and title."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.formats.search_path import Layer
from engine.formats.worldspawn import map_title
from engine.menus.page import Form, Page, Row
from engine.menus.pages.browser import file_browser
from engine.menus.rows import Action, Heading, Note, matches
from engine.menus.session import Session

_SHELVES = {
    Layer.MAP: "From the file that you opened",
    Layer.MOD: "The mod's",
    Layer.BASE: "The base game's",
    Layer.OWN: "Foreshock's",
}
_FILES = ".bsp", ".zip", ".map"


def maps_page(session: Session) -> Page:
    host = session.host
    shelves: dict[Layer, list[Row]] = {layer: [] for layer in _SHELVES}
    for name in host.content.level_names():
        if found := session.search_path.find(f"maps/{name}.bsp"):
            begin = partial(host.server.new_game, found.name)
            shelves[found.layer].append(Action(name, begin, map_title(found), help=str(found.path)))

    def open_file(path: Path) -> None:
        host.open_map(str(path))

    def rows(search: str) -> Iterator[Row]:
        if not search:
            browse = partial(file_browser, "Open a map", _FILES, open_file)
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
