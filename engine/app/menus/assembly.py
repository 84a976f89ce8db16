"""Puts the menus on a screen, and their commands in the console."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.app.menus.game_commands import add_game_commands
from engine.app.menus.look import MenuCanvas
from engine.app.menus.menu import Menu
from engine.app.menus.page import Page
from engine.app.menus.pages.demos import demos_page
from engine.app.menus.pages.files import DEMO_FILES, MAP_FILES, open_file
from engine.app.menus.pages.front import front_page, new_game_page, quit_page
from engine.app.menus.pages.games import games_page
from engine.app.menus.pages.keys import keys_page
from engine.app.menus.pages.maps import maps_page
from engine.app.menus.pages.options import options_page, video_page
from engine.app.menus.pages.practice import practice_page
from engine.app.menus.pages.progress import ProgressPage
from engine.app.menus.pages.saves import load_page, save_page
from engine.app.menus.prompts import LoadOffer, Welcome
from engine.app.menus.session import Session
from engine.system.errors import UserError
from engine.ui.screen import Screen

# Quake's names where it has them.
PAGES: dict[str, tuple[Callable[[Session], Page] | None, str]] = {
    "menu_main": (None, "the main menu"),
    "menu_singleplayer": (new_game_page, "the menu that starts a new game"),
    "menu_practice": (practice_page, "the list of courses"),
    "menu_progress": (ProgressPage, "the page of your progress over days"),
    "menu_maps": (maps_page, "the list of maps"),
    "menu_mods": (games_page, "the list of games and mods"),
    "menu_demos": (demos_page, "the list of demos"),
    "menu_load": (load_page, "the load menu"),
    "menu_save": (save_page, "the save menu"),
    "menu_options": (options_page, "the options"),
    "menu_video": (video_page, "the video options"),
    "menu_keys": (keys_page, "the list of keys"),
    "menu_quit": (quit_page, "the question whether to quit"),
}


def add_menus(session: Session, screen: Screen, menu_canvas: MenuCanvas) -> Menu:
    console = session.console
    menu = Menu(session, partial(front_page, session), screen.held, menu_canvas)
    screen.layers += [
        LoadOffer(session, screen, menu_canvas),
        menu,
        Welcome(session, screen, menu_canvas),
    ]

    def show(page: Callable[[Session], Page] | None, _: list[str]) -> None:
        screen.console_panel.open = False
        menu.open(page and partial(page, session))

    def toggle(words: list[str]) -> None:
        if menu.modal:
            menu.close()
        else:
            show(None, words)

    def open_dropped(paths: list[Path]) -> None:
        screen.console_panel.open = False
        suffixes = *MAP_FILES, *DEMO_FILES
        try:
            if not (known := [path for path in paths if path.suffix.lower() in suffixes]):
                raise UserError(f"Drop one of these to open it: {' '.join(suffixes)}")
            if page := open_file(session, known[0]):
                menu.open(lambda: page)
        except UserError as error:
            menu.report("Cannot open it", error)

    screen.on_drop = open_dropped
    add_game_commands(session, lambda page: show(lambda _: page, []))
    for name, (page, what) in PAGES.items():
        console.command(name, partial(show, page), f"open {what}")
    console.command("togglemenu", toggle, "open or close the menus, as Escape does")
    console.preference(
        "m_dpi", 800, "your mouse's counts per inch; only for showing cm per turn", 1
    )
    return menu
