"""Opening the Maps and Practice menus on a large collection."""

import io
import os
import shutil
import tempfile
import time
from pathlib import Path
from unittest import mock

from engine.app.host import Host, Options
from engine.app.menus.pages.maps import maps_page
from engine.app.menus.pages.practice import practice_page
from engine.app.menus.session import Session
from engine.app.startup import start
from engine.jit import prepare_kernels
from engine.system.paths import OWN_MAPS
from tools.launch import make_host

MAPS, MAPS_TO_A_COURSE = 2000, 20


def menu_times() -> dict[str, float]:
    """In a mod of loose maps: the first time ever, and again after a new start."""
    prepare_kernels()  # from the user's cache, while that is still where it was
    figures = {}
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, FORESHOCK_HOME=home):
        os.environ.pop("FORESHOCK_CACHE", None)
        (folder := Path(home, "collection", "maps")).mkdir(parents=True)
        for number in range(MAPS):
            source = "fs_room.bsp" if number % MAPS_TO_A_COURSE else "fs_strafe.bsp"
            shutil.copyfile(OWN_MAPS / source, folder / f"map{number}.bsp")
        for visit in ("_first", ""):
            host = make_host(Options(game=str(folder.parent)), io.StringIO())
            session = Session(host, Host)
            start(host)  # the menus open over a level
            for name, make_page in (("maps", maps_page), ("practice", practice_page)):
                began = time.perf_counter()
                (page := make_page(session)).refresh()
                figures[f"{name}_menu{visit}_s"] = round(time.perf_counter() - began, 3)
                page.close()
            host.close()
    return figures
