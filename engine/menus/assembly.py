"""Puts the menus on a screen, and their commands in the console."""

from collections.abc import Callable
from functools import partial

from engine.menus.look import Easel
from engine.menus.menu import Menu
from engine.menus.page import Page
from engine.menus.pages.demos import demos_page
from engine.menus.pages.front import front_page, new_game_page, quit_page
from engine.menus.pages.games import games_page
from engine.menus.pages.keys import keys_page
from engine.menus.pages.maps import maps_page
from engine.menus.pages.options import options_page, video_page
from engine.menus.pages.practice import practice_page
from engine.menus.pages.saves import load_page, save_page
from engine.menus.prompts import SecondChance, Welcome
from engine.menus.session import Session
from engine.ui.screen import Screen

# Quake's names where it has them.
PAGES: dict[str, tuple[Callable[[Session], Page] | None, str]] = {
    "menu_main": (None, "the main menu"),
    "menu_singleplayer": (new_game_page, "the menu that starts a new game"),
    "menu_practice": (practice_page, "the list of courses"),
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


def add_menus(session: Session, screen: Screen, easel: Easel) -> Menu:
    console = session.console
    menu = Menu(session, partial(front_page, session), screen.held, easel)
    screen.layers += [SecondChance(session, screen, easel), menu, Welcome(session, screen, easel)]

    def show(page: Callable[[Session], Page] | None, _: list[str]) -> None:
        screen.console_panel.open = False
        menu.open(page and partial(page, session))

    def toggle(words: list[str]) -> None:
        if menu.modal:
            menu.close()
        else:
            show(None, words)

    for name, (page, what) in PAGES.items():
        console.command(name, partial(show, page), f"open {what}")
    console.command("togglemenu", toggle, "open or close the menus, as Escape does")
    console.variable(
        "m_dpi",
        800,
        "your mouse's counts per inch; only for showing cm per turn",
        saved=True,
        minimum=1,
    )
    return menu
