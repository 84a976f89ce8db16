"""One pass over a demo finds its clock, its levels, the player's path, and all that lasts.

Nearly all of a demo is updates and passing effects, which a kernel skims. It stops at any other
message, for Python to read. It is not told the sizes of effects: the first of each form that
Python reads teaches it.
"""

import bisect
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Annotated

import numpy as np

from engine.jit import Array, array_of, kernel
from engine.map.map import Map
from engine.protocol import events, messages
from engine.protocol.client_data import CLIENT_DATA, skim_client_data
from engine.protocol.codec import Message, encode, read_quake
from engine.protocol.codes import MAX_ENTITIES
from engine.protocol.demo import BLOCK, PHYSICS, STAMP, forced_track, read_blocks
from engine.protocol.dialect import IEEE, Coding, Protocol, ProtocolError, restore
from engine.protocol.entities import (
    ENTITY_STATE,
    IS_UPDATE,
    EntityStates,
    Packet,
    decode_entities,
    read_entities,
    remember_baseline,
)
from engine.protocol.level import Baseline, ServerInfo
from engine.protocol.opening import Opening
from engine.protocol.wire import Reader
from engine.system.errors import BadFileError, log
from engine.values.entity_numbers import PLAYER

MOST_LEVELS = 4096
# What a block says of the player. The time is the server's, and NaN if the block has none.
MOTION = np.dtype(
    [
        ("time", "f8"),
        ("origin", "f8", 3),
        ("velocity", "i2", 3),
        *((name, "?") for name in ("on_ground", "in_water", "has_origin")),
    ],
    align=True,
)
_LONGEST_GAP = 0.5  # seconds; the recording machine stalled
_TIME, _TIME_SIZE = encode(messages.Time(0))[0], len(encode(messages.Time(0)))
_TEXT = -1  # in place of a size
_TEXTS = frozenset({messages.Print, messages.CentrePrint})
# Passing messages whose first two bytes decide their size.
_EFFECTS = frozenset(
    {messages.Nop, messages.Particles, messages.Damage, messages.StopSound, messages.BonusFlash}
    | {events.Sound, events.PointEffect, events.Beam, events.ColouredExplosion}
)
_ENDINGS = frozenset({messages.Intermission, messages.Finale})


class DemoLevel:
    """One visit to a map. Places in the demo are numbers of blocks."""

    def __init__(self, info: ServerInfo, first: int) -> None:
        self.info, self.first, self.end = info, first, first
        self.identity = ""  # of its map, if we recorded it
        self.physics: set[tuple[str, str]] = set()  # each PHYSICS stamp's name and changes
        self.player = 0  # the first entity whose eyes are used
        self.exit: int | None = None  # where its intermission begins
        self._history: dict[object, list[tuple[int, int, Message]]] = defaultdict(list)
        self._count = 0

    @property
    def map(self) -> str:
        return PurePosixPath(self.info.models[0].lower()).stem

    def fits(self, level: Map) -> bool:
        """Whether it was recorded on that very map. Other engines tell only its brush models."""
        if self.identity:
            return self.identity in level.fingerprints
        gained = len(level.models) - 1 - sum(name.startswith("*") for name in self.info.models)
        earlier_versions = set(level.fingerprints) - {level.identity, level.checksum}
        return gained == 0 or (gained > 0 and bool(earlier_versions))

    def keep(self, block: int, lasting: dict[object, Message]) -> None:
        """Add what `Opening.hear` has given."""
        for key, message in lasting.items():
            self._count += 1
            self._history[key].append((block, self._count, message))

    def opening(self, block: int) -> list[tuple[int, Message]]:
        """What still holds of the messages before that block, in order, each with its own."""
        places = ((each, bisect.bisect(each, (block,))) for each in self._history.values())
        latest = sorted(each[place - 1] for each, place in places if place)
        return [(at, message) for at, _, message in latest]


