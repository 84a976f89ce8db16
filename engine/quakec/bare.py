"""A machine with no server. Its kernel is here so that a server's game need not compile it."""

import numpy as np

from engine.formats.progs import Progs
from engine.jit import kernel
from engine.quakec.interpreter import interpret
from engine.quakec.machine import Machine
from engine.quakec.memory import BRIDGE, Memory
from engine.quakec.storage import Storage

_RECORD = np.dtype([("in_use", "?"), ("brush", "i4")], align=True)


class BareMachine(Machine):
    """It has a fixed number of entities, at least two, whose fields are its own."""

    def __init__(self, progs: Progs, entities: int = 2) -> None:
        super().__init__(Storage(progs, np.ones(entities, _RECORD), np.zeros(progs.width, BRIDGE)))
        self.storage.count_entities(entities)

    def interpret(self, function: int, floor: int) -> int:
        return _interpret(self.storage.memory, function, floor)


@kernel
def _interpret(memory: Memory, function: int, floor: int) -> int:
    return interpret(memory, function, floor)
