"""What the subcommands that run a game do first."""

import functools
import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from engine.app.host import Host, Options
from engine.app.startup import first_map
from engine.formats.search_path import SearchPath
from engine.map.content import Content
from engine.system.heap import return_large_blocks
from engine.system.stored import remove_partial_files
from engine.workshop.builds import Build, playable_map
from tools.collector import freeze_imports
from tools.terminal import printable_lines


def named_map(options: Options, commands: Sequence[Sequence[str]]) -> str:
    """The map to open without a game: MAP, else that of a `+map`, else the usual first."""
    named = (words[1] for words in commands if len(words) == 2 and words[0].lower() == "map")
    return options.map or next(named, None) or first_map(SearchPath(options.basedir, options.game))


def compiled_map(content: Content, name: str) -> str | Path:
    """`playable_map`, with the compiler in this process and its progress on the terminal."""

    def compile_map(build: Build) -> None:
        from tools.compiler.pipeline import compile_for_play
        from tools.compiler.progress import progress_bar

        compile_for_play(build, content, progress_bar)

    return playable_map(content, name, compile_map)


def make_host(options: Options, terminal: TextIO, *, with_sound: bool = False) -> Host:
    """A host whose console prints to `terminal`, and which can play a .map."""
    freeze_imports()
    return_large_blocks()
    remove_partial_files()
    host = Host(options, with_sound=with_sound)
    host.console.terminal = lambda line: print(printable_lines(line), file=terminal, flush=True)
    host.prepare_map = functools.partial(compiled_map, host.content)
    host.on_new_level = gc.collect
    return host
