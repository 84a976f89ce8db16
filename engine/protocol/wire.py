"""The values that messages are made of, as little-endian bytes."""

import struct
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from engine.formats.charset import decode_game_text, encode_game_text
from engine.protocol.dialect import LARGEST, NETQUAKE, Protocol, ProtocolError, quantise, restore
from engine.values.vec import Triple, Vec3

_FLOAT = struct.Struct("<f")


class Writer:
    """Collects bytes in `data`. Integers wrap, as they do in Quake."""

    def __init__(self, protocol: Protocol = NETQUAKE) -> None:
        self.protocol = protocol
        self.data = bytearray()

    def byte(self, value: int) -> None:
        self.data.append(value & 0xFF)

    def short(self, value: int) -> None:
        self.data += (value & 0xFFFF).to_bytes(2, "little")

    def long(self, value: int) -> None:
        self.data += (value & 0xFFFFFFFF).to_bytes(4, "little")

    def single(self, value: float) -> None:
        self.data += _FLOAT.pack(value if abs(value) < LARGEST else 0.0)

    def coord(self, value: float) -> None:
        coding = self.protocol.coord
        self.data += quantise(value, coding).to_bytes(coding[0], "little")

    def angle(self, value: float) -> None:
        coding = self.protocol.angle
        self.data += quantise(value, coding).to_bytes(coding[0], "little")

    def position(self, point: Triple) -> None:
        for value in point:
            self.coord(value)

    def string(self, text: str) -> None:
        self.data += encode_game_text(text.replace("\0", "")) + b"\0"

    def blob(self, data: bytes) -> None:
        self.long(len(data))
        self.data += data


class Reader:
    """Takes values from the front of a packet."""

    def __init__(self, data: bytes, protocol: Protocol = NETQUAKE) -> None:
        self.data = data
        self.protocol = protocol
        self.at = 0

    def take(self, size: int) -> bytes:
        start, self.at = self.at, self.at + size
        if size < 0 or self.at > len(self.data):
            raise ProtocolError("a message is cut short")
        return self.data[start : self.at]

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1] if self.at <= len(self.data) else self.take(0)[0]

    def char(self) -> int:
        return (self.byte() ^ 0x80) - 0x80

    def short(self) -> int:
        return int.from_bytes(self.take(2), "little", signed=True)

    def word(self) -> int:
        return int.from_bytes(self.take(2), "little")

    def long(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def single(self) -> float:
        value: float = _FLOAT.unpack(self.take(4))[0]
        if not abs(value) < LARGEST:
            raise ProtocolError(f"a message holds the number {value}")
        return value

    def coord(self) -> float:
        coding = self.protocol.coord
        return restore(int.from_bytes(self.take(coding[0]), "little"), coding)

    def angle(self) -> float:
        coding = self.protocol.angle
        return restore(int.from_bytes(self.take(coding[0]), "little"), coding)

    def position(self) -> Vec3:
        return Vec3(self.coord(), self.coord(), self.coord())

    def string(self) -> str:
        end = self.data.find(0, self.at)
        if end < 0:
            raise ProtocolError("a text has no end")
        return decode_game_text(self.take(end + 1 - self.at)[:-1].decode("latin-1"))

    def blob(self) -> bytes:
        return self.take(self.long())


class WireType(NamedTuple):
    """How one field of a message travels. The types below carry one each."""

    read: Callable[[Reader], Any]
    write: Callable[[Writer, Any], None]


def repeated(field: WireType, times: int, make: Callable[[Any], Any] = tuple) -> WireType:
    """A fixed number of the same field."""

    def write(out: Writer, values: tuple[Any, ...]) -> None:
        for index in range(times):
            field.write(out, values[index])

    return WireType(lambda source: make([field.read(source) for _ in range(times)]), write)


def packed(layout: str, make: Callable[[Any], Any] | None = None) -> WireType:
    """A number as `struct` spells it; or with `make`, a tuple of them."""
    form = struct.Struct(layout)
    pack, unpack, size = form.pack, form.unpack, form.size
    count = len(unpack(bytes(size)))
    if make:
        return WireType(
            lambda source: make(unpack(source.take(size))),
            lambda out, values: out.data.extend(pack(*values[:count])),
        )
    return WireType(
        lambda source: unpack(source.take(size))[0], lambda out, value: out.data.extend(pack(value))
    )


def fraction(steps: int, low: int = 0) -> WireType:
    """A real number in one byte, `steps` to the unit, clamped to `low` and 255 steps more."""

    def write(out: Writer, value: float) -> None:
        out.byte(round(min(low + 255, max(low, value * steps))))

    return WireType(lambda source: (source.char() if low else source.byte()) / steps, write)


Byte = Annotated[int, WireType(Reader.byte, Writer.byte)]
Flag = Annotated[bool, WireType(lambda source: bool(source.byte()), Writer.byte)]
Short = Annotated[int, WireType(Reader.short, Writer.short)]
Word = Annotated[int, WireType(Reader.word, Writer.short)]
Long = Annotated[int, WireType(Reader.long, Writer.long)]
Single = Annotated[float, WireType(Reader.single, Writer.single)]
Double = Annotated[float, packed("<d")]
Share = Annotated[float, fraction(255)]  # 0 to 1
String = Annotated[str, WireType(Reader.string, Writer.string)]
Blob = Annotated[bytes, WireType(Reader.blob, Writer.blob)]
Position = Annotated[Vec3, WireType(Reader.position, Writer.position)]
Angles = Annotated[Vec3, repeated(WireType(Reader.angle, Writer.angle), 3, Vec3._make)]
Drift = Annotated[Vec3, repeated(fraction(16, -128), 3, Vec3._make)]  # up to 8 each way
Exact = Annotated[Vec3, packed("<3d", Vec3._make)]
Pair = Annotated[tuple[float, float], packed("<2d", tuple)]
Colour = Annotated[tuple[float, float, float, float], repeated(fraction(255), 4)]  # RGBA, 0 to 1
