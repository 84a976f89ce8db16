"""The names behind a saved machine's cells, by which they go into an updated progs.dat."""

from collections import defaultdict

import numpy as np

from engine.formats.progs import VECTOR_CELLS, Definition, Progs, Type
from engine.jit import Array
from engine.quakec.storage import Storage
from engine.server.library import Json
from engine.system.errors import log

_NUMBERED = Type.STRING, Type.FUNCTION, Type.FIELD  # each program numbers these in its own way


def save_symbols(storage: Storage, rows: Array) -> Json:
    """The globals that have changed, the fields, and what the numbers in them stand for."""
    progs, cells = storage.progs, storage.memory.cells
    differs = (cells[: len(progs.cells)] != progs.cells).tolist()
    changed = {name: it for name, it in progs.saved_globals().items() if any(differs[_span(it)])}
    fields, used = progs.fields(), defaultdict[int, set[int]](set)
    for table, definitions in ((cells[None], changed), (rows, fields)):
        for kind, place in definitions.values():
            if kind in _NUMBERED:
                used[kind].update(table[:, place].tolist())
    meanings = {
        Type.STRING: {at: _raw_string(storage, at) for at in used[Type.STRING]},
        **{kind: {at: it for it, at in names.items()} for kind, names in _names(progs).items()},
    }
    return {
        "globals": {name: (it.type, cells[_span(it)].tolist()) for name, it in changed.items()},
        "fields": fields,
        "meanings": [
            (kind, number, meanings[kind][number])
            for kind in _NUMBERED
            for number in sorted(used[kind] & meanings[kind].keys())
            if number
        ],
    }


def carry_over(storage: Storage, rows: Array, symbols: Json, old_rows: Array) -> None:
    """Copy another program's globals and fields by name. What is new keeps its first value."""
    progs, names = storage.progs, _names(storage.progs)
    numbers = defaultdict[int, dict[int, int]](dict)
    for kind, number, text in symbols["meanings"]:
        if kind == Type.STRING:
            numbers[kind][number] = storage.append_text(text.encode("latin-1") + b"\0")
        elif text in names[kind]:
            numbers[kind][number] = names[kind][text]
        else:
            log.warning("%s: no longer has %.40s, which the save refers to", progs.name, text)

    def copy(values: Array, kind: int, table: Array, new: Definition | None) -> None:
        if new and new.type == kind:
            if kind in _NUMBERED:
                values = np.array([[numbers[kind].get(each, 0)] for each in values.flat])
            table[:, _span(new)] = values

    globals_, fields = progs.saved_globals(), progs.fields()
    for name, (kind, cells) in symbols["globals"].items():
        copy(np.array([cells], np.int32), kind, storage.memory.cells[None], globals_.get(name))
    for name, (kind, place) in symbols["fields"].items():
        copy(old_rows[:, _span(Definition(kind, place))], kind, rows, fields.get(name))


def _span(definition: Definition) -> slice:
    size = VECTOR_CELLS if definition.type == Type.VECTOR else 1
    return slice(definition.place, definition.place + size)


def _names(progs: Progs) -> dict[int, dict[str, int]]:
    places = {name: each.place for name, each in progs.fields().items()}
    return {Type.FUNCTION: progs.function_numbers(), Type.FIELD: places}


def _raw_string(storage: Storage, string: int) -> str:
    if not 0 <= string < len(storage.text):
        return ""
    return storage.raw_string(string).decode("latin-1")
