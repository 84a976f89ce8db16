"""A map's teleporters and jump pads, for those who move a player without a game.

They act as the games' own do, to the last digit, so that a plan replays. Those that must be
switched on, or are set off by another entity, are left out.
"""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from engine.collision.box import fit_box
from engine.collision.trace import BODY, BOX, is_in_body
from engine.collision.world import CollisionWorld
from engine.formats.entities import atof, parse_vector
from engine.jit import Array, array_of, kernel
from engine.jit.vectors import store, triple
from engine.map.games import HALF_LIFE, QUAKE, QUAKE3, is_in_play
from engine.map.map import Map
from engine.movement.motion import corners
from engine.movement.profile import Profile, ProfileRecord
from engine.movement.state import PlayerStates
from engine.practice.zones import box_of
from engine.scripting.spawning import angles_in, direction_of
from engine.values.contents import Mask
from engine.values.vec import ZERO, Vec3

TRANSPORT = np.dtype(
    [
        ("body", BODY),  # a BOX goes by its bounds, as in Quake
        ("teleports", "?"),
        ("exit", "f8", 3),
        ("velocity", "f8", 3),
        ("knockback", "f8"),  # seconds
    ],
    align=True,
)
Transports = Annotated[Array, array_of(TRANSPORT)]

# How far above its target a teleporter puts the origin, the speed that it gives, and the knockback.
_EXITS = {QUAKE: (27.0, 300.0, 0.0), QUAKE3: (1.0, 400.0, 0.16), HALF_LIFE: (25.0, 0.0, 0.0)}
_TOUCH_MARGIN, _FASTEST_WIND = 2.0, 2000.0


def transports_of(level: Map, profile: Profile) -> Transports:
    return np.array(list(_transports(level, profile)), TRANSPORT)


def _transports(level: Map, profile: Profile) -> Iterator[tuple[object, ...]]:
    game, gravity = level.game, float(profile["sv_gravity"])
    entities = [keys for keys in level.entities if is_in_play(game, keys, profile.name)]
    named = {keys["targetname"]: keys for keys in reversed(entities) if "targetname" in keys}
    for keys in entities:
        if (box := box_of(level, keys)) is None:
            continue
        kind, target = keys.get("classname"), named.get(keys.get("target", ""), {})
        if kind == "trigger_multiple" and target.get("classname") == "target_teleporter":
            kind, target = "trigger_teleport", named.get(target.get("target", ""), {})
        origin, place = (parse_vector(it.get("origin", "")) for it in (keys, target))
        model = BOX if game == QUAKE else level.model_numbers[keys["model"]]
        body = 0, model, Mask.SOLID, origin, ZERO, box[0] - origin, box[1] - origin, ZERO
        way = place - (box[0] + box[1]) / 2
        if kind == "trigger_teleport" and target and not (game == QUAKE and keys.get("targetname")):
            rise, speed, knockback = _EXITS[game]
            rise *= game != QUAKE or target.get("classname") == "info_teleport_destination"
            velocity = angles_in(target).axes()[0] * speed
            yield body, True, place + Vec3(0, 0, rise), velocity, knockback
        elif kind == "trigger_push" and game == QUAKE:
            wind = direction_of(angles_in(keys)) * (atof(keys.get("speed", "1000")) * 10)
            yield body, False, ZERO, np.clip(wind, -_FASTEST_WIND, _FASTEST_WIND), 0.0
        elif kind == "trigger_push" and game == QUAKE3 and target and way.z * gravity > 0:
            seconds = math.sqrt(2 * way.z / gravity)  # to peak at the target
            yield body, False, ZERO, (way / seconds).with_z(gravity * seconds), 0.0


@kernel
def carry(
    world: CollisionWorld, profile: ProfileRecord, transports: Transports, states: PlayerStates
) -> bool:
    """Send off the players whose move has ended in one. Whether there were any."""
    carried = False
    for state in states:
        origin, (mins, maxs) = triple(state.origin), corners(profile[0], state.ducked)
        for transport in transports:
            body, is_near = transport.body, True
            for axis in range(3):
                at = origin[axis] - body.origin[axis]
                is_near &= at + mins[axis] - body.maxs[axis] <= _TOUCH_MARGIN
                is_near &= body.mins[axis] - at - maxs[axis] <= _TOUCH_MARGIN
            if is_near and body.model != BOX:
                box = fit_box(world, mins, maxs, Mask.ANYTHING.value | Mask.TRUE_BOX.value)
                is_near = is_in_body(world, body, box, origin)
            if not is_near:
                continue
            carried = True
            store(state.velocity, triple(transport.velocity))
            if transport.teleports:
                store(state.origin, triple(transport.exit))
            if transport.teleports or body.model != BOX:
                state.on_ground, state.ground_entity = False, -1
            if transport.knockback:
                state.skim_time, state.knockback = transport.knockback, True
    return carried
