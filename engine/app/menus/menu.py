"""The layer that shows the top page of a stack, and works it by keys and mouse."""

from collections.abc import Callable, Container

from engine.app.menus.layout import Layout
from engine.app.menus.look import VEIL, MenuCanvas
from engine.app.menus.page import Form, KeyQuestion, Leave, Outcome, Page, Row
from engine.app.menus.panel import ARROW_WIDTH, draw_page
from engine.app.menus.rows import Picker, Slider, bad_news
from engine.app.menus.session import Session
from engine.render.painter import Painter
from engine.render.screen_layer import FUNCTION_KEYS, ScreenLayer
from engine.system.errors import UserError

_STEPS = {"uparrow": -1, "downarrow": 1, "tab": 1}
_SIDES = {"leftarrow": -1, "rightarrow": 1}
_PAGES = {"pgup": -1, "pgdn": 1}
_WHEEL = {"mwheelup": -3, "mwheeldown": 3}
_MOVE_SOUND, _ENTER_SOUND, _CHANGE_SOUND = (f"misc/menu{number}.wav" for number in (1, 2, 3))
_NOWHERE = -1.0, -1.0
_BACKDROP_STRETCH = 1.02  # it is the console's picture, whose lower edge is not wanted here
_GRIP = 4  # menu pixels past a slider's ends that still catch it


