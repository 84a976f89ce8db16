"""The saves that the player does not ask for: one on entering a level, and a game's checkpoints."""

import itertools
from pathlib import Path

from engine.server.saves.commands import load_game, save_game
from engine.server.saves.files import (
    LONGEST_NAME,
    delete_save,
    find_save,
    list_saves,
    listing_at,
    predecessor_of,
    save_path,
    tidy_name,
)
from engine.server.saves.games import Game
from engine.server.server import HOME_MAP, Server
from engine.server.world import World
from engine.system.errors import BadFileError, UserError, log
from engine.system.paths import move_patiently
from engine.system.stored import locked

MOST_IN_SERIES = 20
_ROOM_FOR_SUFFIX = 12
_REACHED = "reached"  # through an exit, with what the player carries


def add_autosave(server: Server) -> None:
    """Only the window asks for it, so that `sim` leaves the player's saves alone."""
    wanted = server.console.preference(
        "sv_autosave",
        True,
        "save on entering a level and during it, but not on the hub or a course",
    )

    def save(world: World) -> None:
        if wanted.value and is_worth_saving(world):
            try:
                _autosave(server, world)
            except UserError as error:
                log.warning("there is no autosave: %s", error)

    server.arrival_watchers.append(save)


def is_worth_saving(world: World) -> bool:
    return world.name != HOME_MAP and not world.map.is_for_practice


def add_checkpoints(server: Server) -> None:
    """Carry out a game's own `save` and `load`."""
    complaint = ""

    def serve(command: str, name: str) -> None:
        nonlocal complaint
        try:
            (_save_checkpoint if command == "save" else _load_checkpoint)(server, name)
            complaint = ""
        except UserError as error:
            if str(error) != complaint:  # a game may ask again on every tick
                log.warning("the game's %s has failed: %s", command, error)
            complaint = str(error)

    server.serve_checkpoint = serve


def _autosave(server: Server, world: World) -> None:
    """Each map has its own, so a look at one never buries the progress made in another."""
    with locked():
        path = _place_for(server, f"auto-{world.map.stem}")
        older = listing_at(path)
        if older and older.map.fingerprint not in world.map.fingerprints:
            _rename(path, _place_for(server, path.stem, f"-{older.map.fingerprint[:6]}"))
        elif older and older.series.startswith(_REACHED) and not world.arrival.carried:
            _rename(path, _place_for(server, path.stem, f"-{_REACHED}"))
        _save_in_series(server, path, series_of(server, world))


def series_of(server: Server, world: World) -> str:
    """Levels that were only opened push out none that was reached, nor one from elsewhere."""
    found = server.content.search_path.find(world.map.name)
    source = found.layer.name.lower() if found else ""
    if world.arrival.carried:
        return f"{_REACHED} in {server.content.level_path or source}"
    return f"opened from {source}"


def _save_checkpoint(server: Server, name: str) -> None:
    with locked():
        path = _place_for(server, name)
        _save_in_series(server, path, "checkpoints")
    if path.stem != name:
        server.console.print(f"Saved as {path.stem}")


def _load_checkpoint(server: Server, name: str) -> None:
    path = _place_for(server, name)
    load_game(server, path if path.exists() else find_save(server.content.search_path, _tidy(name)))


def _tidy(name: str) -> str:
    return tidy_name(name.removesuffix(".sav"))[: LONGEST_NAME - _ROOM_FOR_SUFFIX] or "auto"


def _place_for(server: Server, name: str, suffix: str = "", *, replaces: bool = True) -> Path:
    """NAME; or NAME-2 and so on, if that is the player's own or cannot be read."""
    search_path = server.content.search_path

    def is_free(path: Path) -> bool:
        taken = predecessor_of(search_path, path)
        return taken is None or bool(replaces and (it := listing_at(taken)) and it.is_automatic)

    numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (f"{_tidy(name)}{suffix}{number}" for number in numbers)
    return next(filter(is_free, (save_path(Game.of(search_path), each) for each in names)))


def unused_place(server: Server, world: World, suffix: str) -> Path:
    """For an autosave of this level that replaces none."""
    return _place_for(server, f"auto-{world.map.stem}", suffix, replaces=False)


def _rename(path: Path, new: Path) -> None:
    try:
        move_patiently(path.replace, new)
    except OSError as error:
        raise BadFileError(path, f"cannot be renamed: {error.strerror}") from error


def _save_in_series(server: Server, path: Path, series: str) -> None:
    save_game(server, path, series)
    prune_series(path, series)


def prune_series(path: Path, series: str) -> None:
    """Drop the oldest beside this newest one, with what they had replaced."""
    others = [it for it in list_saves(path.parent) if it.is_automatic and it.path != path]
    in_series = [save.name for save in others if save.series == series and not save.is_previous]
    expired = in_series[MOST_IN_SERIES - 1 :]
    for save in others:
        if (save.saved_as if save.is_previous else save.name) in expired:
            delete_save(save.path)
