"""Particles, lines, what is done to the whole view, and the renderer's housekeeping."""

import contextlib
import math
import shutil

import moderngl
import numpy as np
import pytest
from PIL import Image

from engine.client.scene import LINE, PARTICLE
from engine.console.console import Console
from engine.formats.bsp_reader import read_bsp
from engine.render import shaders
from engine.render.screenshots import save_picture
from engine.render.settings import bind_render_variables
from engine.system.errors import BadFileError, UserError
from tests.render.rooms import BLUE, GREEN, RED, ahead, card, entity, flash, halves, plain, room
from tools.compiler.bsp_writer import write_bsp
from tools.offscreen import offscreen_framebuffer, windowless_context
from tools.writers import write_mdl


def line(start, end, through_walls=False):
    return np.array([(start, end, (200, 0, 0, 255), through_walls)], LINE)


def test_particles_have_their_palette_colours_and_hide_behind_walls(stage):
    stage.load(room(origin=(1e6, 0, 0)))
    places = [((1e6 + 32, 10, 5), RED), ((1e6 + 200, 0, 0), GREEN), ((1e6 + 120, 0, 0), BLUE)]
    scene = {"eye": (1e6, 0, 0), "particles": np.array(places, PARTICLE)}
    assert stage.box(RED, **scene) == (-21, -11, -19, -9)
    assert stage.box(GREEN, **scene) is None
    assert stage.box(BLUE, **scene) == (-1, -1, 1, 1)


def test_particles_are_round_square_or_not_drawn(stage):
    stage.load(room())
    particles, areas = np.array([((8, 0.03, 0.03), RED)], PARTICLE), []
    empty = stage.picture()
    for shape in range(3):
        stage.settings.particles = shape
        areas.append((stage.picture(particles=particles) != empty).any(axis=2).sum())
    assert 0 == areas[0] < areas[1] < areas[2]


def test_line_runs_between_its_ends(stage):
    stage.load(room())
    assert stage.box(RED, lines=line((64, 30, 0), (64, -10, 20))) == (-30, -20, 10, 0)


def test_line_that_starts_behind_the_eye_is_cut(stage):
    stage.load(room())
    assert stage.box(RED, lines=line((-64, 10, -10), (64, 10, -10))) == (-64, 10, -10, 64)


def test_only_marked_lines_show_through_walls(stage):
    stage.load(room())
    assert stage.box(RED, lines=line((256, 40, 0), (256, 0, 40))) is None
    assert stage.box(RED, lines=line((256, 40, 0), (256, 0, 40), True)) == (-10, -10, 0, 0)


@pytest.mark.parametrize("scale", [1, 2])
def test_tint_is_laid_over_the_view(stage, scale):
    stage.load(room())
    stage.settings.scale = scale
    assert stage.centre(tint=(1, 0, 0, 0.5)) == (177, 50, 50)


def test_gamma_is_an_exponent(stage):
    stage.load(room())
    stage.settings.gamma = 0.5
    assert stage.centre() == (255 * (100 / 255) ** 0.5,) * 3


def test_contrast_is_a_factor_before_gamma(stage):
    stage.load(room())
    stage.settings.contrast = 1.5
    assert stage.centre() == (150, 150, 150)
    stage.settings.gamma = 0.5
    assert stage.centre() == (255 * (150 / 255) ** 0.5,) * 3


@pytest.mark.parametrize("samples", [3, 16])
def test_antialiasing_blends_edges_and_nothing_else(stage, samples):
    stage.load(room(ahead(plain("sign", RED), half=16)))
    for stage.settings.antialiasing in samples, 0:
        reds = stage.picture(angles=(0, 0, 20))[32:96, 32:96, 0]
        on_the_edge = ((reds > 110) & (reds < 190)).sum()
        assert 40 < on_the_edge < 200 if stage.settings.antialiasing else on_the_edge == 0
        assert stage.centre() == (200, 0, 0)


@pytest.mark.parametrize("look", [1, 3])
def test_palette_look_leaves_only_the_palettes_colours(stage, look):
    stage.load(room(ahead(plain("sign", RED), light=((0, 100),)), light=((0, 90),)))
    stage.settings.palette_look = look
    assert np.unique(stage.picture().reshape(-1, 3), axis=0).tolist() == [[100] * 3, [200, 0, 0]]


def test_render_scale_makes_bigger_pixels_of_the_same_view(stage):
    stage.load(room(ahead(plain("sign", RED), half=16), floor=halves("stripes", GREEN, BLUE)))
    stage.settings.scale = 4
    assert stage.box(RED) == (-16, -16, 16, 16)
    picture = stage.picture(angles=(50, 20, 0))
    assert (picture == picture[::4, ::4].repeat(4, axis=0).repeat(4, axis=1)).all()


