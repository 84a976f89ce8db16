"""The messages that open a level. Their bytes depend on the protocol and on their values."""

from typing import NamedTuple

from engine.protocol.codes import MAX_PRECACHE
from engine.protocol.dialect import (
    RMQ_VERSION,
    Protocol,
    ProtocolError,
    protocol_for,
    quantise_alpha,
    restore_alpha,
)
from engine.protocol.wire import Reader, Writer
from engine.values.vec import ZERO, Vec3

SERVER_INFO = 11
STATIC, WIDE_STATIC = 20, 43
BASELINE, WIDE_BASELINE = 22, 42
_LARGE_MODEL, _LARGE_FRAME, _ALPHA, _SCALE = 1, 2, 4, 8
SCALE_STEPS = 16


class ServerInfo(NamedTuple):
    """Starts a level. The first name of each list has index 1; the first model is the map."""

    protocol: Protocol
    title: str
    models: tuple[str, ...]
    sounds: tuple[str, ...]
    max_clients: int = 1
    deathmatch: bool = False

    def write(self, out: Writer) -> None:
        out.protocol = self.protocol
        out.byte(SERVER_INFO)
        out.long(self.protocol.version)
        if self.protocol.version == RMQ_VERSION:
            out.long(self.protocol.flags)
        out.byte(self.max_clients)
        out.byte(self.deathmatch)
        for text in (self.title, *self.models, "", *self.sounds, ""):
            out.string(text)


def read_server_info(source: Reader, _opcode: int) -> ServerInfo:
    version = source.long()
    source.protocol = protocol_for(version, source.long() if version == RMQ_VERSION else 0)
    max_clients, deathmatch, title = source.byte(), bool(source.byte()), source.string()
    models, sounds = _read_names(source), _read_names(source)
    if not models:
        raise ProtocolError("a level names no map")
    return ServerInfo(source.protocol, title, models, sounds, max_clients, deathmatch)


def _read_names(source: Reader) -> tuple[str, ...]:
    names: list[str] = []
    while name := source.string():
        names.append(name)
        if len(names) >= MAX_PRECACHE:
            raise ProtocolError(f"a level lists {MAX_PRECACHE} or more models or sounds")
    return tuple(names)


class StaticEntity(NamedTuple):
    """Scenery that never changes, such as a torch."""

    model: int
    origin: Vec3 = ZERO
    angles: Vec3 = ZERO
    frame: int = 0
    skin: int = 0
    colormap: int = 0
    alpha: float = 0.0  # 0: none was set
    scale: float = 0.0  # the same

    def write(self, out: Writer) -> None:
        extras = self.extras(out.protocol)
        out.byte(WIDE_STATIC if extras else STATIC)
        self.write_fields(out, extras)

    def extras(self, protocol: Protocol) -> int:
        """The flags of what only the wide form of the message can hold."""
        large = _LARGE_MODEL * (self.model > 255) | _LARGE_FRAME * (self.frame > 255)
        looks = _ALPHA * bool(self.alpha) | _SCALE * (self.scale > 0)
        return large | looks if protocol.wide else 0

    def write_fields(self, out: Writer, extras: int) -> None:
        if extras:
            out.byte(extras)
        (out.short if extras & _LARGE_MODEL else out.byte)(self.model)
        (out.short if extras & _LARGE_FRAME else out.byte)(self.frame)
        out.byte(self.colormap)
        out.byte(self.skin)
        for coord, angle in zip(self.origin, self.angles, strict=True):
            out.coord(coord)
            out.angle(angle)
        if extras & _ALPHA:
            out.byte(quantise_alpha(self.alpha))
        if extras & _SCALE:
            out.byte(int(min(max(self.scale * SCALE_STEPS, 1), 255)))


def read_static(source: Reader, opcode: int) -> StaticEntity:
    extras = source.byte() if opcode in (WIDE_STATIC, WIDE_BASELINE) else 0
    model = source.word() if extras & _LARGE_MODEL else source.byte()
    frame = source.word() if extras & _LARGE_FRAME else source.byte()
    colormap, skin = source.byte(), source.byte()
    origin, angles = zip(*[(source.coord(), source.angle()) for _ in range(3)], strict=True)
    alpha = restore_alpha(source.byte()) if extras & _ALPHA else 0.0
    scale = source.byte() / SCALE_STEPS if extras & _SCALE else 0.0
    return StaticEntity(model, Vec3(*origin), Vec3(*angles), frame, skin, colormap, alpha, scale)


class Baseline(NamedTuple):
    """How an entity looks unless an update says otherwise."""

    entity: int
    look: StaticEntity

    def write(self, out: Writer) -> None:
        extras = self.look.extras(out.protocol)
        out.byte(WIDE_BASELINE if extras else BASELINE)
        out.short(self.entity)
        self.look.write_fields(out, extras)


def read_baseline(source: Reader, opcode: int) -> Baseline:
    return Baseline(source.word(), read_static(source, opcode))
