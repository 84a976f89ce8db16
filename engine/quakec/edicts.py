"""Entities as QuakeC sees them, for the Python side of the library."""

import numpy as np

from engine.formats.progs import VECTOR_CELLS
from engine.quakec.memory import QuakeCError, pull, push, put_vector, tamed
from engine.quakec.storage import Storage
from engine.quakec.system import Field
from engine.server.store import TooManyEntitiesError
from engine.server.world import World
from engine.values.entity_numbers import PLAYER
from engine.values.vec import ZERO, Triple, Vec3

# The rest of a removed entity can still be read, and games do: `remove(self)`, then `self.owner`.
_CLEARED_ON_REMOVAL = (
    Field.MODEL,
    Field.MODELINDEX,
    Field.TAKEDAMAGE,
    Field.COLORMAP,
    Field.SKIN,
    Field.FRAME,
    Field.SOLID,
)


class Edicts:
    """Reads and writes fields by their cells. Numbers come out finite."""

    def __init__(self, storage: Storage, world: World) -> None:
        self.storage, self.world = storage, world
        self._bridged = frozenset(np.flatnonzero(storage.memory.bridges["crossing"]).tolist())
        self.definitions = storage.progs.fields()
        storage.count_entities(len(world.store.rows))

    def spawn(self) -> int:
        try:
            entity = self.world.allocate()
        except TooManyEntitiesError as error:
            raise QuakeCError(str(error)) from error
        storage = self.storage
        storage.count_entities(len(self.world.store.rows))
        storage.memory.fields[entity * storage.width : (entity + 1) * storage.width] = 0
        return entity

    def remove(self, entity: int) -> None:
        """The world and the player stay, and removing twice is harmless."""
        if entity <= PLAYER or not self.world.store.rows[entity].in_use:
            return
        storage = self.storage
        pull(storage.memory, entity, 0, storage.width)
        self.world.free(entity)
        for field in _CLEARED_ON_REMOVAL:
            storage.fields[entity * storage.width + field] = 0
        for field in Field.ORIGIN, Field.ANGLES:
            put_vector(storage.field_numbers, entity * storage.width + field, ZERO)
        storage.field_numbers[entity * storage.width + Field.NEXTTHINK] = -1.0

    def cell(self, entity: int, field: int) -> int:
        """A field that holds an entity, a function or a string."""
        return int(self.storage.fields[self._fresh(entity, field, 1)])

    def number(self, entity: int, field: int) -> float:
        return tamed(self.storage.field_numbers[self._fresh(entity, field, 1)])

    def vector(self, entity: int, field: int) -> Vec3:
        at = self._fresh(entity, field, VECTOR_CELLS)
        return Vec3(*map(tamed, self.storage.field_numbers[at : at + VECTOR_CELLS]))

    def string(self, entity: int, field: int) -> str:
        return self.storage.string(self.cell(entity, field))

    def other(self, entity: int, field: int) -> int:
        """The entity in a field."""
        return self.storage.entity(self.cell(entity, field))

    def middle(self, entity: int) -> Vec3:
        """Of its box."""
        if (row := self.world.store.rows[entity]).in_use:  # quicker than three pulls
            sides = zip(row.origin, row.mins, row.maxs, strict=True)
            return Vec3(*(tamed(origin + (low + high) / 2) for origin, low, high in sides))
        corners = self.vector(entity, Field.MINS) + self.vector(entity, Field.MAXS)
        return self.vector(entity, Field.ORIGIN) + corners / 2

    def set_cell(self, entity: int, field: int, cell: int) -> None:
        self.storage.fields[entity * self.storage.width + field] = cell
        self._written(entity, field, 1)

    def set_number(self, entity: int, field: int, number: float) -> None:
        self.storage.field_numbers[entity * self.storage.width + field] = number
        self._written(entity, field, 1)

    def set_vector(self, entity: int, field: int, vector: Triple) -> None:
        put_vector(self.storage.field_numbers, entity * self.storage.width + field, vector)
        self._written(entity, field, VECTOR_CELLS)

    def _fresh(self, entity: int, field: int, size: int) -> int:
        if field in self._bridged:
            pull(self.storage.memory, entity, int(field), size)
        return entity * self.storage.width + field

    def _written(self, entity: int, field: int, size: int) -> None:
        if field in self._bridged:
            push(self.storage.memory, entity, int(field), size)
