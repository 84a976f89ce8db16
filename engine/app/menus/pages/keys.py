"""Every bind."""

from collections.abc import Iterator
from functools import partial

from engine.app.menus.page import KeyQuestion, Page, Row
from engine.app.menus.rows import Action, Heading, confirmation
from engine.app.menus.session import Session
from engine.console.console import Console
from engine.console.key_names import usual_spelling
from engine.console.scripts import DEFAULTS, game_script
from engine.console.syntax import parse_commands
from engine.formats.search_path import Layer

_WEAPONS = (
    *("Axe", "Shotgun", "Double shotgun", "Nailgun", "Super nailgun"),
    *("Grenade launcher", "Rocket launcher", "Lightning gun"),
)
ACTIONS = {
    "Moving": {
        "+forward": "Forwards",
        "+back": "Backwards",
        "+moveleft": "Step left",
        "+moveright": "Step right",
        "+jump": "Jump",
        "+crouch": "Crouch",
        "+use": "Use a button or door",
        "+speed": "Walk",
        "+moveup": "Swim up",
        "+movedown": "Swim down",
        "+left": "Turn left",
        "+right": "Turn right",
        "+lookup": "Look up",
        "+lookdown": "Look down",
        "+zoom": "Zoom",
        "togglezoom": "Zoom in or out",
    },
    "Weapons": {
        "+attack": "Fire",
        "+attack2": "Second fire",
        "impulse 10": "Next weapon",
        "impulse 12": "Previous weapon",
        **{f"impulse {number}": name for number, name in enumerate(_WEAPONS, 1)},
    },
    "Practice": {
        "run_restart": "Restart the course",
        "run_stage": "Restart the stage",
        "pos_save": "Remember this position",
        "pos_load": "Go back to it",
        "run_checkpoint": "KZ: set a checkpoint",
        "run_teleport": "KZ: teleport to it",
        "run_stuck": "KZ: the checkpoint before",
        "toggle host_timescale 1 0.5 0.25": "Slow motion",
        "run_watch": "Watch the ghost",
        "coach": "Show or hide the coach",
    },
    "Game": {
        "save quick": "Quick save",
        "load quick": "Quick load",
        "menu_save": "Save menu",
        "menu_load": "Load menu",
        "menu_options": "Options menu",
        "menu_quit": "Quit",
        "+showscores": "Level's totals",
        "toggle chase_active": "View from behind",
        "pause": "Pause",
        "toggleconsole": "Console",
        "toggle vid_fullscreen": "Full screen",
        "screenshot": "Screenshot",
    },
}
_KEY_TEXTS = {"mwheelup": "Wheel up", "mwheeldown": "Wheel down", "semicolon": ";"}
_KEY_TEXTS |= {f"{name}button": f"Pad {name.upper()}" for name in "abxy"}
_KEY_TEXTS |= {"lshoulder": "LB", "rshoulder": "RB", "ltrigger": "LT", "rtrigger": "RT"}
_HELP = "Enter adds a key. Delete takes them all away."


def keys_page(session: Session) -> Page:
    """What a mod or the user has bound is listed too, under its command."""
    console, defaults = session.console, _default_binds(session)
    named = {command for actions in ACTIONS.values() for command in actions}
    held = (name for name in (*console.commands, *console.aliases) if name.startswith("+"))
    others = sorted({*console.binds.values(), *defaults.values(), *held} - named)

    def rows() -> Iterator[Row]:
        for heading, actions in (ACTIONS | {"Others": {each: each for each in others}}).items():
            if actions:
                yield Heading(heading)
            yield from (_bind_row(console, command, label) for command, label in actions.items())
        yield Heading("All keys")
        text, restore = "Every key goes back to its default.", partial(_restore, console, defaults)
        yield Action("Use the defaults...", partial(confirmation, "Keys", text, "Do it", restore))

    return Page("Keys", rows, columns=(0.42,))


def key_text(key: str) -> str:
    """A key's name for people: `uparrow` is Up."""
    name = key.removesuffix("arrow").replace("kp_", "keypad ").replace("mouse", "mouse ")
    name = name.replace("dpad_", "pad ")
    return _KEY_TEXTS.get(key, name.capitalize())


def _bind_row(console: Console, command: str, label: str) -> Row:
    keys = [key for key, bound in console.binds.items() if bound == command]

    def answer(key: str) -> None:
        console.bind(key, "" if key in keys else command)

    def clear() -> None:
        for key in keys:
            console.bind(key, "")

    now = ", ".join(map(key_text, keys))
    text = "Press a key or a button, or turn the wheel. Escape cancels."
    text += f"\n\nIt has {now}. Press one of those to take it away." * bool(keys)
    ask = partial(KeyQuestion, label, text, answer)
    return Action(label, ask, now or "-", help=_HELP, remove=clear)


def _default_binds(session: Session) -> dict[str, str]:
    texts = (game_script(session.search_path, DEFAULTS, each) for each in (Layer.OWN, Layer.MOD))
    lines = parse_commands("\n".join(filter(None, texts)))
    binds = (words for words in lines if words[0].lower() == "bind" and words[2:])
    return {usual_spelling(key): " ".join(command) for _, key, *command in binds}


def _restore(console: Console, defaults: dict[str, str]) -> None:
    console.binds.clear()
    console.binds.update(defaults)
    console.chosen_binds.clear()
