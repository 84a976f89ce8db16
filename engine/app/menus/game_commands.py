"""The console's `game`, `mods` and `install`, and `map` for a mod in a zip."""

from collections.abc import Callable

from engine.app.menus.folders import find_mods
from engine.app.menus.page import Page
from engine.app.menus.pages.files import installation, unpacking
from engine.app.menus.pages.games import use_mod
from engine.app.menus.session import Session
from engine.console.scripts import AUTOEXEC
from engine.console.syntax import suggestion
from engine.formats.downloads import is_zip, is_zipped_mod
from engine.formats.files import absolute
from engine.system.errors import UserError


def add_game_commands(session: Session, show: Callable[[Page], None]) -> None:
    console, search_path = session.console, session.search_path
    plain_map = console.commands["map"]

    def names() -> list[str]:
        return [folder.name for folder in find_mods(search_path)]

    def refuse_startup_files() -> None:
        """They run again after each switch, and a mod's may be a stranger's."""
        source = console.queue.current.source
        if source.from_mod_startup or source.file == AUTOEXEC:
            raise UserError("a file that runs at the start may not change or install a game")

    def game(words: list[str]) -> None:
        base, name = search_path.base_folder, " ".join(words)
        if not name:
            folder = search_path.mod_folder or base
            console.print(f'"game" is "{folder.name if folder else ""}"')
            return
        refuse_startup_files()
        if is_zip(name):
            show(unpacking(session, absolute(name)))
            return
        mods = [each for each in find_mods(search_path) if each.name.lower() == name.lower()]
        if not mods and name.lower() not in ("id1", base and base.name.lower()):
            raise UserError(f'there is no mod "{name}"{suggestion(name, names())}')
        if isinstance(question := use_mod(session, next(iter(mods), None)), Page):
            show(question)

    def mods(_: list[str]) -> None:
        for folder, place in find_mods(search_path).items():
            console.print(f"{folder.name:<24} {place}")

    def install(_: list[str]) -> None:
        refuse_startup_files()
        show(installation(session))

    def open_map(words: list[str]) -> None:
        handler = game if len(words) == 1 and is_zipped_mod(words[0]) else plain_map.handler
        handler(words)

    console.command("game", game, "switch to MOD, a mod's zip, or id1 for none", complete=names)
    console.command("mods", mods, "list the mods")
    console.command("install", install, "keep the mod that is playing from a zip among your mods")
    console.command("map", open_map, plain_map.help, complete=plain_map.complete)
