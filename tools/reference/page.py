"""The text of docs/api.md."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from types import ModuleType

import game
from engine import api
from engine.scripting.entity import Entity
from engine.scripting.loader import ScriptLoader
from engine.scripting.show import Effects, Hud
from tools.reference.members import Member, definition, members_of, signature, state_of

_INTRODUCTION = """\
# The Python API

`python -m tools.reference` writes this page from the code. [Modding](modding.md) is the guide.

What is on this page is public, and keeps working in every later release. All else in `engine`,
`game` and `tools` is internal: it can be read and used, but may change.
"""
_CLASSES = """\
## `game.classes`

Every entity class, under its name in maps. The names are public, with their keys and all that
they inherit from the classes above.

| name | derives from | what | keys and spawnflags of its own |
|---|---|---|---|"""
_REACHED = {"level.effects": Effects, "level.hud": Hud}  # public, though never imported


def api_page() -> str:
    exported = [getattr(module, name) for module in (api, game) for name in module.__all__]
    public = {each for each in exported if isinstance(each, type)}
    parts = [_INTRODUCTION, *_module(api, public)]
    for name, kind in _REACHED.items():
        parts += [f"### `{name}`\n", f"{inspect.getdoc(kind)}\n", _table(_members(kind, public))]
    return "\n".join([*parts, *_module(game, public), _CLASSES, *_class_rows(public), ""])


def _module(module: ModuleType, public: set[type]) -> Iterator[str]:
    things = {name: getattr(module, name) for name in sorted(module.__all__)}
    kinds = {name: thing for name, thing in things.items() if isinstance(thing, type)}
    yield f"## `{module.__name__}`\n"
    yield ", ".join(f"[{name}](#{name.lower()})" for name in kinds) + "\n"
    yield _table([each for name, thing in things.items() for each in _loose(name, thing)])
    for name, kind in kinds.items():
        yield f"### {name}\n"
        if bases := _public_bases(kind, public):
            yield f"Derives from {bases}.\n"
        yield f"{inspect.getdoc(kind)}\n"
        members = _members(kind, public)
        if issubclass(kind, Enum) and not any(member.doc for member in members):
            yield ", ".join(f"`{name}`" for name in kind.__members__) + "\n"
        elif members:
            yield _table(members)


def _loose(name: str, thing: object) -> Iterator[Member]:
    if inspect.isfunction(thing) and isinstance(node := definition(thing), ast.FunctionDef):
        yield Member(name, signature(node, name), inspect.getdoc(thing) or "")
    elif not isinstance(thing, type | ModuleType):
        yield Member(name, name, f"`{thing!r}`")


def _members(kind: type, public: set[type]) -> list[Member]:
    """Its own, and the documented ones of the internal classes that it is built from."""
    inherited = {each for base in kind.__mro__[1:] if base in public for each in base.__mro__}
    members: dict[str, Member] = {}
    for layer in reversed(kind.__mro__):
        if layer in inherited or layer.__module__.partition(".")[0] not in ("engine", "game"):
            continue
        for member in members_of(layer):
            is_new = not any(hasattr(base, member.name) for base in inherited)
            is_table = layer is kind and is_new and member.name not in {*members, *state_of(kind)}
            if member.doc or is_table:
                members[member.name] = member
    shown = [member for name, member in members.items() if not name.startswith("_")]
    return [*_constructor(kind), *shown]


def _constructor(kind: type) -> Iterator[Member]:
    if kind not in (api.Level, *_REACHED.values()) and not issubclass(kind, Entity):
        for node in definition(kind).body:
            if isinstance(node, ast.FunctionDef) and node.name == "__init__":
                yield Member("", signature(node, kind.__name__), ast.get_docstring(node) or "")


def _public_bases(kind: type, public: set[type]) -> str:
    bases = [base for base in kind.__mro__[1:] if base in public]
    nearest = [base for base in bases if not any(base in other.__mro__[1:] for other in bases)]
    return " and ".join(f"[{base.__name__}](#{base.__name__.lower()})" for base in nearest)


def _table(members: list[Member]) -> str:
    rows = [f"| `{_cell(member.signature)}` | {_cell(member.doc)} |" for member in members]
    return "\n".join(["| name | meaning |", "|---|---|", *rows, ""])


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _class_rows(public: set[type]) -> Iterator[str]:
    names = defaultdict(list)
    for name, kind in sorted(ScriptLoader().load().classes.items()):
        names[kind].append(f"`{name}`")
    for kind, spellings in names.items():
        bases = [base for base in kind.__mro__ if base in public and issubclass(base, Entity)]
        known = {field for base in bases for field in base._keys}
        keys = [key.name or field for field, (key, _) in kind._keys.items() if field not in known]
        summary = (inspect.getdoc(kind) or "").partition("\n\n")[0]
        cells = ", ".join(spellings), bases[0].__name__, _cell(summary), " ".join(keys)
        yield f"| {' | '.join(cells)} |"
