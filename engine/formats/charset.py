"""Quake's character set: ASCII, symbols below it, and all that again in a second colour above.

A glyph of the upper half is held as U+E080 to U+E0FF, so that it is not taken for an accent.
"""

import re

from engine.formats.text import decode_text_file

_SECOND_COLOUR = 0xE000
_COLOUR_MARKS = "\1\2"
# For each byte, the character that stands for it, and the plain one that it looks most like.
_CHARACTERS = "".join(chr(code + _SECOND_COLOUR * (code > 127)) for code in range(256))
_LOWER_HALF = " " * 10 + "\n" + " " * 5 + "[]0123456789.---" + bytes(range(32, 127)).decode() + " "
_TO_PLAIN = str.maketrans(_CHARACTERS, _LOWER_HALF + _LOWER_HALF.replace("\n", " "))
_TO_BYTE = {character: code for code, character in enumerate(_CHARACTERS)}

# Windows-1252 has its accents where Quake has its second colour. Colour comes in whole words or
# initials, and an accent within a word. The `n` of a written \n starts no word.
_WORD_IN_COLOUR = re.compile(r"[À-ÿ]{4}")
_ACCENT = re.compile(r"(?<!\\)[A-Za-z][À-ÿ]|[a-z]\x92[a-z]| à |^[ -~]*[ÀÄÉÖØÜéü][a-z][ -~]*$")


def decode_game_text(raw: str) -> str:
    """What a map, game or demo means by these bytes, which are given as Latin-1."""
    if raw.isascii():
        return raw
    typed = decode_text_file(raw.encode("latin-1", "replace"))
    is_utf8 = len(typed) < len(raw)
    if is_utf8 or (_ACCENT.search(raw) and not _WORD_IN_COLOUR.search(raw)):
        return typed
    return raw.translate(_CHARACTERS)


def encode_game_text(text: str) -> bytes:
    """The bytes that `decode_game_text` reads: UTF-8, unless the second colour is in the text."""
    if text.isascii() or set(text).isdisjoint(_CHARACTERS[128:]):
        return text.encode("utf-8", "replace")
    return glyphs_of(text)


def glyphs_of(text: str) -> bytes:
    """A place in the font for each character. A letter that it lacks is shown as the nearest."""
    if text.isascii():
        return text.encode()
    return bytes(_TO_BYTE.get(each) or ord(unaccented(each)[:1] or "?") for each in text)


def plain(text: str) -> str:
    """The text in one colour, with Quake's symbols as ASCII, for a terminal or a menu."""
    return text.lstrip(_COLOUR_MARKS).translate(_TO_PLAIN)


def unaccented(text: str) -> str:
    """The text as near as ASCII comes."""
    from anyascii import anyascii

    return anyascii(text)
