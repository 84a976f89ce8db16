"""One whole frame, the view and the layers over it, and which layer gets the keys.

It needs no window: it draws into any framebuffer, and takes keys by their Quake names.
"""

import operator
from collections.abc import Callable
from pathlib import Path

import moderngl

from engine.client.client import Client
from engine.client.scene import Scene
from engine.client.state import ClientState
from engine.client.timeline import Stamp
from engine.console.console import Console
from engine.map.content import Content
from engine.practice.client.trainer import Trainer
from engine.practice.hud.key_guard import KeyGuard
from engine.practice.hud.overlay import CoachOverlay
from engine.protocol.codec import Message
from engine.protocol.level import ServerInfo
from engine.render.canvas import Canvas
from engine.render.painter import NARROWEST, Painter
from engine.render.renderer import Renderer
from engine.render.screen_layer import ScreenLayer
from engine.render.settings import bind_render_variables
from engine.ui.console_panel import ConsolePanel
from engine.ui.demo_controls import DemoControls
from engine.ui.interludes import Interludes
from engine.ui.notices import Notices
from engine.ui.overlays import Crosshair, GameHud, Readout
from engine.ui.quakec_hud import QuakeCHud
from engine.ui.status_bar import StatusBar

_ROWS_PER_SCALE, _FEWEST_ROWS = 360, 240  # of the screen, and of the HUD
_IS_MODAL = operator.attrgetter("modal")
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.4, 0.035
_REPEATING = frozenset(
    {"backspace", "del", "pgup", "pgdn", "leftarrow", "rightarrow", "uparrow", "downarrow"}
)
# What the layers take a gamepad's buttons for.
_PAD_MEANINGS = {
    **{f"dpad_{way}": f"{way}arrow" for way in ("up", "down", "left", "right")},
    **{"abutton": "enter", "bbutton": "escape", "xbutton": "space", "ybutton": "del"},
    **{"lshoulder": "pgup", "rshoulder": "pgdn"},
}


