"""Entity updates, which are many and come every tick, so kernels write and read them.

An update is one to four bytes of flags, the first with its top bit set; the entity's number;
then each field that differs from the entity's baseline, in the order of `_FIELD_FLAGS`.
"""

from typing import Annotated, NamedTuple

import numpy as np

from engine.jit import Array, Bytes, Ints, Record, array_of, kernel, routine
from engine.protocol.codes import MAX_ENTITIES
from engine.protocol.dialect import (
    Coding,
    Protocol,
    ProtocolError,
    quantise,
    quantise_alpha,
    restore,
    restore_alpha,
)
from engine.protocol.level import SCALE_STEPS, Baseline, StaticEntity
from engine.protocol.wire import Reader
from engine.values.vec import Vec3

ENTITY_STATE = np.dtype(
    [
        ("number", "i4"),
        ("model", "i4"),
        ("frame", "i4"),
        ("colormap", "i4"),
        ("skin", "i4"),
        ("effects", "i4"),
        ("origin", "f8", 3),
        ("angles", "f8", 3),
        ("alpha", "f4"),  # 0: none was set
        ("scale", "f4"),  # 0: none was set
        ("stepping", "?"),  # moves in steps, as monsters do, which the client smooths
    ],
    align=True,
)
EntityStates = Annotated[Array, array_of(ENTITY_STATE)]
Packet = Annotated[Array, array_of(np.uint8, readonly=True)]

IS_UPDATE = 1 << 7
_SECOND_BYTE, _THIRD_BYTE, _FOURTH_BYTE = 1 << 0, 1 << 15, 1 << 23
_STEPPING, _LONG_NUMBER = 1 << 5, 1 << 14
# The fields as they travel. Coordinates and angles take turns from _X on.
_MODEL, _FRAME, _COLORMAP, _SKIN, _EFFECTS, _X = range(6)
_ALPHA, _SCALE, _FRAME_HIGH, _MODEL_HIGH, _INTERVAL, _FIELDS = range(11, 17)
_FIELD_FLAGS = tuple(1 << bit for bit in (10, 6, 11, 12, 13, 1, 8, 2, 4, 3, 9, 16, 20, 17, 18, 19))
_LONGEST_UPDATE = 40


class EntityUpdates(NamedTuple):
    """Entities that can be seen this tick, with their baselines filled in."""

    states: Array  # ENTITY_STATE


def baseline_message(state: Record) -> Baseline:
    """The message that makes this ENTITY_STATE a baseline. A scale goes with each update."""
    number, model, frame, colormap, skin, _, origin, angles, alpha, _, _ = state.item()
    place = Vec3(*origin.tolist()), Vec3(*angles.tolist())
    return Baseline(number, StaticEntity(model, *place, frame, skin, colormap, alpha))


def remember_baseline(baselines: Array, message: Baseline) -> None:
    """The inverse of `baseline_message`."""
    number, look = message
    if number >= MAX_ENTITIES:
        raise ProtocolError(f"entity {number} is past the limit of {MAX_ENTITIES}")
    fields = look.model, look.frame, look.colormap, look.skin, 0, look.origin, look.angles
    baselines[number] = (number, *fields, look.alpha, look.scale, False)


def encode_entities(states: Array, baselines: Array, protocol: Protocol) -> bytes:
    """Updates for `states`. `baselines` is indexed by number; past its end they are all zero."""
    out = np.empty(len(states) * _LONGEST_UPDATE, np.uint8)
    scratch = np.empty(2 * _FIELDS, np.int32)
    size = _encode(states, baselines, protocol.wide, protocol.coord, protocol.angle, scratch, out)
    return out[:size].tobytes()


