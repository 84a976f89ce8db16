"""Console commands that wait for the bot to plan a run, while the game goes on."""

import contextlib
import functools
from collections import deque
from collections.abc import Callable

from engine.console.console import Console, Handler
from engine.practice.server.bot_runs import StillPlanningError
from engine.system.errors import UserError, log


class DeferredCommands:
    """Its commands keep their order, so they end as they would have with no wait."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._commands: deque[Callable[[], object]] = deque()

    def deferrable(self, handler: Handler) -> Handler:
        """The same command, made to wait. It must change nothing before it has its runs."""

        @functools.wraps(handler)
        def join(words: list[str]) -> None:
            if not self._commands:
                with contextlib.suppress(StillPlanningError):
                    handler(words)
                    return
            self._commands.append(lambda: handler(words))
            self._console.print("The bot is planning its run")

        return join

    def resume(self) -> None:
        """Run the commands, as far as the first that must wait on."""
        while self._commands:
            command = self._commands.popleft()
            try:
                command()
            except StillPlanningError:
                self._commands.appendleft(command)
                return
            except UserError as error:
                self._console.print(str(error))

    def clear(self) -> None:
        if self._commands:
            log.warning("the map is left, so what waited for the bot's run is dropped")
        self._commands.clear()
