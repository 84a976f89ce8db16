"""Two cards that are shown during play: the first run's keys, and a way back from death."""

from engine.app.menus.layout import Rect
from engine.app.menus.look import TEXT, MenuCanvas
from engine.app.menus.pages.games import offered_quake
from engine.app.menus.pages.keys import key_text
from engine.app.menus.pages.saves import age_text
from engine.app.menus.panel import clipped, draw_frame
from engine.app.menus.session import Session
from engine.render.canvas import GLYPH_SIZE
from engine.render.painter import AMBER, Painter, faded
from engine.render.screen_layer import ScreenLayer
from engine.server.saves.commands import last_save_here
from engine.server.saves.files import SaveListing
from engine.system.errors import UserError
from engine.ui.screen import Screen

Lines = list[tuple[str, str]]  # a key, and what it does
_WELCOME_SECONDS, _FADE_SECONDS, _LONGEST_FRAME = 12.0, 0.5, 0.1
_CARD_HEIGHT = 0.6  # of the screen: under the crosshair, over the status bar
_ASIDE_HEIGHT = 0.3
_CARD_OPACITY = 0.9
_LINE, _PADDING = 12, 8
_MOVES = "+forward", "+moveleft", "+back", "+moveright"


class Welcome(ScreenLayer):
    """Shown once: for a few seconds of play, or until a menu or the console is opened."""

    def __init__(self, session: Session, screen: Screen, menu_canvas: MenuCanvas) -> None:
        self._session, self._screen, self._menu_canvas = session, screen, menu_canvas
        self._wanted = session.console.preference(
            "scr_welcome", True, "show the main keys at the next start"
        )
        self._left = _WELCOME_SECONDS
        self._lines: Lines = []

    def draw(self, painter: Painter, seconds: float) -> None:
        world = self._session.host.server.world
        if not self._wanted.value or world is None:
            return
        self._left -= min(seconds, _LONGEST_FRAME) * self._screen.focused
        if self._left <= 0 or self._screen.modal_layer:
            self._wanted.set(False)
            return
        self._lines = self._lines or self._compose()
        opacity = min(self._left / _FADE_SECONDS, 1.0)
        with self._menu_canvas.over(painter) as own:  # the coach has the middle of a practice map
            _draw_card(own, self._lines, opacity, aside=world.map.is_for_practice)

    def _compose(self) -> Lines:
        binds = self._session.console.binds
        keys = {command: key_text(key) for key, command in reversed(binds.items())}
        lines = [
            (" ".join(keys.get(each, "?") for each in _MOVES), "move"),
            ("Mouse", "look"),
            (keys.get("+jump", "?"), "jump"),
            (keys.get("+attack", "?"), "fire"),
            ("Escape", "menus"),
        ]
        if offered_quake(self._session):
            lines[-1] = "Escape", "menus, and your own Quake"
        return lines


class LoadOffer(ScreenLayer):
    """Offers a dead player this level's last save. The game's own rule for restarting stands."""

    reads_pad = True

    def __init__(self, session: Session, screen: Screen, menu_canvas: MenuCanvas) -> None:
        self._session, self._screen, self._menu_canvas = session, screen, menu_canvas
        self._was_dead = False
        self._offer: SaveListing | None = None

    def press(self, key: str) -> bool:
        if self._offer is None or key not in ("enter", "kp_enter"):
            return False
        offer, self._offer = self._offer, None
        try:
            self._session.run("load", offer.address)
        except UserError as error:
            self._session.console.print(str(error))
        return True

    def draw(self, painter: Painter, seconds: float) -> None:
        server = self._session.host.server
        is_dead = server.world is not None and server.library.player_health() <= 0
        if is_dead != self._was_dead:
            self._was_dead, self._offer = is_dead, last_save_here(server) if is_dead else None
        if self._offer and not self._screen.modal_layer:
            load = f"load {self._offer.name}, {age_text(self._offer.saved_at)}"
            with self._menu_canvas.over(painter) as own:
                _draw_card(own, [("Enter", load), ("Fire", "start the level again")], 1.0)


def _draw_card(painter: Painter, lines: Lines, opacity: float, *, aside: bool = False) -> None:
    keys, deeds = (max(map(len, column)) * GLYPH_SIZE for column in zip(*lines, strict=True))
    width = min(keys + deeds + 4 * _PADDING, painter.width)
    height = len(lines) * _LINE + 2 * _PADDING - 4
    box = Rect((painter.width - width) // 2, int(painter.height * _CARD_HEIGHT), width, height)
    if aside:
        box = box._replace(x=_PADDING, y=int(painter.height * _ASIDE_HEIGHT))
    draw_frame(painter, box, opacity * _CARD_OPACITY)
    for number, (key, deed) in enumerate(lines):
        x, y = box.x + _PADDING + keys, box.y + _PADDING + number * _LINE
        painter.text(key, x, y, faded(AMBER, opacity), align=1)
        x += 2 * _PADDING
        painter.text(clipped(deed, box.right - x), x, y, faded(TEXT, opacity))
