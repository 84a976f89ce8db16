"""The characters of Quake's font, in which a game writes its messages."""

# Quake's font has gold digits and brackets among the control codes, and a second colour above.
_LOWER_HALF = " " * 10 + "\n" + " " * 5 + "[]0123456789.---" + bytes(range(32, 127)).decode() + " "
_TO_ASCII = dict(enumerate(_LOWER_HALF + _LOWER_HALF.replace("\n", " ")))
_COLOUR_MARKS = "\1\2"


def plain(text: str) -> str:
    """Quake's text as ASCII, with nothing in it that a terminal would obey."""
    return text.lstrip(_COLOUR_MARKS).translate(_TO_ASCII)
