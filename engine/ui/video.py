"""The console variables of the window. They need no window, so they can be listed without one."""

from engine.console.console import Console

SMALLEST = _NARROWEST, _LOWEST = 320, 200
_LARGEST = 16384


class VideoSettings:
    """`Window` follows them on every frame."""

    def __init__(self, console: Console) -> None:
        keep = console.preference
        self.fullscreen = keep("vid_fullscreen", False, "fill the screen")
        self.vsync = keep("vid_vsync", True, "wait for the monitor before each frame")
        self.most_fps = keep("host_maxfps", 500, "the most frames a second; 0 for no limit", 0)
        self._width = keep("vid_width", 1280, "the window's width", _NARROWEST, _LARGEST)
        self._height = keep("vid_height", 720, "the window's height", _LOWEST, _LARGEST)
        self.screenshot_wanted = False
        console.command("screenshot", self._ask_for_screenshot, "save the next frame as a PNG")

    @property
    def size(self) -> tuple[int, int]:
        return self._width.value, self._height.value

    def _ask_for_screenshot(self, _: list[str]) -> None:
        self.screenshot_wanted = True
