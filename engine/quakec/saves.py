"""The machine's state as JSON's kinds of data. Another program takes it by its `symbols`."""

import itertools
from typing import Any

import numpy as np

from engine.formats.progs import MAX_FIELDS, Type
from engine.jit import Array
from engine.quakec.console_access import GAME_VARIABLES
from engine.quakec.level import ProgsLevel
from engine.quakec.memory import tamed
from engine.quakec.symbols import carry_over, save_symbols
from engine.quakec.system import PARM_COUNT, Field
from engine.server.library import Json
from engine.system.errors import UserError


def save_level(level: ProgsLevel) -> Json:
    """Between ticks no function is running, so there is no stack to keep."""
    storage, memory = level.storage, level.storage.memory
    rows = memory.fields.reshape(-1, storage.width)[: storage.registers.entity_count]
    cells = memory.cells[: len(storage.progs.cells)]
    return {
        "checksum": storage.progs.checksum,
        "globals": _differences(cells, storage.progs.cells),
        "entities": _set_cells(rows),
        "strings": storage.text[storage.first_made : storage.text_used].decode("latin-1"),
        "heap": storage.heap.save(),
        "symbols": save_symbols(storage, rows),
        "parms": level.parms,
        "stats": level.stats.save(),
        "variables": {name: level.console.value(name) for name in GAME_VARIABLES},
        "view": {name: asked for name, (_, asked) in level.console.view.items()},
    }


def restore_level(level: ProgsLevel, saved: Json) -> dict[str, float]:
    """Fill a new level, and give the variables that it wants set.

    The machine checks each cell as it is used, so any value may stand.
    """
    storage = level.storage
    rows = storage.memory.fields.reshape(-1, storage.width)[: storage.registers.entity_count]
    if saved["checksum"] == storage.progs.checksum:
        if saved["strings"][-1:] not in ("", "\0"):
            raise ValueError("the strings are cut short")
        storage.append_text(saved["strings"].encode("latin-1"))
        storage.heap.restore(saved.get("heap", [[], [], []]))  # without it, all strings last
        _apply(storage.memory.cells, saved["globals"])
        _fill(rows, saved["entities"])
    elif "symbols" in saved:
        old_rows = np.zeros((len(rows), MAX_FIELDS), np.int32)  # of which few pages are touched
        _fill(old_rows, saved["entities"])
        carry_over(storage, rows, saved["symbols"], old_rows)
        level.world.entities["next_think"][rows[:, Field.THINK] == 0] = 0  # its function is gone
    else:
        raise UserError(f"its game, {storage.progs.name}, has changed since it was saved")
    _move_scales(level, rows)
    storage.registers.world_locked = True
    level.parms, level.joined = checked_parms(saved["parms"]), True
    carried_by(level.world.arrival.carried)  # or a restart would be the one to find it damaged
    view = {name: float(value) for name, value in saved.get("view", {}).items()}
    level.stats.restore(saved.get("stats", {}))
    if "stats" not in saved and "clientstat" in storage.progs.function_numbers():
        view["cl_nocsqc"] = 1.0  # version 1: the level spawned without them, so its HUD would lie
    return view | {name: float(saved["variables"].get(name, 0.0)) for name in GAME_VARIABLES}


def _move_scales(level: ProgsLevel, rows: Array) -> None:
    """Version 1 kept `.scale` among the game's own fields, and not in the engine's record."""
    field = level.storage.progs.fields().get("scale")
    if field and field.type == Type.FLOAT:
        owners = np.flatnonzero(rows[:, field.place])
        scales = np.nan_to_num(rows[owners, field.place].view(np.float32))
        level.world.entities["scale"][owners], rows[:, field.place] = scales, 0


def carried_by(carried: Json) -> tuple[list[float], float]:
    """The parms (none in a new game) and the serverflags that a level was entered with."""
    if not carried:
        return [], 0.0
    return checked_parms(carried["parms"]), tamed(float(carried["serverflags"]))


def checked_parms(parms: Any) -> list[float]:
    if len(parms) != PARM_COUNT:
        raise ValueError(f"there must be {PARM_COUNT} parms")
    return [tamed(float(parm)) for parm in parms]


def _differences(cells: Array, initial: Array) -> list[list[int]]:
    places = np.flatnonzero(cells != initial)
    return [places.tolist(), cells[places].tolist()]


def _set_cells(rows: Array) -> list[list[list[int]]]:
    """Each row's differences from 0."""
    owners, columns = np.nonzero(rows)
    places, values = columns.tolist(), rows[owners, columns].tolist()
    starts = np.searchsorted(owners, np.arange(len(rows) + 1)).tolist()
    return [[places[start:end], values[start:end]] for start, end in itertools.pairwise(starts)]


def _fill(rows: Array, entities: Any) -> None:
    for row, differences in zip(rows, entities, strict=True):
        _apply(row, differences)


def _apply(cells: Array, differences: Any) -> None:
    places, values = differences
    cells[np.array(places, np.int64)] = np.array(values, np.int32)
