"""Health, armour, ammunition and what is carried, laid out as Quake's pictures expect."""

from engine.client.client import Client
from engine.client.state import ClientState
from engine.console.console import Console
from engine.protocol.client_data import ClientData
from engine.protocol.codes import Item, Stat
from engine.render.painter import (
    AMBER,
    BAR_HEIGHT,
    NARROWEST,
    Painter,
    big_number_width,
    clock_text,
)
from engine.render.screen_layer import ScreenLayer
from engine.ui import icons

_WHOLE, _NO_INVENTORY, _NO_BAR = 100, 110, 120  # values of viewsize
_EDGE, _CORNER_WIDTH, _ICON, _SMALL_ICON = 4, 104, 24, 16
SKILLS = "easy", "normal", "hard", "nightmare"
_LOW_HEALTH, _LOW_ARMOUR, _LOW_AMMO = 25, 25, 10
_PAIN_SECONDS, _HEALTH_PER_FACE, _FACES = 0.2, 20, 5
_GOLD_DIGITS = str.maketrans("0123456789", "".join(map(chr, range(18, 28))))
_INVULNERABLE = Item.INVULNERABILITY.value
_SPECIAL_FACES = {
    Item.INVISIBILITY.value | _INVULNERABLE: "face_inv2",
    Item.QUAD.value: "face_quad",
    Item.INVISIBILITY.value: "face_invis",
    _INVULNERABLE: "face_invul2",
}


class StatusBar(ScreenLayer):
    """Two rows at the bottom, or the corners. The level's totals show on request, and in death."""

    def __init__(self, console: Console, client: Client) -> None:
        self._client, self._console = client, console
        self._skill: tuple[ClientState | None, str] = None, ""  # a level, and what it began with
        self.showing_totals = False
        self._size = console.preference(
            "viewsize", 100, "110 hides the inventory, 120 the whole status bar"
        )
        self._style = console.preference(
            "hudstyle", 0, "0 the classic bar, 1 to 3 the corners", 0, 3
        )
        self._alpha = console.preference("scr_sbaralpha", 0.75, "opacity of the status bar", 0, 1)
        console.command("+showscores", lambda _: self._show_totals(True), "show the level's totals")
        console.command("-showscores", lambda _: self._show_totals(False), "ends +showscores")
        console.command("sizeup", lambda _: self._resize(10), "show less of the status bar")
        console.command("sizedown", lambda _: self._resize(-10), "show more of the status bar")

    def draw(self, painter: Painter, seconds: float) -> None:
        world = self._client.world
        if world is None or world.intermission or self._client.is_spectating:
            return
        data, has_totals = world.data, self.showing_totals or world.data.health <= 0
        state = (
            (world, painter.scale, self._size.value, self._style.value, self._alpha.value),
            (data[:8], data.weapon, data.items),  # the first are health, armour and ammunition
            (world.time - world.hurt_at <= _PAIN_SECONDS, icons.glints(world)),
            has_totals and (int(world.time), *world.stats.values()),
        )
        painter.canvas.remembered("sbar", state, lambda: self._draw(painter, world, has_totals))

    def _draw(self, painter: Painter, world: ClientState, has_totals: bool) -> None:
        x, y = painter.place((0.5, 1.0), (NARROWEST, BAR_HEIGHT))
        backing = 1.0, 1.0, 1.0, self._alpha.value
        size, skill = self._size.value, self._skill_of(world)
        if self._style.value:
            is_in_the_way = has_totals and x < _CORNER_WIDTH
            if size < _NO_BAR and not is_in_the_way:
                _draw_corners(painter, world, with_inventory=size < _NO_INVENTORY)
        else:
            if size < _NO_INVENTORY:
                painter.picture(icons.inventory_backing(world), x, y - BAR_HEIGHT, backing)
                _draw_inventory(painter, world, x, y - BAR_HEIGHT)
            if size < _NO_BAR and not has_totals:
                painter.picture("sbar", x, y, backing)
                _draw_vitals(painter, world, x, y)
        if has_totals:
            painter.picture("scorebar", x, y, backing)
            _draw_totals(painter, world, skill, x, y)

    def _show_totals(self, showing: bool) -> None:
        self.showing_totals = showing

    def _resize(self, step: int) -> None:
        self._size.set(min(max(self._size.value + step, _WHOLE), _NO_BAR))

    def _skill_of(self, world: ClientState) -> str:
        """Once a level has begun, the variable is about the next. A demo does not tell."""
        if world is not self._skill[0]:
            skill = None if self._client.demos.playing else self._console.variables.get("skill")
            self._skill = world, SKILLS[skill.value].capitalize() if skill else ""
        return self._skill[1]


