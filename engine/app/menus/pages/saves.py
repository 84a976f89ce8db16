"""Loading and saving."""

import copy
import functools
import hashlib
import itertools
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.app.menus.folders import find_mods, holds_python
from engine.app.menus.page import Form, Leave, Outcome, Page, Row
from engine.app.menus.pages.games import PYTHON_WARNING
from engine.app.menus.rows import Action, Heading, Note, confirmation, matches
from engine.app.menus.session import Session
from engine.formats.search_path import SearchPath
from engine.map.content import mount_of
from engine.server.saves import (
    SaveListing,
    delete_save,
    list_saves,
    mod_name,
    save_names,
    tidy_name,
)
from engine.system.errors import UserError

_COLUMNS = 0.3, 0.8
_UNITS = {"days": 86400, "hours": 3600, "min": 60}


def load_page(session: Session) -> Page:
    def row(save: SaveListing) -> Row:
        load, remove = partial(open_save, session, save), partial(_deletion, save)
        return Action(save.name, load, *_cells(save), help=_help(save), remove=remove)

    def rows(search: str) -> Iterator[Row]:
        saves = [save for save in list_saves() if matches(search, save.name, save.description)]
        for heading, previous in (("Name", False), ("Overwritten", True)):
            if shelf := [row(save) for save in saves if save.is_previous == previous]:
                yield from (Heading(heading, "Level", "Saved"), *shelf)
        if not saves:
            yield Note("No save has that in its name" if search else "Nothing has been saved yet")

    return Form("Load", "Search", rows, columns=_COLUMNS)


def save_page(session: Session) -> Page:
    level, taken = session.host.server.running_world().name, save_names()
    names = (tidy_name(f"{level[:32]} {number}") for number in itertools.count(1))
    unused = next(name for name in names if name not in taken)
    saves = [save for save in list_saves() if not (save.is_previous or save.is_automatic)]

    def save_as(name: str) -> Leave:
        session.run("save", name)
        return Leave.MENUS

    def rows(typed: str) -> Iterator[Row]:
        name = tidy_name(typed) or unused
        help = "Type a name, or take this one"
        yield Action(f"Save as {name}", partial(save_as, name), help=help)
        if saves:
            yield Heading("Save over", "Level", "Saved")
        for save in saves:
            help = f"What it holds now is kept as {save.name}-previous"
            yield Action(save.name, partial(save_as, save.name), *_cells(save), help=help)

    return Form("Save", "Name", rows, columns=_COLUMNS)


def save_to_continue(session: Session) -> SaveListing | None:
    """The newest whose mod is here, and whose map is here as it was."""
    server = session.host.server

    @functools.cache
    def checksum(mod: str | None, name: str, path: Path | None) -> str | None:
        try:
            search_path = _search_path_of(session, mod)
            search_path.map_mount = mount_of(path) if path else None
            data = search_path.read(name)
        except UserError:
            return None
        return hashlib.sha256(data).hexdigest() if data else None

    def can_be_loaded(save: SaveListing) -> bool:
        if save.mod == mod_name(server) and save.library != server.library.kind:
            return False
        return save.map_checksum == checksum(save.mod, save.map_name, save.map_path)

    return next((it for it in list_saves() if not it.is_previous and can_be_loaded(it)), None)


def open_save(session: Session, save: SaveListing) -> Outcome:
    """Load it. A save only names its mod, so the user is shown the folder and asked first."""
    if save.mod == mod_name(session.host.server):
        session.run("load", save.name)
        return None
    folder = _mod_folder(session, save.mod)
    if save.mod and not folder:
        raise UserError(f"{save.name} needs the mod {save.mod}; pick it under Games and mods")
    text = f"{save.name} was saved " + (f"in the mod {folder}." if folder else "without a mod.")
    if folder and holds_python(folder):
        text += f"\n\n{PYTHON_WARNING}"
    switch = partial(session.switch, session.search_path.base_folder, folder, ("load", save.name))
    return confirmation("Another game", text, "Switch, and load it", switch)


def age_text(moment: float) -> str:
    """Such as `5 min ago`."""
    age = time.time() - moment
    ages = (f"{age // size:.0f} {unit} ago" for unit, size in _UNITS.items() if age >= 2 * size)
    return next(ages, "just now")


def _mod_folder(session: Session, mod: str | None) -> Path | None:
    return next((each for each in find_mods(session.search_path) if each.name.lower() == mod), None)


def _search_path_of(session: Session, mod: str | None) -> SearchPath:
    """One that may be changed."""
    if mod == mod_name(session.host.server):
        return copy.copy(session.search_path)
    folder = _mod_folder(session, mod)
    if mod and not folder:
        raise UserError(f"there is no mod {mod}")
    return SearchPath(session.search_path.base_folder, folder)


def _cells(save: SaveListing) -> tuple[str, str]:
    return f"{save.mod}: " * bool(save.mod) + save.description, age_text(save.saved_at)


def _help(save: SaveListing) -> str:
    return f"{save.name}: {save.description}. Delete removes it."


def _deletion(save: SaveListing) -> Page:
    text = f"{save.name}: {save.description}, saved {age_text(save.saved_at)}."
    return confirmation("Delete", text, "Delete it for good", partial(delete_save, save.name))
