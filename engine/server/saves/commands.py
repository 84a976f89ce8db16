"""Saving and loading, and their console commands."""

import dataclasses
import time
from pathlib import Path

from engine.console.console import Console
from engine.console.queue import Line, Source
from engine.console.syntax import parse_commands
from engine.formats.validation import MALFORMED, require
from engine.formats.worldspawn import plain_title
from engine.map.identity import remember_map
from engine.movement.profile import profile_names
from engine.server.library import Json
from engine.server.saves.files import (
    SaveListing,
    find_save,
    list_saves,
    listing_of,
    read_save,
    save_in_pieces,
    save_names,
    save_path,
    write_save,
)
from engine.server.saves.games import Game, code_files, mod_name, needed_pack
from engine.server.saves.maps import open_saved_map
from engine.server.saves.physics import save_physics, saved_physics
from engine.server.server import Server
from engine.server.snapshot import apply_snapshot, take_snapshot
from engine.server.world import Arrival, World
from engine.system.errors import BadFileError, UserError


def add_save_commands(server: Server) -> None:
    """Register `save` and `load`."""
    console, content = server.console, server.content

    def save(arguments: list[str]) -> None:
        name = " ".join(arguments) or "quick"
        save_game(server, save_path(Game.of(content.search_path), name))
        console.print(f"Saved as {name}")

    def load(arguments: list[str]) -> None:
        load_game(server, find_save(content.search_path, " ".join(arguments) or "quick"))

    def names() -> list[str]:
        return save_names(content.search_path)

    def remember(world: World) -> None:
        remember_map(world.map.identity, world.map.checksum, content.level_path)

    console.command("save", save, "save the game as NAME, or as quick", complete=names)
    console.command("load", load, "load the game NAME, or quick", complete=names)
    server.level_watchers.append(remember)


def save_game(server: Server, path: Path, series: str = "") -> None:
    """Write the running level. A save that the player did not name belongs to a `series`."""
    text = "".join(save_in_pieces(path, saved_game(server, series)))
    write_save(server.content.search_path, path, text)


def saved_game(server: Server, series: str) -> Json:
    world, search_path = server.running_world(), server.content.search_path
    if server.library.player_health() <= 0:
        raise UserError("a dead player cannot be saved")
    level, totals, game = world.map, world.totals, Game.of(search_path)
    message = server.content.texts.expand(level.worldspawn.get("message", ""))
    title = plain_title(message) or level.stem
    base, mod, place = (path and str(path) for path in (*game, server.content.level_path))
    pack = needed_pack(search_path)
    names = {"name": level.name, "identity": level.identity, "checksum": level.checksum}
    return {
        "description": title + f", {totals.killed}/{totals.monsters} kills" * bool(totals.monsters),
        "saved_at": time.time(),
        "map": names | {"path": place},
        "mod": mod_name(search_path.mod_folder),
        "game": {"base": base, "mod": mod, "pack": pack, "code_files": code_files(game.mod)},
        "library": server.library.kind,
        "automatic": bool(series),
        "series": series,
        "arrival": dataclasses.asdict(world.arrival),
        "physics": save_physics(server.physics),
        "held": dict(server.console.held),
        "world": take_snapshot(world),
    }


def load_game(server: Server, path: Path) -> None:
    """Go on from a save. If it cannot be used, the running game goes on instead."""
    saved, search_path = read_save(path), server.content.search_path
    try:
        save = listing_of(path, saved)
        _refuse_other_games(server, save)
        profile, level_values = saved_physics(saved["physics"], search_path)
        known = {field.name for field in dataclasses.fields(Arrival)} & saved["arrival"].keys()
        arrival = Arrival(**{name: saved["arrival"][name] for name in known})
        require(arrival.skill in range(4), "skill")
        held = {str(name): [*map(str, words)] for name, words in saved.get("held", {}).items()}
        running = [(server.world.map.name, server.content.level_path)] if server.world else []
        with server.content.tentatively():
            level = open_saved_map(server.content, save.map, save.description, *running)
            world = server.make_world(level, arrival, server.libraries[save.library])
            apply_snapshot(world, saved["world"])
    except (UserError, *MALFORMED) as error:
        cause = str(error) if isinstance(error, UserError) else f"is damaged ({error!r})"
        raise BadFileError(path, cause) from error
    if save.mod != mod_name(search_path.mod_folder):
        server.console.print(f"{save.name} was saved when the mod was called {save.mod}")
    is_known = profile.name in profile_names(search_path)
    server.physics.suggest(profile.name if is_known else None)
    server.physics.restore(profile, level_values)
    server.console.set("skill", str(arrival.skill), lasting=False)
    server.open(world, path)
    _let_go(server.console, held)


def _let_go(console: Console, held: dict[str, list[str]]) -> None:
    """The game believes that these `+commands` are down. Tell it of those that no longer are."""
    for name in sorted(held.keys() - console.held.keys()):
        ends = parse_commands(console.aliases.get(f"-{name}", "")) or [[f"-{name}", *held[name]]]
        for words in ends:  # the rest of an alias is the user's own business, and has been done
            if words[0] in console.commands and words[0].startswith(("-", "impulse", "cmd")):
                console.run_line(Line(words, Source()))


def _refuse_other_games(server: Server, save: SaveListing) -> None:
    search_path = server.content.search_path
    if not save.is_of(search_path) or save.lacks_pack(search_path):
        given = {"--basedir": save.game and save.game.base, "--game": save.mod}
        how = " ".join(f"{flag} {value}" for flag, value in given.items() if value)
        how += f" --{save.pack}" * bool(save.pack)
        how = f"with {how}" if how else "without --basedir and --game"
        raise UserError(f"belongs to another game; use the load menu, or start Foreshock {how}")
    if save.library not in server.libraries:
        raise UserError(f"was saved by a {save.library} game, and this one is not")


def last_save_here(server: Server) -> SaveListing | None:
    """The newest save of the running level."""
    level, search_path = server.running_world().map, server.content.search_path
    here = (save for save in list_saves() if save.map.fingerprint in level.fingerprints)
    return next((save for save in here if save.is_of(search_path)), None)
