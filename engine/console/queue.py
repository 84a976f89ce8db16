"""Commands waiting for their turn, and the guard against scripts that never end."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.console.syntax import listed
from engine.system.errors import UserError, log

MAX_LINES = 50_000  # that may wait, and that aliases and files may add in one tick
EXPANSION_COST = 50  # in lines, so that a tiny file cannot run itself 50,000 times


@dataclass(eq=False)
class Source:
    """Where commands come from, and what that means for them."""

    lasting: bool = True  # whether what they set belongs in the saved config
    from_mod_startup: bool = False
    file: str = ""
    strict: bool = False  # a failure is raised, as nobody is there to read it
    # An old config has dozens of settings that we lack, so a file's failures get one summary.
    skipped: list[list[str]] = field(default_factory=list)

    def for_file(self, name: str) -> "Source":
        """The source of a file that one of these commands runs."""
        return Source(self.lasting, self.from_mod_startup, name, self.strict)


class Line(NamedTuple):
    """One command."""

    words: list[str]
    source: Source
    within: frozenset[str] = frozenset()  # the aliases and files that it came out of


@dataclass
class CommandQueue:
    """Runs lines in order until one of them says `wait`."""

    lines: deque[Line] = field(default_factory=deque)
    current: Line = field(default_factory=lambda: Line([], Source()))
    waiting: bool = False
    _added: int = 0

    def run(self, perform: Callable[[Line], None]) -> None:
        """Do this tick's lines."""
        self.waiting, self._added = False, 0
        while self.lines and not self.waiting:
            self.current = self.lines.popleft()
            perform(self.current)

    def drop(self) -> None:
        """The game is over. Name the commands that never had their turn."""
        names = [line.words[0] for line in self.lines if line.words[0].lower() != "wait"]
        self.lines.clear()
        if names:
            log.warning("the game ended before these commands ran: %s", listed(names))

    def expand(self, name: str, commands: list[list[str]], source: Source | None = None) -> None:
        """Put the commands of an alias or file in the place of the line that named it."""
        if self._added > MAX_LINES:
            return  # already reported, and what is left of the runaway is draining
        self._added += len(commands) + EXPANSION_COST
        if self._added > MAX_LINES or len(self.lines) + len(commands) > MAX_LINES:
            self._added = MAX_LINES + 1
            raise UserError(f"{name} stopped: it calls itself without a wait, or is far too long")
        within = self.current.within | {name}
        lines = [Line(words, source or self.current.source, within) for words in commands]
        if name in self.current.within:
            self.lines.extend(lines)  # a loop goes to the back, so that a key can still end it
        else:
            self.lines.extendleft(reversed(lines))
