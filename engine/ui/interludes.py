"""What is shown when play stops: the level's totals, an episode's closing text, the pause sign."""

from engine.client.client import Client
from engine.client.state import ClientState, Interlude
from engine.protocol.codes import Stat
from engine.render.painter import AMBER, NARROWEST, Painter, big_number_width, clock_text
from engine.render.screen_layer import ScreenLayer
from engine.ui.notices import draw_centred
from engine.ui.quakec_hud import QuakeCHud

_PAGE_HEIGHT = 200  # of the screen that Quake's pictures were laid out on
_LABELS = "gfx/inter.lmp"  # three rows: time, secrets, kills
_LABELS_TOP, _FIRST_ROW, _ROW_STEP, _GAP = 56, 64, 40, 24
_LETTERS_PER_SECOND = 16


class Interludes(ScreenLayer):
    """Each is a page in the middle of the screen."""

    def __init__(self, client: Client, hud: QuakeCHud) -> None:
        self._client, self._hud = client, hud

    def draw(self, painter: Painter, seconds: float) -> None:
        if (world := self._client.world) is None:
            return
        top = max(painter.height - _PAGE_HEIGHT, 0) / 2
        if world.intermission is Interlude.TOTALS:
            if not self._hud.has_drawn_totals:
                _draw_totals(painter, world, top)
        elif world.intermission:
            if world.intermission is Interlude.FINALE:
                painter.centred_picture("gfx/finale.lmp", top)
            typed = int((world.time - world.centre_text_at) * _LETTERS_PER_SECOND)
            draw_centred(painter, world.centre_text, 1.0, top + 32, typed)
        if world.paused:
            painter.centred_picture("gfx/pause.lmp", top + 56)


def _draw_totals(painter: Painter, world: ClientState, top: float) -> None:
    stats = world.stats
    rows = (
        clock_text(world.finished_at),
        f"{stats[Stat.SECRETS]}/{stats[Stat.TOTAL_SECRETS]}",
        f"{stats[Stat.MONSTERS]}/{stats[Stat.TOTAL_MONSTERS]}",
    )
    width = painter.canvas.picture_size(_LABELS)[0] + _GAP + max(map(big_number_width, rows))
    left = (painter.width - min(width, max(painter.width, NARROWEST))) / 2
    painter.centred_picture("gfx/complete.lmp", top + 8)
    painter.text(world.title.replace("\n", " "), painter.width / 2, top + 40, AMBER, align=0.5)
    painter.picture(_LABELS, left, top + _LABELS_TOP)
    for index, row in enumerate(rows):
        painter.big_number(row, painter.width - left, top + _FIRST_ROW + index * _ROW_STEP)
