"""Map sources (`.map`), as editors write them.

    {                                        an entity
    "classname" "func_door"                  its keys
    {                                        a brush: the space behind all of its faces
    ( x y z ) ( x y z ) ( x y z ) TEXTURE s t rotation scale_s scale_t
    ( x y z ) ( x y z ) ( x y z ) TEXTURE [ x y z s ] [ x y z t ] rotation scale_s scale_t
    }
    { brushDef {                             a brush in Radiant's form
    ( x y z ) ( x y z ) ( x y z ) ( ( a b s ) ( c d t ) ) TEXTURE
    } }
    }

A face's three points run clockwise seen from outside. The first form is Quake's own, the second
Valve 220. After the first, QuArK writes `//TX1` or `//TX2` to say that the points place the
texture too. Quake II's editors add three more numbers, which mean nothing here.
"""

import functools
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.console.syntax import listed
from engine.formats.text import as_entity_text
from engine.system.errors import BadFileError, log

MAX_SOURCE_SIZE = 128 << 20
MAX_BRUSH_FACES = 512
MAX_NUMBER = 1e9  # far beyond any map, and safe to square

# Groups are atomic, not possessive: Python before 3.11.5 matches a possessive group wrongly.
_POINT = r"\(([^()]*+)\)\s*+"
# An escaped quote stays in a value, unless it is a path's last backslash and the closing quote.
_VALUE = r'(?>(?:[^"]++|(?<=\\)"(?![ \t]*+(?:[\r\n}]|//)|[ \t]++"))*)'
_WORD = r'[^\s"{}()]++'
_MATRIX = r"\(\s*+\((?P<s_row>[^()]*+)\)\s*+\((?P<t_row>[^()]*+)\)\s*+\)\s*+"
_PLACEMENT = r"(?>(?:[-+.\deE\s\[\]]++|(?i:nan(?:\(ind\))?|inf))*)"
_ITEM = re.compile(
    r"(?>(?:\s++|(?://|;)[^\r\n]*+)*)(?P<item>"
    rf'(?P<face>{_POINT * 3}(?:{_MATRIX})?(?P<texture>"[^"\n]*+"|\S++)(?P<rest>{_PLACEMENT})'
    r"(?:(?://|;)TX(?P<quark>[12])[^\r\n]*+)?)"
    # A word needs no quotes if it ends its line: elsewhere one has more likely been lost.
    rf'|(?P<key>"[^"\n]*+"\s*+|{_WORD}[ \t]++)'
    rf'(?:"(?P<value>{_VALUE})"|(?<=[ \t])(?P<word>{_WORD})(?=[ \t]*+(?:[\r\n}}]|//)))'
    r"|[{}]|[^\s{}]{1,20}|\Z)",
    re.ASCII,
)
_VALVE_AXES = re.compile(r"\s*+\[([^\[\]]*+)\]\s*+\[([^\[\]]*+)\]([^\[\]]*+)")


class Form(StrEnum):
    """How a face says where its texture lies."""

    STANDARD = "standard"
    VALVE = "Valve 220"
    RADIANT = "brush primitives"
    QUARK_1 = "QuArK TX1"
    QUARK_2 = "QuArK TX2"


_QUARK_FORMS = {"1": Form.QUARK_1, "2": Form.QUARK_2}


class MapFace(NamedTuple):
    """One plane of a brush, and how the texture lies on it."""

    points: list[float]  # nine numbers
    texture: str
    placement: list[float]  # s, t, rotation, scale_s, scale_t
    axes: list[float] | None  # Valve 220: the directions of s and t; Radiant: its matrix
    form: Form


class MapBrush(NamedTuple):
    """A convex solid, and the line of its opening brace."""

    line: int
    faces: list[MapFace]


@dataclass
class MapEntity:
    """Keys and brushes, and the line of the opening brace."""

    line: int
    keys: dict[str, str] = field(default_factory=dict)
    brushes: list[MapBrush] = field(default_factory=list)
    key_lines: dict[str, int] = field(default_factory=dict)

    @property
    def classname(self) -> str:
        """What kind of entity this is; empty if it does not say."""
        return self.keys.get("classname", "")


def warn_at_lines(name: str, complaints: Iterable[tuple[int, str]]) -> None:
    """One warning for each complaint, with the lines at which it is made."""
    places: dict[str, list[int]] = {}
    for line, complaint in sorted(set(complaints)):
        places.setdefault(complaint, []).append(line)
    for complaint, (first, *others) in places.items():
        again = f" (also at {listed(f'line {line}' for line in others)})" if others else ""
        log.warning("%s: line %d: %s%s", name, first, complaint, again)


def read_map_source(data: bytes, name: str) -> list[MapEntity]:
    """The entities of a file. Its bytes are kept as they are, since Quake's font is not Unicode."""
    if len(data) > MAX_SOURCE_SIZE:
        raise BadFileError(name, f"is larger than {MAX_SOURCE_SIZE >> 20} MB")
    return parse_map_source(as_entity_text(data), name)


