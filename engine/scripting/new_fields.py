"""Gives living entities the fields that their edited `spawn` sets, without spawning them again.

Only the plain assignments to those fields are run, with the assignments to locals that they use.
"""

import ast
import dis
import functools
import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType

from engine.scripting.entity import Entity


def fields_set_by_spawn(kind: type[Entity]) -> set[str]:
    """The attributes that any `spawn` of a class stores, but for the engine's own."""
    stored = {name for spawn in _spawns(kind) for name in _stored_by(spawn.__code__)}
    return {name for name in stored if not isinstance(getattr(kind, name, None), property)}


@functools.lru_cache(1024)  # each save asks again
def _stored_by(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname == "STORE_ATTR"]


def set_fields_as_spawn_would(entity: Entity, names: set[str]) -> None:
    """It raises whatever the assignments raise."""
    for spawn in _spawns(type(entity)):
        if names.isdisjoint(spawn.__code__.co_names):
            continue
        own_name = spawn.__code__.co_varnames[0]
        wanted = _assignments_to({f"{own_name}.{name}" for name in names}, _body(spawn))
        code = compile(ast.Module(wanted, []), spawn.__code__.co_filename, "exec")
        exec(code, spawn.__globals__ | {own_name: entity})


def _spawns(kind: type[Entity]) -> Iterator[FunctionType]:
    for ancestor in reversed(kind.__mro__):
        if isinstance(spawn := vars(ancestor).get("spawn"), FunctionType):
            yield spawn


def _body(function: FunctionType) -> list[ast.stmt]:
    lines, first = inspect.getsourcelines(function.__code__)
    tree = ast.parse("if True:\n" + "".join(lines))  # a method is indented
    ast.increment_lineno(tree, first - 2)
    return next(node.body for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))


def _assignments_to(targets: set[str], body: list[ast.stmt]) -> list[ast.stmt]:
    chosen: list[ast.stmt] = []
    for statement in reversed(body):
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        places = [
            each for each in ast.walk(statement) if isinstance(each, ast.Name | ast.Attribute)
        ]
        stores = [each for each in places if isinstance(each.ctx, ast.Store)]
        if targets.isdisjoint(map(ast.unparse, stores)):
            continue
        for store in stores:  # in `self.old, self.new = 0, 1`, the old field keeps its value
            if isinstance(store, ast.Attribute) and ast.unparse(store) not in targets:
                store.value = ast.copy_location(ast.parse("lambda: 0", mode="eval").body, store)
        targets = targets | {each.id for each in places if isinstance(each, ast.Name)}
        chosen.insert(0, statement)
    return chosen
