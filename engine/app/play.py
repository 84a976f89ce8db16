"""The frame loop: a host with a window, speakers and menus."""

import contextlib
import dataclasses
import gc
import importlib
import sys
import time
from collections.abc import Callable
from functools import partial

import moderngl

from engine.app.host import Host, Options
from engine.app.menus.assembly import add_menus
from engine.app.menus.folders import Folders, remember_mod
from engine.app.menus.look import MenuCanvas
from engine.app.menus.session import HostMaker, Session
from engine.app.rules import add_base_rules
from engine.app.startup import start
from engine.audio.device import Speakers
from engine.console.config import SettingsKeeper, load_settings
from engine.console.console import Console
from engine.formats.search_path import SearchPath
from engine.jit import prepare_kernels
from engine.map.content import Content
from engine.render.shaders import SHADER_FOLDER
from engine.server.saves.automatic import add_autosave
from engine.server.saves.midlevel import MidlevelSaves
from engine.server.server import HOME_MAP
from engine.system.errors import UserError, log
from engine.ui.gamepad import Gamepad
from engine.ui.problems import Problems
from engine.ui.screen import Screen
from engine.ui.video import VideoSettings
from engine.ui.window import Window
from engine.workshop.builds import Build, playable_map
from engine.workshop.live import LiveReload
from engine.workshop.map_files import Compilation

FAILURE_SECONDS = 10.0  # for which a fatal error shows; it may be a script that waits
IDLE_FPS = 30  # behind another window
_PLAYING_GC_THRESHOLD = 700  # often, so that no pause is long
_SLEEP_MARGIN = 0.001  # a sleep may overrun by about this much


class Frontend:
    """All that one base game and mod have in the window. Switching game makes another."""

    def __init__(self, ctx: moderngl.Context, host: Host, make_host: HostMaker) -> None:
        self.host, self.session = host, Session(host, make_host)
        add_base_rules(host)
        self.screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        self.screen.layers.append(Problems(host.console, host.workshop.problems))
        self.gamepad = Gamepad(self.screen)
        self.video = VideoSettings(host.console)
        self._menu_canvas = MenuCanvas(ctx)
        self.menu = add_menus(self.session, self.screen, self._menu_canvas)
        add_autosave(host.server)
        self._midlevel_saves = MidlevelSaves(host.server)
        host.practice.count_records()

    @property
    def is_over(self) -> bool:
        return self.host.quitting or self.session.successor is not None

    def frame(self, framebuffer: moderngl.Framebuffer, seconds: float) -> None:
        """Let so much time pass, and draw."""
        self.gamepad.advance(seconds)
        fraction = self.host.advance(seconds, hold=self.screen.wants_pause)
        self._midlevel_saves.poll()
        self.menu.follow_game()
        width, height = framebuffer.viewport[2:]
        scene = self.host.client.scene(fraction, seconds, width / height)
        try:
            self.screen.draw(scene, framebuffer, seconds)
        except UserError as error:
            self.session.run("disconnect")
            self.menu.report("Cannot draw it", error)
            self.screen.draw(None, framebuffer, seconds)

    def close(self) -> None:
        self.menu.close()
        self._midlevel_saves.finish()
        self.host.close()
        self.screen.release()
        self._menu_canvas.release()


def play(options: Options, make_host: HostMaker, report: Callable[[UserError], object]) -> bool:
    """Open the window and run until the player quits. False if it ended with a `report`."""
    window = None
    try:
        host: Host | None = make_host(with_chosen_base(options))
        assert host is not None
        window = Window(host.console)
        host = _play_game(window, host, make_host, switched=False)
        while host:
            host = _play_game(window, host, make_host, switched=True)
    except UserError as error:
        report(error)
        if _may_miss_the_report(options):
            with contextlib.suppress(UserError):  # having no window may be the very error
                window = window or Window(Console())
                window.show_failure(str(error), FAILURE_SECONDS)
        return False
    finally:
        if window:
            window.close()
    return True


