"""Map sources (`.map`), as editors write them.

    {                                        an entity
    "classname" "func_door"                  its keys
    {                                        a brush: the space behind all of its faces
    ( x y z ) ( x y z ) ( x y z ) TEXTURE s t rotation scale_s scale_t
    ( x y z ) ( x y z ) ( x y z ) TEXTURE [ x y z s ] [ x y z t ] rotation scale_s scale_t
    }
    }

A face's three points run clockwise seen from outside. The first form is Quake's own, the second
Valve 220. Quake II's editors add three more numbers, which mean nothing here.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.formats.text import as_entity_text
from engine.system.errors import BadFileError

MAX_SOURCE_SIZE = 128 << 20
MAX_BRUSH_FACES = 512
_MAX_NUMBER = 1e9  # far beyond any map, and safe to square

# Groups are atomic, not possessive: Python before 3.11.5 matches a possessive group wrongly.
_POINT = r"\(([^()]*+)\)\s*+"
# An escaped quote stays in a value, unless it is a path's last backslash and the closing quote.
_VALUE = r'(?>(?:[^"]++|(?<=\\)"(?![ \t]*+(?:[\r\n}]|//)|[ \t]++"))*)'
_ITEM = re.compile(
    r"(?>(?:\s++|(?://|;)[^\r\n]*+)*)(?P<item>"
    rf'(?P<face>{_POINT * 3}("[^"\n]*+"|\S++)([-+.\deE\s\[\]]*+))'
    rf'|(?P<pair>"([^"\n]*+)"\s*+"({_VALUE})")'
    r"|[{}]|\S{1,20}|\Z)",
    re.ASCII,
)
_VALVE_AXES = re.compile(r"\s*+\[([^\[\]]*+)\]\s*+\[([^\[\]]*+)\]([^\[\]]*+)")


class MapFace(NamedTuple):
    """One plane of a brush, and how the texture lies on it."""

    points: list[float]  # nine numbers
    texture: str
    placement: list[float]  # s, t, rotation, scale_s, scale_t
    axes: list[float] | None  # Valve 220: the directions of s and t, six numbers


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

    @property
    def classname(self) -> str:
        """What kind of entity this is; empty if it does not say."""
        return self.keys.get("classname", "")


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
        return parser.entities()
    except ValueError as error:
        raise BadFileError(name, f"line {parser.line()}: {error}") from None


class _Parser:
    """Reads a face, a key with its value, or a brace at a time. Faults are `ValueError`s."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._items = _ITEM.finditer(text)
        self._position = 0
        self._counted = 0  # how far `_line` has been brought
        self._line = 1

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
            if item["pair"]:
                key, value = item.groups()[-2:]
                # Quake's entity text has no way to hold a double quote.
                entity.keys[key.rstrip()] = value.replace('\\"', "'").replace("\r", "")
            elif item["item"] == "{":
                entity.brushes.append(self._brush())
            else:
                raise _unexpected(item, 'a "key" "value", a brush or }')
        return entity

    def _brush(self) -> MapBrush:
        brush = MapBrush(self.line(), [])
        while (item := self._next())["item"] != "}":
            if not item["face"]:
                if item["item"].startswith(("brushDef", "patchDef")):
                    raise ValueError("this is a Quake III map; save it as Quake or Valve 220")
                raise _unexpected(item, "a face or }")
            if len(brush.faces) == MAX_BRUSH_FACES:
                raise ValueError(f"a brush has more than {MAX_BRUSH_FACES} faces")
            brush.faces.append(_face(*item.groups()[2:7]))
        return brush


def _face(first: str, second: str, third: str, texture: str, rest: str) -> MapFace:
    points = _numbers(f"{first} {second} {third}", (9,), "three points of three numbers")
    texture = texture.strip('"')
    if not (valve := _VALVE_AXES.fullmatch(rest)):
        placement = _numbers(rest, (5, 6, 8), "five numbers after the texture")
        return MapFace(points, texture, placement[:5], None)
    numbers = _numbers(" ".join(valve.groups()), (11, 12, 14), "two axes and three numbers")
    placement = [numbers[3], *numbers[7:11]]
    return MapFace(points, texture, placement, numbers[:3] + numbers[4:7])


def _numbers(text: str, counts: tuple[int, ...], wanted: str) -> list[float]:
    try:
        numbers = list(map(float, text.split()))
    except ValueError:
        numbers = []
    if len(numbers) not in counts:
        raise ValueError(f"a face needs {wanted}")
    if not sum(map(abs, numbers)) < _MAX_NUMBER * len(numbers):  # NaN fails too
        raise ValueError("a face has a number that is out of range")
    return numbers


def _unexpected(item: re.Match[str], wanted: str) -> ValueError:
    found = repr(item["item"][:20]) if item["item"] else "the end of the file"
    return ValueError(f"expected {wanted}, found {found}")
