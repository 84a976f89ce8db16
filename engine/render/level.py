"""A loaded level: decides what a frame draws, and in which order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.client.scene import Scene
from engine.map.content import Content
from engine.map.map import Map
from engine.render.atmosphere import Atmosphere
from engine.render.brush import BrushRenderer, Runs
from engine.render.culler import Culler
from engine.render.graphics import Graphics
from engine.render.models import BrushPart, ModelList
from engine.render.particle import ParticleRenderer
from engine.render.placement import Placed, unpacked, world_uniform
from engine.render.skybox import SkyboxRenderer
from engine.render.view import RenderView

Draw = tuple[Callable[[Any, float], None], Any]  # called with the second and the time


class DrawLists(NamedTuple):
    """A frame's draws. A deep view goes through them once for each slice."""

    opaque: list[Draw]
    blended: list[Draw]  # from far to near
    weapon: list[Draw]


class LevelRenderer:
    """Everything that `Renderer.load_level` makes."""

    def __init__(self, graphics: Graphics, content: Content, level: Map, names: list[str]) -> None:
        self.atmosphere = Atmosphere(level.atmosphere, graphics.settings)
        self.bounds = level.models[0]["mins"].tolist(), level.models[0]["maxs"].tolist()
        self._settings, self._skins = graphics.settings, graphics.skins
        self._models = ModelList(graphics, content, level, names)
        self.particles = ParticleRenderer(graphics.resources, graphics.shaders, content.palette)
        self._culler = Culler(level, self._models, graphics.settings)
        sky = SkyboxRenderer(graphics, self.atmosphere, content.search_path)
        self._brush = BrushRenderer(graphics, sky, self.atmosphere)

    def plan(self, scene: Scene, view: RenderView) -> DrawLists:
        """Cull and light the scene."""
        settings, culler, world = self._settings, self._culler, self._models.world
        self._models.catch_up()
        self._skins.follow_settings()
        culler.look(scene, view, self.atmosphere.has_clear_liquids)
        placed, resting = culler.place(scene.entities[: None if settings.draw_entities else 0])
        runs = world.choose(culler.faces(placed, resting))
        runs.sort(key=lambda run: world.materials[run[0]].kind)
        faces, water = self._brush.split(Runs(world, world.chosen, runs, world_uniform(view.eye)))

        plan = DrawLists([(self._brush.draw, faces)], [], [])
        for entity in sorted(unpacked(placed), key=lambda each: each.distance):
            self._add(entity, plan.opaque, plan.blended)
        if water:
            plan.blended.append((self._brush.draw, water))
        plan.blended.reverse()
        if settings.draw_weapon and settings.draw_entities:
            for entity in unpacked(culler.place(scene.weapon, cull=False)[0]):
                self._add(entity, plan.weapon, plan.weapon)
        return plan

    def _add(self, entity: Placed, opaque: list[Draw], blended: list[Draw]) -> None:
        drawable = self._models.drawables[entity.model]
        draws = opaque if entity.alpha >= 1 else blended
        if isinstance(drawable, BrushPart):
            model, switched, is_clear = drawable.model, entity.frame != 0, entity.alpha < 1
            faces = Runs(model, model.whole, drawable.runs, entity.uniform, switched, is_clear)
            solid, liquid = self._brush.split(faces)
            draws.append((self._brush.draw, solid))
            if liquid:
                blended.append((self._brush.draw, liquid))
        elif drawable:
            draws.append((drawable.draw, entity))
