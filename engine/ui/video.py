"""The console variables of the window. They need no window, so they can be listed without one."""

from engine.console.console import Console
from engine.console.variable import Variable

SMALLEST = 320, 200
_LARGEST = 16384


class VideoSettings:
    """`Window` follows them on every frame."""

    def __init__(self, console: Console) -> None:
        def side(name: str, usual: int, least: int) -> Variable[int]:
            help = f"the window's {name}"
            return console.variable(
                f"vid_{name}", usual, help, saved=True, minimum=least, maximum=_LARGEST
            )

        self.fullscreen = console.variable("vid_fullscreen", False, "fill the screen", saved=True)
        self.vsync = console.variable(
            "vid_vsync", True, "wait for the monitor before each frame", saved=True
        )
        self.most_fps = console.variable(
            "host_maxfps", 500, "the most frames a second; 0 for no limit", saved=True, minimum=0
        )
        self._width, self._height = (
            side("width", 1280, SMALLEST[0]),
            side("height", 720, SMALLEST[1]),
        )
        self.screenshot_wanted = False
        console.command("screenshot", self._ask_for_screenshot, "save the next frame as a PNG")

    @property
    def size(self) -> tuple[int, int]:
        return self._width.value, self._height.value

    def _ask_for_screenshot(self, _: list[str]) -> None:
        self.screenshot_wanted = True
