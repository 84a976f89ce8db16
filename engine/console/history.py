"""The lines that the user has typed, for the up and down arrows."""

from collections import deque

HISTORY_LINES = 200


class History:
    """A list of lines, and a place in it."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque(maxlen=HISTORY_LINES)
        self._steps_back = 0

    def add(self, line: str) -> None:
        """Remember a line, unless it is blank or the same as the last, and go back to the end."""
        if line.strip() and not (self.lines and self.lines[-1] == line):
            self.lines.append(line)
        self._steps_back = 0

    def older(self) -> str:
        """The line before the one last given, stopping at the oldest."""
        return self._step(1)

    def newer(self) -> str:
        """The line after the one last given; after the newest, an empty one."""
        return self._step(-1)

    def _step(self, steps: int) -> str:
        self._steps_back = max(0, min(self._steps_back + steps, len(self.lines)))
        return self.lines[-self._steps_back] if self._steps_back else ""
