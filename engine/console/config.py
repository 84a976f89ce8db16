"""The config files that run at the start, and the one that keeps the user's choices."""

from collections.abc import Callable

from engine.console.console import Console
from engine.console.queue import Source
from engine.console.scripts import AUTOEXEC, DEFAULTS, SAVED, STARTUP, game_script, user_script
from engine.console.syntax import join_words, quote
from engine.formats.files import read_file
from engine.formats.search_path import Layer
from engine.system.errors import BadFileError, log
from engine.system.paths import config_folder, write_atomically

SIGNATURE = "// Foreshock config"
CONFIG_VERSION = 1
CHECK_SECONDS = 0.5
HEADER = f"""\
{SIGNATURE} {CONFIG_VERSION}
// What you have changed from the defaults. Foreshock rewrites this file, so put
// commands of your own in {AUTOEXEC} beside it.
"""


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
    """Write the saved config if it has changed. A failure is only a warning."""
    path, data = config_folder() / SAVED, _config_text(console).encode("utf-8", "replace")
    try:
        previous = read_file(path) if path.exists() else HEADER.encode()
        if not previous.startswith(SIGNATURE.encode()):  # the user brought it from another engine
            write_atomically(path.with_suffix(".cfg.old"), previous)
        if data != previous:
            write_atomically(path, data)
    except (BadFileError, OSError) as error:
        log.warning("the settings were not saved: %s", error)


class SettingsKeeper:
    """Saves the settings soon after each change, so that a crash or a kill loses none."""

    def __init__(self, console: Console) -> None:
        self._console, self._kept, self._waited = console, _config_text(console), 0.0

    def advance(self, seconds: float) -> None:
        """Call this on every frame."""
        self._waited += seconds
        if self._waited >= CHECK_SECONDS:
            self._waited = 0.0
            if _config_text(self._console) != self._kept:
                self.save()

    def save(self) -> None:
        self._kept = _config_text(self._console)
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
    """Keep what it has that we do not know: a later Foreshock, or a mod, may."""
    source = Source(file=SAVED)
    is_ours = _run(console, lambda: user_script(SAVED), source).startswith(SIGNATURE)
    known = set(console.names())
    for name, *arguments in source.skipped:
        if len(arguments) == 1 and name.lower() not in known:
            console.set(name, arguments[0], saved=True)
        elif is_ours:
            console.unknown_lines.append([name, *arguments])


def _config_text(console: Console) -> str:
    values = dict(console.chosen_elsewhere)
    for variable in console.variables.values():
        if variable.saved and variable.chosen is not None:
            values[variable.name] = variable.chosen
    lines = [join_words(words) for words in console.unknown_lines if words[0].lower() not in values]
    for command, chosen in (
        ("seta", values),
        ("alias", console.chosen_aliases),
        ("bind", console.chosen_binds),
    ):
        lines += [f"{join_words([command, name])} {quote(chosen[name])}" for name in sorted(chosen)]
    return HEADER + "".join(f"{line}\n" for line in lines)
