"""Keeps entities that set one another off from doing so for ever."""

from engine.system.errors import log

MAX_DEPTH = 100  # each link takes several of Python's thousand frames
MAX_CALLS = 200_000  # enough for one callback to spawn a level full of entities


class Chain:
    """The calls that have come of one callback. Whoever `enter`s lowers `depth` afterwards."""

    __slots__ = ("_calls_left", "_level_name", "_warned", "depth")

    def __init__(self, level_name: str) -> None:
        self.depth = 0
        self._calls_left = MAX_CALLS
        self._level_name, self._warned = level_name, False

    def enter(self, callback: object) -> bool:
        """Whether one more call may be made. After a refusal, none may until the chain ends."""
        if not self.depth:
            self._calls_left = MAX_CALLS
        elif self.depth >= MAX_DEPTH or not self._calls_left:
            self._cut(callback)
            return False
        self._calls_left -= 1
        self.depth += 1
        return True

    def _cut(self, callback: object) -> None:
        self._calls_left = 0
        if not self._warned:
            self._warned = True
            log.warning(
                "%s: entities set one another off without end; the chain is cut at %s",
                self._level_name,
                getattr(callback, "__self__", None) or "an event's handler",
            )
