"""Works the menus by keys and mouse, with no window."""

import functools
import io

from engine.app.host import Options
from engine.app.play import Frontend, with_chosen_base
from engine.app.startup import start
from engine.console.config import load_settings
from engine.render.screenshots import read_picture
from tools.launch import make_host
from tools.offscreen import offscreen_framebuffer

make_quiet_host = functools.partial(make_host, terminal=io.StringIO(), with_sound=True)


class Player:
    def __init__(self, ctx, map="fs_room", **options):
        self._ctx = ctx
        self.sit(make_quiet_host(with_chosen_base(Options(map and str(map), **options))))

    def sit(self, host):
        self.frontend = Frontend(self._ctx, host, make_quiet_host)
        self.host, self.console = host, host.console
        self.screen, self.menu = self.frontend.screen, self.frontend.menu
        load_settings(host.console)
        start(host, in_window=True)

    def follow_switch(self):
        """What `play` does when the menus have chosen another game."""
        successor = self.frontend.session.successor
        self.frontend.close()
        self.sit(successor)

    @property
    def page(self):
        return self.menu.pages[-1]

    @property
    def level(self):
        return self.host.server.world.name

    def table(self):
        return {row.label: row.cells for row in self.page.rows}

    def press(self, keys):
        for key in keys.split():
            self.screen.key(key, down=True)
            self.screen.type_text(key if len(key) == 1 else "")
            self.screen.key(key, down=False)
        self.host.client.input.catch_up()
        self.console.run_pending()
        self.menu.follow_game()

    def type(self, text):
        for letter in text:
            self.screen.type_text(letter)

    def select(self, label):
        for _ in self.page.rows:
            if self.page.selected.label == label:
                return
            self.press("downarrow")
        raise AssertionError(f"no {label} among {list(self.table())}")

    def choose(self, *labels):
        if not self.menu.pages:
            self.press("escape")
        for label in labels:
            self.select(label)
            self.press("enter")

    def frame(self, size=(640, 480), seconds=0.01):
        framebuffer = offscreen_framebuffer(self._ctx, size)
        self.frontend.frame(framebuffer, seconds)
        return read_picture(framebuffer)
