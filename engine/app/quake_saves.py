"""Finding and loading the saves that other Quake engines have made. They are only ever read."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.formats.entities import atof
from engine.formats.files import absolute
from engine.formats.mounts import FolderMount
from engine.formats.quake_save import QuakeSaveHead, read_quake_save, read_quake_save_head
from engine.formats.search_path import SearchPath, rerelease_folders
from engine.server.saves.files import SUFFIX, save_names
from engine.server.saves.games import Game, saves_folder
from engine.server.server import Server
from engine.server.world import Arrival
from engine.system.errors import BadFileError

_ENGINES_FOLDERS = "~/.quakespasm", "~/.ironwail", "~/.vkquake"


class FoundSave(NamedTuple):
    """One of Quake's saves."""

    name: str  # as `load` takes it, such as s0 or autosave/e1m1
    path: Path
    head: QuakeSaveHead
    saved_at: float


def quake_saves(search_path: SearchPath) -> list[FoundSave]:
    """This game's, newest first: in its folder, in other engines', or copied among ours."""
    if not (game := search_path.mod_folder or search_path.base_folder):
        return []
    rereleases = rerelease_folders(search_path.base_folder)
    folders = [game, *rereleases, saves_folder(), Game.of(search_path).saves_folder]
    folders += [
        home / game.name.lower() for home in (*map(absolute, _ENGINES_FOLDERS), *rereleases)
    ]
    saves = (save for folder in folders for save in _saves_in(FolderMount(folder)))
    own = (it for it in saves if it.head.game.lower().split(";")[-1] in ("", game.name.lower()))
    return sorted(own, key=lambda save: -save.saved_at)


def _saves_in(folder: FolderMount) -> Iterator[FoundSave]:
    for name, path in (folder.files("") | folder.files("autosave/")).items():
        if name.endswith(SUFFIX):
            with contextlib.suppress(BadFileError, OSError):
                head = read_quake_save_head(path)
                yield FoundSave(name.removesuffix(SUFFIX), path, head, path.stat().st_mtime)


def load_quake_save(server: Server, path: Path) -> None:
    """If the file or its map cannot be read, the running game goes on."""
    save, library = read_quake_save(path), server.libraries.get("quakec")
    if library is None:
        raise BadFileError(path, "is a save of Quake's, which needs its progs.dat; give --progs")
    from engine.quakec.library import QuakeCLibrary  # has kernels that no other game needs
    from engine.quakec.quake_saves import overlay_save

    assert isinstance(library, QuakeCLibrary)
    carried = {"parms": save.head.parms, "serverflags": atof(save.globals.get("serverflags", ""))}
    arrival = Arrival(save.head.skill, carried=carried)

    def overlay() -> None:
        with library.level.guarded():
            overlay_save(library.level, save)

    try:
        server.resume(save.head.map, arrival, library, overlay)
    except BadFileError as error:
        raise BadFileError(path, f"its map cannot be loaded: {error}") from error


def add_quake_saves(server: Server) -> None:
    """Let `load` take one of Quake's, if none of ours has the name."""
    console, search_path = server.console, server.content.search_path
    ours = console.commands["load"]

    def load(words: list[str]) -> None:
        name = " ".join(words).removesuffix(SUFFIX) or "quick"
        found = next((it for it in quake_saves(search_path) if it.name == name.lower()), None)
        if found and name not in save_names(search_path):
            load_quake_save(server, found.path)
        else:
            ours.handler(words)

    console.command("load", load, ours.help, complete=ours.complete)
