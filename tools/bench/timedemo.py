"""Frames a second over a whole demo, with models, effects and HUD, in the real window."""

import re
import subprocess

from engine.app.host import Options
from engine.system.errors import BadFileError
from tools.bench.starting import new_player, play_command

_RESULT = re.compile(rb"^\d+ frames [\d.]+ seconds ([\d.]+) fps$")
_SETTINGS = "+vid_width {} +vid_height {}"


def timedemo_fps(options: Options, size: tuple[int, int]) -> float:
    """What `timedemo` prints for the demo that the options name, with default settings."""
    demo = options.map or ""
    arguments = [*play_command(options), *_SETTINGS.format(*size).split(), "+timedemo", demo]
    with (
        new_player(size) as environment,
        subprocess.Popen(
            arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as game,
    ):
        try:
            for line in game.stdout or ():
                if result := _RESULT.match(line.strip()):
                    return float(result[1])
        finally:
            game.kill()
    raise BadFileError(demo, "does not play; run `foreshock play` on it to see why")
