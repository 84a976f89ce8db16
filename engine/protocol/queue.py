"""The queue between client and server: packets of bytes, in order, never lost."""

from collections import deque
from collections.abc import Callable

_Lane = deque[tuple[float, bytes]]  # packets with the times at which they were sent
_CLOCK_ROUNDING = 1e-9  # a delay of whole ticks must not depend on how their sum rounds


class Link:
    """Two ends and the delay between them."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.latency = 0.0  # seconds there and back
        up: _Lane = deque()
        down: _Lane = deque()
        self.client = End(self, outgoing=up, incoming=down)
        self.server = End(self, outgoing=down, incoming=up)

    def clear(self) -> None:
        """Forget what is on its way."""
        self.client.incoming.clear()
        self.server.incoming.clear()


class End:
    """One side of a link."""

    def __init__(self, link: Link, outgoing: _Lane, incoming: _Lane) -> None:
        self._link = link
        self._outgoing = outgoing
        self.incoming = incoming

    def send(self, packet: bytes) -> None:
        """Put a packet on its way."""
        if packet:
            self._outgoing.append((self._link.clock(), bytes(packet)))

    def receive(self) -> list[bytes]:
        """The packets that have arrived."""
        latest = self._link.clock() - self._link.latency / 2 + _CLOCK_ROUNDING
        packets = []
        while self.incoming and self.incoming[0][0] <= latest:
            packets.append(self.incoming.popleft()[1])
        return packets