def test_level_change_frees_the_last_levels_objects(stage, monkeypatch):
    alive = set()
    for kind in moderngl.Buffer, moderngl.Texture, moderngl.VertexArray:
        monkeypatch.setattr(
            kind, "release", _then(kind.release, lambda thing, _: alive.remove(thing))
        )
    for maker in "buffer", "texture", "vertex_array":
        make = getattr(moderngl.Context, maker)
        monkeypatch.setattr(moderngl.Context, maker, _then(make, lambda _, thing: alive.add(thing)))
    stage.write("progs/card.mdl", write_mdl(card()))
    counts = []
    for _ in range(3):
        stage.load(room(), "progs/card.mdl")
        stage.picture(entities=entity((64, 0, 0)))
        counts.append(len(alive))
    assert counts[0] == counts[2] > 0
    stage.renderer.release()
    assert not alive


def _then(method, note):
    def noted(self, *arguments, **options):
        result = method(self, *arguments, **options)
        note(self, result)
        return result

    return noted


def test_shader_edit_shows_and_a_broken_one_keeps_the_last_good(stage, monkeypatch):
    folder = shutil.copytree(shaders.SHADER_FOLDER, stage.folder / "shaders")
    monkeypatch.setattr(shaders, "SHADER_FOLDER", folder)
    stage.load(room())
    assert stage.centre() == (100, 100, 100)
    source = (folder / "brush.glsl").read_text()
    (folder / "brush.glsl").write_text(source.replace("face_light()", "vec3(2, 1, 0)"))
    stage.renderer.reload_shaders()
    assert stage.centre() == (200, 100, 0)
    for file in "brush.glsl", "particle.glsl":  # the second has not been drawn with yet
        good = (folder / file).read_text()
        (folder / file).write_text(good + "\nnonsense")
        with pytest.raises(BadFileError, match=file):
            stage.renderer.reload_shaders()
        assert stage.centre() == (200, 100, 0)
        (folder / file).write_text(good)
    placement = folder / "placement.glsl"
    placement.write_text(
        placement.read_text()
        .replace("int first", "ivec2 first")
        .replace("= first_row", "= first_row.y")
    )
    with pytest.raises(BadFileError, match="changed its type"):
        stage.renderer.reload_shaders()
    assert stage.centre() == (200, 100, 0)


def test_console_variables_reach_the_settings():
    console = Console()
    settings = bind_render_variables(console)
    console.run("r_wateralpha 0.4; gl_texturemode gl_linear; r_novis 1; fog 0.1 1 0 0; sky dusk")
    assert (settings.water_alpha, settings.texture_mode, settings.no_vis) == (
        0.4,
        "GL_LINEAR",
        True,
    )
    assert (settings.fog, settings.sky) == ("0.1 1 0 0", "dusk")
    console.run("r_scale 0; gamma -1")
    assert (settings.scale, settings.gamma) == (1, 1)


def test_no_opengl_is_one_sentence(monkeypatch):
    def refuse(*_, **__):
        raise Exception("libEGL.so not loaded")

    monkeypatch.setattr(moderngl, "create_context", refuse)
    with (
        pytest.raises(UserError, match=r"OpenGL 3\.3 is not available.*driver"),
        windowless_context(),
    ):
        pass


@pytest.mark.parametrize("size", [(0, 10), (10, 1_000_000)])
def test_impossible_picture_size_is_refused(stage, size):
    with pytest.raises(UserError, match="each side must be"):
        offscreen_framebuffer(stage.ctx, size)


def test_png_holds_the_picture(tmp_path):
    picture = np.arange(18, dtype=np.uint8).reshape(2, 3, 3)
    save_picture(tmp_path / "a.png", picture)
    assert (np.asarray(Image.open(tmp_path / "a.png")) == picture).all()


@pytest.mark.parametrize("number", [math.nan, math.inf, 1e300])
def test_camera_that_is_nowhere_shows_nothing(stage, number):
    stage.load(room())
    for scene in {"eye": (number, 0, 0)}, {"angles": (0, number, 0)}, {"time": number}:
        assert not stage.picture(**scene).any()


@pytest.mark.slow
def test_damaged_map_that_loads_can_be_drawn(stage):
    sky, fence = plain("sky", BLUE, (2, 4)), plain("{fence", RED, (2, 2))
    parts = {"models": [[ahead(fence)]], "pool": plain("*water", BLUE, (2, 2)), "half": 16}
    bsp = room(ahead(sky), **parts, keys={"wateralpha": "0.5"})
    bsp.textures = [plain(each.name, RED, (2, 2)) for each in bsp.textures]
    whole, random, drawn = np.frombuffer(write_bsp(bsp), np.uint8), np.random.default_rng(2), 0
    stage.write("progs/card.mdl", write_mdl(card()))
    entities = np.concatenate([entity((1, 0, 0)), entity((9, 0, 0), model=3)])
    for _ in range(300):
        damaged = whole.copy()
        damaged[random.integers(len(whole), size=3)] = random.choice([0, 1, 7, 64, 200, 255], 3)
        with contextlib.suppress(BadFileError):
            stage.load(read_bsp(damaged.tobytes(), "damaged.bsp"), "*1", "progs/card.mdl")
            stage.picture(entities=entities, lights=flash((0, 0, 0), 200))
            drawn += 1
    assert drawn > 30
