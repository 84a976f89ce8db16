"""Choosing the base game and the mod."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from engine.app.installs import find_quakes
from engine.app.menus.folders import Folders, find_mods
from engine.app.menus.page import Leave, Outcome, Page, Row
from engine.app.menus.pages.browser import folder_browser
from engine.app.menus.rows import Action, Heading, bad_news, choice, confirmation
from engine.app.menus.session import Session
from engine.app.rules import base_progs
from engine.formats.downloads import install, unpacked
from engine.formats.search_path import EXAMPLE_MODS, Layer, SearchPath
from engine.scripting.loader import holds_python
from engine.system.errors import BadFileError, UserError, log
from engine.system.paths import data_folder

PYTHON_WARNING = "It holds Python, which can do all that you can on this computer."
_TRUST = f"{PYTHON_WARNING} Run it only if you trust its author."
_IN_USE = "in use"
_RULES = {True: "the game's own", False: "Foreshock's"}


def games_page(session: Session) -> Page:
    base, mod = session.search_path.base_folder, session.search_path.mod_folder
    bases = {folder: base in (folder, *folder.glob("*")) for folder in find_quakes()}
    for folder in filter(None, (base, Folders.read().base)):
        if not any(known in (folder, folder.parent) for known in bases):
            bases[folder] = base in (folder, *folder.glob("*"))
    mods = find_mods(session.search_path)
    use_base, pick_mod = partial(_use_base, session), partial(use_mod, session)

    def rows() -> Iterator[Row]:
        yield Heading("Base game")
        help = "Our own maps, models and sounds"
        yield Action(
            "Foreshock alone", partial(use_base, None), "", _IN_USE * (not base), help=help
        )
        for folder, in_use in bases.items():
            cells = f"in {folder.parent.name}", _IN_USE * in_use
            yield Action(folder.name, partial(use_base, folder), *cells, help=str(folder))
        browse = partial(folder_browser, "Base game", use_base)
        yield Action("Another folder...", browse, help="A Quake folder, or a game folder itself")
        if base_progs(session.search_path) and not session.host.options.progs:
            yield choice("Rules", session.console.variables["sv_baseprogs"], _RULES)
        yield Heading("Mod")
        yield Action("No mod", partial(pick_mod, None), "", _IN_USE * (not mod))
        for folder, place in mods.items():
            cells = place, _IN_USE * (folder == mod)
            yield Action(folder.name, partial(pick_mod, folder), *cells, help=str(folder))
        browse = partial(folder_browser, "Mod", pick_mod)
        yield Action("Another folder...", browse, help=f"Or put it in {data_folder() / 'mods'}")

    return Page("Games and mods", rows, columns=(0.48, 0.86))


def offered_quake(session: Session) -> Path | None:
    """An installed Quake that the user has not yet said yes or no to."""
    if session.search_path.base_folder or Folders.read().has_chosen:
        return None
    return next(iter(find_quakes()), None)


def offer_page(session: Session, quake: Path) -> Page:
    def decline() -> Leave:
        Folders.read().choose_base(None)
        return Leave.MENUS

    rows = [
        Action("Use it from now on", partial(_use_base, session, quake)),
        Action("No, thank you", decline, help="It stays under Games and mods"),
    ]
    text = f"Quake is installed in {quake}. Foreshock can play its maps, with its art and sounds."
    return Page("Your Quake", lambda: rows, text=text)


def _use_base(session: Session, folder: Path | None) -> None:
    """A mod belongs to the game that it is beside, so it is left behind."""
    if folder and not SearchPath(folder).names("maps", ".bsp", Layer.BASE):
        raise BadFileError(folder, "holds no Quake game: no id1 folder, paks or maps")
    session.switch(folder, None)
    Folders.read().choose_base(folder)


def use_mod(session: Session, folder: Path | None) -> Outcome:
    switch = partial(session.switch, session.search_path.base_folder, folder)
    if folder and folder.parent != EXAMPLE_MODS and holds_python(folder):
        text = f"{folder}\n\n{_TRUST}"
        return confirmation("Run this mod?", text, f"Run {folder.name}", switch)
    switch()
    return None


def unpacking(session: Session, path: Path) -> Page:
    """Play a mod from its zip. If it has Python, the question is about the files as unpacked."""

    def play(folder: Path) -> Leave:
        session.switch(session.search_path.base_folder, folder)
        return Leave.MENUS

    def ask(folder: Path) -> Outcome:
        if not holds_python(folder):
            return play(folder)
        without = partial(_Copying, "Unpacking", path, unpacked, play)
        rows = [
            Action("Cancel", lambda: Leave.BACK),  # first, for a key that is pressed by chance
            Action("Play it without its Python", without),
            Action(f"Run {folder.name}", partial(play, folder)),
        ]
        return Page("Run this mod?", lambda: rows, text=f"{path}\n\n{_TRUST}")

    return _Copying("Unpacking", path, partial(unpacked, with_python=True), ask)


def installation(session: Session) -> Page:
    """The game goes on from the cache; the installed copy takes its saves."""
    if not (download := session.uninstalled):
        raise UserError("no mod is playing from a zip that is not installed")

    def report(folder: Path) -> Leave:
        session.console.print(f"Installed {folder.name} in {folder.parent}")
        return Leave.MENUS

    return _Copying("Installing", download, install, report)


class _Copying(Page):
    """Shown while a large mod is written. If it is left, the writing still goes to its end."""

    def __init__(
        self,
        title: str,
        source: Path,
        copy: Callable[[Path], Path],
        then: Callable[[Path], Outcome],
    ) -> None:
        super().__init__(title, list, text=source.name)
        worker = ThreadPoolExecutor(1)
        self._result, self._then = worker.submit(copy, source), then
        worker.shutdown(wait=False)

    def progress(self) -> Outcome:
        try:
            return self._then(self._result.result()) if self._result.done() else None
        except UserError as error:
            log.error("%s", error)
            return bad_news(f"{self.title} has failed", error)
