"""Watching and recording demos."""

import time
from collections.abc import Iterator
from functools import partial

from engine.app.menus.page import Form, Leave, Page, Row
from engine.app.menus.pages.files import DEMO_FILES, browsing_row
from engine.app.menus.rows import Action, Heading, matches
from engine.app.menus.session import Session
from engine.client.recording import demo_folder
from engine.server.saves.files import tidy_name

_WATCHING = "Space pauses; the arrows seek and change the speed"


def demos_page(session: Session) -> Page:
    demos, recorder = session.host.client.demos, session.host.client.recorder

    def record(level: str) -> Leave:
        name = tidy_name(f"{level[:32]} {time.strftime('%Y-%m-%d %H%M%S')}")
        session.run("record", name.replace(" ", "-"))
        return Leave.MENUS

    def actions() -> Iterator[Row]:
        if demos.playing:
            yield Action("Stop watching", demos.stop)
        elif recorder.recording:
            yield Action("Stop recording", recorder.finish)
        elif world := session.host.server.world:
            yield Action(
                "Record from here", partial(record, world.map.stem), help=f"Into {demo_folder()}"
            )
        yield browsing_row(session, "Open a demo", DEMO_FILES)

    def rows(search: str) -> Iterator[Row]:
        if not search:
            yield from actions()
        if names := [name for name in demos.names() if matches(search, name)]:
            yield Heading("Watch")
        for name in names:
            yield Action(name, partial(demos.play, name), help=_WATCHING)

    return Form("Demos", "Search", rows)
