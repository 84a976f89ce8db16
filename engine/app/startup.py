"""Applies the command line: settings before the map loads, and the rest once the player is in."""

import itertools
from collections.abc import Iterator, Sequence

from engine.app.host import Host
from engine.console.console import Console
from engine.console.queue import Line, Source
from engine.console.scripts import named_script
from engine.console.syntax import parse_commands
from engine.server.server import HOME_MAP

SETTING_COMMANDS = frozenset(
    {"alias", "bind", "physics", "set", "seta", "toggle", "unbind", "unbindall"}
)
OPENING_COMMANDS = frozenset({"load", "map", "playdemo", "timedemo"})
Words = Sequence[str]


def apply_settings(host: Host, *, strict: bool = False) -> list[Line]:
    """Apply what does not need a level, and give back the commands that may.

    A wrong value that was typed raises. One in a file is skipped, as in any other config.
    """
    options, console = host.options, host.console
    if options.physics:
        host.server.physics.choose(options.physics)
    if options.long_coords:
        console.set("sv_longcoords", "1", lasting=False)
    later: list[Line] = []
    waited, typed_source = False, Source(lasting=False, strict=strict)
    for line in _with_files_unfolded(console, options.commands, typed_source):
        name, *arguments = line.words
        name, typed = name.lower(), not line.source.file
        variable = console.variables.get(name) if arguments else None
        waited = waited or name == "wait"
        if waited or not (variable or name in SETTING_COMMANDS):
            later.append(line)
        elif typed and variable:
            if len(arguments) == 2 and not (options.map or isinstance(variable.default, str)):
                later.append(Line(["map", arguments.pop()], line.source))  # as in `+skill 2 e1m1`
            variable.set(" ".join(arguments), lasting=False)
        elif typed and name == "physics":
            console.commands[name].handler(arguments)
        else:
            console.run_line(line)
    return later


def start(host: Host, *, strict: bool = False) -> None:
    """Open what the options name. Bad input raises, where the console would only print it.

    If `strict`, so does a `+command` that fails later, out of the tick that runs it.
    """
    options, console = host.options, host.console
    later = apply_settings(host, strict=strict)
    at_once = itertools.takewhile(lambda line: line.words[0].lower() != "wait", later)
    opener = next((line for line in at_once if line.words[0].lower() in OPENING_COMMANDS), None)
    if options.map and options.map.lower().endswith(".dem"):
        host.client.demos.play(options.map)
    elif options.map:
        host.open_map(options.map)
    elif opener:
        later.remove(opener)
        console.commands[opener.words[0].lower()].handler(opener.words[1:])
    elif host.client.world is None:  # a config file may have opened something
        host.open_map(HOME_MAP)
    console.queue.lines.extend(later)


def _with_files_unfolded(
    console: Console, commands: Sequence[Words], typed: Source
) -> Iterator[Line]:
    """A file that is `+exec`ed may hold both kinds of line."""
    for words in commands:
        if words[0].lower() == "exec" and len(words) == 2:
            text, source = named_script(console.search_path, words[1]), typed.for_file(words[1])
            yield from (Line(each, source) for each in parse_commands(text))
        else:
            yield Line(list(words), typed)
