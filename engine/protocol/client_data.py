"""The message that tells the player, every tick, what they hold and how they are.

A word of flags says which of the optional bytes follow. The wide protocols add up to two more
bytes of flags and, at the end, the high bytes of the counts.
"""

import functools
import struct
from typing import NamedTuple

from engine.jit import Array, Record, routine
from engine.protocol.codes import VIEW_HEIGHT
from engine.protocol.dialect import quantise_alpha, restore_alpha
from engine.protocol.wire import Reader, Writer
from engine.values.vec import ZERO, Vec3

CLIENT_DATA = 15
_VIEW_HEIGHT, _IDEAL_PITCH, _PUNCH, _VELOCITY = 1 << 0, 1 << 1, 1 << 2, 1 << 5  # 3 bits each
_ITEMS, _ON_GROUND, _IN_WATER = 1 << 9, 1 << 10, 1 << 11
_WEAPON_FRAME, _ARMOUR, _WEAPON_MODEL = 1 << 12, 1 << 13, 1 << 14
_THIRD_BYTE, _FOURTH_BYTE, _WEAPON_ALPHA = 1 << 15, 1 << 23, 1 << 25
# For weapon_model, armour, ammo, shells, nails, rockets, cells and weapon_frame.
_HIGH_BYTES = tuple(1 << bit for bit in (16, 17, 18, 19, 20, 21, 22, 24))
_ALWAYS = _VIEW_HEIGHT | 7 * _PUNCH | 7 * _VELOCITY | _ITEMS | _WEAPON_FRAME | _ARMOUR
SPEED_STEP = 16
_ONE_BYTE_EACH = _ALWAYS & ~_ITEMS | _IDEAL_PITCH | _WEAPON_MODEL | _WEAPON_ALPHA | sum(_HIGH_BYTES)
_FIXED_BYTES = 12  # items, health, ammunition and weapon
_OPTIONAL = _ALWAYS | _WEAPON_MODEL | _IDEAL_PITCH
# What follows the flags: the flag that each needs, if any, and its code in `struct`.
_FIELDS = (
    (_VIEW_HEIGHT, "b"),
    (_IDEAL_PITCH, "b"),  # for players without a mouse
    *((flag << axis, "b") for axis in range(3) for flag in (_PUNCH, _VELOCITY)),
    (0, "I"),  # items
    *((flag, "B") for flag in (_WEAPON_FRAME, _ARMOUR, _WEAPON_MODEL)),
    *((0, code) for code in "hBBBBBB"),  # health, ammunition and weapon
)


class ClientData(NamedTuple):
    """The status bar and the weapon in hand."""

    health: int = 0
    weapon_model: int = 0
    armour: int = 0
    ammo: int = 0  # of the weapon in hand
    shells: int = 0
    nails: int = 0
    rockets: int = 0
    cells: int = 0
    weapon_frame: int = 0
    weapon: int = 0  # the low byte of its Item; in a mission pack, which bit that is
    items: int = 0
    view_height: float = VIEW_HEIGHT
    punch: Vec3 = ZERO  # whole degrees of recoil
    velocity: Vec3 = ZERO  # in steps of 16
    on_ground: bool = False
    in_water: bool = False
    weapon_alpha: float = 0.0  # 0: none was set

    def write(self, out: Writer) -> None:
        most = 0xFFFF if out.protocol.wide else 0xFF
        counts, tail = [*map(int, self[1:9])], []
        if not 0 <= min(counts) <= max(counts) <= 0xFF:
            counts = [min(max(count, 0), most) for count in counts]
            tail = [(bit, n >> 8) for bit, n in zip(_HIGH_BYTES, counts, strict=True) if n > 0xFF]
            counts = [count & 0xFF for count in counts]
        if self.weapon_alpha and out.protocol.wide:
            tail.append((_WEAPON_ALPHA, quantise_alpha(self.weapon_alpha)))
        flags = _ALWAYS | _WEAPON_MODEL | _ON_GROUND * self.on_ground | _IN_WATER * self.in_water
        bits, high_bytes = zip(*tail, strict=True) if tail else ((), ())
        out.byte(CLIENT_DATA)
        _write_flags(out, int(flags) | sum(bits))
        (pitch, yaw, roll), (x, y, z) = self.punch, self.velocity
        view = [
            round(each) if -127 < each < 127 else 127 if each > 0 else -127
            for each in (
                self.view_height,
                pitch,
                x / SPEED_STEP,
                yaw,
                y / SPEED_STEP,
                roll,
                z / SPEED_STEP,
            )
        ]
        model, armour, *ammunition, frame = counts
        health, items = round(min(32767, max(-32767, self.health))), int(self.items) & 0xFFFFFFFF
        held = frame, armour, model, health, *ammunition, int(self.weapon) & 0xFF
        out.data += _form(_ALWAYS | _WEAPON_MODEL)[0].pack(*view, items, *held) + bytes(high_bytes)


