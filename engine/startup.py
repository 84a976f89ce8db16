"""Applies the command line: settings before the map loads, and the rest once the player is in."""

import itertools
from collections.abc import Iterator, Sequence

from engine.console.console import Console
from engine.console.queue import Source
from engine.console.scripts import find_script
from engine.console.syntax import join_words, parse_commands
from engine.host import Host
from engine.server.server import HOME_MAP

SETTING_COMMANDS = frozenset({"alias", "bind", "physics", "set", "seta", "toggle", "unbind"})
OPENING_COMMANDS = frozenset({"load", "map", "playdemo", "timedemo"})
Words = Sequence[str]


def apply_settings(host: Host) -> list[Words]:
    """Apply what does not need a level, and give back the commands that may."""
    options, console = host.options, host.console
    if options.physics:
        host.server.physics.choose(options.physics)
    if options.long_coords:
        console.set("sv_longcoords", "1", lasting=False)
    later: list[Words] = []
    waited = False
    for words in _with_files_unfolded(console, options.commands):
        name = words[0].lower()
        waited = waited or name == "wait"
        if name in console.variables and len(words) > 1 and not waited:
            console.set(name, " ".join(words[1:]), lasting=False)
        elif name in SETTING_COMMANDS and not waited:
            console.run(join_words(words), Source(lasting=False))
        else:
            later.append(words)
    return later


def start(host: Host) -> None:
    """Open what the options name. Bad input raises, where the console would only print it."""
    options, console = host.options, host.console
    later = apply_settings(host)
    at_once = itertools.takewhile(lambda words: words[0].lower() != "wait", later)
    opener = next((words for words in at_once if words[0].lower() in OPENING_COMMANDS), None)
    if options.map:
        host.open_map(options.map)
    elif opener:
        later.remove(opener)
        console.commands[opener[0].lower()].handler(list(opener[1:]))
    elif host.client.world is None:  # a config file may have opened something
        host.open_map(HOME_MAP)
    console.execute("\n".join(map(join_words, later)), lasting=False)


def _with_files_unfolded(console: Console, commands: Sequence[Words]) -> Iterator[Words]:
    """A file that is `+exec`ed may hold both kinds of line."""
    for words in commands:
        if words[0].lower() == "exec" and len(words) == 2:
            yield from parse_commands(find_script(console.search_path, words[1]))
        else:
            yield words
