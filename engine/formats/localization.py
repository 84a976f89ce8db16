"""The 2021 re-release's texts, which its maps and games name as `$key`.

// localization/loc_english.txt
qc_got_item = "You got {0}\\n"
"""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from engine.formats.mounts import ArchiveMount, FolderMount, Mount, children_named
from engine.formats.search_path import SearchPath
from engine.formats.text import decode_typed_text
from engine.system.errors import BadFileError, log

FILES = "localization/loc_english_mod.txt", "localization/loc_english.txt"
ENGINE_ARCHIVE = "QuakeEX.kpf"
LONGEST_TEXT = 4096
_QUOTED = rf'"((?:\\.|[^"\n]){{0,{LONGEST_TEXT}}})'
_ENTRY = re.compile(rf"^[ \t]*+(\w++)[ \t]*+=[ \t]*+(?:{_QUOTED}|(.*))", re.MULTILINE)
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": " "}
_KEY = re.compile(r"\$(\w+)")
_PLACEHOLDER = re.compile(r"\{([0-9]?)\}")


def read_texts(data: bytes) -> dict[str, str]:
    """By key. A line that is no entry is skipped, so no file is refused."""
    return {
        key: _ESCAPE.sub(_unescaped, (quoted or bare.rstrip())[:LONGEST_TEXT])
        for key, quoted, bare in _ENTRY.findall(decode_typed_text(data))
    }


class Texts:
    """Nothing is read until a key is met."""

    def __init__(self, search_path: SearchPath) -> None:
        self._search_path = search_path

    def expand(self, text: str) -> str:
        """Replace the key at a text's start; if there are no texts at all, by its own words."""
        if not (key := _KEY.match(text)):
            return text
        _, _, words = key[1].partition("_")
        guess = words.replace("_", " ").capitalize() if words and not self._table else key[0]
        return self._table.get(key[1], guess) + text[key.end() :]

    def compose(self, pieces: Sequence[str]) -> str:
        """What a game prints: the others fill the first one's `{0}` or `{}`, or else follow it."""
        first, *others = [*map(self.expand, pieces)] or [""]
        if pieces and first != pieces[0] and not self._table:
            return " ".join([first, *others]) + "\n"
        if not (others and _PLACEHOLDER.search(first)):
            return first + "".join(others)
        in_turn, numbered = itertools.count(), dict(enumerate(others))
        filled = _PLACEHOLDER.sub(lambda it: numbered.get(int(it[1] or next(in_turn)), ""), first)
        return filled[:LONGEST_TEXT]

    @functools.cached_property
    def _table(self) -> dict[str, str]:
        table: dict[str, str] = {}
        try:
            for data in self._files():
                table = read_texts(data) | table
        except BadFileError as error:
            log.warning("%s", error)
        if not table:
            log.warning("the re-release's texts need %s, or its %s", FILES[-1], ENGINE_ARCHIVE)
        return table

    def _files(self) -> Iterator[bytes]:
        """Those that count come first. Steam keeps the re-release inside the classic game."""
        for name in FILES:
            yield from (found.read() for found in self._search_path.find_all(name))
        if base := self._search_path.base_folder:
            for folder in (base.parent, *children_named(base.parent, "rerelease")):
                archives = map(ArchiveMount, children_named(folder, ENGINE_ARCHIVE))
                mounts: Iterator[Mount] = itertools.chain([FolderMount(folder)], archives)
                yield from (each.read(FILES[-1]) for each in mounts if each.locate(FILES[-1]))


def _unescaped(escape: re.Match[str]) -> str:
    return _ESCAPED.get(escape[1], escape[1])
