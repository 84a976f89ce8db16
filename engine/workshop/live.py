"""Brings saved files into the running game: scripts, assets, the map, profiles and shaders."""

import queue
from collections.abc import Callable
from pathlib import Path

from engine.scripting.importer import is_script_name
from engine.system.paths import OWN_DATA, config_folder
from engine.workshop.builds import Build
from engine.workshop.map_files import Compilation, level_file, level_source
from engine.workshop.watcher import Watcher
from engine.workshop.workshop import Workshop


class LiveReload:
    """Only the window has one. Call `poll` on every frame, since a game behind an editor pauses."""

    def __init__(
        self, workshop: Workshop, shader_folder: Path, reload_shaders: Callable[[], None]
    ) -> None:
        self._server, self._workshop = workshop.server, workshop
        self._shader_folder, self._reload_shaders = shader_folder.resolve(), reload_shaders
        self._changes: queue.SimpleQueue[set[Path]] = queue.SimpleQueue()
        self._script_folders = [each.resolve() for each in self._workshop.script_folders()]
        mod = self._server.content.search_path.mod_folder
        lasting = {*self._script_folders, self._shader_folder, OWN_DATA}
        self._lasting = Watcher(lasting | ({mod} if mod else set()), self._changes, recursive=True)
        base = self._server.content.search_path.base_folder  # alone, for it may be too large
        self._base = Watcher([base] if base else [], self._changes, recursive=True)
        self._passing = Watcher((), self._changes, recursive=False)  # for this level's files
        self._following: tuple[object, object] = None, None
        self._bsp: Path | None = None
        self._source: Path | None = None
        self._loaded: list[int] = []
        self._compilation: Compilation | None = None

    def poll(self) -> None:
        server = self._server
        if self._following != (server.world, server.physics.profile):
            self._follow_level()
        while not self._changes.empty():
            self._take(self._changes.get())
        if self._compilation and self._compilation.is_done:
            self._workshop.attempt("map", self._finish_compiling)

    def close(self) -> None:
        self._lasting.stop()
        self._base.stop()
        self._passing.stop()
        self._stop_compiling()

    def _follow_level(self) -> None:
        world, physics = self._server.world, self._server.physics
        self._following = world, physics.profile
        bsp = level_file(world) if world else None
        bsp = bsp and bsp.resolve()
        if bsp != self._bsp:
            self._stop_compiling()
        self._source = level_source(world) if world else None
        self._bsp, self._loaded = bsp, _times_of(bsp, self._source)
        files = bsp, self._source, physics.chosen_file
        wanted = {config_folder() / "profiles", *(each.resolve().parent for each in files if each)}
        if (folders := set(filter(Path.is_dir, wanted))) != self._passing.folders:
            self._passing.stop()
            self._passing = Watcher(folders, self._changes, recursive=False)

    def _take(self, paths: set[Path]) -> None:
        workshop, bsp, source = self._workshop, self._bsp, self._source
        workshop.reload_assets()
        if any(map(self._is_script, paths)):
            workshop.reload_scripts()
        if any(path.suffix == ".glsl" and path.parent == self._shader_folder for path in paths):
            workshop.attempt("shaders", self._reload_shaders)
        if any(path.suffix.lower() == ".toml" for path in paths):
            workshop.reload_profiles()
        if source and source in paths and source.is_file():
            self._stop_compiling()
            self._compilation = Compilation(source, self._server.content)
            self._server.console.print(f"Compiling {source.name}...")
        elif (
            bsp
            and not self._compilation
            and bsp.is_file()
            and _times_of(bsp, source) != self._loaded
        ):
            self._loaded = _times_of(bsp, source)  # the editor's own compile profile has run
            workshop.attempt("map", workshop.reopen_level)

    def _is_script(self, path: Path) -> bool:
        within = [path.relative_to(each) for each in self._script_folders if each in path.parents]
        return path.suffix == ".py" and any(
            all(map(is_script_name, each.with_suffix("").parts)) for each in within
        )

    def _finish_compiling(self) -> None:
        compilation, self._compilation = self._compilation, None
        assert compilation is not None
        compilation.finish()
        build = Build(compilation.source, self._server.content.search_path)
        self._workshop.reopen_level(None if build.bsp.resolve() == self._bsp else build.place)
        self._follow_level()

    def _stop_compiling(self) -> None:
        if self._compilation:
            self._compilation.cancel()
            self._compilation = None


def _times_of(bsp: Path | None, source: Path | None) -> list[int]:
    files = [bsp, bsp.with_suffix(".lit"), source.with_suffix(".ent")] if bsp and source else []
    try:
        return [file.stat().st_mtime_ns for file in files if file.is_file()]
    except OSError:  # it is being replaced, and there will be another event
        return []