def parse_map_source(text: str, name: str) -> list[MapEntity]:
    """The entities of a map's text, in order."""
    if "\0" in text.rstrip("\0"):
        raise BadFileError(name, "is not a .map: it holds binary data")
    text = text.removeprefix("\ufeff").rstrip("\0\x1a")
    parser = _Parser(text if "\n" in text else text.replace("\r", "\n"))
    try:
        entities = parser.entities()
    except ValueError as error:
        raise BadFileError(name, f"line {parser.line()}: {error}") from None
    warn_at_lines(name, parser.complaints)
    return entities


class _Parser:
    """Reads a face, a key with its value, or a brace at a time. Faults are `ValueError`s."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._items = _ITEM.finditer(text)
        self._position = 0
        self._counted = 0  # how far `_line` has been brought
        self._line = 1
        self.complaints: list[tuple[int, str]] = []

    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    def entities(self) -> list[MapEntity]:
        entities = []
        while (item := self._next())["item"]:
            if item["item"] != "{":
                raise _unexpected(item, "the { of an entity")
            entities.append(self._entity())
        return entities

    def _next(self) -> re.Match[str]:
        item = next(self._items)
        self._position = item.start("item")
        return item

    def _entity(self) -> MapEntity:
        entity = MapEntity(self.line())
        while (item := self._next())["item"] != "}":
            if item["key"]:
                key, line = item["key"].strip(' \t\r\n"'), self.line()
                # Quake's entity text has no way to hold a double quote.
                value = (item["word"] or item["value"]).replace('\\"', "'").replace("\r", "")
                if entity.keys.get(key, value) != value:
                    self.complaints.append((line, f"{key[:40]} is set again; the last counts"))
                entity.keys[key], entity.key_lines[key] = value, line
            elif item["item"] == "{":
                entity.brushes.append(self._brush())
            else:
                raise _unexpected(item, 'a "key" "value", a brush or }')
        return entity

    def _brush(self) -> MapBrush:
        brush, item = MapBrush(self.line(), []), self._next()
        if item["item"] == "brushDef":
            item = self._next()
        if is_nested := item["item"] == "{":
            item = self._next()
        while (text := item["item"]) != "}":
            if text.startswith(("brushDef3", "patchDef", "terrainDef")):
                kind = text.split()[0]
                raise ValueError(f"a Quake map cannot have a {kind}; make it of plain brushes")
            if not item["face"]:
                raise _unexpected(item, "a face or }")
            if len(brush.faces) == MAX_BRUSH_FACES:
                raise ValueError(f"a brush has more than {MAX_BRUSH_FACES} faces")
            brush.faces.append(_face(item))
            item = self._next()
        if is_nested and (item := self._next())["item"] != "}":
            raise _unexpected(item, "the brush's second }")
        return brush


def _face(item: re.Match[str]) -> MapFace:
    points = _numbers(" ".join(item.group(3, 4, 5)), (9,), "three points of three numbers")
    if not sum(map(abs, points)) < MAX_NUMBER * len(points):  # NaN fails too
        raise ValueError("a face has a number that is out of range")
    texture, rest = item["texture"].strip('"'), item["rest"]
    if item["s_row"] is not None:
        matrix = _numbers(f"{item['s_row']} {item['t_row']}", (6,), "a matrix of six numbers")
        return MapFace(points, texture, [0, 0, 0, 1, 1], matrix, Form.RADIANT)
    placement, axes = _placement(rest)
    form = Form.VALVE if axes else _QUARK_FORMS.get(item["quark"], Form.STANDARD)
    return MapFace(points, texture, [*placement], axes and [*axes], form)


@functools.lru_cache(maxsize=1024)  # a map has few, on many faces
def _placement(text: str) -> tuple[list[float], list[float] | None]:
    if not (valve := _VALVE_AXES.fullmatch(text)):
        return _numbers(text, range(5, 9), "five numbers after the texture")[:5], None
    numbers = _numbers(" ".join(valve.groups()), range(11, 15), "two axes and three numbers")
    return [numbers[3], *numbers[7:11]], numbers[:3] + numbers[4:7]


def _numbers(text: str, counts: Container[int], wanted: str) -> list[float]:
    try:
        numbers = list(map(float, text.replace("(ind)", "").split()))  # Windows: nan(ind)
    except ValueError:
        numbers = []
    if len(numbers) not in counts:
        raise ValueError(f"a face needs {wanted}")
    return numbers


def _unexpected(item: re.Match[str], wanted: str) -> ValueError:
    found = repr(item["item"][:20]) if item["item"] else "the end of the file"
    return ValueError(f"expected {wanted}, found {found}")
