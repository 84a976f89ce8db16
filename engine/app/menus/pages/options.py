"""The settings. Each row is a console variable, so it lasts as any other change does."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from engine.app.menus.page import Page, Row
from engine.app.menus.pages.keys import keys_page
from engine.app.menus.pages.practice import coach_page
from engine.app.menus.rows import (
    Action,
    Heading,
    Picker,
    Slider,
    choice,
    percent,
    scale_text,
    switch,
)
from engine.app.menus.session import Session
from engine.console.console import Console

CM_PER_INCH = 2.54
_SIZES = (640, 480), (1024, 768), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160)
_FRAME_CAPS = {cap: str(cap) for cap in (30, 60, 72, 120, 144, 165, 240, 360, 500, 1000)}
_RENDER_SCALES = {4: "25%", 3: "33%", 2: "50%", 1.5: "67%", 1: "100%", 0.5: "200%"}
_FILTERS = {
    "GL_NEAREST": "raw pixels",
    "GL_NEAREST_MIPMAP_LINEAR": "crisp",
    "GL_LINEAR_MIPMAP_LINEAR": "smooth",
}
_SAMPLES = {0: "off", 2: "x2", 4: "x4", 8: "x8"}
_PALETTE_LOOKS = {0: "off", 1: "subtle", 2: "balanced", 3: "raw"}
_ANISOTROPY = {1: "off", 2: "x2", 4: "x4", 8: "x8", 16: "x16"}
_STATUS_BARS = {100: "whole", 110: "no inventory", 120: "hidden"}
_SHARE = 0, 1, 0.05


def options_page(session: Session) -> Page:
    pages: dict[str, tuple[Callable[[Session], Page], str]] = {
        "Video": (video_page, "window, frame rate, picture"),
        "Sound": (sound_page, "effects, music"),
        "Mouse": (mouse_page, "sensitivity, invert"),
        "Gamepad": (gamepad_page, "turning speed, dead zones"),
        "HUD and view": (hud_page, "crosshair, bob, flashes"),
        "Coach": (coach_page, "its parts, the ghost"),
        "Keys": (keys_page, "every bind"),
    }
    rows = [Action(label, partial(page, session), note) for label, (page, note) in pages.items()]
    return Page("Options", lambda: rows, columns=(0.35,))


def video_page(session: Session) -> Page:
    variables = session.console.variables
    width, height = variables["vid_width"], variables["vid_height"]

    def resize(size: str) -> None:
        for variable, side in zip((width, height), size.split(" x "), strict=True):
            variable.set(side)

    def rows() -> Iterator[Row]:
        sizes = {f"{x} x {y}": f"{x} x {y}" for x, y in _SIZES}
        yield Heading("Window")
        yield switch("Full screen", variables["vid_fullscreen"])
        yield Picker(
            "Size", sizes, f"{width.value} x {height.value}", resize, "When not full screen"
        )
        yield switch("Vertical sync", variables["vid_vsync"])
        yield choice("Frame cap", variables["host_maxfps"], _FRAME_CAPS | {0: "none"})
        yield choice("Render scale", variables["r_scale"], _RENDER_SCALES)
        yield choice("Antialiasing", variables["vid_fsaa"], _SAMPLES)
        yield Heading("Picture")
        yield Slider("Field of view", variables["fov"], (60, 140, 5))
        yield Slider("Brightness", variables["gamma"], (1.4, 0.5, -0.05), "gamma {:g}".format)
        yield Slider("Contrast", variables["contrast"], (1, 2, 0.1))
        yield choice("Palette look", variables["r_softemu"], _PALETTE_LOOKS)
        yield choice("Texture filtering", variables["gl_texturemode"], _FILTERS)
        yield choice("Anisotropy", variables["gl_texture_anisotropy"], _ANISOTROPY)
        yield Slider("Water opacity", variables["r_wateralpha"], (0.1, 1, 0.05), percent)
        yield switch("Dynamic lights", variables["r_dynamic"])

    return Page("Video", rows, shows_game=True)


def sound_page(session: Session) -> Page:
    volumes = {"Effects": "volume", "Music": "bgmvolume", "Water and wind": "ambient_level"}

    def rows() -> Iterator[Row]:
        for label, name in volumes.items():
            yield Slider(label, session.console.variables[name], _SHARE, percent)

    return Page("Sound", rows)


def mouse_page(session: Session) -> Page:
    console = session.console
    variables, pitch = console.variables, console.variables["m_pitch"]

    def with_distance(sensitivity: float) -> str:
        return f"{sensitivity:g} = {cm_per_turn(console):.1f} cm/turn"

    def invert(inverted: bool) -> None:
        pitch.set(math.copysign(pitch.value, -1 if inverted else 1))

    def rows() -> Iterator[Row]:
        yield Slider("Sensitivity", variables["sensitivity"], (0.1, 12, 0.1), with_distance)
        yield Slider("Your mouse's DPI", variables["m_dpi"], (100, 3200, 100))
        names = {False: "off", True: "on"}
        yield Picker("Invert", names, pitch.value < 0, invert, "Push forwards to look down")

    text = "Enter, or a click on a number, lets you type it exactly."
    return Page("Mouse", rows, columns=(0.36,), text=text)


def gamepad_page(session: Session) -> Page:
    variables, dead = session.console.variables, (0, 0.5, 0.025)

    def rows() -> Iterator[Row]:
        yield Slider("Turning speed", variables["joy_sensitivity_yaw"], (60, 720, 10))
        yield Slider("Up and down", variables["joy_sensitivity_pitch"], (60, 720, 10))
        yield Slider("Curve", variables["joy_exponent"], (1, 5, 0.25))
        yield switch("Invert", variables["joy_invert"])
        yield switch("Swap the sticks", variables["joy_swapmovelook"])
        yield Heading("Dead zones")
        for label in ("Look", "Move", "Trigger"):
            yield Slider(label, variables[f"joy_deadzone_{label.lower()}"], dead, percent)

    return Page("Gamepad", rows)


def hud_page(session: Session) -> Page:
    variables = session.console.variables

    def rows() -> Iterator[Row]:
        yield Heading("HUD")
        yield choice("Crosshair", variables["crosshair"], {0: "none", 1: "cross", 2: "dot"})
        yield choice("Style", variables["hudstyle"], {0: "classic bar", 2: "corners"})
        yield choice("Status bar", variables["viewsize"], _STATUS_BARS)
        yield Slider("Its opacity", variables["scr_sbaralpha"], _SHARE, percent)
        yield Slider("HUD size", variables["scr_scale"], (0, 6, 1), scale_text)
        yield switch("Frame rate", variables["scr_showfps"])
        yield switch("Speed", variables["scr_showspeed"])
        yield Heading("View")
        yield switch("Weapon in hand", variables["r_drawviewmodel"])
        yield Slider("Bob", variables["cl_bob"], (0, 0.04, 0.005))
        yield Slider("Lean when strafing", variables["cl_rollangle"], (0, 4, 0.5))
        yield Slider("Recoil", variables["v_gunkick"], _SHARE, percent)
        yield Slider("Tilt when hit", variables["v_kicktime"], (0, 1, 0.1), "{:g} seconds".format)
        yield Slider("Flashes", variables["gl_polyblend"], _SHARE, percent)
        yield switch("Sway under water", variables["r_waterwarp"])
        yield Slider("Zoomed field of view", variables["zoom_fov"], (10, 70, 5))
        yield choice("Particles", variables["r_particles"], {0: "none", 1: "round", 2: "square"})
        yield switch("Smooth animation", variables["r_lerpmodels"])
        yield switch("Smooth steps", variables["r_lerpmove"])

    return Page("HUD and view", rows, shows_game=True)


def cm_per_turn(console: Console) -> float:
    """How far the mouse travels in a whole turn."""
    sensitivity, yaw, dpi = (console.variables[n].value for n in ("sensitivity", "m_yaw", "m_dpi"))
    degrees_per_inch: float = abs(sensitivity * yaw) * dpi
    return 360 / degrees_per_inch * CM_PER_INCH if degrees_per_inch else math.inf