def hud_scale(width: int, height: int, wanted: int = 0) -> int:
    """Screen pixels across a HUD pixel: as wanted or to suit the screen, but the HUD must fit."""
    suitable = (height + _FEWEST_ROWS) // _ROWS_PER_SCALE
    return max(min(wanted or suitable, width // NARROWEST, height // _FEWEST_ROWS), 1)


class Screen:
    """`layers` are drawn in order, and the console over them all."""

    def __init__(
        self,
        ctx: moderngl.Context,
        console: Console,
        content: Content,
        client: Client,
        trainer: Trainer | None = None,
    ) -> None:
        self.console, self.client = console, client
        self.renderer = Renderer(ctx, content, bind_render_variables(console))
        self._canvas = Canvas(ctx, content)
        self.held: set[str] = set()  # the keys that are down
        self.focused = True
        self.on_drop: Callable[[list[Path]], None] = lambda _: None  # of files, on the window
        demo_bar = DemoControls(client.demos, trainer)
        self._notices = Notices(console, client, demo_bar)
        self.console_panel = ConsolePanel(console, self.held)
        hud = QuakeCHud(console, content, client, StatusBar(console, client))
        self.layers: list[ScreenLayer] = [
            *([KeyGuard(console, trainer)] if trainer else ()),
            Crosshair(console, client),
            hud,
            *(CoachOverlay(console, client, trainer).layers if trainer else ()),
            GameHud(client),
            Interludes(client, hud),
            Readout(console, client),
            demo_bar,
            self._notices,
        ]
        self._wanted_scale = console.preference(
            "scr_scale", 0, "screen pixels across a HUD pixel; 0 suits the screen"
        )
        self._scale = 1
        self._repeating, self._repeat_in = "", 0.0
        self._world: ClientState | None = None
        self._content, self._version = content, content.version
        client.listeners.append(self._end_overrides)

    @property
    def modal_layer(self) -> ScreenLayer | None:
        """The layer that has the keyboard, if it is not the game's."""
        return next((layer for layer in self._top_down() if layer.modal), None)

    @property
    def wants_pause(self) -> bool:
        return not self.focused or self.console_panel.modal or any(map(_IS_MODAL, self.layers))

    @property
    def wants_mouse(self) -> bool:
        """Whether the mouse should be captured, to turn the view."""
        return not self.client.demos.playing and not self.wants_pause

    def draw(self, scene: Scene | None, framebuffer: moderngl.Framebuffer, seconds: float) -> None:
        """Fill the framebuffer's viewport with a frame that took so many seconds.

        A level that the renderer refuses raises `UserError` at its first frame.
        """
        self._repeat_key(seconds)
        if scene and self.client.world:
            self._follow_level(self.client.world)
            self.renderer.draw(scene, framebuffer)
        else:
            framebuffer.use()
            framebuffer.clear(0.0, 0.0, 0.0, 1.0)
        panel = self.console_panel
        panel.fills_screen = scene is None and not any(map(_IS_MODAL, self.layers))
        if panel.modal:
            self._notices.forget_lines()
        width, height = framebuffer.viewport[2:]
        self._scale = hud_scale(width, height, self._wanted_scale.value)
        self._canvas.begin(width, height)
        painter = Painter(self._canvas, self._scale)
        lowest = max((n for n, each in enumerate(self.layers) if each.hides_others), default=0)
        for layer in (*self.layers[lowest:], panel):
            layer.draw(painter, seconds)
        self._canvas.flush()

    def reload_shaders(self) -> None:
        """A broken one raises `BadFileError`, and the last good ones stay."""
        self.renderer.reload_shaders()
        self._canvas.reload_shaders()

    def release(self) -> None:
        """Free the OpenGL objects."""
        self.renderer.release()
        self._canvas.release()

    def key(self, name: str, down: bool, stamp: Stamp = None) -> None:
        """A key or button has gone down or up."""
        if not down:
            self.held.discard(name)
            self.client.input.key(name, down, stamp)
            return
        self.held.add(name)
        self._repeating, self._repeat_in = name, _REPEAT_DELAY
        if not any(layer.press(self._meaning(name, layer)) for layer in self._top_down()):
            self.client.input.key(name, down, stamp)
        elif self.modal_layer:
            self.client.input.release_keys()

    def type_text(self, text: str) -> None:
        if layer := self.modal_layer:
            layer.type_text(text)

    def move_mouse(self, right: float, down: float, stamp: Stamp = None) -> None:
        """Counts of the captured mouse."""
        if self.wants_mouse:
            self.client.input.move_mouse(right, down, stamp)

    def point(self, x: float, y: float) -> None:
        """The free mouse is at this pixel, counted from the top left."""
        if layer := self.modal_layer:
            layer.point(x / self._scale, y / self._scale)

    def focus(self, focused: bool) -> None:
        """The releases of keys go to whichever window has the focus, so assume them."""
        self.focused = focused
        if not focused:
            self.held.clear()
            self.client.input.release_keys()

    def _top_down(self) -> list[ScreenLayer]:
        layers = [self.console_panel, *reversed(self.layers)]
        return sorted(layers, key=lambda layer: not layer.takes_every_key)

    def _meaning(self, key: str, layer: ScreenLayer) -> str:
        is_read = (layer.modal or layer.reads_pad) and not layer.takes_every_key
        return _PAD_MEANINGS.get(key, key) if is_read else key

    def _repeat_key(self, seconds: float) -> None:
        key = _PAD_MEANINGS.get(self._repeating, self._repeating)
        if key in _REPEATING and self._repeating in self.held:
            self._repeat_in -= min(seconds, _REPEAT_INTERVAL)  # a slow frame is no long press
            if self._repeat_in <= 0 and (layer := self.modal_layer):
                self._repeat_in = _REPEAT_INTERVAL
                layer.press(key)

    def _end_overrides(self, message: Message) -> None:
        """Not at the level's first frame, by which its game or demo may have set its own."""
        if type(message) is ServerInfo:
            self.renderer.settings.fog = self.renderer.settings.sky = None

    def _follow_level(self, world: ClientState) -> None:
        is_stale, self._version = self._version != self._content.version, self._content.version
        if world is not self._world or is_stale:
            last, self._world = self._world, world
            is_same = last and last.map is world.map and last.model_names == world.model_names
            is_seek = is_same and self.client.demos.playing  # which starts its level afresh
            if is_stale or not is_seek:
                self.renderer.load_level(world.map, world.model_names)
