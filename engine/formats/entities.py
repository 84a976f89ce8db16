"""The text that lists a map's entities, read as Quake reads it.

    { "classname" "light" "origin" "0 0 64" }  // as many of these as there are entities

A quoted string runs to the next quote whatever is in it: there are no escapes.
"""

import re

from engine.formats.text import as_entity_text
from engine.system.errors import BadFileError
from engine.values.vec import Vec3

MAX_ENTITIES = 1 << 18
MAX_NUMBER = 3.4e38  # Quake keeps its numbers as float32

_TOKEN = re.compile(r'//[^\n]*|"(?P<quoted>[^"]*)"?|(?P<brace>[{}])|(?P<word>[^\0- {}"]+)')
_NUMBER = re.compile(r"\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)


def parse_entities(text: str, name: str) -> list[dict[str, str]]:
    """Each entity's keys and values, in the file's order. Of a repeated key, the last counts."""
    entities: list[dict[str, str]] = []
    entity: dict[str, str] | None = None
    key: str | None = None

    def fault(position: int, cause: str) -> BadFileError:
        line = text.count("\n", 0, position) + 1
        return BadFileError(name, f"line {line} of the entities: {cause}")

    for token in _TOKEN.finditer(text.partition("\0")[0]):
        if token.lastgroup is None:
            continue
        if entity is None:
            if token["brace"] != "{":
                raise fault(token.start(), f"expected {{ but found {token[0][:40]!r}")
            if len(entities) == MAX_ENTITIES:
                raise fault(token.start(), f"there are more than {MAX_ENTITIES} entities")
            entities.append(entity := {})
        elif token["brace"] == "}" and key is None:
            entity = None
        elif token["brace"]:
            missing = "}" if key is None else f"a value for {key[:40]!r}"
            raise fault(token.start(), f"expected {missing} but found {token[0]}")
        elif key is None:
            key = token[token.lastgroup].rstrip(" ")
        else:
            entity.pop(key, None)  # of "angle" and "angles", too, the one that comes last counts
            entity[key], key = token[token.lastgroup], None
    if entity is not None:
        raise fault(len(text), "the last entity has no closing }")
    return entities


def read_ent(data: bytes, name: str) -> str:
    """The checked text of a .ent file, which replaces a map's entities."""
    text = as_entity_text(data).partition("\0")[0]
    parse_entities(text, name)
    return text


def atof(text: str) -> float:
    """The number that the text starts with, or 0. It is always finite."""
    number = _NUMBER.match(text)
    return max(-MAX_NUMBER, min(float(number[0]), MAX_NUMBER)) if number else 0.0


def parse_vector(text: str) -> Vec3:
    """Up to three numbers; those that are missing are 0."""
    return Vec3(*map(atof, text.split()[:3]))
