"""Quake's command language: words, "quoted words", `;` between commands, and // comments."""

import difflib
import math
import re
from collections.abc import Iterable

_TOKEN = re.compile(
    r'//[^\n]*|(?P<end>[;\n])|"(?P<quoted>[^"\n]*)"?|(?P<word>(?:(?!//)[^\0- ";])+)'
)
_MOST_LISTED = 8


def parse_commands(text: str) -> list[list[str]]:
    """The words of each command. A quote that is not closed ends with its line."""
    commands: list[list[str]] = [[]]
    for token in _TOKEN.finditer(text.replace("\r", "\n")):
        if token.lastgroup == "end":
            commands.append([])
        elif token.lastgroup:
            commands[-1].append(token[token.lastgroup])
    return [words for words in commands if words]


def typed_number(word: str) -> float:
    """NaN, which is within no limits, if it is not a number."""
    try:
        return float(word)
    except ValueError:
        return math.nan


def quote(word: str) -> str:
    """Text that reads back as one word. There are no escapes, so a double quote becomes single."""
    return '"' + re.sub(r"[\r\n]", " ", word).replace('"', "'") + '"'


def join_words(words: Iterable[str]) -> str:
    """One command, with quotes only where they are needed."""
    return " ".join(word if parse_commands(word) == [[word]] else quote(word) for word in words)


def listed(names: Iterable[str]) -> str:
    """The first few of these, each once, for a message."""
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a sentence about a wrong name: the nearest right one, if any is near."""
    close = difflib.get_close_matches(name[:64].lower(), list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""
