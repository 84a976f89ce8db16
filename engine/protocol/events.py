"""The messages for sounds and passing effects, each of which has several forms."""

from typing import NamedTuple

from engine.protocol.codes import Bolt, Burst, Channel
from engine.protocol.dialect import ProtocolError
from engine.protocol.wire import Reader, Writer, fraction
from engine.values.entity_numbers import PLAYER
from engine.values.vec import ZERO, Vec3

SOUND, LOCAL_SOUND = 6, 56
TEMP_ENTITY = 23
AMBIENT, WIDE_AMBIENT = 29, 44
_HAS_VOLUME, _HAS_ATTENUATION, _LARGE_ENTITY, _LARGE_SOUND = 1, 2, 8, 16
_COLOURED_EXPLOSION = 12
_VOLUME, _ATTENUATION = fraction(255), fraction(64)

BOLT_MODELS = {
    Bolt.SHAMBLER: "progs/bolt.mdl",
    Bolt.LIGHTNING_GUN: "progs/bolt2.mdl",
    Bolt.BOSS: "progs/bolt3.mdl",
    Bolt.GRAPPLE: "progs/beam.mdl",
}


class Sound(NamedTuple):
    """Starts a sound. With attenuation 1 it carries 1,000 units; with 0, everywhere."""

    entity: int
    channel: int
    sound: int
    origin: Vec3
    volume: float = 1.0
    attenuation: float = 1.0

    def write(self, out: Writer) -> None:
        flags = _HAS_VOLUME * (self.volume != 1) | _HAS_ATTENUATION * (self.attenuation != 1)
        flags |= _LARGE_ENTITY * (self.entity >= 4096) | _LARGE_SOUND * (self.sound > 255)
        out.byte(SOUND)
        out.byte(flags)
        if flags & _HAS_VOLUME:
            _VOLUME.write(out, self.volume)
        if flags & _HAS_ATTENUATION:
            _ATTENUATION.write(out, self.attenuation)
        if flags & _LARGE_ENTITY:
            out.short(self.entity)
            out.byte(self.channel)
        else:
            out.short(self.entity << 3 | self.channel & 7)
        (out.short if flags & _LARGE_SOUND else out.byte)(self.sound)
        out.position(self.origin)


def read_sound(source: Reader, _opcode: int) -> Sound:
    flags = source.byte()
    volume = _VOLUME.read(source) if flags & _HAS_VOLUME else 1.0
    attenuation = _ATTENUATION.read(source) if flags & _HAS_ATTENUATION else 1.0
    if flags & _LARGE_ENTITY:
        entity, channel = source.word(), source.byte()
    else:
        entity, channel = divmod(source.word(), 8)
    sound = source.word() if flags & _LARGE_SOUND else source.byte()
    return Sound(entity, channel, sound, source.position(), volume, attenuation)


def read_local_sound(source: Reader, _opcode: int) -> Sound:
    """The 2021 re-release's sound for one player, which comes from nowhere."""
    sound = source.word() if source.byte() & _LARGE_SOUND else source.byte()
    return Sound(PLAYER, Channel.AUTO, sound, ZERO, attenuation=0.0)


class AmbientSound(NamedTuple):
    """A sound that loops for the whole level."""

    sound: int
    origin: Vec3
    volume: float = 1.0
    attenuation: float = 3.0

    def write(self, out: Writer) -> None:
        wide = self.sound > 255
        out.byte(WIDE_AMBIENT if wide else AMBIENT)
        out.position(self.origin)
        (out.short if wide else out.byte)(self.sound)
        _VOLUME.write(out, self.volume)
        _ATTENUATION.write(out, self.attenuation)


def read_ambient(source: Reader, opcode: int) -> AmbientSound:
    origin = source.position()
    sound = source.word() if opcode == WIDE_AMBIENT else source.byte()
    return AmbientSound(sound, origin, _VOLUME.read(source), _ATTENUATION.read(source))


class PointEffect(NamedTuple):
    """An impact, explosion or splash, with its light and sound."""

    kind: Burst
    origin: Vec3

    def write(self, out: Writer) -> None:
        out.data += bytes((TEMP_ENTITY, self.kind))
        out.position(self.origin)


class Beam(NamedTuple):
    """A bolt that lasts a fifth of a second, or until its entity sends another."""

    kind: Bolt
    entity: int
    start: Vec3
    end: Vec3

    def write(self, out: Writer) -> None:
        out.data += bytes((TEMP_ENTITY, self.kind))
        out.short(self.entity)
        out.position(self.start)
        out.position(self.end)


class ColouredExplosion(NamedTuple):
    """An explosion in a run of the palette."""

    origin: Vec3
    first_colour: int
    colours: int

    def write(self, out: Writer) -> None:
        out.data += bytes((TEMP_ENTITY, _COLOURED_EXPLOSION))
        out.position(self.origin)
        out.byte(self.first_colour)
        out.byte(self.colours)


def read_temp_entity(source: Reader, _opcode: int) -> PointEffect | Beam | ColouredExplosion:
    kind = source.byte()
    if kind in list(Burst):
        return PointEffect(Burst(kind), source.position())
    if kind in list(Bolt):
        return Beam(Bolt(kind), source.word(), source.position(), source.position())
    if kind == _COLOURED_EXPLOSION:
        return ColouredExplosion(source.position(), source.byte(), source.byte())
    raise ProtocolError(f"unknown temporary entity {kind}")
