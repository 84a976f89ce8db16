"""Text files as editors and spreadsheets save them."""

import logging
import re

# After a byte-order mark's, these are tried in turn. The last takes any bytes.
_ENCODINGS = ("utf-8", "cp1252", "latin-1")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file


def decode_text_file(data: bytes) -> str:
    """UTF-16 after a byte-order mark, UTF-8 with or without one, or else Windows-1252."""
    return _decoded(data)[0]


def decode_typed_text(data: bytes) -> str:
    """Settings, which may be pasted from a web page: any line end, and spaces that do not break."""
    return re.sub(r"\r\n?", "\n", decode_text_file(data)).replace("\xa0", " ")


def as_entity_text(data: bytes) -> str:
    """A .map or .ent as a BSP would hold it: a character for each byte, and Unicode as UTF-8."""
    text, encoding = _decoded(data)
    return text.encode(encoding if encoding in _ENCODINGS else "utf-8").decode("latin-1")


def _decoded(data: bytes) -> tuple[str, str | None]:
    if data.isascii():  # as nearly every config is, and the library takes 0.1 s to import
        return data.decode(), "utf-8"
    # The statistical detectors misread short texts, such as `bind ° +jump`.
    from bs4 import UnicodeDammit

    result = UnicodeDammit(data, user_encodings=_ENCODINGS)
    return result.unicode_markup or "", result.original_encoding
