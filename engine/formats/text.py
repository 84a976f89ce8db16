"""Text files as editors and spreadsheets save them."""

import codecs
import re


def decode_text_file(data: bytes) -> str:
    """UTF-16 after a byte-order mark, UTF-8 with or without one, or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def decode_typed_text(data: bytes) -> str:
    """Settings, which may be pasted from a web page: any line end, and spaces that do not break."""
    return re.sub(r"\r\n?", "\n", decode_text_file(data)).replace("\xa0", " ")
