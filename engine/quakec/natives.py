"""Natives: the builtins that a kernel runs itself, since a visit to Python takes microseconds."""

from collections.abc import Callable
from typing import Any

from engine.jit import Function, routine


class Natives:
    """A set of them. In a kernel, `run(number, *arguments)` runs one, if it is of this set."""

    def __init__(self, after: "Natives | None" = None) -> None:
        self.numbers: dict[object, int] = dict(after.numbers) if after else {}
        self.run: Callable[..., bool] = _run_none

    def add(self, function: Function) -> Function:
        """A decorator. A kernel cannot look a function up, so each adds a branch to `run`."""
        number = self.numbers[function] = len(self.numbers) + 1
        native, run_other = routine(function), self.run

        @routine(forceinline=True)
        def run(wanted: int, *arguments: Any) -> bool:
            if wanted != number:
                return run_other(wanted, *arguments)
            native(*arguments)
            return True

        self.run = run
        return function


@routine
def _run_none(wanted: int, *arguments: Any) -> bool:
    return False
