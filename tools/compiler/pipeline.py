"""The ways to call the compiler: a file to a file, or text to a `Bsp`."""

import contextlib
import functools
from collections.abc import Iterable
from pathlib import Path

from engine.formats.bsp import Bsp, Texture
from engine.formats.bsp_reader import read_bsp
from engine.formats.files import kept_from_inputs, read_file
from engine.formats.source_stamp import Stamp, digest, source_digest
from engine.formats.texture_files import TextureFiles
from engine.map.content import Content, open_content
from engine.system.errors import BadFileError, log
from engine.system.paths import write_atomically
from engine.workshop.builds import Build
from tools.compiler.bsp_writer import write_lit, write_stamped_bsp
from tools.compiler.entities import exported, find_world
from tools.compiler.known_keys import check_keys
from tools.compiler.leaks import leak_trail, warn_if_unsealed
from tools.compiler.level import SourceLevel, prepare_level
from tools.compiler.map_source import MapEntity, parse_map_source, read_map_source, warn_at_lines
from tools.compiler.playable import check_counts, check_loads
from tools.compiler.prefabs import import_prefabs
from tools.compiler.progress import Progress, quiet
from tools.compiler.stages import Options, build_bsp
from tools.compiler.textures import TextureLibrary


def compile_map(
    source: Path,
    output: Path | None = None,
    *,
    fast: bool = False,
    content: Content | None = None,
    progress: Progress = quiet,
    spare_textures: Iterable[Texture] = (),
) -> Path:
    """Write the BSP and its `.lit`, by default beside the source, and return the BSP's path.

    `content` gives the search path for WADs, and the palette for PNGs.
    """
    output, content = output or source.parent / f"{source.stem}.bsp", content or open_content()
    if output.suffix.lower() != ".bsp":
        raise BadFileError(output, "the output's name must end in .bsp")
    lit_path, trail_path = output.with_suffix(".lit"), output.with_suffix(".pts")
    with kept_from_inputs(output, lit_path, trail_path):
        text = read_file(source)
        entities = read_map_source(text, str(source))
        files = TextureFiles(find_world(entities, str(source)).keys, source, content.search_path)
        files_read = files.digests(text)
        level, library = _prepare(entities, str(source), files, content, spare_textures)
        options = Options(vis=True, light=True, fast=fast, progress=progress)
        bsp, interior = build_bsp(level, library.gather, options)

    lit = write_lit(bsp.light) if len(bsp.light) else None
    stamp = Stamp(source_digest(text), digest(lit or b""), files_read)
    data = write_stamped_bsp(bsp, stamp)
    check_loads(data, str(source))
    _write_or_remove(lit_path, None)  # a kill must not leave one that the stamp disowns
    write_atomically(output, data)
    _write_or_remove(lit_path, lit)
    _write_or_remove(trail_path, leak_trail(level, interior))
    warn_if_unsealed(level, interior, trail_path)
    return output


def compile_for_play(build: Build, content: Content, progress: Progress = quiet) -> Path:
    """Compile without being told to. A texture whose WAD is absent is kept from the last BSP."""
    spares: list[Texture] = []
    with contextlib.suppress(BadFileError):
        spares = read_bsp(read_file(build.neighbour), str(build.neighbour)).textures
    if build.is_in_the_way:
        log.warning("%s", build.advice())
    return compile_map(
        build.source, build.bsp, content=content, progress=progress, spare_textures=spares
    )


def compile_text(
    text: str,
    name: str = "test.map",
    *,
    vis: bool = False,
    light: bool = False,
    content: Content | None = None,
) -> Bsp:
    """Compile in memory, with no word of leaks or missing textures."""
    entities, content = parse_map_source(text, name), content or open_content()
    files = TextureFiles(find_world(entities, name).keys, None, content.search_path)
    level, library = _prepare(entities, name, files, content)
    textures = functools.partial(library.gather, warn=False)
    return build_bsp(level, textures, Options(vis, light, fast=False, progress=quiet))[0]


def _prepare(
    entities: list[MapEntity],
    name: str,
    files: TextureFiles,
    content: Content,
    spares: Iterable[Texture] = (),
) -> tuple[SourceLevel, TextureLibrary]:
    """Bring in all that a source names, and warn of what it asks for in vain."""
    lines = find_world(entities, name).key_lines
    line, cause = lines.get("_wad", lines.get("wad", 0)), "beside the map or on the search path"
    warn_at_lines(name, [(line, f"{entry}: not found {cause}") for entry in files.missing])
    library, entities = TextureLibrary(files, content, name, spares), exported(entities)
    import_prefabs(entities, name, files, library.size_of)
    check_keys(entities, name)
    level = prepare_level(entities, name, library.size_of)
    check_counts(level)
    return level, library


def _write_or_remove(path: Path, data: bytes | None) -> None:
    """Leave no file of an earlier compile beside a new BSP."""
    if data is not None:
        write_atomically(path, data)
    else:
        with contextlib.suppress(OSError):
            path.unlink()
