"""The zones that other games' maps make with timers of their own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from engine.collision.trace import NO_BODIES, trace
from engine.collision.world import collision_world
from engine.formats.entities import parse_vector
from engine.map.brushes import NO_BRUSHES
from engine.map.games import is_in_play
from engine.map.map import Map
from engine.movement.motion import FLOOR_NORMAL_Z
from engine.movement.state import PLAYER_MAXS, PLAYER_MINS
from engine.practice.race import Kind
from engine.practice.zones import Keys, Zone, box_of, is_within
from engine.values.contents import Mask
from engine.values.vec import ZERO, Vec3

DEFRAG_TIMERS = {
    "target_starttimer": Kind.START,
    "target_checkpoint": Kind.CHECKPOINT,
    "target_stoptimer": Kind.FINISH,
}
KZ_STARTS = (
    *("counter_start", "clockstartbutton", "firsttimerelay", "but_start", "counter_start_button"),
    *("multi_start", "timer_startbutton", "start_timer_emi", "startcounter", "gogogo"),
    "hlkz_start",
)
KZ_STOPS = (
    *("counter_off", "clockstopbutton", "clockstop", "but_stop", "counter_stop_button"),
    *("multi_stop", "stop_counter", "stopcounter", "m_counter_end_emi", "hlkz_finish"),
)
_KZ_TIMERS = dict.fromkeys(KZ_STARTS, Kind.START) | dict.fromkeys(KZ_STOPS, Kind.FINISH)
_KZ_HINT = "Use the start button to start the clock."
_MOST_BUTTONS = 16
_FROM_BUTTON, _TO_FLOOR = 40.0, Vec3(0, 0, 96)  # for a player who stands to press one
_STANDING, _ROUNDING = Vec3(16, 16, 48), Vec3(2, 2, 2)
# What a player sets off by touch, and from how far. A solid button stops them just short.
_TOUCHED = {"trigger_multiple": 0.0, "func_button": 0.25}
_CENTRE, _HALF_SIZE = Vec3(0, 0, 4), Vec3(16, 16, 28)  # of the box by which a zone's reach is grown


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


def kz_zones(level: Map) -> list[Zone]:
    """A zone for each timer button, if there is one to start the clock and one to stop it."""
    zones = []
    for keys in level.entities:
        if keys.get("classname") == "func_button" and (box := box_of(level, keys)):
            names = (keys.get(name, "").lower() for name in ("target", "targetname"))
            if (name := next(filter(_KZ_TIMERS.__contains__, names), None)) is not None:
                told = {"title": keys.get("title", ""), "hint": keys.get("hint", _KZ_HINT)}
                zones.append(Zone(_KZ_TIMERS[name], *box, {"by_use": "1", **told}))
    starts = [zone for zone in zones if zone.kind is Kind.START][:_MOST_BUTTONS]
    stops = [zone for zone in zones if zone.kind is Kind.FINISH][:_MOST_BUTTONS]
    if not (starts and stops):
        return []
    starts.sort(key=lambda zone: (zone.centre - level.start_origin).length)
    arrival = _before_button(level, starts[0])
    keys = {**starts[0].keys, "angle": str((starts[0].centre - arrival).yaw)}
    return [starts[0]._replace(keys=keys, arrival=arrival), *starts[1:], *stops]


def _before_button(level: Map, button: Zone) -> Vec3:
    """Where a player can stand to press it, or else the map's start. Entities count as boxes."""
    world, mask, places = collision_world(level), Mask.STOPS_PLAYERS, []
    solid = (keys for keys in level.entities if keys.get("classname", "").startswith("func_"))
    boxes = [box for keys in solid if (box := box_of(level, keys))]
    half = (button.high - button.low) / 2 + (_FROM_BUTTON, _FROM_BUTTON, 0)
    for way in (half.x, 0, 0), (-half.x, 0, 0), (0, half.y, 0), (0, -half.y, 0):
        top = button.centre + way + Vec3(0, 0, 1 - PLAYER_MINS[2])
        floor = trace(world, NO_BODIES, top, PLAYER_MINS, PLAYER_MAXS, top - _TO_FLOOR, mask)
        sight = trace(world, NO_BODIES, top, ZERO, ZERO, button.centre, mask)
        place = Vec3(*floor.end)
        stands = not floor.start_solid and floor.normal[2] >= FLOOR_NORMAL_Z
        is_free = not any(
            is_within(place, low - _STANDING, high - PLAYER_MINS) for low, high in boxes
        )
        if (
            stands
            and is_free
            and is_within(sight.end, button.low - _ROUNDING, button.high + _ROUNDING)
        ):
            places.append(place)
    start = level.start_origin
    return min(places, key=lambda place: (place - start).length, default=start)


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
        low, high = centre - half, centre + half
        yield zone._replace(low=low, high=high, slants=slants)
