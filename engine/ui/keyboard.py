"""Keys are named for where they are on a US keyboard, whatever is printed on them.

So WASD keeps its shape on AZERTY, and the console is left of 1 in Cyrillic too. pyglet's
symbols for the keys that type are their ASCII codes.
"""

from pyglet.window import key, mouse

from engine.console.key_names import NAMED_KEYS, PAD_KEYS

# The PC's scan codes for the keys that type, a row at a time. Linux numbers them the same.
_PC_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
_MAC_ROWS = {0: "asdfhgzxcv`bqweryt123465=97-80]ou[ip", 37: "lj'k;\\,/nm.", 50: "`"}


def _symbols(rows: dict[int, str]) -> dict[int, int]:
    return {first + n: ord(each) for first, row in rows.items() for n, each in enumerate(row)}


PC_SYMBOLS, MAC_SYMBOLS = _symbols(_PC_ROWS), _symbols(_MAC_ROWS)

# pyglet's names for each of Quake's, where they are not the same in capitals.
_RESPELLED = {
    "printscreen": "PRINT",
    "uparrow": "UP",
    "downarrow": "DOWN",
    "leftarrow": "LEFT",
    "rightarrow": "RIGHT",
    "alt": "LALT RALT LOPTION ROPTION",
    "ctrl": "LCTRL RCTRL",
    "shift": "LSHIFT RSHIFT",
    "command": "LCOMMAND RCOMMAND LWINDOWS RWINDOWS",
    "ins": "INSERT",
    "del": "DELETE",
    "pgup": "PAGEUP",
    "pgdn": "PAGEDOWN",
    "kp_numlock": "NUMLOCK",
    "kp_slash": "NUM_DIVIDE",
    "kp_star": "NUM_MULTIPLY",
    "kp_minus": "NUM_SUBTRACT",
    "kp_plus": "NUM_ADD",
    "kp_enter": "NUM_ENTER",
    "kp_home": "NUM_7 NUM_HOME",
    "kp_uparrow": "NUM_8 NUM_UP",
    "kp_pgup": "NUM_9 NUM_PAGE_UP",
    "kp_leftarrow": "NUM_4 NUM_LEFT",
    "kp_5": "NUM_5 NUM_BEGIN",
    "kp_rightarrow": "NUM_6 NUM_RIGHT",
    "kp_end": "NUM_1 NUM_END",
    "kp_downarrow": "NUM_2 NUM_DOWN",
    "kp_pgdn": "NUM_3 NUM_PAGE_DOWN",
    "kp_ins": "NUM_0 NUM_INSERT",
    "kp_del": "NUM_DECIMAL NUM_DELETE",
}
KEY_NAMES: dict[int, str] = {symbol: chr(symbol) for symbol in PC_SYMBOLS.values()} | {
    getattr(key, symbol): name
    for name in NAMED_KEYS
    if not name.startswith(("mouse", "mwheel", *PAD_KEYS))
    for symbol in _RESPELLED.get(name, name.upper()).split()
}
BUTTON_NAMES = {
    button: f"mouse{number}"
    for number, button in enumerate(
        (mouse.LEFT, mouse.RIGHT, mouse.MIDDLE, mouse.MOUSE4, mouse.MOUSE5), 1
    )
}


def typable(text: str, last_key: str) -> str:
    """What of this text the font can show. A letter that it lacks becomes the key's US one."""
    if len(text) == 1 and ord(text) > 255 and len(last_key) == 1:
        return last_key.upper() if text.isupper() else last_key
    return "".join(each for each in text if each.isprintable() and ord(each) <= 255)
