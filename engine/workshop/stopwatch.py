"""The console's `ent_profile`: the time that the game's callbacks take, class by class."""

import itertools
import time
from collections import Counter
from collections.abc import Callable

from engine.server.server import Server
from engine.values.entity_numbers import PLAYER, WORLD
from engine.workshop.inspector import Inspector

MOST_ROWS = 20
# The library's methods, and whose time each is if it is not given an entity.
_CALLBACKS = {
    "start_frame": WORLD,
    "pre_think": PLAYER,
    "post_think": PLAYER,
    "think": WORLD,
    "touch": WORLD,
    "blocked": WORLD,
}


class Stopwatch:
    """It stands between the server and the library only while it runs, so it costs nothing else."""

    def __init__(self, server: Server, inspector: Callable[[], Inspector]) -> None:
        self._server, self._inspector = server, inspector
        self._running = False
        self._calls: Counter[tuple[str, str]] = Counter()
        self._nanoseconds: Counter[tuple[str, str]] = Counter()
        self._ticks = 0
        self._counted = 0  # nanoseconds, so that a callback is not charged for those within it
        server.console.command(
            "ent_profile", self._switch, "start timing each class's callbacks; again to see them"
        )

    def _switch(self, _: list[str]) -> None:
        console = self._server.console
        hooks = itertools.product(self._server.libraries.values(), _CALLBACKS)
        if self._running:
            for library, name in hooks:
                delattr(library, name)
            console.print("\n".join(self._table()))
        else:
            self._server.running_world().cheats += 1
            self._calls, self._nanoseconds, self._ticks = Counter(), Counter(), 0
            for library, name in hooks:
                setattr(library, name, self._timed(name, getattr(library, name)))
            console.print("Timing. Play a while, then give ent_profile again")
        self._running = not self._running

    def _timed(self, name: str, callback: Callable[..., None]) -> Callable[..., None]:
        def timed(*numbers: int) -> None:
            if self._server.world is None:  # the next level is still spawning
                callback(*numbers)
                return
            number = numbers[0] if numbers else _CALLBACKS[name]
            row = self._inspector().text(number, "classname"), name
            counted, began = self._counted, time.perf_counter_ns()
            callback(*numbers)
            spent = time.perf_counter_ns() - began
            self._nanoseconds[row] += spent - (self._counted - counted)
            self._counted = counted + spent
            self._calls[row] += 1
            self._ticks += name == "start_frame"

        return timed

    def _table(self) -> list[str]:
        ticks, lines = max(self._ticks, 1), [f"{'us/tick':>8}{'us/call':>8}{'calls':>7}  callback"]
        for row, spent in self._nanoseconds.most_common(MOST_ROWS):
            micro, calls = spent / 1000, self._calls[row]
            lines.append(f"{micro / ticks:8.1f}{micro / calls:8.1f}{calls:7}  {'.'.join(row)}")
        total = self._nanoseconds.total() / 1000 / ticks
        return [*lines, f"{total:8.1f} in all, over {self._ticks} ticks"]
