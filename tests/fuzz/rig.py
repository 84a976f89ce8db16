"""A whole game, with picture and sound, that uses whatever the fuzzer has made."""

import io

from engine.app.host import Options
from engine.protocol.own import Move
from engine.ui.screen import Screen
from engine.values.vec import Vec3
from tools.launch import make_host
from tools.offscreen import offscreen_framebuffer

SIZE = 64, 48
STEP = 0.05  # seconds; long ticks get further into a level for the same work
ROCKET_LAUNCHER, ALL_WEAPONS = 7, 9


class Rig:
    """Shaders are slow to compile, so one rig serves many cases."""

    def __init__(self, ctx, **options):
        self.host = host = make_host(Options(**options), io.StringIO(), with_sound=True)
        self._screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        self._framebuffer = offscreen_framebuffer(ctx, SIZE)
        self.run = host.console.run

    def open(self, path):
        self.host.close()
        self.host.open_map(str(path))

    def play(self, ticks=24):
        """Look around, then run ahead firing rockets."""
        for tick in range(ticks):
            angles = Vec3(20.0 * (tick % 3 - 1), 0.0 if tick > 3 else 90.0 * tick, 0.0)
            impulse = {1: ALL_WEAPONS, 2: ROCKET_LAUNCHER}.get(tick, 0)
            forward = 400.0 * (tick > 5)
            self.host.tick(
                Move(0, angles, forward, 0.0, 0.0, tick == 12, False, tick > 2, impulse, STEP)
            )
            if tick % 6 == 0 or tick == ticks - 1:
                self.show()

    def show(self):
        scene = self.host.client.scene(0.5, STEP, SIZE[0] / SIZE[1])
        self._screen.draw(scene, self._framebuffer, STEP)
        assert (abs(self.host.mixer.render(256)) <= 1).all()

    def call(self, name, *arguments):
        """A console command whose error is raised, as it is for the command line."""
        self.host.console.commands[name].handler(list(arguments))
