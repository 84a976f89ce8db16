"""Relights maps that ericw-tools lit, and compares luxel by luxel."""

import numpy as np
import pytest

from engine.formats.bsp import NO_STYLE
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.formats.surfaces import lightmap_extents
from tools.compiler.light.bake import add_light
from tools.compiler.progress import quiet


def luxels_with_all_styles_on(bsp, faces):
    totals = []
    for face, size in zip(bsp.faces[faces], lightmap_extents(bsp).sizes[faces], strict=True):
        styles, count = (face["styles"] != NO_STYLE).sum(), size.prod()
        layers = bsp.light[face["light_offset"] :][: styles * count]
        totals.append(layers.reshape(styles, count, 3).sum(axis=0, dtype=int))
    return np.concatenate(totals)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lqdm7-bsp2", "old-start-2psb"])
def test_our_light_is_like_that_of_ericw_tools(shared, name):
    path = shared / "librequake" / "variants" / f"{name}.bsp"
    bsp = read_bsp(path.read_bytes(), name, path.with_suffix(".lit").read_bytes())
    # An overhead sun reaches an upright wall there or not, as rounding has it.
    faces = abs(bsp.planes["normal"][bsp.faces["plane"], 2]) > 0.01
    faces |= "_sunlight" not in bsp.entity_text
    theirs = luxels_with_all_styles_on(bsp, faces)
    add_light(bsp, parse_entities(bsp.entity_text, name), progress=quiet)
    ours = luxels_with_all_styles_on(bsp, faces)
    assert ours.mean(axis=0) == pytest.approx(theirs.mean(axis=0), rel=0.05)
    assert np.median(abs(ours - theirs)[theirs > 0]) <= 1
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.97
