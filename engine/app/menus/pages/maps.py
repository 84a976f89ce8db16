"""Every map on the search path, by name and title."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.app.menus.page import Form, Outcome, Page, Row
from engine.app.menus.pages.files import MAP_FILES, browsing_row
from engine.app.menus.rows import Action, Heading, Note, matches
from engine.app.menus.session import Session
from engine.formats.mounts import ArchiveMount
from engine.formats.notes import FileNotes
from engine.formats.search_path import Found, Layer
from engine.map.content import Content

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
        if is_slow:
            untitled.append((row, found))

    def rows(search: str) -> Iterator[Row]:
        if not search:
            yield browsing_row(session, "Open a map", MAP_FILES)
        listed: list[Row] = []
        for layer, maps in groups.items():
            found = [row for row in maps if not search or matches(search, row.label, *row.cells)]
            listed += [Heading(_HEADINGS[layer]), *found] if found else []
        yield from listed or [Note("No map has that in its name or title")]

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
