"""Gathers the modder's tools round a game, and keeps the errors that the screen shows."""

from collections.abc import Callable
from pathlib import Path

from engine.client.client import Client
from engine.formats.progs import PROGS_NAME
from engine.scripting.library import PythonLibrary
from engine.server import space
from engine.server.fields import Flag, MoveType
from engine.server.library import GameLibrary
from engine.server.server import Server
from engine.server.world import World
from engine.system.errors import UserError, log
from engine.values.entity_numbers import NOBODY, PLAYER
from engine.workshop.entity_commands import EntityCommands
from engine.workshop.inspector import Inspector
from engine.workshop.overlays import Overlays
from engine.workshop.scripted import PythonInspector
from engine.workshop.stopwatch import Stopwatch

_KEPT_FLAGS = (Flag.GOD | Flag.NO_TARGET).value


class Workshop:
    """What needs no window. `LiveReload` adds the watching of files."""

    def __init__(self, server: Server, client: Client) -> None:
        self.server, self._input, console = server, client.input, server.console
        self.failures: dict[str, str] = {}  # why each kind of file last failed to load
        self._inspector: Inspector | None = None
        self._overlays = Overlays(console)
        EntityCommands(console, self.inspector, lambda: client.input.angles, self._show_changes)
        Stopwatch(server, self.inspector)
        console.command("reload", self._reload, "load the assets, scripts and profile again")

    def inspector(self) -> Inspector:
        """The running level's entities."""
        world, library = self.server.running_world(), self.server.library
        if self._inspector is None or self._inspector.world is not world:
            self._inspector = _inspector_of(library)
        return self._inspector

    def problems(self) -> list[str]:
        """The files that do not load, and the scripts' errors since the last reload."""
        can_be_reloaded = isinstance(self.server.library, PythonLibrary)
        return [*self.failures.values(), *(self.server.script_errors if can_be_reloaded else ())]

    def script_folders(self) -> list[Path]:
        library = self.server.library
        if not isinstance(library, PythonLibrary):
            return []
        return [each for each in (library.loader.game_folder, library.loader.mod_folder) if each]

    def draw_overlays(self) -> None:
        """Send them, if they have changed."""
        if feed := self.server.feed:
            feed.send(*self._overlays.news(self.inspector(), self._input.angles))

    def attempt(self, what: str, load: Callable[[], object]) -> bool:
        """Load something again. If that fails, the reason stays on the screen until it works."""
        try:
            load()
        except UserError as error:
            self.failures[what] = str(error)
            log.error("%s", error)
            return False
        self.failures.pop(what, None)
        return True

    def reload_scripts(self) -> None:
        library = self.server.library
        if isinstance(library, PythonLibrary) and self.attempt("scripts", library.reload):
            self.server.console.print("Reloaded the scripts")
            self._show_changes()

    def reload_assets(self) -> None:
        """A new progs.dat starts the level again. A script that lacked a file gets another try."""
        server, names = self.server, set[str]()
        self.attempt("assets", lambda: names.update(server.content.refresh()))
        if assets := sorted(name for name in names if not name.endswith(".bsp")):
            server.console.print("Reloaded " + ", ".join(assets[:4]) + "..." * (len(assets) > 4))
        if isinstance(server.library, PythonLibrary):
            if assets and server.script_errors:
                self.reload_scripts()
        elif server.world and any(name.endswith((PROGS_NAME, ".pak")) for name in names):
            self.attempt("map", self.reopen_level)

    def reload_profiles(self) -> None:
        physics = self.server.physics
        before = physics.profile
        if self.attempt("profile", physics.reload) and physics.profile is not before:
            self.server.console.print(f"Reloaded the profile {physics.profile.name}")

    def reopen_level(self, place: Path | None = None) -> None:
        """Start the map's new version, with the player where they are and with what they hold."""
        old, angles = self.server.running_world(), self._input.angles
        was, is_alive = old.player.row, self.server.library.player_health() > 0
        self.server.change_level(place or old.map.name)
        world = self.server.running_world()
        row = world.player.row
        row.flags |= was.flags & _KEPT_FLAGS
        if is_alive and was.move_type in (MoveType.NOCLIP, MoveType.FLY):
            row.move_type = was.move_type
        world.player.place(was.origin)
        world.player.look(angles)
        world.cheats += 1
        self.server.console.print(f"Reloaded the map {world.name}")
        self._free_if_walled_in(world)
        self._show_changes()

    def _free_if_walled_in(self, world: World) -> None:
        row = world.player.row
        if row.move_type != MoveType.NOCLIP and space.stuck_in(world.space, PLAYER) != NOBODY:
            row.move_type = MoveType.NOCLIP
            self.server.console.print("Something is in your place now, so noclip is on")

    def _reload(self, _: list[str]) -> None:
        self.reload_assets()
        self.reload_profiles()
        self.reload_scripts()

    def _show_changes(self) -> None:
        """With the console open, or the editor in front, no tick would carry them."""
        self.draw_overlays()
        self.server.announce_changes()


def _inspector_of(library: GameLibrary) -> Inspector:
    if isinstance(library, PythonLibrary):
        return PythonInspector(library)
    from engine.quakec.library import QuakeCLibrary  # has kernels that no other game needs
    from engine.workshop.quakec import QuakeCInspector

    assert isinstance(library, QuakeCLibrary)
    return QuakeCInspector(library.level)
