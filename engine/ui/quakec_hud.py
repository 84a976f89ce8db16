"""A game's own HUD, from its csprogs.dat, in place of the status bar and the level's totals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.client.client import Client
from engine.client.state import ClientState, Interlude
from engine.console.console import Console
from engine.formats.progs import PROGS_NAME, Progs, read_progs
from engine.formats.search_path import Layer
from engine.map.content import Content
from engine.render.painter import Painter
from engine.render.screen_layer import ScreenLayer
from engine.system.errors import BadFileError, log
from engine.ui.status_bar import StatusBar

if TYPE_CHECKING:
    from engine.quakec.hud import HudMachine

_HUD, _SCORES = "CSQC_DrawHud", "CSQC_DrawScores"
_FALLBACK = "the usual HUD stands in for it"


class QuakeCHud(ScreenLayer):
    """It draws `status_bar` where the game has no HUD, and after a fault."""

    def __init__(
        self, console: Console, content: Content, client: Client, status_bar: StatusBar
    ) -> None:
        self._console, self._content, self._client = console, content, client
        self._status_bar = status_bar
        self._is_off = console.preference("cl_nocsqc", False, "ignore a game's own QuakeC HUD")
        self._progs, self._is_mods = _find_program(content)
        self._machine: HudMachine | None = None
        self.has_drawn_totals = False
        if self._progs:
            import engine.quakec.hud  # noqa: F401 (its kernel is then loaded before play)

    def draw(self, painter: Painter, seconds: float) -> None:
        world, progs, self.has_drawn_totals = self._client.world, self._progs, False
        # The base game's HUD goes with its progs.dat, and not with rules in Python.
        if not (progs and world and (self._is_mods or world.game_stats)) or self._is_off.value:
            self._status_bar.draw(painter, seconds)
        elif world.intermission in (None, Interlude.TOTALS) and not self._client.is_spectating:
            self._draw_games(progs, world, painter, seconds)

    def _draw_games(
        self, progs: Progs, world: ClientState, painter: Painter, seconds: float
    ) -> None:
        from engine.quakec.builtins.table import Side, bind
        from engine.quakec.console_access import HudConsole
        from engine.quakec.hud import HudMachine
        from engine.quakec.memory import QuakeCError

        machine = self._machine
        try:
            if machine is None or machine.world is not world:
                console = HudConsole(self._console, self._client.hear)
                progs = self._content.newest(progs)
                machine = self._machine = HudMachine(progs, console, self._content, world)
                bind(machine, Side.HUD)
                machine.start()
            machine.begin_frame(painter.width, painter.height, seconds)
            for entry in (_SCORES,) if world.intermission else (_HUD, _SCORES):
                machine.draw(entry, self._status_bar.showing_totals)
        except QuakeCError as error:
            assert machine
            cause, trace = machine.cause_of(error), machine.stack_trace()
            log.warning("%s: %s; %s%s", progs.name, cause, _FALLBACK, trace)
            self._progs = self._machine = None
            self._status_bar.draw(painter, seconds)
            return
        self.has_drawn_totals = _SCORES in progs.function_numbers()
        for picture, box, part, colour in machine.quads:
            left, top, right, bottom = corners = [round(each * painter.scale) for each in box]
            if picture:
                painter.canvas.part(picture, corners, part, colour)
            else:
                painter.canvas.rectangle(left, top, right - left, bottom - top, colour)


def _find_program(content: Content) -> tuple[Progs | None, bool]:
    """The first that draws a HUD, and whether it is a mod's."""
    for found in filter(None, map(content.search_path.find, ("csprogs.dat", PROGS_NAME))):
        try:
            if _HUD.encode() in (data := found.read()):
                progs = read_progs(data, str(found.path))
                if _HUD in progs.function_numbers():
                    return progs, found.layer >= Layer.MOD
            if found.name != PROGS_NAME:
                raise BadFileError(found.path, f"has no {_HUD}, the only kind that is run")
        except BadFileError as error:
            log.warning("%s; %s", error, _FALLBACK)
    return None, False
