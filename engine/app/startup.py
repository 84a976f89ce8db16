"""Applies the command line: settings before the map loads, and the rest once the player is in."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from engine.app.host import Host
from engine.console.console import Console
from engine.console.queue import Line, Source
from engine.console.scripts import named_script
from engine.console.syntax import parse_commands
from engine.formats.downloads import is_download
from engine.formats.search_path import Layer, SearchPath
from engine.scripting.loader import holds_python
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


def start(host: Host, *, strict: bool = False, in_window: bool = False) -> None:
    """Open what the options name. Bad input raises, where the console would only print it.

    If `strict`, so does a `+command` that fails later, out of the tick that runs it.
    """
    options, console = host.options, host.console
    later = apply_settings(host, strict=strict)
    at_once = itertools.takewhile(lambda line: line.words[0].lower() != "wait", later)
    opener = next((line for line in at_once if line.words[0].lower() in OPENING_COMMANDS), None)
    if options.map:
        host.open_map_or_demo(options.map)
    elif opener:
        later.remove(opener)
        console.commands[opener.words[0].lower()].handler(opener.words[1:])
    elif host.client.world is None:  # a config file may have opened something
        search_path, asked = host.content.search_path, host.mods_start
        is_there = asked and any(search_path.find(f"maps/{asked}{it}") for it in (".bsp", ".map"))
        host.open_map(asked if asked and is_there else first_map(search_path, in_window=in_window))
    console.queue.lines.extend(later)


def first_map(search_path: SearchPath, *, in_window: bool = False) -> str:
    """What opens if no map is named. Without a window only a mod in a zip replaces the hub."""
    mod = search_path.mod_folder
    if not (mod and (in_window or is_download(mod))):
        return HOME_MAP
    changes_quake = None if holds_python(mod) else start_map(search_path, Layer.BASE)
    return start_map(search_path, Layer.MOD) or changes_quake or HOME_MAP


def start_map(search_path: SearchPath, layer: Layer) -> str | None:
    """Where the mod or the base game begins. A mod with no `start` begins at its likeliest map."""
    stems = (PurePosixPath(name).stem for name in search_path.names("maps", ".bsp", layer))
    maps, mod = [stem for stem in stems if not stem.startswith("b_")], search_path.mod_folder
    likely = ["start", "e1m1"]
    if layer is Layer.MOD and mod:
        likely[1:1] = *(name for name in maps if "start" in name), mod.name.lower()
        likely += maps
    return next((name for name in likely if name in maps), None)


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
