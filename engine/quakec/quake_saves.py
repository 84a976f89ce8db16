"""Laying one of Quake's own saves over a level that has just spawned, as Quake does."""

from collections import deque

from engine.formats.quake_save import QuakeSave
from engine.quakec.level import ProgsLevel
from engine.quakec.memory import push
from engine.quakec.system import Field, Global
from engine.server.space import link
from engine.values.entity_numbers import PLAYER


def overlay_save(level: ProgsLevel, save: QuakeSave) -> None:
    """The spawning has left what a save lacks: precaches, static entities and ambient sounds."""
    world, storage, edicts = level.world, level.storage, level.edicts
    world.time = world.now = save.head.time
    world.cheats += 1  # for all that is known
    world.outbox.quake.clear()  # the greetings of a new game
    world.outbox.styles = dict(enumerate(save.styles))
    _renumber(level, len(save.entities))
    for name, text in save.globals.items():
        level.text.read_global(name, text)
    for entity, keys in enumerate(save.entities):
        storage.memory.fields[entity * storage.width :][: storage.width] = 0
        push(storage.memory, entity, 0, storage.width)
        for key, text in keys.items():
            level.text.read_key(entity, key, text)
        if keys.get("model") and edicts.number(entity, Field.MODELINDEX) and entity > PLAYER:
            edicts.set_number(entity, Field.MODELINDEX, level.models.model_index(keys["model"]))
        if keys:
            link(world.space, entity)
        else:
            edicts.remove(entity)
    world.totals.monsters = storage.whole(Global.TOTAL_MONSTERS)
    world.totals.killed = storage.whole(Global.KILLED_MONSTERS)
    world.totals.secrets = storage.whole(Global.TOTAL_SECRETS)
    world.totals.found = storage.whole(Global.FOUND_SECRETS)
    level.player.tell_mover(world.time)
    world.player.look(edicts.vector(PLAYER, Field.V_ANGLE))


def _renumber(level: ProgsLevel, count: int) -> None:
    """Have the first `count` entities in use, and no others."""
    store = level.world.store
    numbers = range(PLAYER + 1, len(store.rows))
    for entity in numbers:
        level.edicts.remove(entity)
    store.resting = deque((0.0, entity) for entity in numbers)
    for _ in range(PLAYER + 1, count):
        level.edicts.spawn()
