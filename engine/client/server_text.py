"""Text from the server: lines to print, and the few commands that it may run here."""

import contextlib
import re
from typing import Any

from engine.console.console import Console
from engine.console.variable import Variable
from engine.formats.charset import plain
from engine.formats.entities import atof
from engine.protocol.codec import Message
from engine.protocol.codes import VIEW_VARIABLES
from engine.protocol.messages import Fog, Print, Skybox, StuffText
from engine.system.errors import UserError, log

# A demo or a progs.dat is a stranger's. These change nothing that outlasts the level,
# but for `cmd`, with which a game's HUD speaks only to that game.
HARMLESS_COMMANDS = frozenset({"bf", "v_cshift", "fog", "sky", "play", "echo", "-attack", "cmd"})
_HEARD_OR_READ = "play", "echo"
_PLAIN_WORD = re.compile(r"[\w.,:!?/+-]+", re.ASCII)
_LONGEST_LINE = 4096
_NEXT_LEVEL = "reconnect"  # Quake's demos have it before each, and the level itself follows
_MOST_REFUSALS = 64  # that are named


class ServerText:
    """Both kinds may come in pieces, and count only once a newline ends them."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._printed = self._stuffed = ""
        self._refused: set[str] = set()
        self._borrowed: dict[Variable[Any], tuple[str, str]] = {}  # the user's value; the game's

    def end_level(self) -> None:
        """Give the user their view back, but for what they have changed since."""
        for variable in [*self._borrowed]:
            self._give_back(variable)

    def hear(self, message: Message, *, skipping: bool) -> None:
        """Print or run what a message holds. While `skipping` through a demo, print nothing."""
        match message:
            case Print(text) if not skipping:
                *lines, self._printed = (self._printed[:_LONGEST_LINE] + plain(text)).split("\n")
                for line in filter(str.strip, lines):
                    self._console.print(line)
            case StuffText(text):
                *lines, self._stuffed = (self._stuffed[:_LONGEST_LINE] + text).split("\n")
                for command in ";".join(lines).split(";"):
                    words = command.replace('"', " ").split()
                    if not (skipping and words and words[0].lower() in _HEARD_OR_READ):
                        self._run(*words)
            case Fog(density, red, green, blue):
                self._run("fog", *(f"{value:.4f}" for value in (density, red, green, blue)))
            case Skybox(name):
                self._run("sky", name)

    def _run(self, name: str = "", *arguments: str) -> None:
        name = name.lower()
        if name in ("", _NEXT_LEVEL) or name.startswith("//"):
            return
        if name in VIEW_VARIABLES:
            if (variable := self._console.variables.get(name)) and arguments:
                self._borrow(variable, atof(arguments[0]))
            elif variable in self._borrowed:
                self._give_back(variable)
        elif name not in HARMLESS_COMMANDS:
            self._refuse(name, "a game or demo may not run it")
        elif not all(map(_PLAIN_WORD.fullmatch, arguments)):
            self._refuse(name, "a game or demo may give it only plain words")
        elif name in self._console.commands:  # with nothing to draw on, there is no fog or sky
            self._console.run(" ".join((name, *arguments)))

    def _borrow(self, variable: Variable[Any], value: float) -> None:
        users, games = self._borrowed.get(variable, ("", None))
        users = users if variable.text == games else variable.text
        with contextlib.suppress(UserError):  # such as a crosshair that we do not have
            variable.set(min(max(value, variable.minimum), variable.maximum), lasting=False)
            self._borrowed[variable] = users, variable.text

    def _give_back(self, variable: Variable[Any]) -> None:
        users, games = self._borrowed.pop(variable)
        if variable.text == games:
            variable.set(users, lasting=False)

    def _refuse(self, name: str, reason: str) -> None:
        if name not in self._refused and len(self._refused) < _MOST_REFUSALS:
            self._refused.add(name)
            log.warning("the command %s is dropped: %s", plain(name[:40]), reason)
