"""All that the docs show as public, one line for each thing: `python -m tools.reference.promises`.

That adds what is new to the list in tests/released, and never takes a line away.
"""

import ast
import dataclasses
import inspect
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from pathlib import Path
from typing import Any

from engine.system.paths import write_atomically
from tools.reference import surface
from tools.reference.controls import full_console, quakec_console, subcommands
from tools.reference.members import Member

LIST = Path(__file__).resolve().parents[2] / "tests" / "released" / "promises.txt"


def python_promises() -> Iterator[str]:
    for module in surface.MODULES:
        for name in module.__all__:
            path, thing = f"{module.__name__}.{name}", getattr(module, name)
            if isinstance(thing, type):
                yield from _class(path, thing)
            else:
                yield path + (_signature(thing) if callable(thing) else "")
    for path, kind in surface.REACHED.items():
        yield from _class(path, kind)
    for name, kind in surface.entity_classes().items():
        ancestors = surface.public_ancestors(kind)
        yield from (f"game.classes.{name} derives from {base.__name__}" for base in ancestors)
        yield from (f"game.classes.{name} reads {key}" for key in surface.own_keys(kind))


def control_promises() -> Iterator[str]:
    """It needs OpenGL, since the screen brings variables of its own."""
    for path, command in subcommands():
        yield path
        for parameter in command.params:
            if parameter.param_type_name == "option" and not getattr(parameter, "hidden", False):
                values = "" if getattr(parameter, "is_flag", False) else " VALUE" * parameter.nargs
                spellings = *parameter.opts, *parameter.secondary_opts
                yield from (f"{path} {spelling}{values}" for spelling in spellings)
    for console in full_console(), quakec_console():
        yield from (f"command {name}" for name in console.commands)
        yield from (f"variable {name}" for name in console.variables)


def broken(promised: Iterable[str], present: Iterable[str]) -> list[str]:
    """The promises that do not hold. Optional parameters and shown values may be added."""
    now = {_subject(line): line for line in present}
    return [line for line in promised if not _keeps(line, now.get(_subject(line), ""))]


def _subject(line: str) -> str:
    return line.partition("(")[0].partition(" = ")[0]


def _keeps(old: str, new: str) -> bool:
    if old == new or "(" not in old or "(" not in new or " = " in old:
        return old in (new, new.partition(" = ")[0])
    (old_row, old_rest), (new_row, new_rest) = _parameters(old), _parameters(new)
    added = {*new_row, *new_rest} - {*old_row, *old_rest}
    return (
        new_row[: len(old_row)] == old_row
        and old_rest <= {*new_row, *new_rest}
        and all("=" in each or each.startswith("**") for each in added)
    )


def _parameters(line: str) -> tuple[list[str], set[str]]:
    """Those that are given by position, and the rest."""
    (function,) = ast.parse(f"def f({line.partition('(')[2]}: ...").body
    assert isinstance(function, ast.FunctionDef)
    given = function.args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults + given.kw_defaults
    spelt = [
        argument.arg + (f"={ast.unparse(default)}" if default else "")
        for argument, default in zip(given.args + given.kwonlyargs, defaults, strict=True)
    ]
    row = spelt[: len(given.args)] + ([f"*{given.vararg.arg}"] if given.vararg else [])
    return row, {*spelt[len(given.args) :], *([f"**{given.kwarg.arg}"] if given.kwarg else [])}


def _class(path: str, kind: type) -> Iterator[str]:
    members = {member.name: member for member in surface.public_members(kind)}
    is_record = dataclasses.is_dataclass(kind)  # its parameters are its fields
    made = surface.is_made_by_scripts(kind)
    yield path + (_signature(kind, [*members] if is_record else None) if made else "")
    yield from (
        f"{path} derives from {base.__name__}" for base in surface.public_ancestors(kind)[1:]
    )
    for name, member in members.items():
        yield f"{path}.{name}{_shape(kind, member)}"


def _shape(kind: type, member: Member) -> str:
    """A method's parameters; or a plain value, if docs/api.md shows it."""
    value = getattr(kind, member.name, None)
    if inspect.isroutine(value):
        return _signature(value)
    if " = " not in member.signature or surface.is_listed_by_name(kind):
        return ""
    value = value.value if isinstance(value, Enum) and issubclass(kind, Enum) else value
    return f" = {value!r}" if isinstance(value, bool | int | float | str) else ""


class _Spelt(str):
    """A default, as source would have it."""

    __repr__ = str.__str__


def _signature(function: Callable[..., Any], offered: list[str] | None = None) -> str:
    """Without annotations, which may be spelt anew."""
    parameters = []
    for name, each in inspect.signature(function).parameters.items():
        if name != "self" and (offered is None or name in offered):
            default = _Spelt(each.default.name) if isinstance(each.default, Enum) else each.default
            parameters.append(each.replace(annotation=each.empty, default=default))
    return str(inspect.Signature(parameters))


if __name__ == "__main__":
    lines = {*LIST.read_text("utf-8").splitlines(), *python_promises(), *control_promises()}
    write_atomically(LIST, "".join(f"{line}\n" for line in sorted(lines)).encode())
