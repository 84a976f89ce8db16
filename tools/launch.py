"""What the subcommands that run a game do first."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from engine.app.host import Host, Options
from engine.map.content import Content
from engine.server.server import HOME_MAP
from engine.system.memory import return_large_blocks
from engine.system.stored import remove_partial_files
from engine.workshop.map_files import map_source
from tools.terminal import printable_lines


def named_map(options: Options, commands: Sequence[Sequence[str]]) -> str:
    """The map to open without a game: MAP, else that of a `+map`, else the hub."""
    named = (words[1] for words in commands if len(words) == 2 and words[0].lower() == "map")
    return options.map or next(named, HOME_MAP)


def playable_map(content: Content, name: str) -> str | Path:
    """A map as it can be loaded: a .map is compiled first, if it is newer than its BSP."""
    source = map_source(content, name)
    if source is None:
        return name
    from tools.compiler.pipeline import compile_if_stale
    from tools.compiler.progress import progress_bar

    return compile_if_stale(source, content=content, progress=progress_bar)


def make_host(options: Options, terminal: TextIO, *, with_sound: bool = False) -> Host:
    """A host whose console prints to `terminal`, and which can play a .map."""
    return_large_blocks()
    remove_partial_files()
    host = Host(options, with_sound=with_sound)
    host.console.terminal = lambda line: print(printable_lines(line), file=terminal, flush=True)
    host.prepare_map = functools.partial(playable_map, host.content)
    return host
