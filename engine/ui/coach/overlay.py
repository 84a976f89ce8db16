"""Where each part of the coach goes, and the variables that switch them.

What must be read in mid-jump is under the crosshair. The rest keeps to the sides.
"""

from engine.client.client import Client
from engine.console.console import Console
from engine.practice.coach import Coach
from engine.practice.ticks import Tick
from engine.ui.coach import keys
from engine.ui.coach.jump_card import draw_jump
from engine.ui.coach.look import MARGIN, PANEL_WIDTH, fine_painter
from engine.ui.coach.meter import draw_meter
from engine.ui.coach.speed import GRAPH_HEIGHT, draw_climb, draw_cue, draw_graph, draw_speed
from engine.ui.coach.timer import draw_hint, draw_news, draw_timer
from engine.ui.coach.watch_controls import WatchControls
from engine.ui.layer import Layer
from engine.ui.painter import LINE_HEIGHT, NARROWEST, Painter
from engine.ui.status_bar import ROW_HEIGHT

PARTS = {
    "speed": "your speed, green while it rises and red while it falls",
    "climb": "your vertical speed",
    "cue": "the speed at which to jump, while you are on the ground",
    "graph": "your speed over the last seconds",
    "keys": "the keys that are held, and the mouse's turn",
    "meter": "the strafe meter",
    "jump": "the figures of each jump",
    "timer": "the clock, splits and results",
    "hints": "a course's hint, at its start",
}
_METER_BELOW, _SPEED_BELOW = 38, 62  # the crosshair
_TEXT_ROWS_ABOVE = 4.5  # the readout's and the console's
_JUMP_SECONDS = 8.0


class CoachOverlay(Layer):
    """`watch_controls` is a layer too."""

    def __init__(self, console: Console, client: Client) -> None:
        self._client, self._trainer = client, client.trainer
        self.watch_controls = WatchControls(client.trainer)
        self._parts = {
            name: console.variable(f"coach_{name}", True, f"show {text}", saved=True)
            for name, text in PARTS.items()
        }
        self._scale = console.variable(
            "coach_scale",
            0,
            "screen pixels across one of the coach's; 0 suits the screen",
            saved=True,
        )

    def draw(self, painter: Painter, seconds: float) -> None:
        trainer, world = self._trainer, self._client.world
        if world is None or world.intermission or not (trainer.is_on or trainer.viewing):
            return
        hud, painter = painter, fine_painter(painter.canvas, self._scale.value)
        ratio = hud.scale / painter.scale
        top = round(_TEXT_ROWS_ABOVE * LINE_HEIGHT * ratio) + MARGIN
        is_beside_bar = (painter.width - NARROWEST * ratio) / 2 >= PANEL_WIDTH + 2 * MARGIN
        bottom = int(painter.height - MARGIN - (0 if is_beside_bar else 2 * ROW_HEIGHT * ratio))
        if trainer.viewing:
            self.watch_controls.draw_bar(painter, trainer.viewing, top)
        if trainer.is_on:
            self._draw_run(painter, top)
            if (coach := trainer.coach) and coach.tick:
                self._draw_middle(painter, coach, coach.tick)
                self._draw_sides(painter, coach, coach.tick, top, bottom)

    def _shows(self, part: str) -> bool:
        return self._parts[part].value

    def _draw_run(self, painter: Painter, top: int) -> None:
        trainer, board = self._trainer, self._trainer.board
        if board.course.name and self._shows("timer"):
            rival = trainer.ghost.name if trainer.ghost and not trainer.viewing else ""
            draw_timer(painter, board, rival, MARGIN, top)
            if draw_news(painter, board, top):
                return
        if self._shows("hints"):
            draw_hint(painter, board, top)

    def _draw_middle(self, painter: Painter, coach: Coach, tick: Tick) -> None:
        x, y = int(painter.width) // 2, int(painter.height) // 2
        if coach.meter and self._shows("meter"):
            draw_meter(painter, coach, coach.meter, x, y + _METER_BELOW)
        if self._shows("speed"):
            draw_speed(painter, coach, tick, x, y + _SPEED_BELOW)
        if self._shows("climb"):
            draw_climb(painter, tick, x, y + _SPEED_BELOW)
        if self._shows("cue"):
            draw_cue(painter, coach, tick, x, y + _SPEED_BELOW)

    def _draw_sides(
        self, painter: Painter, coach: Coach, tick: Tick, top: int, bottom: int
    ) -> None:
        right = int(painter.width) - MARGIN - PANEL_WIDTH
        if self._shows("keys"):
            keys.draw_keys(painter, coach, tick, MARGIN, bottom - keys.HEIGHT)
        if self._shows("graph"):
            draw_graph(painter, coach, right, bottom - GRAPH_HEIGHT)
        if coach.jump and self._shows("jump") and coach.time < coach.jump_ended_at + _JUMP_SECONDS:
            draw_jump(painter, coach.jump, right, top)
