"""The names of courses, and of the files and folders that hold runs."""

import functools
import re
import unicodedata

from engine.system.stored import file_name

_LONGEST_NAME = 48
_ASCII_NAME = re.compile(r"[a-z0-9_-]+")


def plain_name(text: str) -> str:
    """The text as one word in lower case. Letters of any script stay as they are."""
    text = unicodedata.normalize("NFC", text.strip()).lower()
    return re.sub(r"[^a-z0-9_\x80-\U0010ffff-]", "_", text)[:_LONGEST_NAME]


@functools.lru_cache(maxsize=256)
def stored_name(text: str) -> str:
    """The text as one word that is safe for a file."""
    return file_name("_".join(text.split()))


def is_plain(name: str) -> bool:
    """Whether every version has stored it as it is."""
    return len(name) < _LONGEST_NAME and bool(_ASCII_NAME.fullmatch(name))


def is_spelling(stored: str, wanted: str) -> bool:
    """Whether a stored name may be the wanted one.

    Version 1 wrote underscores for all but ASCII's letters and digits, so that spelling will do.
    """
    wanted = wanted.strip().lower()
    if stored in (wanted[:_LONGEST_NAME], stored_name(wanted)):
        return True
    one_is_ascii = bool(_ASCII_NAME.fullmatch(stored)) != bool(_ASCII_NAME.fullmatch(wanted))
    return one_is_ascii and _ascii_parts(stored) == _ascii_parts(wanted)


def _ascii_parts(name: str) -> list[str]:
    return re.split(r"[^a-z0-9-]+", name[:_LONGEST_NAME])