def _may_miss_the_report(options: Options) -> bool:
    """A double click gives no terminal, or on Windows one that closes with the program."""
    in_terminal = sys.platform != "win32" and sys.stderr is not None and sys.stderr.isatty()
    is_script = any(words[0].lower() == "quit" for words in options.commands)
    return not (in_terminal or is_script)


def with_chosen_base(options: Options) -> Options:
    """Without --basedir, the base game is the one that was last picked in the menu."""
    base = None if options.basedir else Folders.read().base
    if base is None:
        return options
    try:
        SearchPath(base)
    except UserError:
        log.warning("the base game in %s cannot be read now, so it is left out", base)
        return options
    return dataclasses.replace(options, basedir=base)


def _play_game(window: Window, host: Host, make_host: HostMaker, *, switched: bool) -> Host | None:
    """Play one game to its end, and give the next if there is one."""
    assert host.mixer is not None
    with host.console.showing_warnings():
        importlib.import_module("engine.practice.bot.planner")  # its kernels are wanted in play
        host.practice.plan_in_background()
        prepare_kernels(window.show_progress)
        frontend = Frontend(window.ctx, host, make_host)
        prepare_kernels(window.show_progress)  # those for a base game's progs.dat
        with contextlib.closing(frontend), contextlib.ExitStack() as attached:
            window.attach(frontend.screen, frontend.gamepad)
            attached.callback(window.detach)
            load_settings(host.console)
            compile_map = partial(_compile_in_view, host.content, window)
            host.prepare_map = partial(playable_map, host.content, compile_map=compile_map)
            if switched:  # the last game was frozen too
                gc.unfreeze()
                gc.collect()
            gc.freeze()  # so that the collection for each level looks only at levels
            _start(frontend, switched=switched)
            with Speakers(host.mixer):
                _run(frontend, window)
            return frontend.session.successor


def _start(frontend: Frontend, *, switched: bool) -> None:
    """A bad command line ends the program; a bad choice in the menu only leads back there."""
    host = frontend.host
    try:
        start(host, in_window=True)
    except UserError as error:
        if not switched:
            raise
        frontend.menu.report("Cannot start it", error)
        return
    if mod := host.content.search_path.mod_folder:
        remember_mod(mod)
    if download := frontend.session.uninstalled:
        host.console.print(f"To keep {download.name}, choose Install in the menu")
    if host.options.held_back and not switched:
        frontend.session.run("game", host.options.held_back)  # which asks
    if switched and host.server.world and host.server.world.name == HOME_MAP:
        frontend.menu.open()


def _compile_in_view(content: Content, window: Window, build: Build) -> None:
    """The game waits, so that commands keep their order, but the window stays alive."""
    compilation, name = Compilation(build.source, content), build.source.name
    if not window.wait_for(lambda: compilation.is_done, f"Compiling {name}"):
        compilation.cancel()
        raise UserError(f"{name}: the compile was cancelled")
    compilation.finish()


def _run(frontend: Frontend, window: Window) -> None:
    host, screen = frontend.host, frontend.screen
    settings = SettingsKeeper(host.console)
    live = LiveReload(host.workshop, SHADER_FOLDER, screen.reload_shaders)
    began = time.perf_counter()
    try:
        while not (window.closed or frontend.is_over):
            window.pump_events()
            now = time.perf_counter()  # after it, so that the frame spans all that it has heard
            seconds, began = now - began, now
            live.poll()
            frontend.frame(window.framebuffer, seconds)
            window.present()
            gc.set_threshold(_PLAYING_GC_THRESHOLD)  # only now, when the level has been made
            settings.advance(seconds)
            limit = frontend.video.most_fps.value if screen.focused else IDLE_FPS
            if limit and not host.client.demos.timing:
                _wait_until(began + 1 / limit)
    finally:
        settings.save()
        live.close()


def _wait_until(moment: float) -> None:
    while (left := moment - time.perf_counter()) > 0:
        time.sleep(max(left - _SLEEP_MARGIN, 0))
