"""C's `sprintf` on QuakeC's values, with `%v` for a vector and `%2$s` for a chosen argument."""

import itertools
import re

from engine.quakec.heap import LONGEST_STRING
from engine.quakec.machine import Machine

_DIRECTIVE = re.compile(
    rb"%(?:(?P<which>[1-8])\$)?(?P<flags>[-+ #0]*+)(?P<width>\*|\d{1,4})?"
    rb"(?:\.(?P<precision>\*|\d{0,4}))?(?P<size>[hlLjzt]*+)(?P<kind>[%diouxXpPeEfFgGvVcsS])"
)
_SPELLINGS = {b"p": b"x", b"P": b"X", b"v": b"g", b"V": b"G", b"S": b"s"}
_DIRECTIVE_COST = 64  # in statements


def sprintf(vm: Machine) -> None:
    """A directive that is not understood stays as it is, and so does one with no argument."""
    args, following = vm.args, itertools.count(1)

    def amount(text: bytes) -> int:
        if text != b"*":
            return min(int(text or 0), LONGEST_STRING)
        index = next(following)
        return max(min(args.whole(index), LONGEST_STRING), -LONGEST_STRING) * (index < args.count)

    def fill(directive: re.Match[bytes]) -> bytes:
        kind, precision = directive["kind"], directive["precision"]
        if kind == b"%":
            return kind
        form = b"%" + directive["flags"] + (b"%d" % amount(directive["width"] or b"")).lstrip(b"0")
        form += b"" if precision is None else b".%d" % max(amount(precision), 0)
        form += _SPELLINGS.get(kind, kind)
        index = int(directive["which"] or next(following))
        if index >= args.count:
            return directive[0]
        text = b" ".join(form % value for value in _values(vm, index, kind, directive["size"]))
        vm.storage.registers.fuel -= _DIRECTIVE_COST + len(text)
        return text

    args.return_raw(_DIRECTIVE.sub(fill, args.raw(0)))


def _values(vm: Machine, index: int, kind: bytes, size: bytes) -> tuple[object, ...]:
    """`%d` takes a float. `%i`, `%p` and any with `l` take the cell as an integer."""
    args = vm.args
    if kind in b"sS":
        return (args.raw(index) if kind == b"s" else b'"%s"' % args.raw(index),)
    if kind in b"vV":
        return args.vector(index)
    is_integer = b"l" in size.lower() or (kind in b"ipP" and b"h" not in size)
    if kind in b"eEfFgG":
        return (args.cell(index) if is_integer else args.number(index),)
    whole = args.cell(index) if is_integer else args.whole(index)
    return (whole if kind in b"di" else whole % (256 if kind == b"c" else 1 << 32),)
