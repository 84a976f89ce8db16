"""What the player could see, by the map's visibility data."""

from typing import NamedTuple

import numpy as np

from engine.formats.bsp import MAX_TREE_DEPTH, Bsp, Nodes, Planes
from engine.formats.visibility import LeafSet, Visibility, walk_box
from engine.jit import Array, Ints, Record, kernel, routine
from engine.jit.vectors import store, triple
from engine.protocol.codes import Effect
from engine.protocol.entities import ENTITY_STATE, EntityStates
from engine.server.fields import Entities, MoveType
from engine.server.space import MAX_ENTITIES
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3

_EYE_BOX = Vec3(8, 8, 8)  # the view bobs and lags, so it may be in a leaf next to the server's


class _View(NamedTuple):
    planes: Planes
    nodes: Nodes
    stack: Ints
    seen: LeafSet


class Sight:
    """The leaves in view. Entities remember the verdict until they move or the leaves change."""

    def __init__(self, level: Bsp) -> None:
        self._visibility = Visibility(level)
        everything = np.ones(len(level.leafs), np.bool_)
        self._view = _View(
            level.planes, level.nodes, np.empty(MAX_TREE_DEPTH + 1, np.int32), everything
        )
        self._states = np.zeros(MAX_ENTITIES, ENTITY_STATE)
        self._eye_leafs = b""
        self._epoch = 0
        self.shows_all = False  # for a camera that has left the player

    def look_from(self, eye: Vec3) -> None:
        eye_leafs = self._visibility.leafs_in_box(eye - _EYE_BOX, eye + _EYE_BOX)
        if eye_leafs.tobytes() != self._eye_leafs:
            self._eye_leafs = eye_leafs.tobytes()
            self._view.seen[:] = self._visibility.seen_from_any(eye_leafs)
            self._epoch += 1

    def might_see(self, point: tuple[float, float, float]) -> bool:
        return bool(self._view.seen[self._visibility.leaf_at(point)])

    def take_visible(self, entities: Array) -> Array:
        """The ENTITY_STATEs to send this tick. It also ends muzzle flashes, which last one."""
        count = _take_states(self._view, self._epoch, entities, self._states, self.shows_all)
        return self._states[:count]

    def take_all(self, entities: Array) -> Array:
        """The ENTITY_STATE of everything that has a model."""
        count = _take_states(self._view, self._epoch, entities, self._states, True)
        return self._states[:count]


@kernel
def _take_states(
    view: _View, epoch: int, entities: Entities, states: EntityStates, unseen_too: bool
) -> int:
    count = 0
    for number in range(PLAYER, len(entities)):
        entity = entities[number]
        if number == PLAYER or (
            entity.model_index and (unseen_too or _is_seen(view, epoch, entity))
        ):
            _describe(entity, number, states[count])
            count += 1
        if entity.effects:
            entity.effects &= ~Effect.MUZZLE_FLASH.value
    return count


@routine
def _is_seen(view: _View, epoch: int, entity: Record) -> bool:
    if entity.sight_epoch != epoch:
        low, high = triple(entity.abs_mins), triple(entity.abs_maxs)
        entity.seen = walk_box(view.planes, view.nodes, view.stack, low, high, view.seen, False)
        entity.sight_epoch = epoch
    return bool(entity.seen)


@routine
def _describe(entity: Record, number: int, state: Record) -> None:
    state.number, state.model = number, entity.model_index
    state.frame, state.skin = entity.frame, entity.skin
    state.effects, state.alpha = entity.effects, entity.alpha
    state.colormap = 1 if number == PLAYER else 0
    state.stepping = entity.move_type == MoveType.STEP
    store(state.origin, triple(entity.origin))
    store(state.angles, triple(entity.angles))
