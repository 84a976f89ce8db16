"""Opening a file that the user brings, and the wait while it is compiled, unpacked or installed."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from engine.app.menus.page import Leave, Outcome, Page, Row
from engine.app.menus.pages.browser import file_browser
from engine.app.menus.pages.games import TRUST_WARNING
from engine.app.menus.rows import Action, Deed, bad_news
from engine.app.menus.session import Session
from engine.formats.downloads import install, is_zipped_mod, unpacked
from engine.scripting.loader import holds_python
from engine.system.errors import UserError, log
from engine.workshop.builds import Build
from engine.workshop.map_files import Compilation

MAP_FILES, DEMO_FILES = (".bsp", ".zip", ".pk3", ".map"), (".dem",)


def open_file(session: Session, path: Path) -> Page | None:
    """Start a map, a mod or a demo; or give the page that is shown until it is ready."""
    if is_zipped_mod(path):
        return unpacking(session, path)
    start = partial(session.host.open_map_or_demo, str(path))
    if path.suffix.lower() != ".map" or Build(path, session.search_path).is_fresh:
        return start()
    compilation = Compilation(path, session.host.content)

    def finish() -> Leave:
        compilation.finish()
        start()
        return Leave.MENUS

    text = f"{path.name} starts as soon as it is ready."
    return _Waiting("Compiling", text, lambda: compilation.is_done, finish, compilation.cancel)


def browsing_row(session: Session, title: str, suffixes: tuple[str, ...]) -> Row:
    browse = partial(file_browser, title, suffixes, partial(open_file, session))
    return Action("Open a file...", browse, help=f"Or drop one on the window: {' '.join(suffixes)}")


def unpacking(session: Session, path: Path) -> Page:
    """Play a mod from its zip. If it has Python, the question is about the files as unpacked."""

    def play(folder: Path) -> Leave:
        session.switch(session.search_path.base_folder, folder)
        return Leave.MENUS

    def ask(folder: Path) -> Outcome:
        if not holds_python(folder):
            return play(folder)
        without = partial(_copying, "Unpacking", path, unpacked, play)
        rows = [
            Action("Cancel", lambda: Leave.BACK),  # first, for a key that is pressed by chance
            Action("Play it without its Python", without),
            Action(f"Run {folder.name}", partial(play, folder)),
        ]
        return Page("Run this mod?", lambda: rows, text=f"{path}\n\n{TRUST_WARNING}")

    return _copying("Unpacking", path, partial(unpacked, with_python=True), ask)


def installation(session: Session) -> Page:
    """The game goes on from the cache; the installed copy takes its saves."""
    if not (download := session.uninstalled):
        raise UserError("no mod is playing from a zip that is not installed")

    def report(folder: Path) -> Leave:
        session.console.print(f"Installed {folder.name} in {folder.parent}")
        return Leave.MENUS

    return _copying("Installing", download, install, report)


def _copying(
    title: str, source: Path, copy: Callable[[Path], Path], then: Callable[[Path], Outcome]
) -> Page:
    """Shown while a large mod is written. If it is left, the writing still goes to its end."""
    worker = ThreadPoolExecutor(1)
    copied = worker.submit(copy, source)
    worker.shutdown(wait=False)
    return _Waiting(title, source.name, copied.done, lambda: then(copied.result()))


class _Waiting(Page):
    """It gives way to what `finish` gives, once the work is done. Leaving it calls `cancel`."""

    def __init__(
        self,
        title: str,
        text: str,
        is_done: Callable[[], bool],
        finish: Deed,
        cancel: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(title, self._rows, columns=(0.85,), text=text)
        self._is_done, self._finish, self._cancel = is_done, finish, cancel
        self._began = time.monotonic()

    def _rows(self) -> Iterator[Row]:
        if self._cancel:
            yield Action("Cancel", lambda: Leave.BACK, f"{time.monotonic() - self._began:.0f} s")

    def progress(self) -> Outcome:
        self.refresh()
        try:
            return self._finish() if self._is_done() else None
        except UserError as error:
            log.error("%s", error)
            return bad_news(f"{self.title} has failed", error)

    def close(self) -> None:
        if self._cancel:
            self._cancel()
