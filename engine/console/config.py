"""The config files that run at the start, and the one that keeps the user's choices."""

from collections.abc import Callable
from pathlib import Path

from engine.console.console import Console
from engine.console.key_names import usual_spelling
from engine.console.queue import Source
from engine.console.scripts import (
    AUTOEXEC,
    DEFAULTS,
    SAVED,
    STARTUP,
    game_script,
    script_at,
    user_script,
)
from engine.console.syntax import join_words, parse_commands, quote
from engine.formats.files import read_file
from engine.formats.search_path import Layer
from engine.system.errors import BadFileError, log
from engine.system.paths import config_folder
from engine.system.stored import locked, read_or_set_aside, set_aside, store

SIGNATURE = "// Foreshock config"
CONFIG_VERSION = 1
CHECK_SECONDS = 0.5
HEADER = f"""\
{SIGNATURE} {CONFIG_VERSION}
// What you have changed from the defaults. Foreshock rewrites this file, so put
// commands of your own in {AUTOEXEC} beside it.
"""

Key = tuple[str, str]  # the command that sets a choice, and what it sets


def load_settings(console: Console) -> None:
    """Run the config files. Register the engine's variables first; run the command line after.

    Only the saved config lasts. The others run at every start that they apply to, so saving what
    they set would only carry one mod's settings into other games.
    """

    def run_game_file(name: str, layer: Layer) -> None:
        is_startup = layer == Layer.MOD and name != AUTOEXEC
        source = Source(lasting=False, from_mod_startup=is_startup, file=name)
        _run(console, lambda: game_script(console.search_path, name, layer), source)

    run_game_file(DEFAULTS, Layer.OWN)
    run_game_file(DEFAULTS, Layer.MOD)
    run_game_file(STARTUP, Layer.MOD)
    _run_saved(console)
    run_game_file(AUTOEXEC, Layer.BASE)
    run_game_file(AUTOEXEC, Layer.MOD)
    _run(console, lambda: user_script(AUTOEXEC), Source(lasting=False, file=AUTOEXEC))


def save_settings(console: Console) -> None:
    """Put into the saved config what has changed since it was read. A failure is only a warning.

    Its other lines stay: they may be another window's, a mod's or a later version's.
    """
    path, choices, before = config_folder() / SAVED, _choices(console), console.saved_choices
    changed = {key for key in choices if choices[key] != before.get(key)}
    changed |= {key for key in before if key[0] == "alias" and key not in choices}
    if not changed:
        return
    try:
        with locked():
            lines = _take_lines(path)
            if lines is None:
                lines, changed = [], set(choices)
            lines = [kept for line in lines for kept in _without(changed, line)]
            lines += [_line(key, choices[key]) for key in sorted(changed & choices.keys())]
            store(path, "".join([HEADER, *(f"{it}\n" for it in lines)]).encode("utf-8", "replace"))
        console.saved_choices = choices
    except BadFileError as error:
        log.warning("the settings were not saved: %s", error)


class SettingsKeeper:
    """Saves the settings soon after each change, so that a crash or a kill loses none."""

    def __init__(self, console: Console) -> None:
        self._console, self._kept, self._waited = console, console.saved_choices, 0.0

    def advance(self, seconds: float) -> None:
        """Call this on every frame."""
        self._waited += seconds
        if self._waited >= CHECK_SECONDS:
            self._waited = 0.0
            if _choices(self._console) != self._kept:
                self.save()

    def save(self) -> None:
        self._kept = _choices(self._console)
        save_settings(self._console)


def _run(console: Console, read: Callable[[], str | None], source: Source) -> str:
    try:
        text = read() or ""
    except BadFileError as error:
        log.warning("%s", error)
        return ""
    console.run(text, source)
    return text


def _run_saved(console: Console) -> None:
    source = Source(file=SAVED)
    is_ours = _run(console, lambda: user_script(SAVED), source).startswith(SIGNATURE)
    known = set(console.names())
    for name, *arguments in source.skipped:
        if len(arguments) == 1 and name.lower() not in known:  # perhaps a mod's
            console.set(name, arguments[0], saved=True)
    console.saved_choices = _choices(console) if is_ours else {}


def _choices(console: Console) -> dict[Key, str]:
    values = dict(console.chosen_elsewhere)
    for variable in console.variables.values():
        if variable.saved and variable.chosen is not None:
            values[variable.name] = variable.chosen
    kinds = {"seta": values, "alias": console.chosen_aliases, "bind": console.chosen_binds}
    return {(kind, name): text for kind, chosen in kinds.items() for name, text in chosen.items()}


def _take_lines(path: Path) -> list[str] | None:
    """The lines to keep, if it is one of ours. Unless we can write it as it is, it is set aside."""
    text = read_or_set_aside(path, script_at)
    if text is None:
        return None
    is_whole = read_file(path).replace(b"\r\n", b"\n") == text.encode() and "\0" not in text
    if not (is_whole and text.startswith(f"{SIGNATURE} {CONFIG_VERSION}\n")):
        log.warning("%s: is not in this version's form; it is kept as %s", path, set_aside(path))
    if not text.startswith(SIGNATURE):
        return None
    lines = text.replace("\0", "").removesuffix("\n").split("\n")[1:]
    return [line for line in lines if line not in HEADER.splitlines()]


def _without(keys: set[Key], line: str) -> list[str]:
    """The line as it is, or else those of its commands that set none of these."""
    commands = parse_commands(line)
    kept = [words for words in commands if _key_of(words) not in keys]
    return [line] if kept == commands else list(map(join_words, kept))


def _key_of(words: list[str]) -> Key:
    command, subject, *_ = *(word.lower() for word in words), ""
    if command in ("bind", "unbind"):
        return "bind", usual_spelling(subject)
    if command == "alias":
        return "alias", subject
    return "seta", subject if command in ("set", "seta") else command


def _line(key: Key, text: str) -> str:
    return f"{join_words(key)} {quote(text)}"
