"""The ways to call the compiler: a file to a file, or text to a `Bsp`."""

import contextlib
import functools
import hashlib
import os
from pathlib import Path

from engine.formats.bsp import Bsp
from engine.formats.bsp_writer import write_bsp
from engine.formats.files import file_size, read_file
from engine.formats.lit import write_lit
from engine.formats.map_source import parse_map_source, read_map_source
from engine.map.content import Content, open_content
from engine.system.errors import BadFileError
from engine.system.paths import cache_folder, write_atomically
from tools.compiler.leaks import leak_trail, warn_if_unsealed
from tools.compiler.level import SourceLevel, prepare_level
from tools.compiler.progress import Progress, quiet
from tools.compiler.stages import Options, build_bsp
from tools.compiler.textures import TextureLibrary

_OUTPUT_SUFFIXES = (".bsp", ".lit", ".pts")


def compile_map(
    source: Path,
    output: Path | None = None,
    *,
    fast: bool = False,
    content: Content | None = None,
    progress: Progress = quiet,
) -> Path:
    """Write the BSP and its `.lit`, by default beside the source, and return the BSP's path.

    `content` gives the search path for WADs, and the palette for PNGs.
    """
    entities = read_map_source(read_file(source), str(source))
    output = output or source.with_suffix(".bsp")
    if output.suffix.lower() != ".bsp" or source.suffix.lower() in _OUTPUT_SUFFIXES:
        raise BadFileError(output, "the output's name must end in .bsp, and the source's must not")
    level = prepare_level(entities, str(source))
    library = _library(level, source.parent, content)
    options = Options(vis=True, light=True, fast=fast, progress=progress)
    bsp, interior = build_bsp(level, library.gather, options)

    write_atomically(output, write_bsp(bsp))
    _write_or_remove(output.with_suffix(".lit"), write_lit(bsp.light) if len(bsp.light) else None)
    _write_or_remove(output.with_suffix(".pts"), leak_trail(level, interior))
    warn_if_unsealed(level, interior, output.with_suffix(".pts"))
    return output


def compile_if_stale(
    source: Path, *, fast: bool = False, content: Content | None = None, progress: Progress = quiet
) -> Path:
    """The source's BSP, compiled first if it is missing or older.

    It lies beside the source, or in the cache if that folder cannot be written to.
    """
    file_size(source)  # a missing source is an error, even beside its BSP
    output = source.with_suffix(".bsp")
    if not _is_fresh(output, source) and not os.access(source.parent, os.W_OK):
        place = hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:16]
        output = cache_folder() / "maps" / place / output.name
    if not _is_fresh(output, source):
        compile_map(source, output, fast=fast, content=content, progress=progress)
    return output


def compile_text(
    text: str,
    name: str = "test.map",
    *,
    vis: bool = False,
    light: bool = False,
    content: Content | None = None,
) -> Bsp:
    """Compile in memory, with no word of leaks or missing textures."""
    level = prepare_level(parse_map_source(text, name), name)
    textures = functools.partial(_library(level, None, content).gather, warn=False)
    return build_bsp(level, textures, Options(vis, light, fast=False, progress=quiet))[0]


def _library(level: SourceLevel, folder: Path | None, content: Content | None) -> TextureLibrary:
    world = level.entities[0].keys
    listed = world.get("_wad") or world.get("wad", "")
    return TextureLibrary(listed, folder, content or open_content(), level.name)


def _is_fresh(output: Path, source: Path) -> bool:
    try:
        return output.stat().st_mtime_ns >= source.stat().st_mtime_ns
    except OSError:
        return False


def _write_or_remove(path: Path, data: bytes | None) -> None:
    """Leave no file of an earlier compile beside a new BSP."""
    if data is not None:
        write_atomically(path, data)
    else:
        with contextlib.suppress(OSError):
            path.unlink()
