"""Loading and saving."""

import copy
import itertools
import time
from collections.abc import Iterator
from functools import partial

from engine.app.menus.folders import find_mods
from engine.app.menus.page import Form, Leave, Outcome, Page, Row
from engine.app.menus.pages.games import PYTHON_WARNING
from engine.app.menus.rows import Action, Heading, Note, confirmation, matches
from engine.app.menus.session import Session
from engine.app.quake_saves import load_quake_save, quake_saves
from engine.formats.downloads import installed_copy, is_download
from engine.formats.search_path import SearchPath
from engine.formats.worldspawn import plain_title
from engine.scripting.loader import holds_python
from engine.server.saves.files import SaveListing, delete_save, list_saves, save_names, tidy_name
from engine.server.saves.games import Game, mod_name
from engine.server.saves.maps import is_at_hand
from engine.system.errors import UserError

_COLUMNS = 0.3, 0.8
_UNITS = {"days": 86400, "hours": 3600, "min": 60}


def load_page(session: Session) -> Page:
    quakes = quake_saves(session.search_path)

    def row(save: SaveListing) -> Row:
        load, remove = partial(open_save, session, save), partial(_deletion, save)
        return Action(save.name, load, *_cells(save), help=_help(save), remove=remove)

    def rows(search: str) -> Iterator[Row]:
        saves = [save for save in list_saves() if matches(search, save.name, save.description)]
        for heading, previous in (("Name", False), ("Overwritten", True)):
            if group := [row(save) for save in saves if save.is_previous == previous]:
                yield from (Heading(heading, "Level", "Saved"), *group)
        if others := [it for it in quakes if matches(search, it.name, it.head.comment)]:
            yield Heading("From Quake", "Level", "Saved")
        for name, path, head, saved_at in others:
            load = partial(load_quake_save, session.host.server, path)
            yield Action(name, load, plain_title(head.comment), age_text(saved_at), help=str(path))
        if not (saves or others):
            yield Note("No save has that in its name" if search else "Nothing has been saved yet")

    return Form("Load", "Search", rows, columns=_COLUMNS)


def save_page(session: Session) -> Page:
    level, taken = session.host.server.running_world().map.stem, save_names(session.search_path)
    names = (tidy_name(f"{level[:32]} {number}") for number in itertools.count(1))
    unused = next(name for name in names if name not in taken)
    own = [save for save in list_saves() if save.is_of(session.search_path)]
    saves = [save for save in own if not (save.is_previous or save.is_automatic)]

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
    """The newest whose game and map are here."""

    def can_be_loaded(save: SaveListing) -> bool:
        search_path = session.search_path
        if not save.is_of(search_path):
            try:
                search_path = SearchPath(*_game_of(session, save))
            except UserError:
                return False
        elif save.library not in session.host.server.libraries:
            return False
        return is_at_hand(search_path, save.map, save.description)

    return next((it for it in list_saves() if not it.is_previous and can_be_loaded(it)), None)


def open_save(session: Session, save: SaveListing) -> Outcome:
    """Load it. If it is another game's, the user is shown the folders and asked first."""
    search_path, load = session.search_path, ("load", save.address)
    if save.is_of(search_path):
        if save.lacks_pack(search_path):
            session.switch(search_path.base_folder, search_path.mod_folder, load, pack=save.pack)
        else:
            session.run(*load)
        return None
    base, mod = _game_of(session, save)
    text = f"{save.name} was saved " + (f"in the mod {mod}" if mod else "without a mod")
    if base != search_path.base_folder:
        text += f", with the base game {base}" if base else ", with no base game"
    text += "." + f"\n\n{PYTHON_WARNING}" * bool(mod and holds_python(mod))
    switch = partial(session.switch, base, mod, load, pack=save.pack)
    return confirmation("Another game", text, "Switch, and load it", switch)


def age_text(moment: float) -> str:
    """Such as `5 min ago`."""
    age = time.time() - moment
    ages = (f"{age // size:.0f} {unit} ago" for unit, size in _UNITS.items() if age >= 2 * size)
    return next(ages, "just now")


def _game_of(session: Session, save: SaveListing) -> Game:
    """The mod is one that the menu would list with that base game, never a path from the save."""
    search_path = copy.copy(session.search_path)
    if save.game and not save.is_of_base(search_path):
        search_path.base_folder = save.game.base
    base = search_path.base_folder
    if save.mod is None:
        return Game(base, None)
    mods = [each for each in find_mods(search_path) if save.is_of_mod(each, base)]
    # A save of version 1 has nothing but a name to know its mod by.
    if mods := [each for each in mods if save.game or mod_name(each) == save.mod]:
        place = save.game and save.game.mod
        place = (place and is_download(place) and installed_copy(place)) or place
        return Game(base, max(mods, key=lambda each: each == place))
    raise UserError(f"{save.name} needs the mod {save.mod}; pick it under Games and mods")


def _cells(save: SaveListing) -> tuple[str, str]:
    game = save.mod or mod_name(save.game and save.game.base)
    return f"{game}: " * bool(game) + save.description, age_text(save.saved_at)


def _help(save: SaveListing) -> str:
    return f"{save.name}: {save.description}. Delete removes it."


def _deletion(save: SaveListing) -> Page:
    text = f"{save.name}: {save.description}, saved {age_text(save.saved_at)}."
    return confirmation("Delete", text, "Delete it for good", partial(delete_save, save.path))
