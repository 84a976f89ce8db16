"""Where each part of the coach goes, and the variables that switch them.

What must be read in mid-jump is under the crosshair. The rest keeps to the sides.
"""

from collections.abc import Callable

from engine.client.client import Client
from engine.console.console import Console
from engine.practice.client.trainer import Trainer
from engine.practice.coach import Coach
from engine.practice.hud import keys
from engine.practice.hud.jump_card import draw_verdict
from engine.practice.hud.meter import draw_meter
from engine.practice.hud.painter import MARGIN, PANEL_WIDTH, FinePainter
from engine.practice.hud.speed import GRAPH_HEIGHT, draw_climb, draw_cue, draw_graph, draw_speed
from engine.practice.hud.timer import draw_hint, draw_news, draw_timer
from engine.practice.hud.watch_controls import WatchControls
from engine.practice.race import Phase
from engine.practice.ticks import Tick
from engine.render.painter import BAR_HEIGHT, LINE_HEIGHT, NARROWEST, Painter
from engine.render.screen_layer import ScreenLayer

PARTS = {  # each one's name in the menu, and what it shows
    "speed": ("Speed", "your speed, green while it rises and red while it falls"),
    "climb": ("Vertical speed", "your vertical speed"),
    "cue": ("Cue to jump", "the speed at which to jump, while you are on the ground"),
    "graph": ("Speed graph", "your speed over the last seconds"),
    "keys": ("Keys and mouse", "the keys that are held, and the mouse's turn"),
    "meter": ("Strafe meter", "the strafe meter"),
    "jump": ("Figures of each jump", "the figures of each jump and surf ramp"),
    "timer": ("Clock and splits", "the clock, splits and results"),
    "hints": ("Hints", "a course's hint and its keys, at its start"),
}
_KZ_JOBS = {"+use": "use", "run_checkpoint": "checkpoint", "run_teleport": "teleport"}
_METER_BELOW, _SPEED_BELOW = 38, 64  # the crosshair
_TEXT_ROWS_ABOVE = 4.5  # the readout's and the console's
_JUMP_SECONDS = 8.0
_GRAPH_RATE = 30  # times a second that it is drawn anew
_MIDDLE_HEIGHT = 108


class CoachOverlay(ScreenLayer):
    """Add all its `layers` to a screen."""

    def __init__(self, console: Console, client: Client, trainer: Trainer) -> None:
        self._console, self._client, self._trainer = console, client, trainer
        self.watch_controls = WatchControls(console, trainer)
        self.layers = self, self.watch_controls
        self._parts = {
            name: console.preference(f"coach_{name}", True, f"show {text}")
            for name, (_, text) in PARTS.items()
        }
        self._scale = console.preference(
            "coach_scale", 0.0, "screen pixels across one of the coach's; 0 suits the screen"
        )

    def draw(self, painter: Painter, seconds: float) -> None:
        trainer, world = self._trainer, self._client.world
        if world is None or not (trainer.is_on or trainer.viewing or trainer.is_timed):
            return
        fine = FinePainter(painter.canvas, self._scale.value)
        ratio = painter.scale / fine.scale
        top, bottom = round(_TEXT_ROWS_ABOVE * LINE_HEIGHT * ratio), int(fine.height) - MARGIN
        if trainer.viewing:  # there is no status bar then
            self.watch_controls.draw_bar(fine, trainer.viewing, top)
        elif (fine.width - NARROWEST * ratio) / 2 < PANEL_WIDTH + 2 * MARGIN:
            bottom -= round(2 * BAR_HEIGHT * ratio)
        if trainer.is_timed and (trainer.board.course.is_level or not world.intermission):
            self._draw_run(fine, top, has_middle=not world.intermission)
        if trainer.is_on and not world.intermission and (coach := trainer.coach) and coach.tick:
            self._draw_middle(fine, coach, coach.tick, bottom)
            self._draw_sides(fine, coach, coach.tick, top, bottom)

    def _part(
        self,
        name: str,
        state: object,
        draw: Callable[..., None],
        painter: FinePainter,
        *more: object,
    ) -> None:
        """Draw a part if it is switched on: anew only if `state` or the arguments have changed."""
        if self._parts[name].value:
            state = state, painter.scale, more
            painter.canvas.remembered(f"coach_{name}", state, lambda: draw(painter, *more))

    def _draw_run(self, painter: FinePainter, top: int, *, has_middle: bool) -> None:
        trainer, board = self._trainer, self._trainer.board
        rival = None if trainer.viewing else trainer.ghost
        state = board.course, board.clock, board.result, board.gap, board.kz
        self._part("timer", state, draw_timer, painter, board, rival, MARGIN, top)
        has_news = has_middle and self._parts["timer"].value and draw_news(painter, board, top)
        if board.clock.phase == Phase.READY and not has_news:
            binds = self._keys(rival.name if rival else "")
            self._part("hints", None, draw_hint, painter, board.course.hint, binds, top)

    def _keys(self, rival: str) -> str:
        """Such as "R restart  X watch demo", by the user's own binds."""
        keys = {text: key.upper() for key, text in self._console.binds.items()}
        jobs = {"run_restart": "restart", "run_watch": rival and f"watch {rival[-12:]}"}
        return "\n".join(
            "  ".join(f"{keys[name]} {job}" for name, job in line.items() if job and name in keys)
            for line in ((_KZ_JOBS, jobs) if self._trainer.board.kz else (jobs,))
        )

    def _draw_middle(self, painter: FinePainter, coach: Coach, tick: Tick, bottom: int) -> None:
        x, y = int(painter.width) // 2, int(painter.height) // 2
        if self._trainer.viewing and self._trainer.watch_chase.value:
            y = bottom - _MIDDLE_HEIGHT  # clear of the runner
        if coach.meter:
            self._part("meter", tick, draw_meter, painter, coach, coach.meter, x, y + _METER_BELOW)
        self._part("speed", coach.time, draw_speed, painter, coach, tick, x, y + _SPEED_BELOW)
        self._part("climb", None, draw_climb, painter, tick, x, y + _SPEED_BELOW)
        if coach.sees_keys:
            self._part("cue", coach.time, draw_cue, painter, coach, tick, x, y + _SPEED_BELOW)

    def _draw_sides(
        self, painter: FinePainter, coach: Coach, tick: Tick, top: int, bottom: int
    ) -> None:
        right, lit = int(painter.width) - MARGIN - PANEL_WIDTH, keys.lit_by(coach, tick)
        self._part("keys", None, keys.draw_keys, painter, lit, MARGIN, bottom - keys.HEIGHT)
        moment = int(coach.time * _GRAPH_RATE)
        self._part("graph", moment, draw_graph, painter, coach, right, bottom - GRAPH_HEIGHT)
        if coach.verdict and coach.time < coach.verdict_at + _JUMP_SECONDS:
            verdict = coach.verdict.excusing(self._trainer.excused)
            self._part("jump", None, draw_verdict, painter, verdict, right, top)