class DemoIndex:
    """A demo that is damaged ends at the damage, with a warning."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name, self._data = name, data
        self.blocks, self.forced_track = read_blocks(data, name), forced_track(data)
        self.motions = np.zeros(len(self.blocks), MOTION)
        self.motions["time"] = np.nan
        self.levels: list[DemoLevel] = []
        count, damage = self._scan()
        if not self.levels or count <= self.levels[0].first:
            raise BadFileError(name, damage or "holds no level")
        if damage:
            log.warning("%s: %s", name, damage)
        self.blocks, self.motions = self.blocks[:count], self.motions[:count]
        ends = [level.first for level in self.levels[1:]] + [count]
        for level, end in zip(self.levels, ends, strict=True):
            level.end = end
        self.clock = _clock(self.motions["time"])  # when each block has been shown in full

    def packet(self, block: int) -> bytes:
        return self._data[self.blocks["start"].item(block) : self.blocks["end"].item(block)]

    def level_at(self, block: int) -> DemoLevel:
        return self.levels[max(bisect.bisect(self.levels, block, key=lambda it: it.first) - 1, 0)]

    def server_time(self, block: int) -> float:
        """The level's clock once that block has been heard."""
        times = self.motions["time"][self.level_at(block).first : block + 1]
        return next((float(time) for time in times[::-1] if not np.isnan(time)), 0.0)

    def _scan(self) -> tuple[int, str]:
        """How many blocks are whole, and what is wrong with the next."""
        data, source, opening = np.frombuffer(self._data, np.uint8), Reader(b""), Opening()
        baselines, states = np.zeros((2, MAX_ENTITIES), ENTITY_STATE)
        learnt: dict[Protocol, Array] = defaultdict(lambda: np.zeros((256, 256), np.int8))
        block, at, read, known = 0, 0, -1, 0
        while True:
            protocol, player = source.protocol, self.levels[-1].player if self.levels else 0
            codings, sizes = (protocol.coord, protocol.angle), learnt[protocol]
            tables = self.blocks, self.motions, sizes, baselines, states
            block, at = _skim(data, block, at, *tables, player or PLAYER, *codings)
            if block == len(self.blocks):
                return block, ""
            if block != read:
                read, source.data = block, self.packet(block)
                start = self.blocks["start"].item(block)
            source.at = at - start
            try:
                if data[at] & IS_UPDATE:
                    read_entities(source, baselines)  # for its error
                message = read_quake(source)
                if type(message) is Baseline:
                    remember_baseline(baselines, message)
                    known = max(known, message.entity + 1)
            except ProtocolError as error:
                return block, f"is damaged at byte {at}: {error}"
            if type(message) in _TEXTS:
                sizes[data[at]] = _TEXT
            elif type(message) in _EFFECTS:
                sizes[data[at], data[min(at + 1, len(data) - 1)]] = start + source.at - at
            elif type(message) is ServerInfo:
                baselines[:known], known = 0, 0
            self._note(block, message, opening)
            at = start + source.at

    def _note(self, block: int, message: Message, opening: Opening) -> None:
        if isinstance(message, ServerInfo):
            if len(self.levels) == MOST_LEVELS:
                raise BadFileError(self.name, f"changes level more than {MOST_LEVELS:,} times")
            self.levels.append(DemoLevel(message, block))
        if not self.levels:
            return
        level = self.levels[-1]
        level.keep(block, opening.hear(message))
        if isinstance(message, messages.SetView):
            level.player = level.player or message.entity
        elif isinstance(message, messages.StuffText) and (stamp := STAMP.fullmatch(message.text)):
            level.identity = stamp["identity"]
        elif isinstance(message, messages.StuffText) and (stamp := PHYSICS.fullmatch(message.text)):
            level.physics.add((stamp["name"], stamp["changes"]))
        elif type(message) in _ENDINGS and level.exit is None:
            level.exit = block


def _clock(times: Array) -> Array:
    """It starts at 0 and runs on through changes of level."""
    updates, steps = np.flatnonzero(~np.isnan(times)), np.zeros(len(times))
    steps[updates[1:]] = np.diff(times[updates]).clip(0.0, _LONGEST_GAP)
    return steps.cumsum()


@kernel
def _skim(
    data: Packet,
    block: int,
    at: int,
    blocks: Annotated[Array, array_of(BLOCK)],
    motions: Annotated[Array, array_of(MOTION)],
    sizes: Annotated[Array, array_of(np.int8, 2)],
    baselines: EntityStates,
    states: EntityStates,
    player: int,
    coord: Coding,
    angle: Coding,
) -> tuple[int, int]:
    """Go on to the first message that it cannot pass, and give its block and its place."""
    while block < len(blocks):
        packet, motion = data[: blocks[block].end], motions[block]
        at = max(at, blocks[block].start)
        while at < len(packet):
            opcode = packet[at]
            end = at + sizes[opcode, data[min(at + 1, len(data) - 1)]]
            if opcode & IS_UPDATE:
                end, count = decode_entities(packet, at, baselines, coord, angle, states)
                end = end if count >= 0 else at
                for index in range(count):
                    if states[index].number == player:
                        motion.has_origin = True
                        for axis in range(3):
                            motion.origin[axis] = states[index].origin[axis]
            elif opcode == CLIENT_DATA:
                end = skim_client_data(packet, at, motion)
            elif opcode == _TIME and at + _TIME_SIZE <= len(packet):
                end, bits = at + _TIME_SIZE, 0
                for index in range(4):
                    bits |= int(packet[at + 1 + index]) << 8 * index
                motion.time = restore(bits, (4, IEEE))
            elif end == at + _TEXT:
                end = at + 2
                while end <= len(packet) and packet[end - 1]:
                    end += 1
            if not at < end <= len(packet):
                return block, at
            at = end
        block += 1
    return block, at
