"""The front page, and the one that starts a new game."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.app.menus.page import Front, Leave, Page, Row
from engine.app.menus.pages.demos import demos_page
from engine.app.menus.pages.files import installation
from engine.app.menus.pages.games import games_page, offer_page, offered_quake
from engine.app.menus.pages.maps import maps_page
from engine.app.menus.pages.options import options_page
from engine.app.menus.pages.practice import practice_page
from engine.app.menus.pages.saves import age_text, load_page, open_save, save_page, save_to_continue
from engine.app.menus.rows import Action, Heading, choice, confirmation
from engine.app.menus.session import Session
from engine.app.startup import start_map
from engine.formats.search_path import Layer
from engine.server.server import HOME_MAP
from engine.ui.status_bar import SKILLS

EPISODE_START = "fs_e1m1"
_ABOUT = {EPISODE_START: "Three levels", HOME_MAP: "Gates to the episode and to the courses"}


def front_page(session: Session) -> Page:
    quake = offered_quake(session)

    def link(label: str, page: Callable[[Session], Page], help: str) -> Action:
        return Action(label, partial(page, session), help=help)

    def rows() -> Iterator[Row]:
        if session.host.client.world:
            yield Action("Resume", lambda: Leave.MENUS, help="Back to the game")
        if download := session.uninstalled:
            help = "Keep it among your mods, with its saves"
            yield link(f"Install {download.name}", installation, help)
        if save := save_to_continue(session):
            help = f"Load {save.name}, {age_text(save.saved_at)}: {save.description}"
            yield Action("Continue", partial(open_save, session, save), help=help)
        if quake:
            yield Action("Use your Quake", partial(offer_page, session, quake), help=str(quake))
        yield link("New game", new_game_page, "Start an episode")
        yield link("Practice", practice_page, "Courses, your best times, and the coach")
        yield link("Maps", maps_page, "Search all maps, or open a file")
        yield link("Games and mods", games_page, "Choose the base game and a mod")
        yield link("Demos", demos_page, "Watch or record")
        yield link("Load", load_page, "Go on from a save")
        if session.host.server.world:
            yield link("Save", save_page, "Save under a name")
        yield link("Options", options_page, "Video, sound, mouse, HUD and keys")
        yield link("Quit", quit_page, "Leave Foreshock")

    return Front("Foreshock", rows)


def new_game_page(session: Session) -> Page:
    search_path = session.search_path
    folders = {Layer.MOD: search_path.mod_folder, Layer.BASE: search_path.base_folder}
    starts: list[tuple[str, str]] = []
    for layer, folder in folders.items():
        name = (layer is Layer.MOD and session.host.mods_start) or start_map(search_path, layer)
        if folder and name and all(name != taken for _, taken in starts):
            starts.append((f"{'Mod' if layer is Layer.MOD else 'Base game'}: {folder.name}", name))
    starts += [("Foreshock's episode", EPISODE_START), ("The hub", HOME_MAP)]

    def rows() -> Iterator[Row]:
        yield Heading("Play", "First map")
        for label, name in starts:
            if found := search_path.find(f"maps/{name}.bsp"):
                begin = partial(session.host.server.new_game, name)
                help = _ABOUT.get(name, str(found.path))
                yield Action(label, begin, session.host.content.title(found) or name, help=help)
        yield Heading("Difficulty")
        yield choice("Skill", session.console.variables["skill"], dict(enumerate(SKILLS)))

    return Page("New game", rows)


def quit_page(session: Session) -> Page:
    is_playing = session.host.server.world is not None
    text = "What you have played since the last save will be lost." if is_playing else ""
    return confirmation("Quit", text, "Quit Foreshock", partial(session.run, "quit"))
