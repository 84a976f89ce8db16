"""The zones that other games' maps make with timers of their own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from engine.formats.entities import parse_vector
from engine.map.brushes import NO_BRUSHES
from engine.map.games import is_in_play
from engine.map.map import Map
from engine.practice.race import Kind
from engine.practice.zones import Keys, Zone
from engine.values.vec import Vec3

DEFRAG_TIMERS = {
    "target_starttimer": Kind.START,
    "target_checkpoint": Kind.CHECKPOINT,
    "target_stoptimer": Kind.FINISH,
}
# What a player sets off by touch, and from how far. A solid button stops them just short.
_TOUCHED = {"trigger_multiple": 0.0, "func_button": 0.25}
_CENTRE, _HALF_SIZE = Vec3(0, 0, 4), Vec3(15, 15, 28)  # of Quake III's player
_NARROWER = Vec3(1, 1, 0)  # than the one by which a zone's reach is grown


def defrag_zones(level: Map, profile: str) -> list[Zone]:
    """A zone for each brush that fires a timer. A run begins where the map starts the player."""
    entities = [keys for keys in level.entities if is_in_play(level.game, keys, profile)]
    callers: dict[str, list[Keys]] = defaultdict(list)
    for keys in entities:
        callers[keys.get("target", "")].append(keys)
    timers = [keys for keys in entities if keys.get("classname") in DEFRAG_TIMERS]
    names = dict.fromkeys((keys["classname"], keys.get("targetname", "")) for keys in timers)
    yaw = level.start.get("angle") or str(parse_vector(level.start.get("angles", "")).y)
    zones: list[Zone] = []
    for order, (classname, name) in enumerate(names):
        kind, keys = DEFRAG_TIMERS[classname], {"order": str(order), "any_order": "1", "angle": yaw}
        arrival = level.start_origin if kind is Kind.START and level.start else None
        for trigger in _firing(name, callers):
            if trigger.get("classname") in _TOUCHED:
                zones += _zones_in(level, trigger, Zone(kind, Vec3(), Vec3(), keys, arrival))
    return zones


def _firing(name: str, callers: Mapping[str, list[Keys]]) -> Iterator[Keys]:
    """The entities that target this name, and those that target them."""
    waiting, seen = [name], {""}
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            yield from callers.get(name, ())
            waiting += [keys.get("targetname", "") for keys in callers.get(name, ())]


def _zones_in(level: Map, trigger: Keys, zone: Zone) -> Iterator[Zone]:
    """The zone, in the shape of each of an entity's brushes."""
    nodes, sides, heads = level.solids.brushes
    model = level.model_numbers.get(trigger.get("model", ""))
    if model is None or heads[model] == NO_BRUSHES:
        return
    origin, margin = parse_vector(trigger.get("origin", "")), _TOUCHED[trigger["classname"]]
    tree = nodes[heads[model] : nodes[heads[model]]["next"]]
    for brush in tree[tree["side_count"] > 0]:
        centre, half = origin + brush["centre"].tolist(), (brush["half_size"] + margin).tolist()
        own = sides[brush["first_side"] :][: brush["side_count"]]
        own = own[np.count_nonzero(own["normal"], axis=1) > 1]
        normals = own["normal"]
        reach = own["dist"] + margin + normals @ (origin - _CENTRE) + abs(normals) @ _HALF_SIZE
        slants = tuple(map(tuple, np.column_stack([normals, reach]).tolist()))
        low, high = centre - half + _NARROWER, centre + half - _NARROWER
        yield zone._replace(low=low, high=high, slants=slants)
