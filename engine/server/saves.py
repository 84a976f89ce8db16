"""Saved games: one JSON file each, which names its map and mod and holds a snapshot."""

import contextlib
import dataclasses
import json
import re
import time
from pathlib import Path
from typing import NamedTuple

from engine.formats.files import absolute, read_file
from engine.formats.validation import MALFORMED, require
from engine.formats.worldspawn import plain_title
from engine.map.map import Map
from engine.movement.profile import load_profile, profile_names
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.movement.settings import overlay
from engine.server.library import Json
from engine.server.server import Server
from engine.server.snapshot import apply_snapshot, take_snapshot
from engine.server.world import Arrival, World
from engine.system.errors import BadFileError, UserError
from engine.system.paths import data_folder, write_atomically

FORMAT, VERSION = "foreshock-save", 1
SUFFIX, PREVIOUS, AUTO = ".sav", "-previous", "auto-"
_LONGEST_NAME, _LONGEST_DESCRIPTION = 64, 200
_NAME = re.compile(rf"\w[\w .+-]{{0,{_LONGEST_NAME - 1}}}({PREVIOUS})*")
_HEAD_BYTES, _END_OF_HEAD = 1 << 13, b',"arrival":'


class SaveListing(NamedTuple):
    """What a menu shows of a save."""

    name: str
    description: str
    saved_at: float  # seconds since 1970
    mod: str | None
    library: str
    map_name: str
    map_path: Path | None  # if it was opened by path
    map_checksum: str
    is_automatic: bool

    @property
    def is_previous(self) -> bool:
        """Whether it is what another save has replaced."""
        return self.name.endswith(PREVIOUS)


def saves_folder() -> Path:
    return data_folder() / "saves"


def save_names() -> list[str]:
    return sorted(path.stem for path in saves_folder().glob(f"*{SUFFIX}"))


def list_saves() -> list[SaveListing]:
    """The saves that can be read, newest first."""
    listings = []
    for name in save_names():
        with contextlib.suppress(UserError, *MALFORMED):
            listings.append(_listing(name, _read_head(save_path(name))))
    return sorted(listings, key=lambda listing: -listing.saved_at)


def _listing(name: str, head: Json) -> SaveListing:
    level = head["map"]
    return SaveListing(
        name,
        description=str(head["description"])[:_LONGEST_DESCRIPTION],
        saved_at=float(head["saved_at"]),
        mod=str(head["mod"]) if head["mod"] else None,
        library=str(head["library"]),
        map_name=str(level["name"]),
        map_path=absolute(level["path"]) if level["path"] else None,
        map_checksum=str(level["checksum"]),
        is_automatic=bool(head.get("automatic", name.startswith(AUTO))),
    )


def last_save_here(server: Server) -> SaveListing | None:
    """The newest save of the running level."""
    here = mod_name(server), server.running_world().map.checksum
    return next((each for each in list_saves() if (each.mod, each.map_checksum) == here), None)


def _read_head(path: Path) -> Json:
    """What comes before the world, so that listing many large saves is quick."""
    head, found, _ = read_file(path, 0, _HEAD_BYTES).partition(_END_OF_HEAD)
    saved: Json = json.loads(head + b"}") if found else read_save(path)
    return saved


def tidy_name(text: str) -> str:
    """The nearest name that a save can have; empty if there is none."""
    name = re.sub(r"[^\w .+-]", "", text).lstrip(" .+-")[:_LONGEST_NAME]
    return " ".join(name.split())


def delete_save(name: str) -> None:
    try:
        save_path(name).unlink(missing_ok=True)
    except OSError as error:
        raise BadFileError(save_path(name), f"cannot be deleted: {error.strerror}") from error


def save_path(name: str) -> Path:
    name = name.removesuffix(SUFFIX)
    if not _NAME.fullmatch(name):
        raise UserError(f'"{name}" cannot name a save: use letters, digits, spaces and dashes')
    return saves_folder() / f"{name}{SUFFIX}"


