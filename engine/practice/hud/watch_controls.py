"""The keys and the progress bar of a run that is being watched."""

import math

from engine.console.console import Console
from engine.practice.client.trainer import FASTEST, SLOWEST, Trainer
from engine.practice.client.viewing import Viewing
from engine.practice.hud.colours import GHOST, GOLD, LABEL, PANEL, TEXT
from engine.practice.hud.painter import PADDING, ROW
from engine.render.painter import Painter
from engine.render.screen_layer import ScreenLayer

_SEEKS = {"leftarrow": -1.0, "rightarrow": 1.0, "home": -math.inf, "end": math.inf}
_STEPS = {",": -1, ".": 1, "mwheeldown": -1, "mwheelup": 1}
_SPEED_FACTORS = {"uparrow": 2.0, "downarrow": 0.5}
_LEAVING = frozenset({"escape", "backspace", "enter"})
_BACK_TO_PLAY = frozenset({"run_restart", "pos_load"})
_HINTS = "space pause  arrows seek and speed", "wheel a tick  v view  esc back"
_WIDTH, _HEIGHT = 288, 54
_BAR_WIDTH, _BAR_TOP = _WIDTH - 2 * PADDING, PADDING + ROW + 1


class WatchControls(ScreenLayer):
    """The game stands still meanwhile. The overlay draws the bar, since it knows where to."""

    def __init__(self, console: Console, trainer: Trainer) -> None:
        self._console, self._trainer = console, trainer
        self.has_bar = True  # a video has no use for it
        self._pointer = 0.0, 0.0  # in HUD pixels
        self._hud_scale = 1.0
        self._box = 0.0, 0.0, 0.0, 0.0  # round the bar, in screen pixels

    @property
    def modal(self) -> bool:
        return self._trainer.viewing is not None

    def press(self, key: str) -> bool:
        trainer, viewing = self._trainer, self._trainer.viewing
        if viewing is None:
            return False
        bind = self._console.binds.get(key)
        if key in _SEEKS:
            viewing.seek(viewing.position + _SEEKS[key])
        elif key in _STEPS:
            viewing.step(_STEPS[key])
        elif key in _SPEED_FACTORS:
            speed = trainer.watch_speed.value * _SPEED_FACTORS[key]
            trainer.watch_speed.set(min(max(speed, SLOWEST), FASTEST))
        elif key == "v":
            trainer.watch_chase.set(not trainer.watch_chase.value)
        elif key == "space":
            viewing.toggle()
        elif key == "mouse1":
            self._click(viewing)
        elif key in _LEAVING or bind == "run_watch":
            trainer.watch(None)
        elif bind in _BACK_TO_PLAY:
            trainer.watch(None)
            return False
        else:
            return False
        return True

    def point(self, x: float, y: float) -> None:
        self._pointer = x, y

    def draw(self, painter: Painter, seconds: float) -> None:
        self._hud_scale = painter.scale

    def draw_bar(self, painter: Painter, viewing: Viewing, top: int) -> None:
        if not self.has_bar:
            return
        left, span = int(painter.width - _WIDTH) // 2, viewing.last - viewing.first or 1.0
        painter.rectangle(left, top, _WIDTH, _HEIGHT, PANEL)
        left, right = left + PADDING, left + _WIDTH - PADDING
        scale = painter.scale
        self._box = left * scale, top * scale, right * scale, (top + _HEIGHT) * scale
        ghost, speed = viewing.ghost, self._trainer.watch_speed.value
        state = "the end" if viewing.finished else "paused" if viewing.paused else f"x{speed:g}"
        title = f"{ghost.name[-10:]} ({(ghost.other_rules or ghost.run.profile_name)[:13]})"
        painter.text(title, left, top + PADDING, GHOST)
        painter.text(state, right, top + PADDING, TEXT, align=1)
        done = (viewing.position - viewing.first) / span
        painter.bar((left, top + _BAR_TOP), (_BAR_WIDTH, 4), done, GHOST)
        for time in (0.0, *ghost.run.splits):
            place = left + round((time - viewing.first) / span * _BAR_WIDTH)
            painter.rectangle(place, top + _BAR_TOP - 2, 1, 8, GOLD)
        for row, hint in enumerate(_HINTS, 1):
            painter.text(hint, painter.width // 2, top + _BAR_TOP + row * ROW, LABEL, align=0.5)

    def _click(self, viewing: Viewing) -> None:
        (left, top, right, bottom), (x, y) = self._box, self._pointer
        x, y = x * self._hud_scale, y * self._hud_scale
        if left <= x < right and top <= y < bottom:
            viewing.seek(
                viewing.first + (x - left) / (right - left) * (viewing.last - viewing.first)
            )
