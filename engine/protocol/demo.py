"""Quake's .dem files: what a server sent, written down.

A line of text gives a CD track to play in place of the levels' own, or -1. Then each block is a
32-bit size, the view's three angles as floats, and that many bytes of messages.
"""

import io
import math
import struct
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

from engine.protocol import codec, messages
from engine.protocol.codec import Message
from engine.protocol.dialect import (
    FITZQUAKE,
    LONG_COORDS,
    NETQUAKE,
    RMQ_FLOAT_COORDS,
    RMQ_VERSION,
    ProtocolError,
    protocol_for,
)
from engine.protocol.entities import EntityUpdates, encode_entities, remember_baseline
from engine.protocol.events import AmbientSound
from engine.protocol.level import Baseline, ServerInfo, StaticEntity
from engine.protocol.messages import Disconnect, Nop, Signon, Time
from engine.protocol.own import LateModel, LateSound
from engine.protocol.wire import Writer
from engine.system.errors import BadFileError, log
from engine.values.vec import ZERO, Vec3

_BLOCK = struct.Struct("<i3f")
_LONGEST_TRACK_LINE = 13
LARGEST_BLOCK = 1 << 20
_ROOMY_BLOCK = 7000  # the original Quake reads 8,000 bytes at most
_SPARE_ROOM = 4000  # bytes, for some two hundred late names
_NARROW_PRECACHE = 255
_LEFT_OUT = frozenset({Signon, Disconnect, *codec.OWN.values()})
# What is still true later in a level: for how many first fields is only the latest kept?
_LASTING: dict[type, int] = {
    **dict.fromkeys((messages.SetView, messages.Music, messages.Fog, messages.Skybox), 0),
    **dict.fromkeys((messages.Intermission, messages.Finale, messages.Cutscene), 0),
    **dict.fromkeys((Baseline, messages.LightStyle, messages.UpdateName), 1),
}
_ADDING_UP = frozenset({StaticEntity, AmbientSound, LateModel, LateSound})


class Block(NamedTuple):
    """One packet, and where the player looked when it came."""

    angles: Vec3
    packet: bytes


def read_demo(data: bytes, name: str) -> list[Block]:
    """A demo's blocks. One that was cut off, as by a crash, plays as far as it goes."""
    at = data.find(b"\n", 0, _LONGEST_TRACK_LINE) + 1
    if not at or not data[:at].strip().removeprefix(b"-").isdigit():
        raise BadFileError(name, "is not a Quake demo")
    blocks = []
    while at + _BLOCK.size <= len(data):
        size, *angles = _BLOCK.unpack_from(data, at)
        if not 0 <= size <= LARGEST_BLOCK or not all(map(math.isfinite, angles)):
            raise BadFileError(name, f"is damaged at byte {at}")
        at += _BLOCK.size + size
        if at <= len(data) and not codec.is_own(packet := data[at - size : at]):
            blocks.append(Block(Vec3(*angles), packet))
    if not blocks:
        raise BadFileError(name, "holds no messages")
    if at != len(data):
        log.warning("%s: is cut short", name)
    return blocks


def forced_track(data: bytes) -> int | None:
    """The music that a demo's author chose, if any. `read_demo` has passed the data."""
    track = int(data[: data.index(b"\n")])
    return None if track == -1 else track % 256


def first_map(blocks: list[Block]) -> str:
    """The name of the map on which a demo begins."""
    parser = codec.Parser()
    for block in blocks:
        for message in parser.parse(block.packet):
            if isinstance(message, ServerInfo):
                return message.models[0]
    raise ProtocolError("holds no level")


class Opening:
    """The messages that a demo started now would need of those that have gone by."""

    def __init__(self) -> None:
        self._kept: dict[object, Message] = {}

    def hear(self, message: Message) -> None:
        kind = type(message)
        if kind is ServerInfo:
            self._kept = {kind: message}
        elif kind in _ADDING_UP:
            self._kept[len(self._kept)] = message
        elif kind in _LASTING:
            self._kept[kind, message[: _LASTING[kind]]] = message

    def messages(self) -> list[Message]:
        return list(self._kept.values())