def face(data: ClientData, seconds_since_hurt: float) -> str:
    """The picture of the player's face."""
    for items, name in _SPECIAL_FACES.items():
        if data.items & items == items:
            return name
    wounds = _FACES - min(max(data.health, 0) // _HEALTH_PER_FACE, _FACES - 1)
    return f"face_p{wounds}" if seconds_since_hurt <= _PAIN_SECONDS else f"face{wounds}"


def _vitals(world: ClientState) -> list[tuple[str, int, bool]]:
    """Armour, health and ammunition: each one's picture, its number, and whether that is red."""
    data = world.data
    armour = icons.armour_icon(world), data.armour, data.armour <= _LOW_ARMOUR
    return [
        ("disc", 666, True) if data.items & _INVULNERABLE else armour,
        (face(data, world.time - world.hurt_at), data.health, data.health <= _LOW_HEALTH),
        (icons.ammo_icon(world), data.ammo, data.ammo <= _LOW_AMMO),
    ]


def _draw_corners(painter: Painter, world: ClientState, *, with_inventory: bool) -> None:
    """Health and armour at the left, under what is carried; ammunition and weapons at the right."""
    data, right, low = world.data, painter.width - _EDGE, painter.height - _EDGE - _ICON
    high = low - _ICON - 2
    places = (_EDGE, high), (_EDGE, low), (right - _ICON, low)
    for (icon, number, red), (x, y) in zip(_vitals(world), places, strict=True):
        if icon:
            digits = str(min(max(number, 0), 999))
            end = x + _ICON + _EDGE + big_number_width(digits) if x == _EDGE else x - _EDGE
            painter.picture(icon, x, y)
            painter.big_number(digits, end, y, red=red)
    x, y = _EDGE, (high if _vitals(world)[0][0] else low) - _SMALL_ICON - 2
    for name, _, _ in icons.carried_icons(world):
        painter.picture(name, x, y)
        x += painter.canvas.picture_size(name)[0]
    if not with_inventory:
        return
    counts = data.shells, data.nails, data.rockets, data.cells
    for slot, (icon, count) in enumerate(zip(icons.stock_icons(world), counts, strict=True)):
        x, y = right - 12 - 44 * (1 - slot % 2), high - 1 + 13 * (slot // 2)
        painter.picture(icon, x, y, size=0.5)
        painter.text(str(min(count, 999)), x - 2, y + 2, AMBER, align=1)
    for name, left, _ in icons.weapon_icons(world):
        y = painter.height / 2 + _SMALL_ICON * (3 - left // _ICON)
        painter.picture(name, right - _ICON - _EDGE, y)


def _draw_vitals(painter: Painter, world: ClientState, x: float, y: float) -> None:
    for left, (icon, number, red) in zip((0, 112, 224), _vitals(world), strict=True):
        if icon:
            painter.picture(icon, x + left, y)
        if icon or number:
            painter.big_number(str(min(number, 999)), x + left + 96, y, red=red)
    for name, left, top in icons.carried_icons(world):
        if top >= BAR_HEIGHT:
            painter.picture(name, x + left, y + top - BAR_HEIGHT)


def _draw_inventory(painter: Painter, world: ClientState, x: float, y: float) -> None:
    data = world.data
    for name, left, top in (*icons.weapon_icons(world), *icons.carried_icons(world)):
        if top < BAR_HEIGHT:
            painter.picture(name, x + left, y + top)
    for slot, count in enumerate((data.shells, data.nails, data.rockets, data.cells)):
        digits = f"{min(count, 999):3}".translate(_GOLD_DIGITS)
        painter.text(digits, x + 10 + 48 * slot, y)


def _draw_totals(painter: Painter, world: ClientState, skill: str, x: float, y: float) -> None:
    stats = world.stats
    kills = f"Kills {stats[Stat.MONSTERS]}/{stats[Stat.TOTAL_MONSTERS]}"
    secrets = f"Secrets {stats[Stat.SECRETS]}/{stats[Stat.TOTAL_SECRETS]}"
    painter.text(world.title.replace("\n", " ")[: 37 - len(skill)], x + 8, y + 3)
    painter.text(skill, x + NARROWEST - 8, y + 3, AMBER, align=1)
    painter.text(kills, x + 8, y + 13)
    painter.text(clock_text(world.time), x + NARROWEST / 2, y + 13, align=0.5)
    painter.text(secrets, x + NARROWEST - 8, y + 13, align=1)
