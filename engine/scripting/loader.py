"""Finds the game's scripts and the mod's, and loads them as often as they are edited."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from engine.formats.mounts import list_folder
from engine.scripting.declarations import Scripts
from engine.scripting.faults import GAME, MOD, SCRIPT_FAILURES, ScriptError, place_and_cause
from engine.scripting.importer import Importer, ModuleSource, read_sources
from engine.scripting.roles import PlayerEntity, WorldEntity
from engine.system.paths import PACKAGES

_ROLES = {"worldspawn": WorldEntity, "player": PlayerEntity}


class ScriptLoader:
    """Code is read from two folders on disk, and never from the search path with its archives."""

    def __init__(self, mod_folder: Path | None = None, extras: Iterable[object] = ()) -> None:
        self.game_folder, self.mod_folder = PACKAGES[GAME], mod_folder
        self.extras = list(extras)
        self.mod_sources: list[ModuleSource] = []  # as they last loaded
        self._game_sources: dict[str, ModuleSource] = {}
        self._game_modules: dict[str, ModuleType] = {}

    def load(self) -> Scripts:
        """The scripts as they are on disk now. `ScriptError` gives the file and line at fault."""
        game = read_sources(self.game_folder, GAME)
        mod = read_sources(self.mod_folder, MOD) if self.mod_folder else {}
        try:
            modules = Importer(game | mod, self._ready_modules(game)).run_all()
        except (*SCRIPT_FAILURES, SystemExit) as error:
            raise ScriptError(": ".join(place_and_cause(error))) from error
        declared = [thing for module in modules.values() for thing in vars(module).values()]
        scripts = Scripts([*declared, *self.extras])
        for classname, role in _ROLES.items():
            kind = scripts.classes.setdefault(classname, role)
            if not issubclass(kind, role):
                file = getattr(modules.get(kind.__module__), "__file__", kind.__module__)
                raise ScriptError(f'{file}: to be "{classname}", derive {kind.__name__} from ours')
            scripts.extend_other_games(classname)
        self._game_sources, self._game_modules = game, {name: modules[name] for name in game}
        self.mod_sources = [*mod.values()]
        return scripts

    def _ready_modules(self, game: dict[str, ModuleSource]) -> dict[str, ModuleType]:
        """Until it is edited, the game is the one that `import game` gives a test."""
        if not self._game_modules and _import_gives(self.game_folder):
            return {name: importlib.import_module(name) for name in game}
        return self._game_modules if game == self._game_sources else {}


def holds_python(folder: Path) -> bool:
    return any(
        path.suffix == ".py" or os.path.isfile(path / "__init__.py")  # noqa: PTH113 (never raises)
        for path in list_folder(folder)
    )


def _import_gives(folder: Path) -> bool:
    """Whether `import game` would find this package, and not a user's module of that name."""
    spec = sys.modules[GAME].__spec__ if GAME in sys.modules else importlib.util.find_spec(GAME)
    return bool(spec and spec.origin and Path(spec.origin).resolve().parent == folder.resolve())
