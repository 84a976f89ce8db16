"""Real maps, against QuakeSpasm's pictures of them."""

import csv

import numpy as np
import pytest
from PIL import Image

from engine.formats.search_path import Layer
from engine.map.content import open_content
from engine.render.renderer import Renderer
from engine.render.screenshots import read_picture
from tests.render.rooms import entity
from tools.offscreen import offscreen_framebuffer, windowless_context
from tools.pictures import bare_scene, comparable_settings, picture_difference, world_picture
from tools.shots import start_view


@pytest.fixture(scope="module")
def views(shared):
    with (shared / "reference" / "views" / "views.csv").open() as file:
        return list(csv.DictReader(file))


def camera(view):
    return [float(view[axis]) for axis in "xyz"], float(view["pitch"]), float(view["yaw"])


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_world_is_drawn_as_quakespasm_draws_it(opengl, shared, lq1, views, number):
    view, content = views[number], open_content(lq1)
    ours = world_picture(content, content.level(view["map"]), *camera(view), (640, 360))
    theirs = np.asarray(Image.open(shared / "reference" / "views" / view["file"]).convert("RGB"))
    assert picture_difference(ours, theirs) <= 3


def test_difference_is_of_block_averages():
    dark, chequered = np.zeros((8, 8, 3), np.uint8), np.zeros((8, 8, 3), np.uint8)
    chequered[:4, :4:2] = 40  # one block of four, which averages 20
    assert picture_difference(dark, chequered) == 5
    assert picture_difference(chequered, np.roll(chequered, 1, axis=1)) == 0


@pytest.mark.parametrize("number", [2, 6, 8])
def test_visibility_hides_nothing_that_shows(opengl, lq1, views, number):
    content, settings = open_content(lq1), comparable_settings()
    with windowless_context() as ctx:
        framebuffer, renderer = (
            offscreen_framebuffer(ctx, (160, 90)),
            Renderer(ctx, content, settings),
        )
        renderer.load_level(content.level(views[number]["map"]), [])
        for yaw in range(0, 360, 90):
            pictures = []
            for settings.no_vis in False, True:
                renderer.draw(bare_scene(*camera(views[number])[:2], yaw), framebuffer)
                pictures.append(read_picture(framebuffer))
            assert (pictures[0] != pictures[1]).any(axis=2).mean() < 0.001


def test_every_real_model_can_be_seen(opengl, lq1):
    content = open_content(lq1)
    files = [*lq1.glob("progs/*"), *lq1.glob("maps/b_*.bsp")]
    names = ["", "", *(path.relative_to(lq1).as_posix() for path in files)]
    with windowless_context() as ctx:
        framebuffer = offscreen_framebuffer(ctx, (320, 320))
        renderer = Renderer(ctx, content, comparable_settings())
        renderer.load_level(content.level("slope"), names)
        scene, unseen = bare_scene((-128, -448, 160), 30, 90), []
        renderer.draw(scene, framebuffer)
        empty = read_picture(framebuffer)
        for number in range(2, len(names)):
            scene.entities = entity((-128, -420, 140), number, angles=(0, 30, 0), scale=0.1)
            renderer.draw(scene, framebuffer)
            if (read_picture(framebuffer) == empty).all():
                unseen.append(names[number])
    assert unseen == []


@pytest.mark.slow
@pytest.mark.parametrize("number", range(4))
def test_world_is_drawn_as_ioquake3_draws_it(opengl, shared, openarena, number):
    folder, content = shared / "reference" / "quake3" / "views", open_content(openarena.parent)
    view = list(csv.DictReader((folder / "views.csv").read_text().splitlines()))[number]
    ours = world_picture(content, content.level(view["map"]), *camera(view), (640, 360))
    theirs = np.asarray(Image.open(folder / view["file"]).convert("RGB"))
    has_scripts = (openarena / "pak6-patch088.pk3").exists()
    assert picture_difference(ours, theirs) <= (3 if has_scripts else 8)


@pytest.mark.slow
def test_every_openarena_map_is_drawn_with_no_art_at_all(opengl, openarena):
    content = open_content()
    content.level(openarena / "pak1-maps.pk3")
    names = content.search_path.names("maps", ".bsp", Layer.MAP)
    assert len(names) == 50
    with windowless_context() as ctx:
        framebuffer = offscreen_framebuffer(ctx, (64, 36))
        renderer = Renderer(ctx, content, comparable_settings())
        for name in names:
            renderer.load_level(level := content.named_level(name), [])
            eye, (_, yaw) = start_view(level)
            renderer.draw(bare_scene(eye, 20, yaw), framebuffer)
            assert (read_picture(framebuffer).max(axis=2) > 8).mean() > 0.9, name