class Recorder:
    """Writes messages down as any Quake engine expects them.

    It leaves out our own, adds Quake's handshake, lists late models and sounds with the
    others, and spells protocol 16, which only we know, as 999. The file is a whole demo after
    every update, so a crash loses only the last. For that, a block of no-ops follows each
    level's lists, and they grow into it.
    """

    def __init__(self, file: BinaryIO) -> None:
        """`file` is empty, and can be read too."""
        self._file = file
        file.write(b"-1\n")
        self._info: ServerInfo | None = None
        self._info_at = self._info_room = 0  # where in the file, and how many bytes
        self._protocol = NETQUAKE
        self._angles, self._block = ZERO, Writer(self._protocol)  # the one being filled
        self._baselines = codec.Parser().baselines
        self._signed_on = False

    def add(self, heard: Iterable[Message], angles: Vec3) -> None:
        """Write down what came. All before the first `ServerInfo` is ignored."""
        for message in heard:
            if isinstance(message, ServerInfo):
                self._start_level(message)
            elif isinstance(message, LateModel | LateSound):
                self._precache(message)
            elif self._info and type(message) not in _LEFT_OUT:
                self._write(message, angles)

    def finish(self) -> None:
        """Write what is left. The file stays open."""
        self._new_block(ZERO).data += codec.encode(Disconnect())
        self._new_block(ZERO)

    def _start_level(self, info: ServerInfo) -> None:
        self._protocol = info.protocol
        if info.protocol == LONG_COORDS:
            self._protocol = protocol_for(RMQ_VERSION, RMQ_FLOAT_COORDS)
        self._info = info._replace(protocol=self._protocol)
        self._baselines = codec.Parser().baselines
        self._signed_on = False
        self._new_block(ZERO)
        self._info_at, self._info_room = self._file.tell(), 0
        self._write_info(self._info)

    def _precache(self, late: LateModel | LateSound) -> None:
        if self._info is None:
            return
        if isinstance(late, LateModel):
            self._info = self._info._replace(models=(*self._info.models, late.name))
        else:
            self._info = self._info._replace(sounds=(*self._info.sounds, late.name))
        self._write_info(self._info)

    def _write(self, message: Message, angles: Vec3) -> None:
        if isinstance(message, Time) and not self._signed_on:
            self._signed_on = True
            for stage in (2, 3):
                self._new_block(angles).data += codec.encode(Signon(stage))
        out = self._block
        if isinstance(message, Time) or len(out.data) > _ROOMY_BLOCK:
            out = self._new_block(angles)
        if isinstance(message, EntityUpdates):
            out.data += encode_entities(message.states, self._baselines, self._protocol)
            return
        if isinstance(message, Baseline):
            remember_baseline(self._baselines, message)
        codec.write(message, out)

    def _new_block(self, angles: Vec3) -> Writer:
        if self._block.data:
            self._file.write(_block(self._angles, bytes(self._block.data)))
            self._file.flush()
        self._angles, self._block = angles, Writer(self._protocol)
        return self._block

    def _write_info(self, info: ServerInfo) -> None:
        if not info.protocol.wide and max(len(info.models), len(info.sounds)) > _NARROW_PRECACHE:
            self._protocol = FITZQUAKE  # which reads all that has been written in protocol 15
            info = info._replace(protocol=FITZQUAKE)
        block, file = _block(ZERO, codec.encode(info) + codec.encode(Signon(1))), self._file
        moved = b""
        if len(block) + _BLOCK.size >= self._info_room:
            file.seek(self._info_at + self._info_room)
            moved, self._info_room = file.read(), len(block) + _BLOCK.size + _SPARE_ROOM
        spare = codec.encode(Nop()) * (self._info_room - len(block) - _BLOCK.size)
        file.seek(self._info_at)
        file.write(block + _block(ZERO, spare) + moved)
        file.seek(0, io.SEEK_END)


def _block(angles: Vec3, packet: bytes) -> bytes:
    return _BLOCK.pack(len(packet), *angles) + packet
