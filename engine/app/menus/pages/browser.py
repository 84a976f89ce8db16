"""Choosing a file or a folder without typing its path."""

import os
import string
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from engine.app.menus.page import Form, Outcome, Page, Row
from engine.app.menus.rows import Action, Note, matches
from engine.formats.mounts import list_folder

Pick = Callable[[Path], Outcome]


class _Browser(Form):
    """With no `suffixes`, it is a folder that is picked."""

    def __init__(self, title: str, suffixes: tuple[str, ...], pick: Pick, start: Path) -> None:
        super().__init__(title, "Search", self._rows, columns=(0.85,))
        self._suffixes, self._pick = suffixes, pick
        self.most_rows = sys.maxsize  # the panel stays put from folder to folder
        self._enter(start)

    def _enter(self, folder: Path) -> None:
        self._folder, self.text = folder, str(folder)
        paths = [path for path in list_folder(folder) if not path.name.startswith(".")]
        paths.sort(key=lambda path: path.name.lower())
        self._folders = [path for path in [*_drives(folder), *paths] if os.path.isdir(path)]  # noqa: PTH112
        self._files = [path for path in paths if path.suffix.lower() in self._suffixes]
        self.line.replace("")
        self.start_again()

    def _rows(self, search: str) -> Iterator[Row]:
        folder = self._folder
        if not search and not self._suffixes:
            yield Action("Use this folder", partial(self._pick, folder))
        if not search and folder.parent != folder:
            yield Action("..", partial(self._enter, folder.parent), "up")
        for path in self._folders:
            if matches(search, path.name):
                yield Action(path.name or str(path), partial(self._enter, path), "folder")
        files = [path for path in self._files if matches(search, path.name)]
        yield from (Action(path.name, partial(self._pick, path)) for path in files)
        if self._suffixes and not files:
            yield Note(f"No file here to open ({' '.join(self._suffixes)})")


def file_browser(title: str, suffixes: tuple[str, ...], pick: Pick) -> Page:
    """It starts among the user's downloads."""
    downloads = Path.home() / "Downloads"
    return _Browser(title, suffixes, pick, downloads if downloads.is_dir() else Path.home())


def folder_browser(title: str, pick: Pick) -> Page:
    return _Browser(title, (), pick, Path.home())


def _drives(folder: Path) -> list[Path]:
    """Windows has no folder above them."""
    at_top = sys.platform == "win32" and folder.parent == folder
    return [Path(f"{letter}:/") for letter in string.ascii_uppercase] if at_top else []
