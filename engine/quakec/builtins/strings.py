"""The builtins for text. They count and cut bytes, as in every engine that games are made for."""

import re

from engine.formats.entities import atof, parse_vector
from engine.quakec.machine import Machine
from engine.quakec.memory import put_vector
from engine.quakec.system import Global

_TOKEN = re.compile(rb'//[^\n]*|/\*.*?(?:\*/|$)|"([^"]*)"?|([{}()\':]|[^\0- {}()\']+)', re.DOTALL)
_MOST_TOKENS = 64
_RED, _FONT_PAGE = 0x80, 0xE0  # the second colour's bit; where Unicode holds Quake's font
_ZEROS = {1: 0x30, 2: 0xB0, 3: 0x12, 4: 0x92}  # the font has four sets of digits


def strlen(vm: Machine) -> None:
    vm.args.return_number(len(vm.args.raw(0)))


def strcat(vm: Machine) -> None:
    vm.args.return_raw(vm.args.raw_text(0))


def substring(vm: Machine) -> None:
    """A negative start counts from the end, and a length of -1 reaches it."""
    text, start, length = vm.args.raw(0), vm.args.whole(1), vm.args.whole(2)
    rest = text[start:]
    vm.args.return_raw(rest[: length if length >= 0 else (length + 1 or None)])


def strzone(vm: Machine) -> None:
    vm.storage.cells[Global.RETURN] = vm.storage.heap.zone(vm.args.raw_text(0))


def strunzone(vm: Machine) -> None:
    vm.storage.heap.unzone(vm.args.cell(0))


def str2chr(vm: Machine) -> None:
    text, index = vm.args.raw(0), vm.args.whole(1) if vm.args.count > 1 else 0
    vm.args.return_number(text[index] if -len(text) <= index < len(text) else 0)


def chr2str(vm: Machine) -> None:
    codes = (divmod(vm.args.whole(index), 256) for index in range(vm.args.count))
    vm.args.return_raw(bytes(low if page in (0, _FONT_PAGE) else ord("?") for page, low in codes))


def strconv(vm: Machine) -> None:
    """Change the case (1 lower, 2 upper), colour (1 white, 2 red, 5 or 6 in turn) and digits."""
    case, colour, digits = map(vm.args.whole, range(3))

    def converted(place: int, code: int) -> int:
        for zero in _ZEROS.values():
            if zero <= code < zero + 10:
                return _ZEROS.get(digits, zero) + code - zero
        white = bytes([code & ~_RED])
        reds = {1: False, 2: True}
        if white.isalpha():
            white = {1: white.lower(), 2: white.upper()}.get(case, white)
            reds |= {5: place % 2 == 0, 6: place % 2 == 1}
        is_control = white[0] < 16
        return code if is_control else white[0] | _RED * reds.get(colour, code >= _RED)

    text = vm.args.raw_text(3)
    vm.storage.registers.fuel -= 32 * len(text)
    vm.args.return_raw(bytes(converted(*each) for each in enumerate(text)))


def stof(vm: Machine) -> None:
    vm.args.return_number(atof(vm.args.string(0)))


def stov(vm: Machine) -> None:
    """With or without the quotes that `vtos` gives."""
    put_vector(vm.storage.numbers, Global.RETURN, parse_vector(vm.args.string(0).strip("' ")))


def etos(vm: Machine) -> None:
    vm.args.return_text(f"entity {vm.args.entity(0)}")


def tokenize(vm: Machine) -> None:
    tokens = _TOKEN.finditer(vm.args.raw(0))
    vm.tokens = [token[token.lastindex] for token in tokens if token.lastindex][:_MOST_TOKENS]
    argc(vm)


def argc(vm: Machine) -> None:
    vm.args.return_number(len(vm.tokens))


def argv(vm: Machine) -> None:
    """Past the last token comes the null string, which ends a loop."""
    if -len(vm.tokens) <= (index := vm.args.whole(0)) < len(vm.tokens):
        vm.args.return_raw(vm.tokens[index])
    else:
        vm.storage.cells[Global.RETURN] = 0
