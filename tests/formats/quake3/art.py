"""Pictures and a shader script for the sample map's one visible texture."""

import io

import numpy as np
from PIL import Image

STONE = "textures/base/stone"
EVERY_KEYWORD = f"""{STONE} // a comment
{{
    cull none
    polygonOffset
    fogparms ( 1 0.5 0 ) 200
    {{
        animMap 2 a.tga b.tga
        alphaFunc GE128
        rgbGen wave triangle 0.5 0.5 0 1
        tcMod rotate 30
        tcMod stretch sin 1 1 0 1
        tcMod turb 0 0.1 0 1
    }}
    {{
        map $lightmap
        blendFunc GL_DST_COLOR GL_ZERO
        depthFunc equal
    }}
    {{
        clampMap a.tga
        blendFunc blend
        rgbGen const ( 1 1 0 )
        alphaGen vertex
        tcGen environment
        tcMod scroll 1 2
        tcMod transform 1 0 0 1 0 0
    }}
}}
textures/sky {{ skyParms env/a 512 - {{ map a.tga }} }}
"""


def image(colours, kind="TGA", side=None):
    """A file of these rows of colours, or a square of one colour."""
    pixels = np.array(colours, np.uint8)
    if pixels.ndim == 1:
        pixels = np.tile(pixels, (side or 2, side or 2, 1))
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind)
    return file.getvalue()
