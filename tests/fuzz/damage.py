"""Ways to damage bytes, records, JSON and text that get past a parser's first check."""

import math
import re

import numpy as np

from tests.formats.test_fuzz import damaged as damaged_bytes

__all__ = ["damage_json", "damage_records", "damaged_bytes", "damaged_text", "hostile_word"]

FLOATS = (0.0, -0.0, 1e-40, 1e-9, 0.5, -1.0, 64.0, -4096.0, 1e6, 16e6, -16e6, 1e9, 9e11, 3e38)
NOT_NUMBERS = (math.nan, math.inf, -math.inf)
INTEGERS = (0, 1, 2, 3, -1, -2, -3, -6, 254, 255, 256, 32767, 65535, 2**31 - 1, -(2**31))
NUMBER_WORDS = (
    *("0", "1", "-1", "2", "3", "0.5", "0.001", "1e-9", "1e-320", "-1e-44", "255", "65536", "1e6"),
    *("-1e6", "16e6", "2147483648", "1e19", "1e38", "-1e38", "1e999", "nan", "inf", "-inf"),
)
WORDS = ("", " ", "a", "*", "*0", "*99", "*²", "%s{0}", "\\n" * 99, "\xff\x80\x01", "a" * 5000)
OTHER_JSON = (None, True, "", "a", "\ud800", [], {}, [[]], [0, 0, 0], 10**30, 10**400, 1e308)


def hostile_word(chance):
    return chance.choice(NUMBER_WORDS if chance.random() < 0.8 else WORDS)


def damage_records(records, chance):
    """Change one field of an array, in one record or in all. Often it takes another's value."""
    values = records[chance.choice(records.dtype.names)] if records.dtype.names else records
    if not values.size:
        return
    if chance.random() < 0.4:
        value = values.flat[chance.randrange(values.size)]
    elif values.dtype.kind == "f":
        value = chance.choice(FLOATS * 3 + NOT_NUMBERS)
    else:
        value = chance.choice((*INTEGERS, len(records) - 1, len(records)))
    where = slice(None) if chance.random() < 0.2 else chance.randrange(values.size)
    with np.errstate(all="ignore"):
        values.flat[where] = np.array(value).astype(values.dtype)


def damage_json(tree, chance):
    """Change or drop one value, mostly for another of its own type."""
    while True:
        key = chance.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
        value = tree[key]
        if not (value and isinstance(value, dict | list)) or chance.random() < 0.05:
            break
        tree = value
    if chance.random() < 0.05:
        del tree[key]
    elif chance.random() < 0.2:
        tree[key] = chance.choice(OTHER_JSON)
    elif isinstance(value, float):
        tree[key] = chance.choice((*FLOATS, *NOT_NUMBERS, 1e308, -1e308))
    elif isinstance(value, int):
        tree[key] = chance.choice((*INTEGERS, 2**62))
    else:
        tree[key] = hostile_word(chance)


def damaged_text(text, chance):
    """With a few numbers replaced, and now and then a sign or a line."""
    for _ in range(chance.choice((1, 1, 2, 6))):
        pattern, replacement = chance.choice(
            (
                *[(r"(?<![\w.])-?[\d.]+", chance.choice(NUMBER_WORDS))] * 8,
                (r"[a-z*]\w+", hostile_word(chance)),
                (r".*\n", ""),
                (r"[^\w\s]", chance.choice(("", '"', "{", "}", "[", ",", ";", "\0", "\n"))),
            )
        )
        if matches := list(re.finditer(pattern, text)):
            found = chance.choice(matches)
            text = text[: found.start()] + replacement + text[found.end() :]
    return text
