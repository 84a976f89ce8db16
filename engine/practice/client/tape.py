"""Keeps the server's packets as they came, so that a record can be made a demo afterwards.

That costs a tick next to nothing. The work of writing a demo is spread over the frames that follow.
"""

import copy
import io
import struct
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from engine.client.client import Client
from engine.client.recording import stamped
from engine.protocol.codec import Message, Parser, encode, is_own
from engine.protocol.demo import Recorder
from engine.protocol.level import ServerInfo
from engine.protocol.own import LateModel, LateSound, PhysicsProfile
from engine.system.errors import UserError, log
from engine.system.stored import store
from engine.values.vec import Vec3

_PIECE_SECONDS, _MOST_PIECES = 4.0, 900  # an hour of a level
_MARGIN_SECONDS = 2.0  # of a demo, before the start and after the finish
_SECONDS_A_FRAME = 0.002
_KEPT_OWN = LateModel, LateSound, PhysicsProfile  # of our own messages, those that a demo needs
_HEAD = struct.Struct("<I3f")  # before a packet: its size, and the view


class _Piece(NamedTuple):
    """A demo can begin with any."""

    time: float
    identity: str  # of the map
    parser: Parser
    opening: list[Message]
    packets: bytearray


class Tape:
    """It holds the running level, and those before it in an episode."""

    def __init__(self, client: Client) -> None:
        self._client, self._time = client, 0.0
        self._levels: list[deque[_Piece]] = []  # none while it is off
        self._jobs: deque[Iterator[bool]] = deque()  # each says whether it has more to do now
        client.packet_watchers.append(self._hear)

    def begin_level(self, earlier: int | None) -> None:
        """Keep so many levels before it. None turns the tape off."""
        level = deque[_Piece](maxlen=_MOST_PIECES)
        self._levels = [] if earlier is None else [*self._levels[:earlier], level]

    def keep(self, path: Path, seconds: float | None, is_wanted: Callable[[], bool]) -> None:
        """Write a demo of the last so many seconds of this level, or else of all the levels."""
        if self._levels:
            since = self._time - seconds - _MARGIN_SECONDS if seconds else 0.0
            levels = self._levels[-1:] if seconds else self._levels
            self._jobs.append(self._write(path, levels, since, self._time, is_wanted))

    def poll(self) -> None:
        """Call this on every frame."""
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        while self._jobs and time.perf_counter() < deadline:
            if (is_busy := next(self._jobs[0], None)) is None:
                self._jobs.popleft()
            elif not is_busy:
                return

    def finish(self) -> None:
        self.begin_level(None)
        while self._jobs:
            self.poll()

    def _hear(self, packet: bytes, heard: list[Message]) -> None:
        client, world = self._client, self._client.world
        if not (self._levels and world):
            return
        pieces, self._time = self._levels[-1], world.time
        if any(type(each) is ServerInfo for each in heard):
            pieces.clear()
            pieces.append(_Piece(0.0, world.map.identity, Parser(), [], bytearray()))
        if not pieces:
            return
        own = (encode(each) for each in heard if type(each) in _KEPT_OWN)
        for kept in own if is_own(packet) else (packet,):
            pieces[-1].packets.extend(_HEAD.pack(len(kept), *client.input.angles) + kept)
        if world.time > pieces[-1].time + _PIECE_SECONDS:
            state = copy.copy(client.parser), client.recorder.opening.messages()
            pieces.append(_Piece(world.time, world.map.identity, *state, bytearray()))

    def _write(
        self,
        path: Path,
        levels: list[deque[_Piece]],
        since: float,
        finished: float,
        is_wanted: Callable[[], bool],
    ) -> Iterator[bool]:
        while self._levels and self._levels[-1] is levels[-1]:
            if self._time > finished + _MARGIN_SECONDS:
                break
            yield False
        recorder, kept = Recorder(file := io.BytesIO()), [list(pieces) for pieces in levels]
        try:
            for pieces in filter(None, kept):
                first = max((n for n, it in enumerate(pieces) if it.time <= since), default=0)
                for heard, angles in _replay(pieces[first:]):
                    recorder.add(stamped(heard, pieces[0].identity, path.stem), angles)
                    yield True
            recorder.finish()
            if is_wanted():
                store(path, file.getvalue())
        except UserError as error:
            log.warning("the record's demo is not kept: %s", error)


def _replay(pieces: list[_Piece]) -> Iterator[tuple[list[Message], Vec3]]:
    parser, opening = copy.copy(pieces[0].parser), pieces[0].opening
    for piece in pieces:
        data, at = bytes(piece.packets), 0
        while at < len(data):
            size, *angles = _HEAD.unpack_from(data, at)
            at += _HEAD.size + size
            yield [*opening, *parser.parse(data[at - size : at])], Vec3(*angles)
            opening = []
