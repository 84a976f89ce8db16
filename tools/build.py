"""Makes our content from its scripts, and only what has changed.

A module under `assets/` or `maps/` offers its work as a module-level tuple:

    RECIPES = (Recipe("player", lambda: {"assets/data/progs/player.mdl": player_bytes()}),)

Each recipe has a stamp of its own in `assets/stamps/`: a hash of its sources, and the name and
hash of every file that it made.
"""

import ast
import hashlib
import importlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.system.errors import UserError, log
from engine.system.paths import write_atomically

ROOT = Path(__file__).resolve().parent.parent
STAMP_VERSION = 1
_RECIPE_FOLDERS = ("assets", "maps")
_SOURCE_PACKAGES = ("assets.", "maps.", "tools.kit.")
_OFFERS_RECIPES = re.compile(r"^RECIPES\b", re.MULTILINE)


@dataclass(frozen=True)
class Recipe:
    """One step of the build."""

    name: str
    make: Callable[[], Mapping[str, bytes]]  # the files, by their paths from the project's root
    after: tuple[str, ...] = ()  # recipes whose files `make` reads
    reads: tuple[str, ...] = ()  # sources that are not Python, by their paths from the root
    map: Callable[[], str] | None = None  # the `.map` text that a map is compiled from


class Builder:
    """The recipes of a checkout, and whether their files are up to date."""

    def __init__(self, root: Path = ROOT) -> None:
        self.root = root
        self.recipes: dict[str, Recipe] = {}
        self.broken: list[str] = []
        self._modules: dict[str, str] = {}
        for module in self._modules_with_recipes():
            self._collect(module)

    def plan(self, names: Iterable[str]) -> list[str]:
        """These recipes and those that they come after, in an order that can be built."""
        order: list[str] = []
        for name in names:
            if name not in self.recipes:
                raise UserError(f"no recipe is called {name}; there are: {' '.join(self.recipes)}")
            order += [*self.plan(self.recipes[name].after), name]
        return list(dict.fromkeys(order))

    def is_fresh(self, name: str) -> bool:
        """Whether the recipe's files are the ones that it made from today's sources."""
        stamp = self._stamp(name)
        files = {self.root / path: digest for path, digest in stamp.get("files", {}).items()}
        return (
            stamp.get("version") == STAMP_VERSION
            and all(path.is_file() and _hash(path.read_bytes()) == files[path] for path in files)
            and stamp.get("sources") == self._hash_sources(name)
        )

    def files(self, name: str) -> list[str]:
        """What the recipe made when it last ran."""
        return list(self._stamp(name).get("files", {}))

    def build(self, name: str) -> list[str]:
        """Run a recipe, and remove what it no longer makes. Returns the files that changed."""
        sources = self._hash_sources(name)
        made = dict(sorted(self.recipes[name].make().items()))
        changed = [path for path in made if _write_if_changed(self.root / path, made[path])]
        for path in set(self.files(name)) - set(made):
            (self.root / path).unlink(missing_ok=True)
        files = {path: _hash(data) for path, data in made.items()}
        stamp = json.dumps({"version": STAMP_VERSION, "sources": sources, "files": files}, indent=1)
        _write_if_changed(self._stamp_path(name), f"{stamp}\n".encode())
        return changed

    def write_map(self, name: str) -> Path:
        """Write a map's source beside it, for an editor. These are too large to be committed."""
        source = self.recipes[self.plan([name])[-1]].map
        if source is None:
            raise UserError(f"{name} is not a map")
        path = self.root / "maps" / f"{name}.map"
        write_atomically(path, source().encode())
        return path

    def _modules_with_recipes(self) -> Iterator[str]:
        for folder in _RECIPE_FOLDERS:
            for path in sorted((self.root / folder).rglob("*.py")):
                if _OFFERS_RECIPES.search(path.read_text("utf-8")):
                    parts = path.relative_to(self.root).with_suffix("").parts
                    yield ".".join(parts).removesuffix(".__init__")

    def _collect(self, module: str) -> None:
        try:
            recipes = importlib.import_module(module).RECIPES
        except Exception as error:  # one unfinished script must not stop the work on the others
            log.warning("%s cannot be imported: %r", module, error)
            self.broken.append(module)
            return
        for recipe in recipes:
            if recipe.name in self.recipes:
                raise UserError(f"{module}: {self._modules[recipe.name]} also makes {recipe.name}")
            self.recipes[recipe.name] = recipe
            self._modules[recipe.name] = module

    def _stamp_path(self, name: str) -> Path:
        return self.root / "assets" / "stamps" / f"{name}.json"

    def _stamp(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self._stamp_path(name).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def _hash_sources(self, name: str) -> str:
        recipe = self.recipes[name]
        scripts = self._scripts(self._modules[name], {})
        earlier = [json.dumps(self._stamp(other).get("files")) for other in recipe.after]
        scripts |= {path: (self.root / path).read_text("utf-8") for path in recipe.reads}
        return _hash("\0".join([*(scripts[key] for key in sorted(scripts)), *earlier]).encode())

    def _scripts(self, module: str, found: dict[str, str]) -> dict[str, str]:
        """Adds the text of a module, and of the content scripts and kits that it imports."""
        stem = self.root.joinpath(*module.split("."))
        paths = [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]
        if paths and module not in found:
            found[module] = paths[0].read_text("utf-8")
            for imported in _imports(found[module]):
                if imported.startswith(_SOURCE_PACKAGES):
                    self._scripts(imported, found)
        return found


def _imports(source: str) -> Iterator[str]:
    """Every name that the source imports and that could be a module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _write_if_changed(path: Path, data: bytes) -> bool:
    changed = not path.is_file() or path.read_bytes() != data
    if changed:
        write_atomically(path, data)
    return changed
