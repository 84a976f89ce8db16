"""Quake's own saved games, which are text.

5, or the re-release's 6 and then its game folder
a comment, 16 parms, the skill, the map, the time and the light styles, each on a line
{ the globals }, then { each entity's fields }, written as in a map; a free one has none
"""

from pathlib import Path
from typing import NamedTuple

from engine.formats.charset import decode_game_text
from engine.formats.entities import atof, parse_entities
from engine.formats.files import read_file
from engine.system.errors import BadFileError

MAX_SIZE, MAX_SAVED_ENTITIES, MAX_STYLES, MAX_TIME = 64 << 20, 24_000, 256, 1e7
_PARMS, _HEAD_BYTES = 16, 2048


class QuakeSaveHead(NamedTuple):
    """What comes before the light styles."""

    game: str  # empty in version 5
    comment: str
    parms: list[float]
    skill: int
    map: str
    time: float


class QuakeSave(NamedTuple):
    """Values are text: only the game's progs.dat knows their types."""

    head: QuakeSaveHead
    styles: list[str]
    globals: dict[str, str]
    entities: list[dict[str, str]]  # by number


def read_quake_save_head(path: Path) -> QuakeSaveHead:
    return _head(read_file(path, 0, _HEAD_BYTES).decode("latin-1"), path)[0]


def read_quake_save(path: Path) -> QuakeSave:
    text = read_file(path, 0, MAX_SIZE + 1).decode("latin-1")
    if len(text) > MAX_SIZE:
        raise BadFileError(path, f"is larger than the limit of {MAX_SIZE >> 20} MB")
    start, _, body = text.replace("\r\n", "\n").partition("\n{")
    head, styles = _head(start, path)
    body = body.partition("}\n/*")[0] + "}" if "}\n/*" in body else body  # other engines' extras
    blocks = parse_entities("{" + body, str(path))
    if len(blocks) < 3 or not (blocks[1] and blocks[2] and body.rstrip("\0\n ").endswith("}")):
        raise BadFileError(path, "is cut short")
    if len(blocks) > MAX_SAVED_ENTITIES:
        raise BadFileError(path, f"has more than {MAX_SAVED_ENTITIES:,} entities")
    blocks = [{key: decode_game_text(it) for key, it in block.items()} for block in blocks]
    return QuakeSave(head, styles[:MAX_STYLES], blocks[0], blocks[1:])


def _head(text: str, path: Path) -> tuple[QuakeSaveHead, list[str]]:
    """With the lines that follow it."""
    version, *lines = (line.strip() for line in text.split("\n"))
    if version not in ("5", "6") or len(lines) < _PARMS + 5:
        raise BadFileError(path, "is not a Quake save of version 5 or 6")
    game = lines.pop(0) if version == "6" else ""
    comment, parms, (skill, level, time, *rest) = lines[0], lines[1:][:_PARMS], lines[1 + _PARMS :]
    if not (0 <= atof(skill) <= 3 and 0 < atof(time) < MAX_TIME):
        raise BadFileError(path, "is damaged: its skill or its time is out of range")
    comment = decode_game_text(comment.replace("_", " "))
    return QuakeSaveHead(
        game, comment, [*map(atof, parms)], round(atof(skill)), level, atof(time)
    ), rest
