"""Quake's names for keys and buttons. Any single character names the key that types it."""

from engine.console.syntax import suggestion
from engine.system.errors import UserError

PAD_KEYS = (
    *("abutton", "bbutton", "xbutton", "ybutton", "lthumb", "rthumb", "lshoulder", "rshoulder"),
    *("ltrigger", "rtrigger", "dpad_up", "dpad_down", "dpad_left", "dpad_right"),
)
NAMED_KEYS = (
    *("tab", "enter", "escape", "space", "backspace", "pause", "capslock", "scrolllock"),
    *("uparrow", "downarrow", "leftarrow", "rightarrow", "alt", "ctrl", "shift", "command"),
    *("ins", "del", "pgup", "pgdn", "home", "end", "printscreen", "semicolon"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"mouse{number}" for number in range(1, 6)),
    *("mwheelup", "mwheeldown", "kp_numlock", "kp_slash", "kp_star", "kp_minus", "kp_plus"),
    *("kp_home", "kp_uparrow", "kp_pgup", "kp_leftarrow", "kp_5", "kp_rightarrow"),
    *("kp_end", "kp_downarrow", "kp_pgdn", "kp_ins", "kp_del", "kp_enter"),
    *PAD_KEYS,
)
_OTHER_SPELLINGS = {";": "semicolon", " ": "space", "backquote": "`", "tilde": "~"}


def usual_spelling(key: str) -> str:
    """The one spelling that binds are kept under."""
    return _OTHER_SPELLINGS.get(key.lower(), key.lower())


def checked_key(key: str) -> str:
    """The usual spelling of a key that the user named."""
    name = usual_spelling(key)
    if name in NAMED_KEYS or (len(key) == 1 and key.isprintable() and key != '"'):
        return name
    raise UserError(f"there is no key {key!r}{suggestion(key, NAMED_KEYS)}")
