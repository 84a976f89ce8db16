"""Checks what a machine offers, and says what to do where it falls short."""

import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.app.installs import find_quakes
from engine.audio.device import Speakers
from engine.audio.mixer import Mixer
from engine.console.console import Console
from engine.map.content import Content, open_content
from engine.server.server import HOME_MAP
from engine.system.errors import UserError
from engine.system.paths import cache_folder, config_folder, data_folder
from engine.ui.window import Window
from tools.offscreen import windowless_context

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "software", "gdi generic", "basic render")


class Finding(NamedTuple):
    """One line of the report."""

    subject: str
    fact: str
    advice: str = ""
    fatal: bool = False  # the game will not play like this


def examine(basedir: Path | None) -> Iterator[Finding]:
    yield Finding(
        "System", f"Python {platform.python_version()} on {platform.platform(terse=True)}"
    )
    yield from _graphics()
    content = open_content(basedir)
    yield _sound(content)
    yield from _data(content)
    folders = {"Settings": config_folder(), "Saves": data_folder(), "Cache": cache_folder()}
    yield from (_folder(*each) for each in folders.items())


def _graphics() -> Iterator[Finding]:
    try:
        window = Window(Console())
    except UserError as error:
        yield Finding("Window", "cannot be opened", str(error), fatal=True)
        try:
            with windowless_context() as ctx:
                yield _driver(ctx.info)
        except UserError as error:
            yield Finding("OpenGL", "missing", str(error), fatal=True)
        return
    info, mouse = window.ctx.info, window.mouse_source
    window.close()
    yield _driver(info)
    advice = (
        ""
        if "raw" in mouse
        else "Install libXi (apt install libxi6), or turn off pointer acceleration."
    )
    yield Finding("Mouse", mouse, advice)


def _driver(info: dict[str, object]) -> Finding:
    renderer = str(info["GL_RENDERER"])
    in_software = any(name in renderer.lower() for name in _SOFTWARE_RENDERERS)
    advice = "The CPU is drawing. Install your graphics driver, or lower the render scale."
    return Finding("OpenGL", f"{info['GL_VERSION']}, {renderer}", advice if in_software else "")


def _sound(content: Content) -> Finding:
    with Speakers(Mixer(content)) as speakers:
        if speakers.backend:
            return Finding("Sound", speakers.backend)
    return Finding(
        "Sound", "no device", "The game plays silent. Check that other programs can be heard."
    )


def _data(content: Content) -> Iterator[Finding]:
    try:
        content.named_level(HOME_MAP)
        yield Finding("Maps", f"{len(content.level_names())} on the search path")
    except UserError as error:
        yield Finding(
            "Maps", str(error), "Foreshock's own data is damaged: install it again.", fatal=True
        )
    if base := content.search_path.base_folder:
        yield Finding("Quake", str(base))
    elif quakes := find_quakes():
        advice = "Choose it in the Mods menu, or pass --basedir."
        yield from (Finding("Quake", f"found in {folder}", advice) for folder in quakes)
    else:
        yield Finding("Quake", "not found, and not needed", "If you have it, pass --basedir DIR.")


def _folder(subject: str, folder: Path) -> Finding:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"foreshock")
    except OSError as error:
        advice = "Make it writable, or set FORESHOCK_HOME to a folder that is."
        return Finding(subject, f"{folder} cannot be written: {error.strerror}", advice)
    if subject == "Cache" and not any(folder.glob("kernels/engine.movement.mover-*/*.kernel")):
        return Finding(subject, f"{folder}, empty", "The first start compiles for half a minute.")
    return Finding(subject, str(folder))
