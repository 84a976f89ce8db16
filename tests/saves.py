"""Where a test finds the saves that it has made."""

from engine.server.saves.files import list_saves
from engine.server.saves.games import Game, saves_folder


def save_path(name):
    """In whichever game's folder it is; or where our own game would put it."""
    return next(saves_folder().rglob(f"{name}.sav"), Game(None, None).saves_folder / f"{name}.sav")


def save_names():
    return sorted(save.name for save in list_saves())
