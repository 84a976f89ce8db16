"""Everything in the shared data loads, and agrees with what the tools that made it worked out."""

import wave
from dataclasses import replace

import numpy as np
import pytest

from engine.formats.bsp import NO_STYLE
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.formats.mdl import Mdl, read_mdl
from engine.formats.surfaces import lightmap_extents
from engine.formats.wad import read_wad
from engine.map.content import open_content
from tools.writers import write_mdl


@pytest.fixture
def content(lq1):
    return open_content(lq1)


def test_every_map_loads_and_only_e1m1s_lit_is_wrong(shared, content, caplog):
    paths = sorted(shared.rglob("*.bsp"))
    assert len(paths) >= 24
    for path in paths:
        bsp = content.level(path)
        assert parse_entities(bsp.entity_text, bsp.name)[0]["classname"] == "worldspawn"
    assert len(caplog.messages) == 1 and "e1m1.lit" in caplog.text


@pytest.mark.parametrize("name", ["e0m2", "e1m1", "e1m8", "e2m3", "lqdm3", "lqdm7", "slope"])
def test_lightmap_sizes_tile_the_light_that_the_compiler_wrote(content, name):
    bsp = read_bsp(content.search_path.read(f"maps/{name}.bsp"), name)
    offsets = bsp.faces["light_offset"]
    samples = lightmap_extents(bsp).sizes.prod(axis=1) * (bsp.faces["styles"] != NO_STYLE).sum(1)
    order = np.argsort(offsets)[np.count_nonzero(offsets < 0) :]
    gaps = np.diff(offsets[order]) - samples[order][:-1]
    assert gaps.min() >= 0 and gaps.max() < 4  # ericw-tools pads each to a multiple of 4


def test_every_model_loads_and_survives_writing(content, caplog):
    names = content.search_path.names("progs")
    models = [content.model(name) for name in names]
    assert len(models) >= 84 and not caplog.messages
    for model in (model for model in models if isinstance(model, Mdl)):
        again = read_mdl(write_mdl(model), model.name)
        assert again.skins == model.skins
        assert again.frames == [replace(frame, name=frame.name[:15]) for frame in model.frames]
        for field in ("poses", "pictures", "texcoords", "triangles"):
            assert np.array_equal(getattr(again, field), getattr(model, field))


def test_every_sound_has_the_length_that_pythons_reader_finds(lq1, content):
    paths = sorted((lq1 / "sound").rglob("*.wav"))
    assert len(paths) > 100
    for path in paths:
        sound = content.sound(path.relative_to(lq1 / "sound").as_posix())
        with wave.open(str(path)) as file:
            assert (sound.rate, len(sound.samples)) == (file.getframerate(), file.getnframes())


def test_every_picture_and_texture_loads(shared, lq1, content):
    loose = {f"gfx/{path.name}" for path in (lq1 / "gfx").iterdir()}
    lumps = read_wad((lq1 / "gfx.wad").read_bytes(), "gfx.wad").lumps
    for name in [*lumps, *loose - {"gfx/palette.lmp", "gfx/colormap.lmp"}]:
        assert content.picture(name).size
    for path in (shared / "librequake/src").glob("*.wad"):
        wad = read_wad(path.read_bytes(), path.name)
        assert all(wad.texture(name).pixels.size for name in wad.lumps)
