"""Reads signatures and docstrings from the source, where an attribute can have one too."""

import ast
import functools
import inspect
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

_LONGEST_DEFAULT = 28
_OPERATORS = {"__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/"}


class Member(NamedTuple):
    """A field, property or method. The signature starts with its name."""

    name: str
    signature: str
    doc: str


@functools.cache
def _module_tree(file: str) -> ast.Module:
    return ast.parse(Path(file).read_bytes())


def definition(thing: Any) -> ast.ClassDef | ast.FunctionDef:
    """Of a class or function at the top of its module."""
    tree = _module_tree(inspect.getfile(thing))
    nodes = [node for node in tree.body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    return next(node for node in reversed(nodes) if node.name == thing.__name__)


def signature(function: ast.FunctionDef, name: str) -> str:
    arguments = re.sub(r"(?<=\S)=", " = ", ast.unparse(function.args))
    for receiver in ("self", "cls"):
        arguments = arguments.removeprefix(f"{receiver}, ") if arguments != receiver else ""
    result = ast.unparse(function.returns) if function.returns else "None"
    return f"{name}({arguments})" + ("" if result == "None" else f" -> {result}")


def members_of(kind: type) -> Iterator[Member]:
    """Those that its own body defines, in order. The operators that it has count as one."""
    body = definition(kind).body
    for node, following in itertools.pairwise([*body, None]):
        if isinstance(node, ast.FunctionDef):
            yield from _method(node)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            yield from _fields(node, _text_of(following))
    if signs := " ".join(sign for name, sign in _OPERATORS.items() if name in vars(kind)):
        yield Member(signs, signs, "Sums and differences; scaling by a number.")


def _method(node: ast.FunctionDef) -> Iterator[Member]:
    decorators, doc = [ast.unparse(each) for each in node.decorator_list], ast.get_docstring(node)
    if "property" in decorators and node.returns:
        yield Member(node.name, f"{node.name}: {ast.unparse(node.returns)}", doc or "")
    elif doc:
        yield Member(node.name, signature(node, node.name), doc)


def _fields(node: ast.Assign | ast.AnnAssign, doc: str) -> Iterator[Member]:
    value, kind = node.value, ""
    if isinstance(node, ast.AnnAssign):
        kind = f": {ast.unparse(node.annotation)}"
    if isinstance(value, ast.Call) and ast.unparse(value.func) in ("key", "flag"):
        is_key = ast.unparse(value.func) == "key"
        what = "Key" if is_key else f"Spawnflag {ast.unparse(value.args[0])}"
        doc, value = (
            f"{what}: {ast.literal_eval(value.args[1])}.",
            value.args[0] if is_key else None,
        )
    default = ast.unparse(value) if value else ""
    is_shown = 0 < len(default) <= _LONGEST_DEFAULT and not default.startswith("stored.")
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, ast.Name):
            yield Member(target.id, target.id + kind + (f" = {default}" if is_shown else ""), doc)
        elif isinstance(target, ast.Tuple):
            yield from (Member(ast.unparse(each), ast.unparse(each), doc) for each in target.elts)


def _text_of(node: ast.stmt | None) -> str:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return inspect.cleandoc(str(node.value.value))
    return ""
