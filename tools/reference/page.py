"""The text of docs/api.md."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from types import ModuleType

from tools.reference import surface
from tools.reference.members import Member, definition, signature

_INTRODUCTION = """\
# The Python API

`python -m tools.reference` writes this page from the code. [Modding](modding.md) is the guide.

What is on this page is public, and keeps working in every later release. All else in `engine`,
`game` and `tools` is internal, other members of these classes too: it can be read and used, but
may change.
"""
_CLASSES = """\
## `game.classes`

The entity classes, under their names in maps. What is public of each is its name, what it has from
the class that it derives from, and the keys that it reads from a map.

| name | derives from | what | keys and spawnflags of its own |
|---|---|---|---|"""


def api_page() -> str:
    engine, game = surface.MODULES
    parts = [_INTRODUCTION, *_module(engine)]
    for name, kind in surface.REACHED.items():
        parts += [f"### `{name}`\n", f"{inspect.getdoc(kind)}\n", _table(_members(kind))]
    return "\n".join([*parts, *_module(game), _CLASSES, *_class_rows(), ""])


def _module(module: ModuleType) -> Iterator[str]:
    things = {name: getattr(module, name) for name in sorted(module.__all__)}
    kinds = {name: thing for name, thing in things.items() if isinstance(thing, type)}
    yield f"## `{module.__name__}`\n"
    yield ", ".join(map(_link, kinds)) + "\n"
    yield _table([each for name, thing in things.items() for each in _loose(name, thing)])
    for name, kind in kinds.items():
        yield f"### {name}\n"
        if parents := _parents(kind):
            yield f"Derives from {' and '.join(_link(each.__name__) for each in parents)}.\n"
        yield f"{inspect.getdoc(kind)}\n"
        members = _members(kind)
        if surface.is_listed_by_name(kind):
            yield ", ".join(f"`{member.name}`" for member in members) + "\n"
        elif members:
            yield _table(members)


def _loose(name: str, thing: object) -> Iterator[Member]:
    if inspect.isfunction(thing) and isinstance(node := definition(thing), ast.FunctionDef):
        yield Member(name, signature(node, name), inspect.getdoc(thing) or "")
    elif not isinstance(thing, type | ModuleType):
        yield Member(name, name, f"`{thing!r}`")


def _members(kind: type) -> list[Member]:
    constructors = [
        Member("", signature(node, kind.__name__), ast.get_docstring(node) or "")
        for node in (definition(kind).body if surface.is_made_by_scripts(kind) else ())
        if isinstance(node, ast.FunctionDef) and node.name == "__init__"
    ]
    return [*constructors, *surface.public_members(kind)]


def _parents(kind: type) -> list[type]:
    bases = surface.public_ancestors(kind)[1:]
    return [base for base in bases if not any(base in other.__mro__[1:] for other in bases)]


def _link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


def _table(members: list[Member]) -> str:
    rows = [f"| `{_cell(member.signature)}` | {_cell(member.doc)} |" for member in members]
    return "\n".join(["| name | meaning |", "|---|---|", *rows, ""])


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _class_rows() -> Iterator[str]:
    names = defaultdict(list)
    for name, kind in surface.entity_classes().items():
        names[kind].append(f"`{name}`")
    for kind, spellings in names.items():
        base, keys = surface.public_ancestors(kind)[0], surface.own_keys(kind)
        summary = (inspect.getdoc(kind) or "").partition("\n\n")[0]
        cells = ", ".join(spellings), base.__name__, _cell(summary), " ".join(keys)
        yield f"| {' | '.join(cells)} |"
