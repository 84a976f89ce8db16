"""A mod's slips that would do nothing, or fail only much later, are reported at their line.

They stop nothing: the script goes on as if it had not been watched.
"""

import itertools
import re
from collections.abc import Callable, Iterable
from enum import Enum
from operator import attrgetter
from types import FrameType
from typing import Any

from engine.scripting.edict import edict_of
from engine.scripting.entity import Entity
from engine.scripting.faults import GAME, MOD, module_of, running_script
from engine.scripting.importer import ModuleSource
from engine.scripting.keys import schema_of
from engine.scripting.quakec_names import OUR_NAMES, UNMISTAKABLE, advice_on
from engine.server.world import World
from engine.system.errors import log
from engine.values.vec import Vec3

_SINGLE = frozenset({type(None), bool, int, float, str, Vec3})
_SAMPLE, _DEEPEST = 16, 3  # of a collection, so that a large one costs no more; a save sees all
_slips_of: Callable[[Entity], "Slips"] = attrgetter("level._runtime.slips")


class Slips:
    """It knows the mod's text, for what is wrong in a table and so has no line that runs."""

    def __init__(self, in_callback: Callable[[], bool]) -> None:
        self.wants_files = False  # a missing one is an error, as suits a test, not a warning
        self._in_callback = in_callback
        self._texts: dict[str, str] = {}
        self._warned: set[str] = set()
        self._filling: dict[tuple[Entity, str], str] = {}  # collections, and where each was set

    def watch(self, sources: Iterable[ModuleSource]) -> None:
        """Begin with a new version of the scripts. A game with no mod never pays for this."""
        self._texts = {str(path): text.decode(errors="replace") for path, text in sources}
        self._warned.clear()
        self._filling.clear()
        Entity.__setattr__ = _set_and_check  # type: ignore[method-assign, assignment]

    def check_classes(self, world: World, kinds: Iterable[type[Entity]]) -> None:
        for kind in kinds:
            for base in itertools.takewhile(lambda it: not _is_ours(it.__module__), kind.__mro__):
                for name in vars(base).keys() & OUR_NAMES.keys() - schema_of(kind).keys.keys():
                    place = self._find(rf"class {base.__name__}\b[\s\S]*?\n[^#\n]*?\b{name}\b")
                    self._misnamed(world, place or base.__name__, name)

    def check_field(self, entity: Entity, name: str, value: object) -> None:
        if not (place := self._place(running_script())):
            return
        if name in OUR_NAMES and name not in schema_of(entity).keys:
            self._misnamed(edict_of(entity).world, place, name)
        if _report_stray(entity, name, place) is None and type(value) in (list, set, dict):
            self._filling[entity, name] = place

    def check_next_collection(self) -> None:
        """Nothing tells of an `append`, so each tick looks at one."""
        while self._filling:
            entity, name = field = next(iter(self._filling))
            place = self._filling.pop(field)
            if not entity.removed:
                if _report_stray(entity, name, place) is None:
                    self._filling[field] = place
                return

    def check_file(self, world: World, load: Callable[[str], object], name: str) -> None:
        """A model, sound or picture has been named for the first time."""
        if not self.wants_files or name.startswith("*"):
            return
        place = self._place(running_script()) or self._find(f"[\"']{re.escape(name)}[\"']")
        if place and load(name) is None:
            world.note_script_error(place, f"{name} is missing or damaged")

    def _misnamed(self, world: World, place: str, name: str) -> None:
        if name in UNMISTAKABLE:
            world.note_script_error(place, advice_on(name))
        elif name not in self._warned:
            self._warned.add(name)
            if not self._find(rf"\.{name}\b(?!\s*=[^=])"):  # what the mod reads is its own
                log.warning("%s: %s", place, advice_on(name))

    def _place(self, frame: FrameType | None) -> str:
        """Empty for the game's own code, and for a test that is setting its scene."""
        if frame is None or _is_ours(module := module_of(frame)):
            return ""
        is_script = module.partition(".")[0] == MOD or self._in_callback()
        return f"{frame.f_code.co_filename}:{frame.f_lineno}" * is_script

    def _find(self, pattern: str) -> str:
        """The place where the first match in the mod ends."""
        for path, text in self._texts.items():
            if match := re.search(pattern, text):
                return f"{path}:{text.count(chr(10), 0, match.end()) + 1}"
        return ""


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in (GAME, "engine")


def _set_and_check(entity: Entity, name: str, value: object) -> None:
    object.__setattr__(entity, name, value)
    if (type(value) not in _SINGLE or name in OUR_NAMES) and name in vars(entity):
        _slips_of(entity).check_field(entity, name, value)


def _report_stray(entity: Entity, name: str, place: str) -> type | None:
    if stray := _stray_in(vars(entity).get(name), _DEEPEST):
        cause = f"{entity.classname}.{name} cannot be saved: a {stray.__name__} is not plain data"
        edict_of(entity).world.note_script_error(place, cause)
    return stray


def _stray_in(value: Any, depth: int) -> type | None:
    """The type of something in it that a save could not hold."""
    kind = type(value)
    if kind in _SINGLE or isinstance(value, Enum | Entity):
        return None
    if kind not in (list, tuple, dict, set, frozenset):
        return kind
    newest = value if kind in (set, frozenset) else reversed(value)
    sample = [*itertools.islice(newest, _SAMPLE if depth else 0)]
    sample += [value[key] for key in sample] if kind is dict else []
    return next(filter(None, (_stray_in(each, depth - 1) for each in sample)), None)
