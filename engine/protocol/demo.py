"""Quake's .dem files: what a server sent, written down.

A line of text gives a CD track to play in place of the levels' own, or -1. Then each block is a
32-bit size, the view's three angles as floats, and that many bytes of messages.

In ours, each level's first message is followed by a stamp, `//foreshock IDENTITY NAME`: the map's
identity and the name that the demo was given. Another, `//physics NAME CHANGES`, gives each
physics profile as it comes into play. To any Quake engine those are comments.
"""

import io
import math
import re
import struct
from array import array
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from engine.jit import Array
from engine.protocol import codec
from engine.protocol.codec import Message
from engine.protocol.codes import MAX_ENTITIES
from engine.protocol.dialect import (
    FITZQUAKE,
    LONG_COORDS,
    NETQUAKE,
    RMQ_FLOAT_COORDS,
    RMQ_VERSION,
    protocol_for,
)
from engine.protocol.entities import ENTITY_STATE, EntityUpdates, encode_entities, remember_baseline
from engine.protocol.level import Baseline, ServerInfo
from engine.protocol.messages import Disconnect, Nop, Signon, Time
from engine.protocol.own import LateModel, LateSound
from engine.protocol.wire import Writer
from engine.system.errors import BadFileError, log
from engine.values.vec import ZERO, Vec3

STAMP = re.compile(r"//foreshock (?P<identity>[0-9a-f]{64}) (?P<name>\S*)\n")
PHYSICS = re.compile(r"//physics (?P<name>\S+) (?P<changes>\S*)\n")  # both quoted as in a URL
CAMERA = "//camera"  # stuffed text: X Y Z PITCH YAW ROLL, or nothing for the player's own eyes
BLOCK = np.dtype([("start", "i4"), ("end", "i4"), ("angles", "f4", 3)])  # a packet, and the view
MOST_BLOCKS = 1 << 22  # 15 hours at 72 frames a second

_BLOCK = struct.Struct("<i3f")
_ANGLES_SIZE = BLOCK["angles"].itemsize
_LONGEST_TRACK_LINE = 13
LARGEST_BLOCK = 1 << 20
_ROOMY_BLOCK = 7000  # the original Quake reads 8,000 bytes at most
_SPARE_ROOM = 4000  # bytes, for some two hundred late names
_NARROW_PRECACHE = 255
_LEFT_OUT = frozenset({Signon, Disconnect, *codec.OWN.values()})


def read_blocks(data: bytes, name: str) -> Array:
    """A demo's BLOCK records. One that was cut off, as by a crash, plays as far as it goes."""
    at = data.find(b"\n", 0, _LONGEST_TRACK_LINE) + 1
    if not at or not data[:at].strip().removeprefix(b"-").isdigit():
        raise BadFileError(name, "is not a Quake demo")
    rows, head, length = array("i"), _BLOCK.size, len(data)
    while at + head <= length:
        size, pitch, yaw, roll = _BLOCK.unpack_from(data, at)
        if not (0 <= size <= LARGEST_BLOCK and math.isfinite(pitch + yaw + roll)):
            raise BadFileError(name, f"is damaged at byte {at}")
        start, at = at + head, at + head + size
        if size and at <= length and data[start] not in codec.OWN:
            rows.extend((start, at))
            rows.frombytes(data[start - _ANGLES_SIZE : start])
            if len(rows) * rows.itemsize > MOST_BLOCKS * BLOCK.itemsize:
                raise BadFileError(name, f"has more than {MOST_BLOCKS:,} blocks")
    if not rows:
        raise BadFileError(name, "holds no messages")
    if at != length:
        log.warning("%s: is cut short", name)
    return np.frombuffer(rows, BLOCK)


def forced_track(data: bytes) -> int | None:
    """The music that a demo's author chose, if any. `read_blocks` has passed the data."""
    track = int(data[: data.index(b"\n")])
    return None if track == -1 else track % 256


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
        self._baselines = np.zeros(MAX_ENTITIES, ENTITY_STATE)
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
        self._baselines = np.zeros(MAX_ENTITIES, ENTITY_STATE)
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
            if self._info and not self._protocol.wide and _has_wide_looks(message.states):
                self._write_info(self._info, widen=True)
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

    def _write_info(self, info: ServerInfo, *, widen: bool = False) -> None:
        widen |= max(len(info.models), len(info.sounds)) > _NARROW_PRECACHE
        if widen and not info.protocol.wide:
            self._protocol = FITZQUAKE  # which reads all that has been written in protocol 15
            info = self._info = info._replace(protocol=FITZQUAKE)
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


def _has_wide_looks(states: Array) -> bool:
    """Whether protocol 15 would lose something of them."""
    is_faded = (states["alpha"] > 0) & (states["alpha"] < 1)
    return bool((is_faded | (states["scale"] > 0) | (states["frame"] > _NARROW_PRECACHE)).any())
