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
from engine.render.placement import BLENDED, IN_HAND, Batch
from engine.render.placement_table import PlacementTable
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
        self._skins = graphics.skins
        self._models = ModelList(graphics, content, level, names)
        self.particles = ParticleRenderer(graphics.resources, graphics.shaders, content.palette)
        self._culler = Culler(level, self._models, graphics.settings)
        self._table = PlacementTable(graphics.resources)
        sky = SkyboxRenderer(graphics, self.atmosphere, content.search_path)
        self._brush = BrushRenderer(graphics, sky, self.atmosphere)

    def plan(self, scene: Scene, view: RenderView) -> DrawLists:
        """Cull and light the scene, and upload what its draws will read."""
        world = self._models.world
        self._models.catch_up()
        self._skins.follow_settings()
        self.atmosphere.follow_settings()
        found, placed, batches = self._culler.cull(scene, view, self.atmosphere.has_clear_liquids)
        self._table.use(placed)
        faces, water = self._brush.split(Runs(world, world.chosen, world.choose(found)))
        plan = DrawLists([(self._brush.draw, faces)], [], [])
        if water:
            plan.blended.append((self._brush.draw, water))
        for batch in batches:
            if batch.layer == IN_HAND:
                self._add(batch, plan.weapon, plan.weapon)
            else:
                self._add(batch, plan.opaque, plan.blended)
        return plan

    def _add(self, batch: Batch, opaque: list[Draw], blended: list[Draw]) -> None:
        drawable, is_clear = self._models.drawables[batch.model], batch.layer == BLENDED
        draws = blended if is_clear else opaque
        if isinstance(drawable, BrushPart):
            model, rows = drawable.model, (batch.row - drawable.number, batch.instances)
            faces = Runs(model, model.whole, drawable.runs, *rows, bool(batch.picture), is_clear)
            solid, liquid = self._brush.split(faces)
            draws.append((self._brush.draw, solid))
            if liquid:
                blended.append((self._brush.draw, liquid))
        elif drawable:
            draws.append((drawable.draw, batch))
