"""A level's list of model names, as things that can be drawn."""

import numpy as np

from engine.client.scene import joined
from engine.formats.animation import Group
from engine.formats.mdl import Mdl
from engine.formats.meshes.model import MeshModel
from engine.formats.spr import Sprite
from engine.jit import Record
from engine.map.content import Content
from engine.map.map import Map
from engine.map.materials import Picture, Shading
from engine.map.replacements import posed_by
from engine.render.alias import AliasRenderer, md3_mesh, mdl_mesh
from engine.render.animation import group_rows
from engine.render.brush_model import BrushModel
from engine.render.graphics import Graphics
from engine.render.placement import BOX, INLINE, MODEL_SHAPE, NOTHING
from engine.render.sprite import SpriteRenderer
from engine.system.errors import BadFileError, log
from engine.values.vec import ZERO, Vec3


class BrushPart:
    """One of a map's models."""

    def __init__(self, kind: int, model: BrushModel, number: int) -> None:
        self.kind, self.model, self.number = kind, model, number
        self.runs = model.surfaces.runs[number]
        kinds = {model.materials[material].kind for material, _, _ in self.runs}
        self.may_be_clear = bool(kinds & {Shading.LIQUID, Shading.CLEAR})
        self.first_face, self.face_count = model.surfaces.models[number][
            ["first_face", "face_count"]
        ].item()
        faces = model.surfaces.faces[self.first_face : self.first_face + self.face_count]
        self.bounds = ZERO, ZERO
        if len(faces):  # with room to spare, for a flat one may lie between two leaves
            self.bounds = Vec3(*faces["mins"].min(axis=0) - 1), Vec3(*faces["maxs"].max(axis=0) + 1)


Drawable = BrushPart | AliasRenderer | SpriteRenderer


class ModelList:
    """`drawables` and `shapes` have an entry for each name, once `catch_up` has been called."""

    def __init__(self, graphics: Graphics, content: Content, level: Map, names: list[str]) -> None:
        self._graphics, self._content, self._level, self._names = graphics, content, level, names
        self.world = BrushModel(graphics, level)
        self.drawables: list[Drawable | None] = [None, None]  # no model, and the world
        self.shapes = np.zeros(len(self.drawables), MODEL_SHAPE)
        self.groups = group_rows([])  # that the shapes point at
        self.catch_up()

    def catch_up(self) -> None:
        """Load the names that have been added to the list."""
        if len(self._names) <= len(self.drawables):
            return
        added = [self._load(name) for name in self._names[len(self.drawables) :]]
        self.drawables += added
        self.shapes = np.append(self.shapes, np.array([*map(self._shape, added)], MODEL_SHAPE))

    def warn_of(self, entity: Record) -> None:
        """Have an entity's model say, once, that it has no such frame or skin."""
        drawable = self.drawables[entity["model"]]
        if isinstance(drawable, AliasRenderer | SpriteRenderer):
            drawable.model.frame(entity["frame"])
        if isinstance(drawable, AliasRenderer):
            drawable.model.skin(entity["skin"])

    def _shape(self, drawable: Drawable | None) -> tuple[object, ...]:
        if drawable is None:
            return NOTHING, 0, 0, 0, 0, 0, 0, False
        if isinstance(drawable, BrushPart):
            faces = drawable.number, drawable.first_face, drawable.face_count
            return drawable.kind, drawable.bounds, 0, 0, *faces, drawable.may_be_clear
        spans = self._span(drawable.model.frames), self._span(drawable.pictures)
        return drawable.kind, drawable.bounds, *spans, 0, 0, 0, False

    def _span(self, groups: list[Group]) -> tuple[int, int]:
        first, self.groups = len(self.groups), joined(self.groups, group_rows(groups))
        return first, len(groups)

    def _load(self, name: str) -> Drawable | None:
        try:
            return self._inline(name) if name.startswith("*") else self._from_file(name)
        except BadFileError as error:
            log.warning("%s", error)
            return None

    def _inline(self, name: str) -> Drawable:
        digits = name[1:]
        if not (digits.isdecimal() and len(digits) < 10 and int(digits) < len(self._level.models)):
            raise BadFileError(self._level.name, f"has no model {name}")
        return BrushPart(INLINE, self.world, int(digits))

    def _from_file(self, name: str) -> Drawable | None:
        model = self._content.model(name) if name else None
        if isinstance(model, Mdl):
            return self._alias(model)
        if isinstance(model, MeshModel):
            parts = [
                md3_mesh(it.surface, [Picture(it.rgba, it.unlit, luma=it.luma)])
                for it in model.parts
            ]
            return AliasRenderer(self._graphics, model, parts)
        if isinstance(model, Sprite):
            return SpriteRenderer(self._graphics, model, self._content.skins(model))
        if isinstance(model, Map):
            return BrushPart(BOX, BrushModel(self._graphics, model), 0)
        return None

    def _alias(self, model: Mdl) -> Drawable:
        graphics, content = self._graphics, self._content
        if graphics.settings.enhanced_models and (md3 := content.replacements.md3(model)):
            return AliasRenderer(
                graphics, posed_by(model, md3[0][0]), [md3_mesh(*it) for it in md3]
            )
        return AliasRenderer(graphics, model, [mdl_mesh(model, content.skins(model))])
