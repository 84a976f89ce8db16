"""The console's handles on the renderer, under Quake's names."""

import functools
from typing import Any

from engine.console.console import Console
from engine.render.settings import TEXTURE_MODES, RenderSettings


def bind_render_variables(console: Console) -> RenderSettings:
    """Settings that follow the console's variables and its `fog` and `sky` commands."""
    settings = RenderSettings()

    def bind(name: str, field: str, purpose: str, **options: Any) -> None:
        follow = functools.partial(setattr, settings, field)
        variable = console.variable(
            name, getattr(settings, field), purpose, on_change=follow, **options
        )
        follow(variable.value)

    def bind_saved(name: str, field: str, purpose: str, least: float, most: float) -> None:
        bind(name, field, purpose, saved=True, minimum=least, maximum=most)

    modes = list(TEXTURE_MODES)
    bind("gl_texturemode", "texture_mode", "how textures are filtered", saved=True, choices=modes)
    bind_saved("gl_texture_anisotropy", "anisotropy", "sharpness of slanting surfaces", 1, 16)
    bind_saved("gamma", "gamma", "brightness of the view; below 1 is brighter", 0.1, 4)
    bind_saved("r_scale", "scale", "screen pixels across each drawn one; more is faster", 0.5, 8)
    bind_saved("r_wateralpha", "water_alpha", "opacity of water, unless the map sets it", 0, 1)
    bind_saved("r_lavaalpha", "lava_alpha", "opacity of lava; 0 is as water", 0, 1)
    bind_saved("r_slimealpha", "slime_alpha", "opacity of slime; 0 is as water", 0, 1)
    bind_saved("r_telealpha", "teleporter_alpha", "opacity of teleporters; 0 is as water", 0, 1)
    bind("r_waterwarp", "water_warp", "sway the view under water", saved=True)
    bind("r_dynamic", "dynamic_lights", "let rockets and muzzles light the map", saved=True)
    bind("r_drawviewmodel", "draw_weapon", "draw the weapon in hand", saved=True)
    bind("r_drawentities", "draw_entities", "draw more than the bare world")
    bind("r_fullbright", "fullbright", "ignore the map's light")
    bind("r_novis", "no_vis", "ignore the map's visibility data")

    def bind_override(name: str, usage: str) -> None:
        def override(words: list[str]) -> None:
            if words:
                setattr(settings, name, " ".join(words))
                return
            value = getattr(settings, name)
            state = "as the map has it" if value is None else f'"{value}"'
            console.print(f"{name} is {state}. {usage}")

        console.command(name, override, usage)

    bind_override("fog", "fog DENSITY [RED GREEN BLUE]: change this level's fog")
    bind_override("sky", 'sky NAME: show the skybox gfx/env/NAME on this level; "" for none')
    return settings
