"""Precaching, and the box that a model gives its entity."""

from engine.formats.mdl import Mdl
from engine.formats.meshes.model import MeshModel
from engine.formats.spr import Sprite
from engine.map.map import Map
from engine.quakec.edicts import Edicts
from engine.quakec.memory import QuakeCError
from engine.quakec.system import Field
from engine.server.outbox import Precache
from engine.server.space import link
from engine.system.errors import log
from engine.values.vec import ZERO, Vec3


class Models:
    """Unlike in Quake, a model or sound may be used without a precache, and at any time."""

    def __init__(self, edicts: Edicts) -> None:
        storage, world = edicts.storage, edicts.world
        self._storage, self._edicts, self._world = storage, edicts, world
        self._boxes: dict[str, tuple[Vec3, Vec3]] = {}
        storage.registers.brush_count = len(world.map.models)
        storage.registers.model_count = len(world.outbox.models.names)

    def model_index(self, name: str) -> int:
        models = self._world.outbox.models
        if name.startswith("*") and name not in self._world.map.model_numbers:
            log.warning("%s: has no brush model %s", self._world.map.name, name)
            return 0
        index = _index(models, name)
        self._storage.registers.model_count = len(models.names)
        return index

    def sound_index(self, name: str) -> int:
        return _index(self._world.outbox.sounds, name)

    def set_model(self, entity: int, string: int) -> None:
        edicts, name = self._edicts, self._storage.string(string)
        index = self.model_index(name)
        if name not in self._boxes:
            self._boxes[name] = self._box_of(name) if index else (ZERO, ZERO)
        mins, maxs = self._boxes[name]
        edicts.set_cell(entity, Field.MODEL, string)
        edicts.set_number(entity, Field.MODELINDEX, index)
        edicts.set_vector(entity, Field.MINS, mins)
        edicts.set_vector(entity, Field.MAXS, maxs)
        edicts.set_vector(entity, Field.SIZE, maxs - mins)
        link(self._world.space, entity)

    def _box_of(self, name: str) -> tuple[Vec3, Vec3]:
        inline = self._world.map.model_numbers.get(name, 0)
        match model := self._world.map if inline else self._world.content.model(name):
            case Map():
                return model.box_of(inline)
            case Mdl() | MeshModel():
                return model.bounds()
            case Sprite():
                width, height = model.size
                corner = Vec3(width // 2, width // 2, height // 2)
                return ZERO - corner, corner
        return ZERO, ZERO


def _index(precache: Precache, name: str) -> int:
    try:
        return precache.index(name)
    except ValueError as error:
        raise QuakeCError(str(error)) from error
