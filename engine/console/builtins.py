"""The commands that work on the console itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from engine.console.key_names import NAMED_KEYS, PAD_KEYS, checked_key
from engine.console.scripts import AUTOEXEC, DEFAULTS, SAVED, find_script, script_names
from engine.console.syntax import parse_commands, suggestion
from engine.console.variable import Variable
from engine.system.errors import UserError

if TYPE_CHECKING:
    from engine.console.console import Console

INTRODUCTION = """\
Type a command, or a variable and its new value. Tab completes and the arrows recall.
cmdlist and cvarlist list them all; apropos WORD searches them; help NAME explains one."""


class Builtins:
    """Each method is the command of its name, and its docstring is the help."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._add(self.echo, self.wait, self.clear, self.unbindall, self.bindlist)
        self._add(self.cmdlist, self.cvarlist, self.apropos, self.stuffcmds, self.startdemos)
        self._add(
            self.set, self.seta, self.toggle, self.cycle, self.inc, self.reset, of=self._names
        )
        self._add(self.alias, self.unalias, of=lambda: console.aliases)
        self._add(self.bind, self.unbind, of=lambda: NAMED_KEYS)
        self._add(self.exec, of=lambda: script_names(console.search_path))
        self._add(self.help, of=console.names)

    def echo(self, words: list[str]) -> None:
        """echo TEXT: print the text"""
        self._console.print(" ".join(words))

    def wait(self, words: list[str]) -> None:
        """wait [TICKS]: leave the commands that follow until the next tick, or a later one"""
        queue, count = self._console.queue, words[0] if words else "1"
        if not (count.isdecimal() and len(count) < 10):
            raise UserError("usage: wait [TICKS]")
        queue.waiting = True
        if int(count) > 1:
            queue.lines.appendleft(queue.current._replace(words=["wait", str(int(count) - 1)]))

    def clear(self, _: list[str]) -> None:
        """empty the console"""
        self._console.scrollback.clear()

    def set(self, words: list[str]) -> None:
        """set NAME VALUE: set a variable, even one that a mod has yet to add"""
        name, *value = self._at_least(2, words)
        self._console.set(name, " ".join(value), lasting=self._lasting)

    def seta(self, words: list[str]) -> None:
        """seta NAME VALUE: like set, and keep it in the config while there is no such variable"""
        name, *value = self._at_least(2, words)
        self._console.set(name, " ".join(value), lasting=self._lasting, saved=True)

    def toggle(self, words: list[str]) -> None:
        """toggle NAME [VALUE VALUE...]: switch a variable between 0 and 1, or between the values"""
        if len(words) > 1:
            self.cycle(words)
        else:
            variable = self._variable(words)
            variable.set(variable.text in ("0", ""), lasting=self._lasting)

    def cycle(self, words: list[str]) -> None:
        """cycle NAME VALUE VALUE...: set a variable to the next of the values"""
        variable = self._variable(self._at_least(2, words))
        values = [variable.parse(word) for word in words[1:]]
        following = values.index(variable.value) + 1 if variable.value in values else 0
        variable.set(values[following % len(values)], lasting=self._lasting)

    def inc(self, words: list[str]) -> None:
        """inc NAME [AMOUNT]: add 1, or the amount, to a variable"""
        variable = self._variable(words)
        try:
            total = float(variable.value) + float(words[1] if len(words) > 1 else 1)
        except ValueError:
            raise UserError("inc works on numbers") from None
        total = max(variable.minimum, min(round(total, 9), variable.maximum))
        variable.set(total, lasting=self._lasting)

    def reset(self, words: list[str]) -> None:
        """reset NAME: set a variable to its default"""
        variable = self._variable(words)
        variable.set(variable.default, lasting=self._lasting)

    def alias(self, words: list[str]) -> None:
        """alias [NAME [COMMANDS]]: name some commands; a key on +NAME runs -NAME on release"""
        if len(words) > 1:
            self._console.alias(words[0], " ".join(words[1:]), lasting=self._lasting)
        else:
            self._list(self._console.aliases, words, "aliases")

    def unalias(self, words: list[str]) -> None:
        """unalias NAME: remove an alias"""
        name = self._at_least(1, words)[0].lower()
        if self._console.aliases.pop(name, None) is None:
            raise UserError(f"there is no alias {name}{suggestion(name, self._console.aliases)}")
        if self._lasting:
            self._console.chosen_aliases.pop(name, None)

    def bind(self, words: list[str]) -> None:
        """bind KEY [COMMANDS]: make a key run commands, or show what it runs"""
        key = checked_key(self._at_least(1, words)[0])
        if len(words) > 1:
            self._console.bind(key, " ".join(words[1:]), lasting=self._lasting)
        elif key in self._console.binds:
            self._console.print(f'"{key}" = "{self._console.binds[key]}"')
        else:
            self._console.print(f'"{key}" is not bound')

    def unbind(self, words: list[str]) -> None:
        """unbind KEY: make a key do nothing"""
        self._console.bind(self._at_least(1, words)[0], "", lasting=self._lasting)

    def unbindall(self, _: list[str]) -> None:
        """make every key do nothing; in a file, it spares the gamepad's"""
        source = self._console.queue.current.source
        if source.from_mod_startup:
            raise UserError("a mod may not unbind all keys")
        for key in list(self._console.binds):
            if not (source.file and key in PAD_KEYS):  # most configs know of no pad
                self.unbind([key])

    def exec(self, words: list[str]) -> None:
        """exec FILE: run a config file from your settings folder or the game's folders"""
        console, name = self._console, self._at_least(1, words)[0].lower()
        source = console.queue.current.source
        if source.from_mod_startup and name in (DEFAULTS, SAVED, AUTOEXEC):
            return  # each has its own turn
        commands = parse_commands(find_script(console.search_path, name))
        console.queue.expand(name, commands, source.for_file(name))

    def stuffcmds(self, _: list[str]) -> None:
        """does nothing: the command line always runs last"""

    def startdemos(self, _: list[str]) -> None:
        """does nothing: use playdemo"""
        raise UserError("startdemos does nothing: use playdemo")

    def help(self, words: list[str]) -> None:
        """help [NAME]: explain a command, variable or alias"""
        console, name = self._console, "".join(words[:1]).lower()
        if not name:
            console.print(INTRODUCTION)
        elif name in console.names():
            console.print(self._explained(name))
        else:
            raise UserError(f"there is nothing named {name}{suggestion(name, console.names())}")

    def cmdlist(self, words: list[str]) -> None:
        """cmdlist [START]: list the commands, or those whose names start so"""
        commands = self._console.commands
        self._list({name: command.help for name, command in commands.items()}, words, "commands")

    def cvarlist(self, words: list[str]) -> None:
        """cvarlist [START]: list the variables, or those whose names start so"""
        variables = self._console.variables.values()
        self._list(
            {each.name: f'"{each.text}"  {each.help}' for each in variables}, words, "variables"
        )

    def bindlist(self, words: list[str]) -> None:
        """list the keys that are bound"""
        self._list(self._console.binds, words, "binds")

    def apropos(self, words: list[str]) -> None:
        """apropos WORD: list the commands and variables whose name or help has the word"""
        word = " ".join(self._at_least(1, words)).lower()
        lines = [
            line for line in map(self._explained, self._console.names()) if word in line.lower()
        ]
        self._console.print("\n".join(lines) or f"nothing mentions {word}")

    def _add(
        self, *methods: Callable[[list[str]], None], of: Callable[[], Iterable[str]] | None = None
    ) -> None:
        for method in methods:
            self._console.command(method.__name__, method, complete=of)

    @property
    def _lasting(self) -> bool:
        return self._console.queue.current.source.lasting

    def _names(self) -> Iterable[str]:
        return self._console.variables

    def _at_least(self, count: int, words: list[str]) -> list[str]:
        if len(words) < count:
            name = self._console.queue.current.words[0].lower()
            raise UserError(f"usage: {self._console.commands[name].help}")
        return words

    def _variable(self, words: list[str]) -> Variable[Any]:
        name, variables = self._at_least(1, words)[0].lower(), self._console.variables
        if name not in variables:
            raise UserError(f"there is no variable {name}{suggestion(name, variables)}")
        return variables[name]

    def _explained(self, name: str) -> str:
        if command := self._console.commands.get(name):
            return (
                command.help if command.help.startswith(f"{name} ") else f"{name}: {command.help}"
            )
        if variable := self._console.variables.get(name):
            return variable.description()
        return f'{name} is an alias for "{self._console.aliases[name]}"'

    def _list(self, entries: Mapping[str, str], words: list[str], what: str) -> None:
        names = sorted(name for name in entries if name.startswith("".join(words[:1]).lower()))
        width = max(map(len, names), default=0)
        for name in names:
            self._console.print(f"{name:{width}}  {entries[name]}")
        self._console.print(f"{len(names)} {what}")
