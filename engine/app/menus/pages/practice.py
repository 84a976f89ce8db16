"""The courses with their best times, and the coach's parts."""

import functools
from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.app.menus.page import Page, Row
from engine.app.menus.pages.progress import ProgressPage
from engine.app.menus.rows import (
    Action,
    Heading,
    Picker,
    Slider,
    choice,
    percent,
    scale_text,
    switch,
)
from engine.app.menus.session import Session
from engine.formats.worldspawn import plain_title
from engine.movement.profile import Profile, load_profile, profile_names
from engine.practice.hud.overlay import PARTS
from engine.practice.lessons import SCHOOL, STYLES
from engine.practice.listing import CourseListing, list_courses
from engine.practice.runs import time_text
from engine.system.errors import UserError

_OPEN_FLOOR = "fs_flat"


def practice_page(session: Session) -> Page:
    server, wanted = session.host.server, session.practice_profile
    physics = server.physics
    profiles = {"": "each map's own"} | {name: name for name in profile_names(session.search_path)}

    def choose(name: str) -> None:
        wanted.set(name)
        if physics.chosen:  # on the command line or the console, and it would win
            physics.reset()

    @functools.cache
    def courses(name: str, chosen: Profile | None) -> list[CourseListing]:
        try:
            profile = chosen or (load_profile(name, session.search_path) if name else None)
        except UserError:
            profile = None
        skill = session.console.variables["skill"].value
        usual = server.usual_library.default_profile
        return list_courses(session.search_path, profile, usual, skill)

    def rows() -> Iterator[Row]:
        name = wanted.value if wanted.value in profiles else ""
        shown = physics.chosen.name if physics.chosen else name
        help = "Whose movement to practise. Each profile has records of its own."
        yield Picker("Physics", profiles, shown, choose, help)
        yield Action(
            "Coach and ghost...", partial(coach_page, session), help="Choose what is shown"
        )
        help = "Your times, sync and gain over days, and what to work on"
        yield Action("Progress...", partial(ProgressPage, session), help=help)
        floor = partial(server.new_game, _OPEN_FLOOR)
        yield Action("Open floor", floor, help="No clock and no walls")
        for heading, listings in _by_heading(courses(name, physics.chosen)).items():
            yield Heading(heading, "Physics", "Best", "Par")
            yield from (_course_row(session, listing) for listing in listings)

    return Page("Practice", rows, columns=(0.44, 0.6, 0.86))


def coach_page(session: Session) -> Page:
    variables = session.console.variables
    starts = {"auto": "on practice maps", "on": "everywhere", "off": "nowhere"}

    def rows() -> Iterator[Row]:
        yield choice("The coach starts", variables["coach_default"], starts)
        yield Slider("Its size", variables["coach_scale"], (0, 6, 1), scale_text)
        yield switch("Level clock", variables["run_timer"])
        yield switch("Demos of records", variables["run_demos"])
        yield Heading("It shows")
        yield from (switch(label, variables[f"coach_{it}"]) for it, (label, _) in PARTS.items())
        yield Heading("In the world")
        yield Slider("Ghost", variables["ghost_alpha"], (0, 1, 0.05), percent)
        yield Slider("Ghost's trail", variables["ghost_trail"], (0, 10, 1), "{:g} seconds".format)
        yield choice("Zones", variables["run_zones"], {0: "hidden", 1: "your own", 2: "all"})

    return Page("Coach", rows)


def _by_heading(listings: list[CourseListing]) -> dict[str, list[CourseListing]]:
    """The lessons first. A map with several courses has a heading of its own."""
    counts = Counter(listing.course.map for listing in listings)
    groups: dict[str, list[CourseListing]] = {}
    for listing in sorted(listings, key=lambda listing: listing.course.map not in (SCHOOL, STYLES)):
        heading = _map_label(listing) if counts[listing.course.map] > 1 else "Courses"
        groups.setdefault(heading, []).append(listing)
    return groups


def _map_label(listing: CourseListing) -> str:
    return plain_title(listing.map_title) or listing.course.map


def _course_row(session: Session, listing: CourseListing) -> Row:
    course, (hint, par, speed) = listing.course, listing.brief
    best = "-" if listing.earlier is None else f"{time_text(listing.earlier)} earlier"
    if listing.best is not None:
        best = time_text(listing.best) + " passed" * bool(listing.passed)
    mark = time_text(par) if par else f"{speed:g} u/s" if speed else ""
    label = plain_title(course.title) or (
        _map_label(listing) if course.name == "main" else course.name
    )
    start = partial(session.start_course, course.map, course.name)
    return Action(label, start, listing.profile, best, mark, help=plain_title(hint))