class Menu(ScreenLayer):
    """Escape opens `front`. `held` is the set of keys that are down."""

    def __init__(
        self,
        session: Session,
        front: Callable[[], Page],
        held: Container[str],
        menu_canvas: MenuCanvas,
    ) -> None:
        self._session, self._front = session, front
        self._held, self._menu_canvas = held, menu_canvas
        self.pages: list[Page] = []
        self.complaint = ""
        self._opened_over = session.activity
        self._size = 640.0, 360.0  # of the screen, in menu pixels
        self._per_hud_pixel = 1.0
        self._pointer = _NOWHERE
        self._drag: Callable[[], None] | None = None
        self._ignoring_text = False

    @property
    def modal(self) -> bool:
        return bool(self.pages)

    @property
    def takes_every_key(self) -> bool:
        return self.modal and isinstance(self.pages[-1], KeyQuestion)

    @property
    def hides_others(self) -> bool:
        return self.modal and not self.pages[-1].shows_game

    @property
    def layout(self) -> Layout:
        return Layout(self.pages[-1], *self._size, self.complaint)

    def open(self, page: Callable[[], Page] | None = None) -> None:
        """Show the front page, or another over it."""
        self.close()
        self.complaint, self._opened_over, self._pointer = "", self._session.activity, _NOWHERE
        for each in filter(None, (self._front, page)):
            self._do(each)

    def close(self) -> None:
        while self.pages:
            self.pages.pop().close()

    def report(self, title: str, error: UserError) -> None:
        """Open on an error that came from outside the menus."""
        self._session.console.print(str(error))
        self.open(lambda: bad_news(title, error))

    def follow_game(self) -> None:
        """Get out of the way of a level or a demo that has begun, and fill an empty screen."""
        if self._session.activity != self._opened_over:
            self.close()
        if self.pages and (outcome := self.pages[-1].progress()):
            if isinstance(outcome, Page):
                self.pages.pop().close()
                self._opened_over = self._session.activity  # it may have ended the level
            self._go(outcome)
        if not self.pages and self._session.host.client.world is None:
            self.open()

    def press(self, key: str) -> bool:
        if not self.pages:
            opens = key == "escape" and not self._session.host.client.is_spectating
            if opens:
                self.open()
            return opens
        page, self.complaint, self._drag = self.pages[-1], "", None
        self._ignoring_text = isinstance(page, KeyQuestion)
        if key == "escape" or (key == "mouse1" and self._points_at_back()):
            self._do(lambda: Leave.BACK)
        elif isinstance(page, KeyQuestion):
            page.answer(key)
            self._do(lambda: Leave.BACK)
        elif key in FUNCTION_KEYS:
            return False
        elif key == "mouse2":
            self._do(lambda: Leave.BACK)
        elif key == "mouse1":
            self._click(page)
        elif not self._move(page, key):
            self._work(page, key)
        return True

    def type_text(self, text: str) -> None:
        if text and not self._ignoring_text:
            self.pages[-1].type_text(text)
            self._reveal(self.pages[-1])

    def point(self, x: float, y: float) -> None:
        before, self._pointer = self._pointer, (x * self._per_hud_pixel, y * self._per_hud_pixel)
        if self._drag and "mouse1" in self._held:
            self._drag()
        elif before not in (_NOWHERE, self._pointer):  # setting the mouse free is reported too
            self._hover(self.pages[-1])

    def draw(self, painter: Painter, seconds: float) -> None:
        if not self.pages:
            return
        with self._menu_canvas.over(painter) as own:
            self._size, self._per_hud_pixel = (own.width, own.height), painter.scale / own.scale
            if self._session.host.client.world is None:
                size = own.canvas.width, round(own.canvas.height * _BACKDROP_STRETCH)
                own.canvas.picture("gfx/conback.lmp", 0, 0, size=size)
            elif self.hides_others:
                own.rectangle(0, 0, own.width, own.height, VEIL)
            self._scroll(self.pages[-1], self.pages[-1].top)
            draw_page(own, self.layout, self.pages[-1], self.complaint)

    def _move(self, page: Page, key: str) -> bool:
        """Whether the key was one that selects or scrolls."""
        if key in _WHEEL:
            self._scroll(page, page.top + _WHEEL[key])
            self._hover(page)
            return True
        if key in _STEPS:
            page.step(_STEPS[key])
        elif key in _PAGES:
            page.select(page.index + _PAGES[key] * self.layout.capacity)
        elif key in ("home", "end"):
            page.select(len(page.rows) if key == "end" else 0)
        else:
            return False
        self._sound(_MOVE_SOUND)
        self._reveal(page)
        return True

    def _work(self, page: Page, key: str) -> None:
        row = page.selected
        if key in ("enter", "kp_enter") and row:
            self._do(row.activate)
        elif isinstance(page, Form) and (page.line.text or key == "backspace"):
            page.edit(key)
        elif key in _SIDES and isinstance(row, Picker | Slider):
            self._do(lambda: row.adjust(_SIDES[key]))
        elif key in ("del", "backspace") and row:
            self._do(row.remove)

    def _click(self, page: Page) -> None:
        layout, (x, y) = self.layout, self._pointer
        row = self._hover(page)
        if layout.last_top and layout.scroll_bar.holds(x, y):
            self._drag = lambda: self._drag_scroll_bar(page)
        elif isinstance(row, Slider) and -_GRIP <= x - layout.column(0) <= (
            layout.track(page.index).width + _GRIP
        ):
            self._drag = lambda: self._drag_slider(page, row)
        elif isinstance(row, Picker) and 0 <= x - layout.column(0) < ARROW_WIDTH:
            self._do(lambda: row.adjust(-1))
        elif row:
            self._do(row.activate)
        if self._drag:
            self._drag()

    def _points_at_back(self) -> bool:
        return self.layout.back.holds(*self._pointer) and not self.layout.has_logo

    def _hover(self, page: Page) -> Row | None:
        """Select the row under the pointer, if it can be, and give it."""
        index = self.layout.row_at(*self._pointer)
        if index is None or not page.rows[index].selectable:
            return None
        page.index = index
        return page.rows[index]

    def _drag_slider(self, page: Page, slider: Slider) -> None:
        track = self.layout.track(page.index)
        slider.slide_to((self._pointer[0] - track.x) / track.width)
        page.refresh()

    def _drag_scroll_bar(self, page: Page) -> None:
        layout = self.layout
        share = (self._pointer[1] - layout.scroll_bar.y) / layout.scroll_bar.height
        self._scroll(page, round(share * len(page.rows) - layout.capacity / 2))

    def _scroll(self, page: Page, top: int) -> None:
        page.top = min(max(top, 0), self.layout.last_top)

    def _reveal(self, page: Page) -> None:
        """Scroll to the selected row and its neighbours, of which one may be its heading."""
        capacity = self.layout.capacity
        spare = min(2, (capacity - 1) // 2)
        self._scroll(
            page, min(max(page.top, page.index + spare + 1 - capacity), page.index - spare)
        )

    def _do(self, deed: Callable[[], Outcome]) -> None:
        """Do something for a row, and go where that leads."""
        try:
            outcome = deed()
        except UserError as error:
            self.complaint = str(error)
            self._session.console.print(self.complaint)
            self._opened_over = self._session.activity  # it may have ended the level
            return
        self._sound(_ENTER_SOUND if outcome else _CHANGE_SOUND)
        self._go(outcome)

    def _go(self, outcome: Outcome) -> None:
        if outcome is Leave.MENUS or self._session.activity != self._opened_over:
            self.close()
        elif outcome is Leave.BACK:
            self.pages.pop().close()
        elif outcome:
            self.pages.append(outcome)
        if self.pages:
            self.pages[-1].refresh()

    def _sound(self, name: str) -> None:
        if mixer := self._session.host.mixer:
            mixer.play_local(name)
