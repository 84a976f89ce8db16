"""A demo's place in time: which packets are due, and where the view is between two of them."""

import struct
from collections.abc import Iterator

from engine.protocol.codec import encode
from engine.protocol.demo import Block
from engine.protocol.messages import Time
from engine.values.vec import ZERO, Vec3

_TIME = struct.Struct("<cf")
_TIME_OPCODE = encode(Time(0))[:1]
_LONGEST_GAP = 0.5  # seconds; the recording machine stalled


class Playback:
    """Its clock starts at 0 and runs on through changes of level."""

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._ends = _timeline(blocks)
        self.duration = self._ends[-1]
        self.rewind()

    def rewind(self) -> None:
        """Go back to before the first packet."""
        self.position = 0.0
        self._next = 0
        self._span = 0.0, 0.0  # of the last update that was due
        self._angles = ZERO, ZERO

    @property
    def finished(self) -> bool:
        return self.position >= self.duration and self._next == len(self._blocks)

    @property
    def next_update(self) -> float:
        """The position at which exactly one more update has been shown."""
        ahead = (self._ends[index] for index in range(self._next, len(self._ends)))
        return next((end for end in ahead if end > self._span[1]), self.duration)

    @property
    def fraction(self) -> float:
        """How far it is from the update before the last to the last."""
        begins, ends = self._span
        return min((self.position - begins) / (ends - begins), 1.0) if ends > begins else 1.0

    @property
    def angles(self) -> Vec3:
        """Where the recorded player looks."""
        before, after = self._angles
        turn = Vec3(*((angle + 180) % 360 - 180 for angle in after - before))
        return before + turn * self.fraction

    def advance_to(self, position: float) -> Iterator[bytes]:
        """Move forwards, and give the packets that are due by then."""
        self.position = min(max(position, self.position), self.duration)
        while self._next < len(self._blocks):
            block, ends = self._blocks[self._next], self._ends[self._next]
            if ends > self._span[1]:
                if self.position <= self._span[1] and self._span[1] > 0:
                    return
                before = self._angles[1] if self._span[1] else block.angles
                self._span, self._angles = (self._span[1], ends), (before, block.angles)
            self._next += 1
            yield block.packet

    def cut(self) -> None:
        """End with the packets given so far."""
        del self._blocks[self._next :], self._ends[self._next :]
        self.position = self.duration = self._span[1]


def _timeline(blocks: list[Block]) -> list[float]:
    """When each block has been shown in full. An update always opens with the server's time."""
    ends, clock, last = [], 0.0, None
    for _, packet in blocks:
        if packet.startswith(_TIME_OPCODE) and len(packet) >= _TIME.size:
            time = _TIME.unpack_from(packet)[1]
            if last is not None and time > last:
                clock += min(time - last, _LONGEST_GAP)
            last = time
        ends.append(clock)
    return ends
