"""Runs folders of Python as modules that `sys.modules` never keeps.

So a new version of the scripts can be tried beside the running one and thrown away if it is
broken, two games in one process cannot see each other's mods, and no stale bytecode is read.
"""

import builtins
import contextlib
import importlib.util
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from engine.formats.files import read_file
from engine.formats.mounts import list_folder
from engine.scripting.faults import GAME, MOD

_PACKAGE_FILE = "__init__.py"
_FOR_TESTS = ("test", "tests", "conftest")


class ModuleSource(NamedTuple):
    """A module's file as it was read."""

    path: Path
    text: bytes


def read_sources(folder: Path, package: str) -> dict[str, ModuleSource]:
    """By module name: a folder's .py files and the packages in it, without its tests."""
    own = folder / _PACKAGE_FILE
    sources = {package: ModuleSource(own, read_file(own) if own.is_file() else b"")}
    for path in sorted(list_folder(folder)):
        name = path.name.removesuffix(".py")
        if not is_script_name(name) or path == own:
            continue
        if path.suffix == ".py" and path.is_file():
            sources[f"{package}.{name}"] = ModuleSource(path, read_file(path))
        elif path.is_dir() and (path / _PACKAGE_FILE).is_file():
            sources |= read_sources(path, f"{package}.{name}")
    return sources


def is_script_name(name: str) -> bool:
    """False of tests, and of what editors leave beside a file, such as `.#mine` and `mine.old`."""
    is_test = name in _FOR_TESTS or name.startswith("test_") or name.endswith("_test")
    return not is_test and "." not in name


class Importer:
    """One version of the game's and the mod's modules. Those in `ready` are not run again."""

    def __init__(
        self, sources: Mapping[str, ModuleSource], ready: Mapping[str, ModuleType]
    ) -> None:
        self._sources = sources
        self._started = dict(ready)
        self._finished = dict(ready)
        self._builtins = vars(builtins) | {"__import__": self._import}

    def run_all(self) -> dict[str, ModuleType]:
        """Every module, each after those that it imports."""
        for name in self._sources:
            self._module(name)
        return self._finished

    def _module(self, name: str) -> ModuleType:
        parent, _, leaf = name.rpartition(".")
        package = self._module(parent) if parent else None
        if name in self._started:
            return self._started[name]
        if name not in self._sources:
            raise ModuleNotFoundError(f"No module named {name.removeprefix(f'{MOD}.')!r}")
        path, text = self._sources[name]
        module = self._started[name] = ModuleType(name)
        module.__file__ = str(path)
        module.__package__ = name if path.name == _PACKAGE_FILE else parent
        vars(module)["__builtins__"] = self._builtins
        if package:
            setattr(package, leaf, module)
        try:
            with _known_to_python(module):
                exec(_compiled(path, text), vars(module))
        except BaseException:
            del self._started[name]  # an importer that catches this must not hide it
            raise
        self._finished[name] = module
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """The `import` statement of these modules. A mod's files know each other by bare name."""
        package = str((globals or {}).get("__package__"))
        top, dot, rest = name.partition(".")
        if level:
            root = importlib.util.resolve_name("." * level + top, package)
        elif top == GAME:
            root = GAME
        elif package.startswith(MOD) and top != "engine" and f"{MOD}.{top}" in self._sources:
            root = f"{MOD}.{top}"
        else:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = self._module(root + dot + rest)
        for each in fromlist or ():
            if f"{module.__name__}.{each}" in self._sources:
                self._module(f"{module.__name__}.{each}")
        return module if fromlist else self._module(root)


def _compiled(path: Path, text: bytes) -> Any:
    try:
        return compile(text, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        if getattr(error, "filename", None):
            raise
        # Python names no file when it meets a NUL, as it does in one that was saved as UTF-16.
        raise SyntaxError("the file is not UTF-8 text", (str(path), 1, 1, "")) from error


@contextlib.contextmanager
def _known_to_python(module: ModuleType) -> Iterator[None]:
    """`dataclass` looks a class's module up while the class is being made."""
    name = module.__name__
    previous, sys.modules[name] = sys.modules.get(name), module
    try:
        yield
    finally:
        if previous is None:
            del sys.modules[name]
        else:
            sys.modules[name] = previous
