"""Which of a class's fields hold moments of the level's clock. They mean nothing on the next."""

import dis
import functools
from collections.abc import Iterator
from types import FunctionType

_ENDINGS = "_at", "_until", "_time"


def is_moment(kind: type, field: str) -> bool:
    """By its name, or because one of the class's methods sets it from `level.time`."""
    return field.endswith(_ENDINGS) or field in _set_from_clock(kind)


@functools.lru_cache(64)
def _set_from_clock(kind: type) -> set[str]:
    members = (it for base in kind.__mro__ for it in vars(base).values())
    return {name for it in members if isinstance(it, FunctionType) for name in _stored_times(it)}


def _stored_times(method: FunctionType) -> Iterator[str]:
    """What is stored on a line that reads the time, or a local variable that came from it."""
    lines, times = set(), {"time"}
    for step in dis.get_instructions(method):
        line = step.positions and step.positions.lineno
        names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
        if step.opname.startswith(("LOAD_ATTR", "LOAD_FAST")) and not times.isdisjoint(names):
            lines.add(line)
        elif line in lines and step.opname.startswith("STORE_FAST"):
            times.update(names)
        elif line in lines and step.opname == "STORE_ATTR":
            yield step.argval
