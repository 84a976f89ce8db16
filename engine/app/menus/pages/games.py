"""Choosing the base game and the mod."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.app.installs import find_quakes
from engine.app.menus.folders import Folders, choose_base, find_mods
from engine.app.menus.page import Leave, Outcome, Page, Row
from engine.app.menus.pages.browser import folder_browser
from engine.app.menus.rows import Action, Heading, choice, confirmation
from engine.app.menus.session import Session
from engine.app.rules import base_progs
from engine.formats.search_path import EXAMPLE_MODS, Layer, SearchPath
from engine.scripting.loader import holds_python
from engine.system.errors import BadFileError
from engine.system.paths import data_folder

PYTHON_WARNING = "It holds Python, which can do all that you can on this computer."
TRUST_WARNING = f"{PYTHON_WARNING} Run it only if you trust its author."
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
        choose_base(None)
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
    choose_base(folder)


def use_mod(session: Session, folder: Path | None) -> Outcome:
    switch = partial(session.switch, session.search_path.base_folder, folder)
    if folder and folder.parent != EXAMPLE_MODS and holds_python(folder):
        text = f"{folder}\n\n{TRUST_WARNING}"
        return confirmation("Run this mod?", text, f"Run {folder.name}", switch)
    switch()
    return None
