"""The HUD's builtins: pictures, text and stats. Text has no colour codes, as in Ironwail."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.formats.entities import atof
from engine.formats.wad import FONT
from engine.protocol.game_stats import FRAGS
from engine.quakec.builtins.common import return_argument
from engine.quakec.memory import put_vector
from engine.quakec.player import NAME
from engine.quakec.quads import WHOLE, Corners, Quad, clipped
from engine.quakec.system import Global

if TYPE_CHECKING:  # or every QuakeC game would load its kernel
    from engine.quakec.hud import HudMachine

_MUST_EXIST = 512  # a flag of precache_pic
_GLYPH_WIDTH, _FONT_COLUMNS, _BITS = 8, 16, 32
_GLYPHS: list[Corners] = [
    (x / _FONT_COLUMNS, y / _FONT_COLUMNS, (x + 1) / _FONT_COLUMNS, (y + 1) / _FONT_COLUMNS)
    for y in range(_FONT_COLUMNS)
    for x in range(_FONT_COLUMNS)
]
_PLAYER_KEYS = {"name": NAME, "viewentity": "1", "team": "1", "topcolor": "0", "bottomcolor": "0"}


def precache_pic(vm: HudMachine) -> None:
    return_argument(vm)
    if not any(vm.picture_size(_picture(vm, 0))) and vm.args.whole(1) & _MUST_EXIST:
        vm.storage.cells[Global.RETURN] = 0


def iscachedpic(vm: HudMachine) -> None:
    vm.args.return_number(any(vm.sizes.get(_picture(vm, 0), ())))


def drawgetimagesize(vm: HudMachine) -> None:
    put_vector(vm.storage.numbers, Global.RETURN, (*vm.picture_size(_picture(vm, 0)), 0.0))


def drawpic(vm: HudMachine) -> None:
    if any(vm.picture_size(name := _picture(vm, 1))):
        vm.add(Quad(name, _box(vm, 0, 2), WHOLE, _colour(vm, 3)))


def drawsubpic(vm: HudMachine) -> None:
    if any(vm.picture_size(name := _picture(vm, 2))):
        part, box = clipped(_box(vm, 3, 4), _box(vm, 0, 1), WHOLE)
        vm.add(Quad(name, box, part, _colour(vm, 5)))


def drawfill(vm: HudMachine) -> None:
    vm.add(Quad("", _box(vm, 0, 1), WHOLE, _colour(vm, 2)))


def drawcharacter(vm: HudMachine) -> None:
    _write(vm, bytes([vm.args.whole(1) % len(_GLYPHS)]))


def drawstring(vm: HudMachine) -> None:
    _write(vm, vm.args.raw(1))


def stringwidth(vm: HudMachine) -> None:
    width = vm.args.vector(2).x if vm.args.count > 2 else _GLYPH_WIDTH
    vm.args.return_number(width * len(vm.args.raw(0)))


def drawsetcliparea(vm: HudMachine) -> None:
    x, y, width, height = map(vm.args.number, range(4))
    vm.clip, _ = clipped((x, y, x + width, y + height), WHOLE, vm.screen)


def drawresetcliparea(vm: HudMachine) -> None:
    vm.clip = vm.screen


def getstati(vm: HudMachine) -> None:
    sign = 1 << _BITS - 1
    vm.storage.cells[Global.RETURN] = (int(_stat(vm)) + sign) % (2 * sign) - sign


def getstatf(vm: HudMachine) -> None:
    """With a first bit and a count, it is `getstatbits`."""
    if vm.args.count > 1:
        first, count = vm.args.whole(1) % _BITS, min(max(vm.args.whole(2), 0), _BITS)
        vm.args.return_number(int(_stat(vm)) >> first & (1 << count) - 1)
    else:
        vm.args.return_number(_stat(vm))


def getstats(vm: HudMachine) -> None:
    text = vm.stats.get(vm.args.whole(0))
    vm.args.return_text(text if isinstance(text, str) else "")


def getplayerkeyvalue(vm: HudMachine) -> None:
    if text := _player_key(vm):
        vm.args.return_text(text)
    else:
        vm.storage.cells[Global.RETURN] = 0  # games test for the null string


def getplayerkeyfloat(vm: HudMachine) -> None:
    vm.args.return_number(atof(_player_key(vm)))


def _player_key(vm: HudMachine) -> str:
    """The only player is number 0, and as the leader also -1."""
    keys = _PLAYER_KEYS | {"frags": f"{vm.stats.get(FRAGS, 0)}".removesuffix(".0")}
    return keys.get(vm.args.string(1), "") if vm.args.whole(0) in (0, -1) else ""


def _stat(vm: HudMachine) -> float:
    value = vm.stats.get(vm.args.whole(0), 0)
    return 0 if isinstance(value, str) else value


def _picture(vm: HudMachine, index: int) -> str:
    """A lump of gfx.wad may be called gfx/NAME."""
    name = vm.args.string(index).lower()
    return name if "." in name else name.removeprefix("gfx/")


def _box(vm: HudMachine, corner: int, size: int) -> Corners:
    (x, y, _), (width, height, _) = vm.args.vector(corner), vm.args.vector(size)
    return x, y, x + width, y + height


def _colour(vm: HudMachine, index: int) -> tuple[float, float, float, float]:
    red, green, blue = vm.args.vector(index)
    return min(red, 1.0), min(green, 1.0), min(blue, 1.0), vm.args.number(index + 1)


def _write(vm: HudMachine, glyphs: bytes) -> None:
    (left, top, right, bottom), colour = _box(vm, 0, 2), _colour(vm, 3)
    for place, glyph in enumerate(glyphs):
        if glyph != ord(" "):
            ahead = place * (right - left)
            vm.add(Quad(FONT, (left + ahead, top, right + ahead, bottom), _GLYPHS[glyph], colour))
