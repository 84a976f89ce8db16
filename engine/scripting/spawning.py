"""The steps of an entity's birth: it is made, takes a map's keys, and its `spawn` runs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.formats.entities import atof, parse_vector
from engine.scripting.edict import edict_of
from engine.scripting.entity import Entity
from engine.scripting.keys import schema_of
from engine.values.vec import ZERO, Vec3

Kind = TypeVar("Kind", bound=Entity)
_ANGLE_DIRECTIONS = {Vec3(0, -1, 0): Vec3(0, 0, 1), Vec3(0, -2, 0): Vec3(0, 0, -1)}


def give_starting_values(made: Kind) -> Kind:
    edict_of(made).row.turns = True
    for name, value in schema_of(made).starting_values.items():
        made.level.guarded(setattr, made, name, value)
    return made


def angles_in(keys: Mapping[str, str]) -> Vec3:
    """Of "angle" and "angles", the one that comes last."""
    angles = ZERO
    for name, text in keys.items():
        if name in ("angle", "angles"):
            angles = parse_vector(text) if name == "angles" else Vec3(0.0, atof(text), 0.0)
    return angles


def direction_of(angles: Vec3) -> Vec3:
    return _ANGLE_DIRECTIONS.get(angles) or angles.axes()[0]


def read_keys(entity: Entity, keys: dict[str, str]) -> None:
    """Take a place, a shape and field values from a map's entity."""
    if angles := angles_in(keys):
        entity.direction = direction_of(angles)
    entity.origin, entity.alpha = parse_vector(keys.get("origin", "")), atof(keys.get("alpha", ""))
    if "scale" in keys and not _declares_key(entity, "scale"):
        entity.model_scale = atof(keys["scale"])
    if keys.get("model", "").startswith("*"):
        entity.set_model(keys["model"])
    else:
        entity.angles = angles
    read_fields(entity, keys, schema_of(entity).keys)


def _declares_key(entity: Entity, name: str) -> bool:
    return any(name == (key.name or field) for field, (key, _) in schema_of(entity).keys.items())


def read_fields(entity: Entity, keys: Mapping[str, str], fields: Iterable[str]) -> None:
    edict_of(entity).map_keys = keys  # a reload may bring a field for another of them
    for field in fields:
        declared, kind = schema_of(entity).keys[field]
        if (value := declared.read(field, kind, keys)) is not None:
            setattr(entity, field, value)


def run_spawn(made: Kind) -> Kind:
    made.level.guarded(made.spawn)
    if not made.removed:
        made.level.emit(Spawned(made))
    return made


@dataclass(frozen=True)
class Spawned:
    """An entity's `spawn` has run, and it is still there."""

    entity: Entity
