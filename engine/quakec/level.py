"""One level under a progs.dat: the server's machine, and the parts that it is wired to."""

import contextlib
from collections.abc import Iterator

from engine.console.console import Console
from engine.formats.progs import Progs
from engine.jit import unchecked
from engine.quakec.bridges import bridges_for
from engine.quakec.console_access import ConsoleAccess
from engine.quakec.edicts import Edicts
from engine.quakec.field_text import FieldText
from engine.quakec.machine import Machine
from engine.quakec.maths import DICE_BITS
from engine.quakec.memory import QuakeCError, tamed
from engine.quakec.models import Models
from engine.quakec.player import PlayerFields
from engine.quakec.spatial import TOUCHED, interpret_in_space
from engine.quakec.stats import PlayerStats
from engine.quakec.storage import Storage
from engine.quakec.system import PARM_COUNT, Global
from engine.quakec.written import WrittenMessages
from engine.server.world import World
from engine.values.entity_numbers import WORLD


class ProgsLevel(Machine):
    """Every level starts from the program's own initial globals."""

    def __init__(self, progs: Progs, console: Console, world: World) -> None:
        super().__init__(Storage(progs, world.space.entities, bridges_for(progs)))
        self.world = world
        self._interpret = unchecked(interpret_in_space, self.storage.memory, world.space)
        world.quakes_timing = True
        self.edicts = Edicts(self.storage, world)
        self.text = FieldText(self.edicts)
        self.models = Models(self.edicts)
        self.player = PlayerFields(self.edicts, self.models)
        self.console = ConsoleAccess(console, world)
        self.written = WrittenMessages(world, self.models)
        self.builtins[TOUCHED] = self._run_touches
        self.parms: list[float] = []  # what the player came with
        self.stats = PlayerStats(self.edicts)
        self.joined = self.failed = False

    def interpret(self, function: int, floor: int) -> int:
        return self._interpret(self.storage.memory, self.world.space, function, floor)

    def call(self, function: int, entity: int, other: int = WORLD) -> None:
        """Run a function for an entity. One that a builtin sets off leaves `self` as it was."""
        if self.failed:
            return
        cells = self.storage.cells
        outer = cells[Global.SELF], cells[Global.OTHER]
        cells[Global.SELF], cells[Global.OTHER] = entity, other
        self.storage.numbers[Global.TIME] = self.world.now
        self.storage.registers.dice = self.world.random.getrandbits(DICE_BITS)
        try:
            self.run(function)
        except QuakeCError as error:
            if self.nesting:
                raise
            self._fail(error)
        cells[Global.SELF], cells[Global.OTHER] = outer

    def call_named(self, entry: Global, entity: int) -> None:
        """Run one of the functions that the engine knows by name, if the game has it."""
        if function := self.storage.cells[entry]:
            self.call(function, entity)

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """For the engine's own reading of fields, which the game may have filled with anything."""
        try:
            yield
        except QuakeCError as error:
            self._fail(error)

    def read_parms(self) -> list[float]:
        return [tamed(each) for each in self.storage.numbers[Global.PARMS :][:PARM_COUNT]]

    def write_parms(self) -> None:
        for index, parm in enumerate(self.parms):
            self.storage.numbers[Global.PARMS + index] = parm

    def _run_touches(self) -> None:
        result = self.storage.cells[Global.RETURN]  # of the step
        self.world.dispatch()
        self.storage.cells[Global.RETURN] = result

    def _fail(self, error: QuakeCError) -> None:
        if self.failed:
            return
        self.failed = self.world.ended = True
        cause, trace = self.cause_of(error), self.stack_trace()
        where = f"{self.storage.progs.name}, on {self.world.name}"
        self.world.note_script_error(f"{where}: {cause}", f"the level has ended{trace}")
