"""What the player could see, by the map's visibility data."""

import numpy as np

from engine.jit import Array, Record, kernel, routine
from engine.jit.vectors import store, triple
from engine.map.map import Map
from engine.map.pvs import Pvs
from engine.map.visibility import Tree, box_is_visible
from engine.protocol.codes import Effect
from engine.protocol.entities import ENTITY_STATE, EntityStates
from engine.server.fields import Entities, MoveType
from engine.server.space import MAX_ENTITIES
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3

_EYE_REACH = 8.0  # the view bobs and lags, so it is not quite where the server has it


class Sight:
    """Entities remember whether they are seen until they move or the PVS changes."""

    def __init__(self, level: Map) -> None:
        self._pvs = Pvs(level)
        self._states = np.zeros(MAX_ENTITIES, ENTITY_STATE)
        self.might_see = self._pvs.might_see
        self.shows_all = self.has_camera = False  # for a ghost's view, and for the game's own

    def look_from(self, eye: Vec3) -> None:
        (x, y, z), far = eye, _EYE_REACH
        self._pvs.look_from((x - far, y - far, z - far), (x + far, y + far, z + far))

    def take_states(self, entities: Array, *, unseen_too: bool = False) -> Array:
        """The ENTITY_STATEs to send this tick. It also ends muzzle flashes, which last one."""
        pvs, states = self._pvs, self._states
        everything = unseen_too or self.shows_all or self.has_camera
        return states[: _take_states(pvs.tree, pvs.epoch, entities, states, everything)]


@kernel
def _take_states(
    tree: Tree, epoch: int, entities: Entities, states: EntityStates, unseen_too: bool
) -> int:
    count = 0
    for number in range(PLAYER, len(entities)):
        entity = entities[number]
        if number == PLAYER or (
            entity.model_index and (unseen_too or _is_seen(tree, epoch, entity))
        ):
            _describe(entity, number, states[count])
            count += 1
        if entity.effects:
            entity.effects &= ~Effect.MUZZLE_FLASH.value
    return count


@routine
def _is_seen(tree: Tree, epoch: int, entity: Record) -> bool:
    if entity.sight_epoch != epoch:
        entity.seen = box_is_visible(tree, triple(entity.abs_mins), triple(entity.abs_maxs))
        entity.sight_epoch = epoch
    return bool(entity.seen)


@routine
def _describe(entity: Record, number: int, state: Record) -> None:
    state.number, state.model = number, entity.model_index
    state.frame, state.skin = entity.frame, entity.skin
    state.effects, state.alpha, state.scale = entity.effects, entity.alpha, entity.scale
    state.colormap = 1 if number == PLAYER else 0
    state.stepping = entity.move_type == MoveType.STEP
    store(state.origin, triple(entity.origin))
    store(state.angles, triple(entity.angles))
