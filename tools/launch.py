"""What the subcommands that run a game do first."""

import functools
from pathlib import Path
from typing import TextIO

from engine.formats.content import Content
from engine.host import Host, Options
from engine.workshop.map_files import map_source
from tools.terminal import printable_lines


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
    host = Host(options, with_sound=with_sound)
    host.console.terminal = lambda line: print(printable_lines(line), file=terminal, flush=True)
    host.prepare_map = functools.partial(playable_map, host.content)
    return host
