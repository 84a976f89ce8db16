"""The keys and the progress bar of a demo that is playing."""

from engine.client.demos import Demos
from engine.practice.client.trainer import Trainer
from engine.protocol.playback import Playback
from engine.render.painter import AMBER, LINE_HEIGHT, SHADE, Painter, clock_text
from engine.render.screen_layer import ScreenLayer

_SEEKS = {"leftarrow": -5.0, "rightarrow": 5.0, "home": -float("inf"), "end": float("inf")}
_SPEED_FACTORS = {"uparrow": 2.0, "downarrow": 0.5}
_SLOWEST, _FASTEST = 1 / 16, 16.0
_SHOWN_SECONDS = 3.0
_BAR_SIZE, _BAR_OFFSET = (304, 3), (0, -68)
_PADDING, _PANEL_HEIGHT = 4, 31
_HINT = "space pause, arrows seek and speed"


class DemoControls(ScreenLayer):
    """The bar shows at the start, after a key, and while the demo stands still."""

    reads_pad = True

    def __init__(self, demos: Demos, trainer: Trainer | None) -> None:
        self._demos, self._trainer = demos, trainer
        self._playback: Playback | None = None  # that was last drawn
        self._shown_for = 0.0
        self.covered = 0  # rows of pixels at the top of the screen

    def press(self, key: str) -> bool:
        demos = self._demos
        if demos.playback is None:
            return False
        if key in _SEEKS:
            demos.seek(demos.playback.position + _SEEKS[key])
        elif key in _SPEED_FACTORS:
            demos.speed.set(min(max(demos.speed.value * _SPEED_FACTORS[key], _SLOWEST), _FASTEST))
        elif key == "space":
            demos.paused = not demos.paused
        else:
            return False
        self._shown_for = _SHOWN_SECONDS
        return True

    def draw(self, painter: Painter, seconds: float) -> None:
        demos, playback = self._demos, self._demos.playback
        self._shown_for -= seconds
        self.covered = 0
        if playback is not self._playback:
            self._playback, self._shown_for = playback, _SHOWN_SECONDS
        if playback is None or demos.timing:
            return
        if self._shown_for > 0 or demos.paused or playback.finished:
            x, y = painter.place((0.5, 1.0), _BAR_SIZE, _BAR_OFFSET)
            if self._trainer and self._trainer.is_on:  # the coach needs the lower half
                y, self.covered = LINE_HEIGHT + 2 * _PADDING, _PADDING + _PANEL_HEIGHT
            top, width = y - LINE_HEIGHT - _PADDING, _BAR_SIZE[0] + 2 * _PADDING
            painter.rectangle(x - _PADDING, top, width, _PANEL_HEIGHT, SHADE)
            painter.bar((x, y), _BAR_SIZE, playback.position / (playback.duration or 1), AMBER)
            times = f"{clock_text(playback.position)} / {clock_text(playback.duration)}"
            state = "paused" if demos.paused else f"x{demos.speed.value:g}"
            painter.text(times, x, y - LINE_HEIGHT)
            painter.text(state, x + _BAR_SIZE[0], y - LINE_HEIGHT, align=1)
            painter.text(_HINT, painter.width / 2, y + 6, (1, 1, 1, 0.7), align=0.5)