def _write_flags(out: Writer, flags: int) -> None:
    if flags >> 24:
        out.long(flags | _THIRD_BYTE | _FOURTH_BYTE)
    elif flags >> 16:
        out.short(flags | _THIRD_BYTE)
        out.byte(flags >> 16)
    else:
        out.short(flags)


def read_client_data(source: Reader, _opcode: int) -> ClientData:
    flags = source.word()
    if flags & _THIRD_BYTE:
        flags |= source.byte() << 16
    if flags & _FOURTH_BYTE:
        flags |= source.byte() << 24
    form, present = _form(flags & _OPTIONAL)
    values = [VIEW_HEIGHT, *[0] * (len(_FIELDS) - 1)]
    for place, value in zip(present, form.unpack(source.take(form.size)), strict=True):
        values[place] = value
    view_height, _, pitch, x, yaw, y, roll, z, items, frame, armour, model, health = values[:13]
    *ammunition, weapon = values[13:]
    counts = [model, armour, *ammunition, frame]
    for index, bit in enumerate(_HIGH_BYTES if flags > 0xFFFF else ()):
        if flags & bit:
            counts[index] |= source.byte() << 8
    alpha = restore_alpha(source.byte()) if flags & _WEAPON_ALPHA else 0.0
    view = view_height, Vec3(pitch, yaw, roll), Vec3(x * SPEED_STEP, y * SPEED_STEP, z * SPEED_STEP)
    footing = bool(flags & _ON_GROUND), bool(flags & _IN_WATER)
    return ClientData._make((health, *counts, weapon, items, *view, *footing, alpha))


@functools.cache
def _form(flags: int) -> tuple[struct.Struct, list[int]]:
    """The layout of the `_FIELDS` that are there with these flags, and their places."""
    present = [place for place, (flag, _) in enumerate(_FIELDS) if flags & flag == flag]
    return struct.Struct("<" + "".join(_FIELDS[place][1] for place in present)), present


@routine
def skim_client_data(packet: Array, at: int, motion: Record) -> int:
    """Note only how the player moves. Gives the message's end, which may be past the packet's."""
    if at + 3 + _FIXED_BYTES > len(packet):
        return len(packet) + 1
    flags, at = int(packet[at + 1]) | int(packet[at + 2]) << 8, at + 3
    for more, shift in (_THIRD_BYTE, 16), (_FOURTH_BYTE, 24):
        if flags & more:
            flags, at = flags | int(packet[at]) << shift, at + 1
    motion.on_ground, motion.in_water = flags & _ON_GROUND != 0, flags & _IN_WATER != 0
    speed_at = at + (flags & _VIEW_HEIGHT != 0) + (flags & _IDEAL_PITCH != 0)
    for axis in range(3):
        speed_at += flags & _PUNCH << axis != 0
        if flags & _VELOCITY << axis:
            motion.velocity[axis] = ((int(packet[speed_at]) ^ 0x80) - 0x80) * SPEED_STEP
            speed_at += 1
    for bit in range(32):
        at += (flags & _ONE_BYTE_EACH) >> bit & 1
    return at + _FIXED_BYTES