def save_game(server: Server, name: str, *, automatic: bool = False) -> None:
    """Write the running level, and keep what this name held before as NAME-previous."""
    world, path = server.running_world(), save_path(name)
    if server.library.player_health() <= 0:
        raise UserError("a dead player cannot be saved")
    place, totals = server.content.level_path, world.totals
    title = plain_title(world.title) or world.name
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "description": title + f", {totals.killed}/{totals.monsters} kills" * bool(totals.monsters),
        "saved_at": time.time(),
        "map": {
            "name": world.map.name,
            "path": place and str(place),
            "checksum": world.map.checksum,
        },
        "mod": mod_name(server),
        "library": server.library.kind,
        "automatic": automatic,
        "arrival": dataclasses.asdict(world.arrival),
        "physics": _physics_of(server),
        "world": take_snapshot(world),
    }
    data = json.dumps(saved, separators=(",", ":")).encode()
    if path.is_file():
        write_atomically(path.with_stem(path.stem + PREVIOUS), read_file(path))
    write_atomically(path, data)


def read_save(path: Path) -> Json:
    """A save's data, in the present version's layout."""
    try:
        saved: Json = json.loads(read_file(path))
        known, version = saved["format"] == FORMAT, int(saved["version"])
    except MALFORMED:
        known = False
    if not known:
        raise BadFileError(path, "is not a Foreshock save, or is cut short")
    if version > VERSION:
        raise BadFileError(path, f"was saved by a newer Foreshock (save version {version})")
    return saved


def load_game(server: Server, path: Path) -> None:
    """Go on from a save. If it cannot be used, the running game goes on instead."""
    saved = read_save(path)
    try:
        with server.content.tentatively():
            world = _restore(server, saved)
    except (UserError, *MALFORMED) as error:
        cause = str(error) if isinstance(error, UserError) else f"is damaged ({error!r})"
        raise BadFileError(path, cause) from error
    server.console.set("skill", str(world.arrival.skill), lasting=False)
    server.open(world)


def _restore(server: Server, saved: Json) -> World:
    if saved["mod"] != mod_name(server):
        how = f"with --game {saved['mod']}" if saved["mod"] else "without --game"
        raise UserError(f"belongs to another game; use the load menu, or start Foreshock {how}")
    if saved["library"] != server.library.kind:
        raise UserError(f"was saved by a {saved['library']} game, and this one is not")
    level = _saved_map(server, saved["map"])
    arrival = Arrival(**saved["arrival"])
    require(arrival.skill in range(4), "skill")
    profile, changes = str(saved["physics"]["profile"]), overlay({}, saved["physics"]["changes"])
    world = server.make_world(level, arrival)
    apply_snapshot(world, saved["world"])
    server.physics.suggest(
        profile if profile in profile_names(server.content.search_path) else None
    )
    server.physics.set_for_level(changes)
    return world


def _physics_of(server: Server) -> Json:
    """The profile by name, and where it differs from the file of that name, or the default."""
    profile, search_path = server.physics.profile, server.content.search_path
    known = profile.name in profile_names(search_path)
    plain = load_profile(profile.name if known else DEFAULT_PROFILE, search_path)
    changes = {name: value for name, value in profile.values.items() if value != plain[name]}
    return {"profile": profile.name, "changes": changes}


def _saved_map(server: Server, wanted: Json) -> Map:
    place = wanted["path"]
    try:
        level = server.content.level_again(wanted["name"], absolute(place) if place else None)
    except BadFileError as error:
        raise UserError(f"its map is missing: {error}") from error
    if level.checksum != wanted["checksum"]:
        raise UserError(f"its map, {place or level.name}, has changed since it was saved")
    return level


def mod_name(server: Server) -> str | None:
    """All that a save says of its mod: never a path, since that would choose code to run."""
    folder = server.content.search_path.mod_folder
    return folder.name.lower() if folder else None


def add_save_commands(server: Server) -> None:
    """Register `save` and `load`."""

    def save(arguments: list[str]) -> None:
        name = " ".join(arguments) or "quick"
        save_game(server, name)
        server.console.print(f"Saved as {name}")

    def load(arguments: list[str]) -> None:
        load_game(server, save_path(" ".join(arguments) or "quick"))

    server.console.command("save", save, "save the game as NAME, or as quick", complete=save_names)
    server.console.command("load", load, "load the game NAME, or quick", complete=save_names)
