"""A map that compiles can be played: what the engine would refuse, the compiler refuses."""

import pytest

from engine.formats import entities as entity_text
from engine.formats.bsp_reader import read_bsp
from engine.map.quake import lightmaps
from engine.system.errors import BadFileError
from tests.compiler.sources import box, entity, room
from tools.compiler import playable
from tools.compiler.light import bake
from tools.compiler.pipeline import compile_map, compile_text

LAMP = entity("light", origin="0 0 128")


def test_a_brush_model_too_many_is_refused_at_its_line(monkeypatch):
    monkeypatch.setattr(playable, "MAX_BRUSH_MODELS", 3)  # the world is one
    wall = entity("func_wall", box((0, 0, 0), (8, 8, 8)))
    assert len(compile_text(room(entities=[wall] * 2)).models) == 3
    with pytest.raises(BadFileError, match="line 78: there are 4 brush models"):
        compile_text(room(entities=[wall] * 3))


def test_only_entities_that_stay_on_one_skill_are_counted(monkeypatch):
    monkeypatch.setattr(playable, "MAX_MAP_ENTITIES", 4)  # the world and the start are two
    easy, hard = (entity("monster_dog", spawnflags=flags) for flags in (512 | 1024, 256 | 512))
    compile_text(room(entities=[LAMP] * 9 + [easy, hard] * 2))
    with pytest.raises(BadFileError, match="there are 5 live entities"):
        compile_text(room(entities=[hard] * 3))


def test_too_much_light_is_refused_before_it_is_baked(monkeypatch):
    monkeypatch.setattr(bake, "MAX_LUXELS", 2 * 32 * 32)  # less than the floor and the ceiling
    monkeypatch.setattr(bake, "build_scene", None)
    with pytest.raises(BadFileError, match=r"light samples.*scale up"):
        compile_text(room(entities=[LAMP]), light=True)


@pytest.mark.parametrize("limit", [(lightmaps, "MAX_LUXELS"), (entity_text, "MAX_ENTITIES")])
def test_what_does_not_load_is_not_written(limit, monkeypatch, tmp_path):
    (source := tmp_path / "a.map").write_text(room(entities=[LAMP]))
    monkeypatch.setattr(*limit, 2)
    with pytest.raises(BadFileError, match=r"a\.map: could not be played: its BSP"):
        compile_map(source, fast=True)
    assert not list(tmp_path.glob("a.[bl]*"))


def test_a_lightmap_scale_that_was_not_used_does_not_put_the_light_out(tmp_path):
    (source := tmp_path / "a.map").write_text(room(entities=[LAMP], _lightmap_scale=8))
    bsp = read_bsp(compile_map(source, fast=True).read_bytes(), "a.bsp")
    assert bsp.light.any() and "lightmap_scale" not in bsp.entity_text
