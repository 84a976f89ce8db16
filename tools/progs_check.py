"""Whether a progs.dat will run: what it needs that the QuakeC machine lacks."""

from typing import Any

import numpy as np

from engine.formats.progs import Op, Progs
from engine.quakec.builtins.table import BUILTINS, Side

_NAMED = 8  # of each kind of fault


def will_it_run(progs: Progs, *, is_hud: bool) -> dict[str, Any]:
    """`runs` is the verdict, and `lacks` has each thing that would stop it, with where."""
    functions = progs.function_numbers()
    is_hud |= "CSQC_DrawHud" in functions and "worldspawn" not in functions
    entry = "CSQC_DrawHud" if is_hud else "worldspawn"
    lacks = [*_unknown_builtins(progs, Side.HUD if is_hud else Side.SERVER), *_unknown_ops(progs)]
    if entry not in functions:
        verdict = f"no: it has no {entry}"
    elif not lacks:
        verdict = "yes"
    elif _is_called(progs, functions.get("checkextension", 0)):
        verdict = "probably: it asks for extensions, and so may never reach what we lack"
    else:
        verdict = "only until it reaches what we lack"
    return {"runs": verdict, "lacks": lacks}


def _unknown_builtins(progs: Progs, side: Side) -> list[str]:
    """One that is declared and never called does no harm."""
    known = {key for row in BUILTINS if side in row.sides for key in (row.number, row.name.lower())}
    names = progs.function_names()
    return [
        f"builtin {names[at]}{f' #{wanted}' * isinstance(wanted, int)}, in {_holder(progs, calls)}"
        for at, wanted in progs.builtins().items()
        if wanted not in known and names[at].lower() not in known and (calls := _calls(progs, at))
    ]


def _unknown_ops(progs: Progs) -> list[str]:
    ops = progs.statements["op"]
    return [
        f"opcode {op}, in {_holder(progs, np.flatnonzero(ops == op).tolist())}"
        for op in np.unique(ops[ops > max(Op)]).tolist()[:_NAMED]
    ]


def _is_called(progs: Progs, function: int) -> bool:
    return bool(function and _calls(progs, function))


def _calls(progs: Progs, function: int) -> list[int]:
    """The statements that call it by name."""
    code = progs.statements
    calls = np.flatnonzero((code["op"] >= Op.CALL0) & (code["op"] <= Op.CALL8))
    return list(calls[progs.cells[code["a"][calls]] == function].tolist())


def _holder(progs: Progs, statements: list[int]) -> str:
    """The function that has the first of them."""
    starts = progs.functions["first_statement"]
    function = progs.functions[np.where(starts <= statements[0], starts, 0).argmax()]
    more = f" and {len(statements) - 1} more" * (len(statements) > 1)
    return f"{progs.name_at(function['name'])} ({progs.name_at(function['file']) or '?'}){more}"
