"""Messages to bytes and back. A message starts with a byte that says which it is."""

import functools
import typing
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from engine.protocol import client_data, events, game_stats, level, messages, own
from engine.protocol.codes import MAX_ENTITIES
from engine.protocol.dialect import NETQUAKE, Protocol, ProtocolError
from engine.protocol.entities import ENTITY_STATE, IS_UPDATE, read_entities, remember_baseline
from engine.protocol.wire import Reader, WireType, Writer

Message = tuple[Any, ...]

QUAKE: Mapping[int, type] = {
    1: messages.Nop,
    2: messages.Disconnect,
    3: messages.UpdateStat,
    4: messages.Version,
    5: messages.SetView,
    7: messages.Time,
    8: messages.Print,
    9: messages.StuffText,
    10: messages.SetAngle,
    12: messages.LightStyle,
    13: messages.UpdateName,
    14: messages.UpdateFrags,
    16: messages.StopSound,
    17: messages.UpdateColours,
    18: messages.Particles,
    19: messages.Damage,
    24: messages.SetPause,
    25: messages.Signon,
    26: messages.CentrePrint,
    27: messages.KilledMonster,
    28: messages.FoundSecret,
    30: messages.Intermission,
    31: messages.Finale,
    32: messages.Music,
    33: messages.SellScreen,
    34: messages.Cutscene,
    37: messages.Skybox,
    40: messages.BonusFlash,
    41: messages.Fog,
    52: messages.Achievement,
}
OWN: Mapping[int, type] = {
    100: own.Move,
    101: own.PlayerState,
    102: own.PhysicsProfile,
    103: own.NearbyBodies,
    104: own.ExactAngle,
    105: own.LateModel,
    106: own.LateSound,
    107: own.HudText,
    108: own.HudBar,
    109: own.HudPicture,
    110: own.HudRemove,
    111: own.Lines,
    113: own.Zones,
    114: own.CourseInfo,
    115: own.RunClock,
    116: own.RunSplit,
    117: own.RunResult,
    118: own.RunRemark,
    119: own.GhostRun,
    120: own.RunTeleports,
}
_LOBBY_NEWS = 54, 55  # the re-release's, with no content
# These messages have several forms, so they write themselves.
_IRREGULAR: Mapping[int, Callable[[Reader, int], Message]] = {
    level.SERVER_INFO: level.read_server_info,
    level.STATIC: level.read_static,
    level.WIDE_STATIC: level.read_static,
    level.BASELINE: level.read_baseline,
    level.WIDE_BASELINE: level.read_baseline,
    events.SOUND: events.read_sound,
    events.LOCAL_SOUND: events.read_local_sound,
    events.AMBIENT: events.read_ambient,
    events.WIDE_AMBIENT: events.read_ambient,
    events.TEMP_ENTITY: events.read_temp_entity,
    client_data.CLIENT_DATA: client_data.read_client_data,
    game_stats.STUFF_TEXT: game_stats.read_stuff_text,
    **dict.fromkeys(_LOBBY_NEWS, lambda *_: messages.Nop()),
}
_OPCODES = {kind: opcode for table in (QUAKE, OWN) for opcode, kind in table.items()}


def is_own(packet: bytes) -> bool:
    """Whether a packet holds our messages, as opposed to Quake's. It never holds both."""
    return bool(packet) and packet[0] in OWN


def write(message: Message, out: Writer) -> None:
    """Append any message but entity updates, which `encode_entities` writes."""
    opcode = _OPCODES.get(type(message))
    if opcode is None:
        typing.cast(Any, message).write(out)
        return
    out.data.append(opcode)
    for index, (_, write_field) in enumerate(_layout(type(message))):
        write_field(out, message[index])


def encode(message: Message, protocol: Protocol = NETQUAKE) -> bytes:
    """One message's bytes. Our own are the same in every protocol."""
    out = Writer(protocol)
    write(message, out)
    return bytes(out.data)


def parse_own(packet: bytes) -> Iterator[Message]:
    """The messages in a packet of our own, such as all that a client sends."""
    source = Reader(packet)
    while source.at < len(packet):
        yield _read_regular(source, source.byte(), OWN)


def read_quake(source: Reader) -> Message:
    """The next of Quake's messages, unless it is an entity update."""
    if (opcode := source.byte()) in _IRREGULAR:
        return _IRREGULAR[opcode](source, opcode)
    return _read_regular(source, opcode, QUAKE)


class Parser:
    """Reads what a server sends, which takes remembering its protocol and baselines."""

    def __init__(self) -> None:
        self.protocol = NETQUAKE
        self.baselines = np.zeros(MAX_ENTITIES, ENTITY_STATE)

    def parse(self, packet: bytes) -> Iterator[Message]:
        """The messages in a packet. Raises `ProtocolError` on reaching a damaged one."""
        return parse_own(packet) if is_own(packet) else self._parse_quake(packet)

    def _parse_quake(self, packet: bytes) -> Iterator[Message]:
        source = Reader(packet, self.protocol)
        while source.at < len(packet):
            if packet[source.at] & IS_UPDATE:
                yield read_entities(source, self.baselines)
            else:
                yield self._note(read_quake(source))

    def _note(self, message: Message) -> Message:
        if isinstance(message, level.ServerInfo):
            self.protocol = message.protocol
            self.baselines = np.zeros(MAX_ENTITIES, ENTITY_STATE)
        elif isinstance(message, level.Baseline):
            remember_baseline(self.baselines, message)
        return message


def _read_regular(source: Reader, opcode: int, table: Mapping[int, type]) -> Message:
    kind = table.get(opcode)
    if kind is None:
        raise ProtocolError(f"unknown message {opcode}")
    return tuple.__new__(kind, [read(source) for read, _ in _layout(kind)])


@functools.cache
def _layout(kind: type) -> list[WireType]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return [hint.__metadata__[0] for hint in hints.values()]
