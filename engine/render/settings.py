"""What the player can choose about the picture."""

from dataclasses import dataclass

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


@dataclass
class RenderSettings:
    """Read on every frame, so a change shows at once."""

    texture_mode: str = "GL_NEAREST_MIPMAP_LINEAR"  # a key of TEXTURE_MODES
    anisotropy: float = 1.0
    gamma: float = 1.0  # the exponent, so below 1 is brighter
    scale: float = 1.0  # screen pixels across one drawn pixel
    water_alpha: float = 1.0
    # For these three, 0 means "as water".
    lava_alpha: float = 0.0
    slime_alpha: float = 0.0
    teleporter_alpha: float = 0.0
    water_warp: bool = True
    no_vis: bool = False
    fullbright: bool = False
    dynamic_lights: bool = True
    draw_entities: bool = True
    draw_weapon: bool = True
    # These two replace the map's own keys until the next level; None leaves them alone.
    fog: str | None = None  # "density red green blue"
    sky: str | None = None  # the name of a skybox
