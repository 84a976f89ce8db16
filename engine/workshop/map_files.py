"""A map's files on disk, and compiling its source in a process of its own."""

import os
import subprocess
import tempfile
from pathlib import Path

from engine.map.content import Content
from engine.server.world import World
from engine.system.errors import UserError, log
from engine.system.launcher import FORESHOCK
from engine.system.paths import PACKAGES
from engine.workshop.builds import playable_map

_WARNING, _FAILURE = "warning: ", "foreshock: "  # how the command line starts each


def level_file(world: World) -> Path | None:
    """The running map's BSP, unless it is in an archive."""
    found = world.content.search_path.find(world.map.name)
    return found.path if found and found.path.is_file() else None


def level_source(world: World) -> Path | None:
    """Where the running map's source is, if it has one."""
    opened = world.content.level_path
    if opened and opened.suffix.lower() == ".map":
        return opened.parent.resolve() / opened.name
    bsp = level_file(world)
    return bsp and bsp.resolve().with_suffix(".map")


class Compilation:
    """A source's `Build`, under way. The game keeps its frame rate, and needs no compiler."""

    def __init__(self, source: Path, content: Content) -> None:
        self.source = source
        command = [*FORESHOCK, "compile", "--for-play", str(source.absolute())]
        folders = content.search_path.base_folder, content.search_path.mod_folder
        for option, folder in zip(("--basedir", "--game"), folders, strict=True):
            command += [option, str(folder)] if folder else []
        paths = [str(PACKAGES["engine"].parent), os.environ.get("PYTHONPATH")]
        settings = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "PYTHONUTF8": "1"}
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (a pipe could fill and block it)
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self._output,
            env=os.environ | settings,
        )

    @property
    def is_done(self) -> bool:
        return self._process.poll() is not None

    def finish(self) -> None:
        """Wait for it, and pass on its warnings. If it failed, raise `UserError`."""
        status = self._process.wait()
        with self._output as output:
            output.seek(0)
            lines = output.read().decode("utf-8", "replace").strip().splitlines() or ["no output"]
        if status:
            known = lines[-1].partition(_FAILURE)[2]
            raise UserError(known or f"{self.source}: the compiler stopped: {lines[-1]}")
        for line in lines:
            if warning := line.partition(_WARNING)[2]:
                log.warning("%s", warning)

    def cancel(self) -> None:
        """The compiler replaces its files whole, so the last BSP stays good."""
        self._process.kill()
        self._process.wait()
        self._output.close()


def compiled_map(content: Content, name: str) -> str | Path:
    """`playable_map`, with the compiler in a process of its own."""
    return playable_map(content, name, lambda build: Compilation(build.source, content).finish())
