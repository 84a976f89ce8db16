"""What the player can choose about the picture, under Quake's names."""

import functools
from dataclasses import dataclass, field, fields
from typing import Any

from engine.console.console import Console
from engine.console.variable import Value

# OpenGL's numbers for the filters that shrink and that enlarge a texture, by Quake's names.
_NEAREST, _LINEAR = 0x2600, 0x2601
TEXTURE_MODES = {
    "GL_NEAREST": (_NEAREST, _NEAREST),
    "GL_NEAREST_MIPMAP_NEAREST": (0x2700, _NEAREST),
    "GL_NEAREST_MIPMAP_LINEAR": (0x2702, _NEAREST),
    "GL_LINEAR": (_LINEAR, _LINEAR),
    "GL_LINEAR_MIPMAP_NEAREST": (0x2701, _LINEAR),
    "GL_LINEAR_MIPMAP_LINEAR": (0x2703, _LINEAR),
}
_OVERRIDES = {
    "fog": "fog DENSITY [RED GREEN BLUE]: change this level's fog",
    "sky": 'sky NAME: show the skybox gfx/env/NAME on this level; "" for none',
}


def _variable(name: str, default: Value, help: str, *limits: float, **options: Any) -> Value:
    """A field that follows the console variable of this name, which is saved unless it says not."""
    options = {"saved": True, **dict(zip(("minimum", "maximum"), limits, strict=False)), **options}
    return field(default=default, metadata={"name": name, "help": help, **options})


@dataclass
class RenderSettings:
    """Read on every frame, so a change shows at once."""

    texture_mode: str = _variable(
        "gl_texturemode",
        "GL_NEAREST_MIPMAP_LINEAR",
        "how textures are filtered",
        choices=[*TEXTURE_MODES],
    )
    anisotropy: float = _variable(
        "gl_texture_anisotropy", 1.0, "sharpness of slanting surfaces", 1, 16
    )
    gamma: float = _variable("gamma", 1.0, "brightness of the view; below 1 is brighter", 0.1, 4)
    contrast: float = _variable("contrast", 1.0, "factor on the view's colours", 1, 2)
    antialiasing: int = _variable("vid_fsaa", 0, "samples in a pixel, to smooth edges", 0, 16)
    palette_look: int = _variable(
        "r_softemu", 0, "use only the palette's colours: 1 dithered, 2 less so, 3 not at all", 0, 3
    )
    enhanced_models: bool = _variable(
        "r_enhancedmodels", True, "from the next level, draw the MD3 that is beside an MDL"
    )
    scale: float = _variable(
        "r_scale", 1.0, "screen pixels across each drawn one; more is faster", 0.5, 8
    )
    water_alpha: float = _variable(
        "r_wateralpha", 1.0, "opacity of water, unless the map sets it", 0, 1
    )
    lava_alpha: float = _variable("r_lavaalpha", 0.0, "opacity of lava; 0 is as water", 0, 1)
    slime_alpha: float = _variable("r_slimealpha", 0.0, "opacity of slime; 0 is as water", 0, 1)
    tele_alpha: float = _variable("r_telealpha", 0.0, "opacity of teleporters; 0 is as water", 0, 1)
    sky_fog: float = _variable(
        "r_skyfog", 0.5, "share of the sky that fog hides, unless the map sets it", 0, 1
    )
    sky_alpha: float = _variable("r_skyalpha", 1.0, "opacity of the sky's clouds", 0, 1)
    water_warp: bool = _variable("r_waterwarp", True, "sway the view under water")
    dynamic_lights: bool = _variable("r_dynamic", True, "let rockets and muzzles light the map")
    particles: int = _variable("r_particles", 1, "0 none, 1 round, 2 square", 0, 2)
    draw_weapon: bool = _variable("r_drawviewmodel", True, "draw the weapon in hand")
    draw_entities: bool = _variable(
        "r_drawentities", True, "draw more than the bare world", saved=False
    )
    fullbright: bool = _variable("r_fullbright", False, "ignore the map's light", saved=False)
    no_vis: bool = _variable("r_novis", False, "ignore the map's visibility data", saved=False)
    # These two replace the map's own keys until the next level; None leaves them alone.
    fog: str | None = None  # "density red green blue"
    sky: str | None = None  # the name of a skybox


def bind_render_variables(console: Console) -> RenderSettings:
    """Settings that follow the console's variables and its `fog` and `sky` commands."""
    settings = RenderSettings()
    for each in fields(settings):
        if each.metadata:
            follow = functools.partial(setattr, settings, each.name)
            default = getattr(settings, each.name)
            follow(console.variable(default=default, on_change=follow, **each.metadata).value)

    def override(name: str, words: list[str]) -> None:
        if words:
            setattr(settings, name, " ".join(words))
            return
        value = getattr(settings, name)
        state = "as the map has it" if value is None else f'"{value}"'
        console.print(f"{name} is {state}. {_OVERRIDES[name]}")

    for name, usage in _OVERRIDES.items():
        console.command(name, functools.partial(override, name), usage)
    return settings
