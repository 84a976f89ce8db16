"""Calls QuakeC functions: runs the interpreter, and between its runs the builtins it asks for."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from engine.formats.progs import Op
from engine.quakec.arguments import Arguments
from engine.quakec.interpreter import FINISHED, OUT_OF_FUEL
from engine.quakec.memory import NotThereError, QuakeCError
from engine.quakec.storage import Storage

MAX_STATEMENTS = 1 << 24  # in one call from the engine
MAX_NESTING = 48  # of touches that set off touches
PYTHON_COST = 64  # in statements
TRACED_STATEMENTS = 2000
_FRAMES_SHOWN = 16
_OP_NAMES = {op.value: op.name for op in Op}


class Machine(ABC):
    """A builtin may call back in: `walkmove` runs the touches of the triggers that it enters."""

    def __init__(self, storage: Storage) -> None:
        self.storage, self.args = storage, Arguments(storage)
        self.builtins: dict[int, Callable[[], None]] = {}  # by function; see `table.bind`
        self.tracer: Callable[[str], None] | None = None  # is told of each statement
        self.tokens: list[bytes] = []  # of the last `tokenize`
        self.most_statements, self.nesting = MAX_STATEMENTS, 0
        self._traced = 0
        starts = storage.progs.functions["first_statement"].tolist()
        self._callable = {number for number, start in enumerate(starts) if number and start > 0}

    def run(self, function: int) -> None:
        """Run a function to its end. After a `QuakeCError`, the stack is left to be shown."""
        registers = self.storage.registers
        if function not in self._callable:
            cause = f"{function} is not a QuakeC function" if function else "the null function"
            raise QuakeCError(f"the engine was given {cause} to call")
        if self.nesting == MAX_NESTING:
            raise QuakeCError("stack overflow")
        if not self.nesting:
            registers.fuel, self.tracer, self._traced = self.most_statements, None, 0
        floor = registers.depth
        self.nesting += 1
        try:
            while True:
                step = self.interpret if self.tracer is None else self._trace
                if (outcome := step(function, floor)) == FINISHED:
                    return
                function = 0
                if registers.fuel <= 0:
                    raise QuakeCError("runaway loop")
                if outcome != OUT_OF_FUEL:
                    registers.fuel -= PYTHON_COST
                    self._builtin(outcome)()
        finally:
            self.nesting -= 1

    @abstractmethod
    def interpret(self, function: int, floor: int) -> int:
        """Call a kernel that is made of `interpreter.interpret` and this machine's natives."""

    def _trace(self, function: int, floor: int) -> int:
        if self.tracer is None or self._traced >= TRACED_STATEMENTS:
            return self.interpret(function, floor)
        registers = self.storage.registers
        fuel, registers.fuel = registers.fuel, 0 if function else 1
        if not function:
            self._traced += 1
            self.tracer(self._describe_statement(registers.statement + 1))
        outcome = self.interpret(function, floor)
        registers.fuel = fuel - 1
        return outcome

    def _builtin(self, function: int) -> Callable[[], None]:
        if function not in self.builtins:
            number = -int(self.storage.progs.functions["first_statement"][function])
            raise QuakeCError(f"unknown builtin #{number} ({self._names(function)[0]})")
        return self.builtins[function]

    def _describe_statement(self, number: int) -> str:
        op, *operands = self.storage.memory.statements[number].tolist()
        return f"statement {number}: {_OP_NAMES.get(op, op)} {' '.join(map(str, operands))}"

    def cause_of(self, error: QuakeCError) -> str:
        culprit = self.storage.registers.culprit
        return f"{error} {culprit}" if isinstance(error, NotThereError) else str(error)

    def stack_trace(self) -> str:
        """The running functions, the innermost first, each on a new line."""
        registers = self.storage.registers
        callers = self.storage.memory.frames[1 : registers.depth].tolist()
        frames = [*callers, (registers.function, registers.statement)] if registers.depth else []
        lines = [
            "{} ({}), ".format(*self._names(function)) + self._describe_statement(statement)
            for function, statement in reversed(frames[-_FRAMES_SHOWN:])
        ]
        hidden = len(frames) - len(lines)
        return "".join(f"\n  in {line}" for line in lines + [f"and {hidden} more"] * (hidden > 0))

    def _names(self, number: int) -> tuple[str, str]:
        progs = self.storage.progs
        function = progs.functions[number]
        return progs.name_at(function["name"]), progs.name_at(function["file"]) or "?"
