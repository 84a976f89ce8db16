"""Health, armour, ammunition and what is carried, laid out as Quake's pictures expect."""

from engine.client.client import Client
from engine.client.state import ClientState
from engine.console.console import Console
from engine.protocol.client_data import ClientData
from engine.protocol.codes import Item, Stat
from engine.render.painter import BAR_HEIGHT, NARROWEST, Painter, clock_text
from engine.render.screen_layer import ScreenLayer
from engine.ui import icons

_NO_INVENTORY, _NO_BAR = 110, 120  # values of viewsize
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
    """Two rows at the bottom. The level's totals replace the lower one on request, and in death."""

    def __init__(self, console: Console, client: Client) -> None:
        self._client = client
        self.showing_totals = False
        self._size = console.preference(
            "viewsize", 100, "110 hides the inventory, 120 the whole status bar"
        )
        self._alpha = console.preference("scr_sbaralpha", 0.75, "opacity of the status bar", 0, 1)
        console.command("+showscores", lambda _: self._show_totals(True), "show the level's totals")
        console.command("-showscores", lambda _: self._show_totals(False), "ends +showscores")

    def draw(self, painter: Painter, seconds: float) -> None:
        world = self._client.world
        if world is None or world.intermission or self._client.is_spectating:
            return
        x, y = painter.place((0.5, 1.0), (NARROWEST, BAR_HEIGHT))
        backing = 1.0, 1.0, 1.0, self._alpha.value
        if self._size.value < _NO_INVENTORY:
            painter.picture(icons.inventory_backing(world), x, y - BAR_HEIGHT, backing)
            _draw_inventory(painter, world, x, y - BAR_HEIGHT)
        if self.showing_totals or world.data.health <= 0:
            painter.picture("scorebar", x, y, backing)
            _draw_totals(painter, world, x, y)
        elif self._size.value < _NO_BAR:
            painter.picture("sbar", x, y, backing)
            _draw_vitals(painter, world, x, y)

    def _show_totals(self, showing: bool) -> None:
        self.showing_totals = showing


def face(data: ClientData, seconds_since_hurt: float) -> str:
    """The picture of the player's face."""
    for items, name in _SPECIAL_FACES.items():
        if data.items & items == items:
            return name
    wounds = _FACES - min(max(data.health, 0) // _HEALTH_PER_FACE, _FACES - 1)
    return f"face_p{wounds}" if seconds_since_hurt <= _PAIN_SECONDS else f"face{wounds}"


def _draw_vitals(painter: Painter, world: ClientState, x: float, y: float) -> None:
    data = world.data
    armour, armour_icon = data.armour, icons.armour_icon(world)
    if invulnerable := bool(data.items & _INVULNERABLE):
        armour, armour_icon = 666, "disc"
    for left, icon, number, red in (
        (0, armour_icon, armour, armour <= _LOW_ARMOUR or invulnerable),
        (112, face(data, world.time - world.hurt_at), data.health, data.health <= _LOW_HEALTH),
        (224, icons.ammo_icon(world), data.ammo, data.ammo <= _LOW_AMMO),
    ):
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


def _draw_totals(painter: Painter, world: ClientState, x: float, y: float) -> None:
    stats = world.stats
    kills = f"Kills {stats[Stat.MONSTERS]}/{stats[Stat.TOTAL_MONSTERS]}"
    secrets = f"Secrets {stats[Stat.SECRETS]}/{stats[Stat.TOTAL_SECRETS]}"
    painter.text(world.title.replace("\n", " ")[:38], x + NARROWEST / 2, y + 3, align=0.5)
    painter.text(kills, x + 8, y + 13)
    painter.text(clock_text(world.time), x + NARROWEST / 2, y + 13, align=0.5)
    painter.text(secrets, x + NARROWEST - 8, y + 13, align=1)
