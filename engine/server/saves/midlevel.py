"""Autosaves during a level: when it is safe to make one, and making it between frames."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engine.server.fields import Flag, MoveType
from engine.server.saves import automatic
from engine.server.saves.commands import saved_game
from engine.server.saves.files import listing_at, save_in_pieces, write_save
from engine.server.server import Server
from engine.server.world import World
from engine.system.errors import UserError, log
from engine.values.vec import Vec3

CALM_SECONDS = 3.0  # since the player was last hurt or fired
SLOW_SPEED = 100.0
FULL_HEALTH, _ROT = 100, 3  # megahealth wears off by no more than this at a time
_SUBMERGED = 3
_SECONDS_A_FRAME = 0.001
_SERIES = "later, "


class MidlevelSaves:
    """Each attempt at a level has its own file, so a new one never replaces a further one's."""

    def __init__(self, server: Server) -> None:
        self._server, self._wanted = server, server.console.variables["sv_autosave"]
        self._interval = server.console.preference(
            "sv_autosave_interval", 30.0, "seconds between autosaves in a level; 0 for none", 0
        )
        self._writing: Iterator[None] = iter(())
        server.level_watchers.append(self._begin)

    def poll(self) -> None:
        """Call this on every frame."""
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        for _ in self._writing:
            if time.perf_counter() > deadline:
                return
        if (world := self._server.world) and self._is_due(world):
            self._saved_at, self._writing = world.time, self._save(world)
            next(self._writing, None)

    def finish(self) -> None:
        for _ in self._writing:
            pass

    def _begin(self, world: World) -> None:
        loaded = listing_at(path) if (path := self._server.loaded_save) else None
        goes_on = loaded and loaded.series.startswith(_SERIES) and not loaded.is_previous
        self._path = path if goes_on else None
        self._saved_at = self._troubled_at = world.time
        self._health, self._view = world.library.player_health(), world.player.view_angles
        world.player.watchers.append(lambda: self._watch(world))

    def _watch(self, world: World) -> None:
        before, self._health = self._health, world.library.player_health()
        rots = self._health >= max(FULL_HEALTH, before - _ROT)
        if world.player.move.attack or (self._health < before and not rots):
            self._troubled_at = world.time

    def _is_due(self, world: World) -> bool:
        """The weaker the player, the longer the wait. A view at rest hides the snapshot's pause."""
        row, view, self._view = world.player.row, self._view, world.player.view_angles
        strength = min(world.library.player_health() / FULL_HEALTH, 1.0)
        return bool(
            0 < self._interval.value <= (world.time - self._saved_at) * strength
            and self._wanted.value
            and automatic.is_worth_saving(world)
            and world.time - self._troubled_at >= CALM_SECONDS
            and world.outbox.screen is None
            and row.move_type == MoveType.WALK
            and row.flags & (Flag.ON_GROUND | Flag.GOD | Flag.NO_TARGET) == Flag.ON_GROUND
            and row.water_level < _SUBMERGED
            and Vec3(*row.velocity).length <= SLOW_SPEED
            and view == self._view
        )

    def _save(self, world: World) -> Iterator[None]:
        """The snapshot at once; its text a little in each frame; the disk's part on a thread."""
        server, pieces = self._server, list[str]()
        series = _SERIES + automatic.series_of(server, world)

        def write(path: Path) -> None:
            write_save(server.content.search_path, path, "".join(pieces))
            automatic.prune_series(path, series)

        try:
            path = self._path = self._path or automatic.unused_place(server, world, "-later")
            for piece in save_in_pieces(path, saved_game(server, series)):
                pieces.append(piece)
                yield
            with ThreadPoolExecutor(1) as worker:
                written = worker.submit(write, path)
                while not written.done():
                    time.sleep(_SECONDS_A_FRAME)  # which lets the thread run
                    yield
            written.result()
        except UserError as error:
            log.warning("there is no autosave: %s", error)
