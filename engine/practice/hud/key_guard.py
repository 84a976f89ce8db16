"""Keeps the practice keys from upsetting a game."""

from engine.console.console import Console
from engine.practice.client.trainer import Trainer
from engine.render.screen_layer import ScreenLayer

_SLOW_MOTION = "toggle host_timescale 1 0.5 0.25"
_BINDS = frozenset(
    {"run_restart", "run_watch", "pos_save", "pos_load", _SLOW_MOTION}
    | {"run_checkpoint", "run_teleport", "run_stuck", "run_stage"}
)


class KeyGuard(ScreenLayer):
    """Outside practice it takes the keys with these binds. Other ways to run them stay open."""

    def __init__(self, console: Console, trainer: Trainer) -> None:
        self._console, self._trainer = console, trainer

    def press(self, key: str) -> bool:
        bind = self._console.binds.get(key)
        if bind == _SLOW_MOTION and self._console.variables["host_timescale"].value != 1:
            return False  # the way back to full speed
        return bind in _BINDS and not self._trainer.is_practising