def read_entities(source: Reader, baselines: Array) -> EntityUpdates:
    """The run of updates that `source` has come to. There are MAX_ENTITIES `baselines`."""
    packet = np.frombuffer(source.data, np.uint8)
    states = np.empty(min((len(packet) - source.at) // 2, MAX_ENTITIES), ENTITY_STATE)
    coord, angle = source.protocol.coord, source.protocol.angle
    source.at, count = decode_entities(packet, source.at, baselines, coord, angle, states)
    if count < 0:
        raise ProtocolError("an entity update is damaged")
    return EntityUpdates(states[:count])


@routine
def _field_size(field: int, coord: Coding, angle: Coding) -> int:
    if not _X <= field < _ALPHA:
        return 1
    return angle[0] if (field - _X) % 2 else coord[0]


@routine
def _spell(state: Record, coord: Coding, angle: Coding, fields: Ints, at: int) -> None:
    """The integers that stand for each field of `state`."""
    fields[at + _MODEL] = state.model
    fields[at + _FRAME] = state.frame
    fields[at + _COLORMAP] = state.colormap
    fields[at + _SKIN] = state.skin
    fields[at + _EFFECTS] = state.effects
    for axis in range(3):
        fields[at + _X + 2 * axis] = quantise(state.origin[axis], coord)
        fields[at + _X + 2 * axis + 1] = quantise(state.angles[axis], angle)
    fields[at + _ALPHA] = quantise_alpha(float(state.alpha))
    fields[at + _SCALE] = int(min(max(state.scale * SCALE_STEPS, 1), 255)) if state.scale > 0 else 0
    fields[at + _FRAME_HIGH] = state.frame >> 8
    fields[at + _MODEL_HIGH] = state.model >> 8


@routine
def _changes(fields: Ints, wide: bool) -> int:
    """The flags of the fields that differ from their baselines, which follow them."""
    flags = 0
    for field in range(_ALPHA + 1 if wide else _ALPHA):
        # A baseline's message has no effects, whatever its record held.
        if fields[field] != (0 if field == _EFFECTS else fields[_FIELDS + field]):
            flags |= _FIELD_FLAGS[field]
    if wide and fields[_SCALE]:
        flags |= _FIELD_FLAGS[_SCALE]
    if wide and fields[_FRAME_HIGH] and flags & _FIELD_FLAGS[_FRAME]:
        flags |= _FIELD_FLAGS[_FRAME_HIGH]
    if wide and fields[_MODEL_HIGH] and flags & _FIELD_FLAGS[_MODEL]:
        flags |= _FIELD_FLAGS[_MODEL_HIGH]
    return flags


@routine
def _put(out: Bytes, at: int, value: int, size: int) -> int:
    for index in range(size):
        out[at + index] = value >> 8 * index & 0xFF
    return at + size


@kernel
def _encode(
    states: EntityStates,
    baselines: EntityStates,
    wide: bool,
    coord: Coding,
    angle: Coding,
    fields: Ints,
    out: Bytes,
) -> int:
    at = 0
    for state in states:
        _spell(state, coord, angle, fields, 0)
        if 0 <= state.number < len(baselines):
            _spell(baselines[state.number], coord, angle, fields, _FIELDS)
        else:
            for field in range(_FIELDS):
                fields[_FIELDS + field] = 0
        flags = IS_UPDATE | _changes(fields, wide) | _STEPPING * state.stepping
        flags |= _LONG_NUMBER * (state.number > 255)
        flags |= _THIRD_BYTE * (flags > 0xFFFF) | _SECOND_BYTE * (flags > 0xFF)
        at = _put(out, at, flags, 1 + (flags > 0xFF) + (flags > 0xFFFF))
        at = _put(out, at, state.number, 1 + (state.number > 255))
        for field in range(_FIELDS):
            if flags & _FIELD_FLAGS[field]:
                at = _put(out, at, fields[field], _field_size(field, coord, angle))
    return at


@routine
def _get(packet: Packet, at: int, size: int) -> tuple[int, int]:
    """A value and where it ends. Past the packet there are zeros; the caller checks once."""
    value = 0
    for index in range(min(size, len(packet) - at)):
        value |= int(packet[at + index]) << 8 * index
    return value, at + size


@routine
def _apply(state: Record, field: int, value: int, coord: Coding, angle: Coding) -> None:
    if field == _MODEL:
        state.model = value
    elif field == _FRAME:
        state.frame = value
    elif field == _COLORMAP:
        state.colormap = value
    elif field == _SKIN:
        state.skin = value
    elif field == _EFFECTS:
        state.effects = value
    elif field < _ALPHA and (field - _X) % 2:
        state.angles[(field - _X) // 2] = restore(value, angle)
    elif field < _ALPHA:
        state.origin[(field - _X) // 2] = restore(value, coord)
    elif field == _ALPHA:
        state.alpha = restore_alpha(value)
    elif field == _SCALE:
        state.scale = value / SCALE_STEPS
    elif field == _FRAME_HIGH:
        state.frame = state.frame & 0xFF | value << 8
    elif field == _MODEL_HIGH:
        state.model = state.model & 0xFF | value << 8


@kernel
def decode_entities(
    packet: Packet,
    at: int,
    baselines: EntityStates,
    coord: Coding,
    angle: Coding,
    states: EntityStates,
) -> tuple[int, int]:
    """Returns where the updates end, and how many there are: -1 if they are damaged."""
    count = 0
    while at < len(packet) and packet[at] & IS_UPDATE:
        flags = 0
        for shift, more in ((0, _SECOND_BYTE), (8, _THIRD_BYTE), (16, _FOURTH_BYTE), (24, 0)):
            byte, at = _get(packet, at, 1)
            flags |= byte << shift
            if not flags & more:
                break
        number, at = _get(packet, at, 2 if flags & _LONG_NUMBER else 1)
        if number >= len(baselines) or count == len(states):
            return at, -1
        states[count] = baselines[number]
        state = states[count]
        state.number = number
        state.stepping = flags & _STEPPING != 0
        for field in range(_FIELDS):
            if flags & _FIELD_FLAGS[field]:
                value, at = _get(packet, at, _field_size(field, coord, angle))
                _apply(state, field, value, coord, angle)
        count += 1
    return at, count if at <= len(packet) else -1
