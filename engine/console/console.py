"""Variables, commands, aliases and binds, and the text that they print."""

import contextlib
import logging
import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.console.builtins import Builtins
from engine.console.history import History
from engine.console.key_names import checked_key, usual_spelling
from engine.console.queue import CommandQueue, Line, Source
from engine.console.syntax import listed, parse_commands, suggestion
from engine.console.variable import Value, Variable
from engine.formats.search_path import SearchPath
from engine.system.errors import UserError, log

SCROLLBACK_LINES = 2000
# Another engine's config may well have a line with one of these that fails here.
_CONFIG_COMMANDS = frozenset(
    "alias bind cycle exec inc reset set seta startdemos toggle unalias unbind unbindall".split()  # noqa: SIM905
)

Handler = Callable[[list[str]], object]
Completer = Callable[[], Iterable[str]]


@dataclass(frozen=True)
class ConsoleCommand:
    """Made by `Console.command`."""

    name: str
    handler: Handler
    help: str
    complete: Completer | None


class Console:
    """Names are matched in any letter case, and are kept in lower case."""

    def __init__(self, search_path: SearchPath | None = None) -> None:
        self.search_path = search_path
        self.variables: dict[str, Variable[Any]] = {}
        self.commands: dict[str, ConsoleCommand] = {}
        self.aliases: dict[str, str] = {}
        self.binds: dict[str, str] = {}
        # The user's lasting choices. An empty bind removes the default one.
        self.chosen_binds: dict[str, str] = {}
        self.chosen_aliases: dict[str, str] = {}
        self.chosen_elsewhere: dict[str, str] = {}  # for variables that this run does not have
        self.saved_choices: dict[tuple[str, str], str] = {}  # as last read or written
        self.held: dict[str, list[str]] = {}  # each `+command` that is down, and its arguments
        self.history = History()
        self.scrollback: deque[str] = deque(maxlen=SCROLLBACK_LINES)
        self.listeners: list[Callable[[str], object]] = []  # are given every line
        self.terminal: Callable[[str], object] | None = None  # all but warnings, which it has had
        self.queue = CommandQueue()
        self._early_values: dict[str, tuple[str, bool]] = {}
        self._unreported: dict[str, list[str]] = {}
        self._releases: dict[str, list[list[str]]] = {}
        Builtins(self)

    # Registering

    def variable(
        self,
        name: str,
        default: Value,
        help: str,
        *,
        saved: bool = False,
        on_change: Callable[[Value], object] | None = None,
        minimum: float = -math.inf,
        maximum: float = math.inf,
        choices: Sequence[Value] = (),
    ) -> Variable[Value]:
        """Add a variable, or share the one of this name and type that exists.

        If it was given a value earlier it takes that now, and `on_change` is told.
        """
        name = name.lower()
        variable = Variable(name, default, help, saved, minimum, maximum, choices)
        existing = self.variables.get(name, variable)
        if name in self.commands or type(existing.default) is not type(default):
            raise UserError(f"the console already has something else named {name}")
        variable = self.variables[name] = existing
        if on_change:
            variable.listeners.append(on_change)
        earlier = [(self.chosen_elsewhere.pop(name), True)] if name in self.chosen_elsewhere else []
        earlier += [self._early_values.pop(name)] if name in self._early_values else []
        for text, lasting in earlier:
            try:
                variable.set(text, lasting=lasting)
            except UserError as error:
                self.print(str(error))
        return variable

    def preference(
        self, name: str, default: Value, help: str, low: float = -math.inf, high: float = math.inf
    ) -> Variable[Value]:
        """Add a variable that the saved config keeps."""
        return self.variable(name, default, help, saved=True, minimum=low, maximum=high)

    def command(
        self,
        name: str,
        handler: Handler,
        help: str | None = None,
        *,
        complete: Completer | None = None,
    ) -> None:
        """Add or replace a command. It is given the words after its name.

        With no `help`, that is the docstring of the handler.
        """
        name = name.lower()
        if name in self.variables:
            raise UserError(f"the console already has a variable named {name}")
        help = (handler.__doc__ or "") if help is None else help
        self.commands[name] = ConsoleCommand(name, handler, help, complete)

    def unregister(self, name: str) -> None:
        """Remove a command or variable. A variable that comes back has the value that it had."""
        self.commands.pop(name.lower(), None)
        if variable := self.variables.pop(name.lower(), None):
            if variable.saved and variable.chosen is not None:
                self.chosen_elsewhere[variable.name] = variable.chosen
            if variable.chosen is not None or variable.value != variable.default:
                self._early_values[variable.name] = variable.text, False

    def set(self, name: str, text: str, *, lasting: bool = True, saved: bool = False) -> None:
        """Set a variable, now or when it is registered. `saved` keeps it even if it never is."""
        name = name.lower()
        if name in self.variables:
            self.variables[name].set(text, lasting=lasting)
        elif saved and lasting:
            self.chosen_elsewhere[name] = text
            self._early_values.pop(name, None)
        else:
            self._early_values[name] = text, lasting

    def bind(self, key: str, text: str, *, lasting: bool = True) -> None:
        """Make a key run this text; with no text, nothing."""
        key = checked_key(key)
        self.binds[key] = text
        if not text:
            del self.binds[key]
        if lasting:
            self.chosen_binds[key] = text

    def alias(self, name: str, text: str, *, lasting: bool = True) -> None:
        """Make a name stand for this text."""
        name = name.lower()
        if name in self.commands:
            raise UserError(f"{name} is a command, so it cannot be an alias")
        self.aliases[name] = text
        if lasting:
            self.chosen_aliases[name] = text

    # Running

    def execute(self, text: str, *, lasting: bool = True) -> None:
        """Queue commands for `run_pending`. Unless `lasting`, nothing that they set is saved."""
        self._enqueue(parse_commands(text), Source(lasting))

    def run_pending(self) -> None:
        """Run the queue up to its next `wait`. Call this once a tick."""
        self.queue.run(self._perform)
        for file in list(self._unreported):
            skipped = listed(self._unreported.pop(file))
            self.print(f"{file}: skipped what does not apply here: {skipped}")

    def run(self, text: str, source: Source | None = None) -> None:
        """Run commands at once, ahead of the queue. What follows a `wait` joins the queue."""
        outer, self.queue = self.queue, CommandQueue()
        try:
            self._enqueue(parse_commands(text), source or Source())
            self.run_pending()
        finally:
            outer.lines.extend(self.queue.lines)
            self.queue = outer

    def run_line(self, line: Line) -> None:
        """Run one command at once. A file's summary waits for `run_pending`."""
        outer, self.queue.current = self.queue.current, line
        try:
            self._perform(line)
        finally:
            self.queue.current = outer

    def submit(self, line: str) -> None:
        """Take a line that the user typed."""
        self.print(f"]{line}")
        self.history.add(line)
        self.execute(line)

    def key(self, name: str, down: bool) -> None:
        """Queue a key's bind. Each `+command` gets the key's name, and a `-command` on release."""
        name = usual_spelling(name)
        if not down:
            self._enqueue(self._releases.pop(name, []), Source())
        elif name not in self._releases:  # a held key repeats
            commands = parse_commands(self.binds.get(name, ""))
            held = [words for words in commands if words[0].startswith("+")]
            for words in held:
                words.append(name)
            if held:
                self._releases[name] = [["-" + words[0][1:], *words[1:]] for words in held]
            self._enqueue(commands, Source())

    def release_keys(self) -> None:
        """Let go of every key, as when the window loses the focus."""
        for name in list(self._releases):
            self.key(name, down=False)

    def _enqueue(self, commands: list[list[str]], source: Source) -> None:
        self.queue.lines.extend(Line(words, source) for words in commands)

    def _perform(self, line: Line) -> None:
        name, *arguments = line.words
        try:
            self._dispatch(name.lower(), arguments, line.source)
        except UserError as error:
            if line.source.file and self._is_setting(name.lower()):
                line.source.skipped.append(line.words)
                subject = arguments[:1] if self._knows(name.lower()) else []
                self._unreported.setdefault(line.source.file, []).append(" ".join([name, *subject]))
            elif line.source.strict:
                raise
            else:
                self.print(str(error))

    def _is_setting(self, name: str) -> bool:
        return name in _CONFIG_COMMANDS or name in self.variables or not self._knows(name)

    def _knows(self, name: str) -> bool:
        return name in self.commands or name in self.aliases or name in self.variables

    def _dispatch(self, name: str, arguments: list[str], source: Source) -> None:
        if name[:1] == "+" and self._knows(name):
            self.held[name[1:]] = arguments
        elif name[:1] == "-":
            self.held.pop(name[1:], None)
        if name in self.commands:
            self.commands[name].handler(arguments)
        elif name in self.aliases:
            self.queue.expand(name, parse_commands(self.aliases[name]))
        elif variable := self.variables.get(name):
            if arguments:
                is_text = isinstance(variable.default, str)
                variable.set(
                    " ".join(arguments) if is_text else arguments[0], lasting=source.lasting
                )
            else:
                self.print(variable.description())
        else:
            if len(arguments) == 1:  # perhaps the variable of a mod that has not loaded yet
                self.set(name, arguments[0], lasting=source.lasting)
            hint = "" if source.file else suggestion(name, self.names())
            raise UserError(f'Unknown command "{name}"{hint}')

    # Text

    def print(self, text: str) -> None:
        """Show one line or several."""
        for line in self._show(text):
            if self.terminal:
                self.terminal(line)

    def _show(self, text: str) -> list[str]:
        lines = text.removesuffix("\n").split("\n")
        for line in lines:
            self.scrollback.append(line)
            for listener in self.listeners:
                listener(line)
        return lines

    @contextlib.contextmanager
    def showing_warnings(self) -> Iterator[None]:
        """Within this, the engine's warnings appear in the console too."""
        handler = _Forwarder(self._show)
        log.addHandler(handler)
        try:
            yield
        finally:
            log.removeHandler(handler)

    def names(self) -> list[str]:
        """Everything that a line can start with."""
        return sorted({*self.commands, *self.aliases, *self.variables})

    def complete(self, line: str) -> str:
        """The line with its last word as complete as it can be. Several matches are listed."""
        *before, start = line.rpartition(";")[2].lstrip().split(" ")
        candidates = self._arguments_of(before[0].lower()) if before else self.names()
        matches = sorted({each for each in candidates if each.lower().startswith(start.lower())})
        if len(matches) > 1:
            self.print("  ".join(matches))
        shared = os.path.commonprefix(matches) + " " * (len(matches) == 1)  # noqa: RUF071
        return line.removesuffix(start) + max(shared, start, key=len)

    def _arguments_of(self, name: str) -> Iterable[str]:
        if variable := self.variables.get(name):
            return map(str, variable.choices)
        command = self.commands.get(name)
        return command.complete() if command and command.complete else ()


class _Forwarder(logging.Handler):
    def __init__(self, show: Callable[[str], object]) -> None:
        super().__init__(logging.WARNING)
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show(f"warning: {record.getMessage()}")
