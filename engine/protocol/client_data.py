"""The message that tells the player, every tick, what they hold and how they are.

A word of flags says which of the optional bytes follow. The wide protocols add up to two more
bytes of flags and, at the end, the high bytes of the counts.
"""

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
        counts = [min(max(int(count), 0), most) for count in self[1:9]]
        tail = [(bit, n >> 8) for bit, n in zip(_HIGH_BYTES, counts, strict=True) if n > 255]
        if self.weapon_alpha and out.protocol.wide:
            tail.append((_WEAPON_ALPHA, quantise_alpha(self.weapon_alpha)))
        flags = _ALWAYS | _WEAPON_MODEL | _ON_GROUND * self.on_ground | _IN_WATER * self.in_water
        out.byte(CLIENT_DATA)
        _write_flags(out, int(flags) | sum(bit for bit, _ in tail))
        out.byte(_clamp(self.view_height, 127))
        for punch, speed in zip(self.punch, self.velocity, strict=True):
            out.byte(_clamp(punch, 127))
            out.byte(_clamp(speed / SPEED_STEP, 127))
        out.long(int(self.items))
        model, armour, *ammunition, frame = [count & 0xFF for count in counts]
        out.data += bytes((frame, armour, model))
        out.short(_clamp(self.health, 32767))
        out.data += bytes((*ammunition, int(self.weapon) & 0xFF, *[byte for _, byte in tail]))


def _clamp(value: float, limit: int) -> int:
    return round(min(limit, max(-limit, value)))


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
    view_height = source.char() if flags & _VIEW_HEIGHT else VIEW_HEIGHT
    if flags & _IDEAL_PITCH:  # for players without a mouse
        source.char()
    punch, velocity = [], []
    for axis in range(3):
        punch.append(source.char() if flags & _PUNCH << axis else 0)
        velocity.append(source.char() * SPEED_STEP if flags & _VELOCITY << axis else 0)
    items = source.long() & 0xFFFFFFFF
    frame, armour, model = [
        source.byte() if flags & bit else 0 for bit in (_WEAPON_FRAME, _ARMOUR, _WEAPON_MODEL)
    ]
    health = source.short()
    *ammunition, weapon = source.take(6)
    counts = [model, armour, *ammunition, frame]
    for index, bit in enumerate(_HIGH_BYTES):
        if flags & bit:
            counts[index] |= source.byte() << 8
    alpha = restore_alpha(source.byte()) if flags & _WEAPON_ALPHA else 0.0
    motion = Vec3(*punch), Vec3(*velocity), bool(flags & _ON_GROUND), bool(flags & _IN_WATER)
    return ClientData._make((health, *counts, weapon, items, view_height, *motion, alpha))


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
