"""A loaded level: decides what a frame draws, and in which order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.client.scene import Scene
from engine.formats.bsp import Bsp
from engine.formats.visibility import Visibility
from engine.map.content import Content
from engine.render.atmosphere import Atmosphere
from engine.render.brush import BrushRenderer, Faces
from engine.render.liquid import LiquidRenderer
from engine.render.models import BrushPart, Models
from engine.render.particle import ParticleRenderer
from engine.render.placement import Placed, unpacked, world_uniform
from engine.render.resources import Resources
from engine.render.settings import RenderSettings
from engine.render.shaders import Shaders
from engine.render.skins import Skins
from engine.render.sky import SkyRenderer
from engine.render.survey import Survey
from engine.render.view import View
from engine.values.contents import Contents
from engine.values.vec import Vec3

Draw = tuple[Callable[[Any, float], None], Any]  # called with the second and the time


class Plan(NamedTuple):
    """A frame's draws. A deep view goes through them once for each slice."""

    opaque: list[Draw]
    blended: list[Draw]  # from far to near
    weapon: list[Draw]


class LevelRenderer:
    """Everything that `Renderer.load_level` makes; `resources` frees it."""

    def __init__(
        self,
        resources: Resources,
        shaders: Shaders,
        content: Content,
        settings: RenderSettings,
        bsp: Bsp,
        model_names: list[str],
    ) -> None:
        self.atmosphere = Atmosphere(bsp, settings)
        self.bounds = bsp.models[0]["mins"].tolist(), bsp.models[0]["maxs"].tolist()
        self._bsp, self._settings, self._visibility = bsp, settings, Visibility(bsp)
        self._skins = Skins(resources, content.palette, settings)
        self._models = Models(resources, shaders, self._skins, content, bsp, model_names)
        self.particles = ParticleRenderer(resources, shaders, content.palette)
        self._survey = Survey(bsp, self._models, settings)
        sky = SkyRenderer(resources, shaders, self.atmosphere, content.search_path)
        liquid = LiquidRenderer(shaders, self.atmosphere)
        self._brush = BrushRenderer(resources, shaders, settings, sky, liquid)

    def is_in_liquid(self, point: Vec3) -> bool:
        """Whether an eye there is under water, slime or lava."""
        contents = int(self._bsp.leafs["contents"][self._visibility.leaf_at((*point,))])
        return Contents.LAVA <= contents <= Contents.WATER

    def plan(self, scene: Scene, view: View) -> Plan:
        """Cull and light the scene."""
        settings, survey, world = self._settings, self._survey, self._models.world
        self._models.catch_up()
        self._skins.follow_settings()
        survey.look(scene, view, self.atmosphere.has_clear_liquids)
        placed, resting = survey.place(scene.entities[: None if settings.draw_entities else 0])
        runs = world.choose(survey.faces(placed, resting))
        runs.sort(key=lambda run: world.materials[run[0]].kind)
        faces, water = self._brush.split(Faces(world, world.chosen, runs, world_uniform(view.eye)))

        plan = Plan([(self._brush.draw, faces)], [], [])
        for entity in sorted(unpacked(placed), key=lambda each: each.distance):
            self._add(entity, plan.opaque, plan.blended)
        if water:
            plan.blended.append((self._brush.draw, water))
        plan.blended.reverse()
        if settings.draw_weapon and settings.draw_entities:
            for entity in unpacked(survey.place(scene.weapon, cull=False)[0]):
                self._add(entity, plan.weapon, plan.weapon)
        return plan

    def _add(self, entity: Placed, opaque: list[Draw], blended: list[Draw]) -> None:
        drawable = self._models.drawables[entity.model]
        draws = opaque if entity.alpha >= 1 else blended
        if isinstance(drawable, BrushPart):
            model = drawable.model
            faces = Faces(model, model.whole, drawable.runs, entity.uniform, entity.frame != 0)
            solid, liquid = self._brush.split(faces)
            draws.append((self._brush.draw, solid))
            if liquid:
                blended.append((self._brush.draw, liquid))
        elif drawable:
            draws.append((drawable.draw, entity))
