"""In the window, a Quake's maps are played by its own progs.dat, and ours by our rules."""

from engine.app.host import Host, quakec_library
from engine.formats.progs import PROGS_NAME
from engine.formats.search_path import Found, Layer, SearchPath
from engine.map.games import QUAKE
from engine.map.map import Map
from engine.scripting.loader import holds_python
from engine.server.library import GameLibrary
from engine.system.errors import BadFileError, log


def base_progs(search_path: SearchPath) -> Found | None:
    """The base game's progs.dat, unless the mod has rules of its own."""
    mod = search_path.mod_folder
    if mod and (holds_python(mod) or search_path.find(PROGS_NAME, Layer.MOD)):
        return None
    return search_path.find(PROGS_NAME, Layer.BASE)


def add_base_rules(host: Host) -> None:
    """Give the server the base game's library beside ours, and choose for each new game."""
    server, console, search_path = host.server, host.console, host.content.search_path
    wanted = console.preference(
        "sv_baseprogs",
        True,
        "play a base game's maps by its own progs.dat; from the next new game on",
    )
    if host.options.progs or not (found := base_progs(search_path)):
        return
    ours, our_give = server.library, console.commands["give"]
    try:
        theirs, their_give = quakec_library(console, found), console.commands["give"]
    except BadFileError as error:
        log.warning("%s; our own rules stand in for it", error)
        return

    def choose(level: Map) -> GameLibrary:
        file = search_path.find(level.name)
        is_quakes = file and file.layer != Layer.OWN and level.game == QUAKE
        return theirs if wanted.value and is_quakes and not level.is_for_practice else ours

    def hand_over_give(_: object) -> None:
        """It is the one command that both have."""
        nonlocal our_give
        if console.commands["give"] is not their_give:
            our_give = console.commands["give"]  # a reload makes it anew
        console.commands["give"] = their_give if server.library is theirs else our_give

    console.commands["give"] = our_give
    server.libraries[theirs.kind], server.choose_library = theirs, choose
    server.level_watchers.append(hand_over_give)
