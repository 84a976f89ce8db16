"""Ladders and conveyors: the bodies that move a player. The rules are Half-Life's, for everyone."""

import numpy as np

from engine.collision.box import fit_box
from engine.collision.trace import BODY, Bodies, contents, is_in_body, trace_body
from engine.formats.entities import atof, parse_vector
from engine.jit import Record, routine
from engine.jit.vectors import (
    NOWHERE,
    add,
    advance,
    angle_axes,
    cross,
    dot,
    normalize,
    raised,
    scale,
    store,
    triple,
)
from engine.map.map import Map
from engine.movement.motion import Motion, box_in_use, middle_of
from engine.movement.state import FEET_LEVEL, Context
from engine.movement.stepping import step_slide
from engine.movement.travel import step_height
from engine.values.contents import Mask
from engine.values.entity_numbers import WORLD
from engine.values.vec import Triple

_NO_LADDER = -1
_PUSH_OFF = 270.0


def ladders_of(level: Map) -> Bodies:
    """The map's ladders, for the tools that move a player without a game."""
    ladders = [keys for keys in level.entities if keys.get("classname") == "func_ladder"]
    bodies = np.zeros(len(ladders), BODY)
    for body, keys in zip(bodies, ladders, strict=True):
        model = atof(keys.get("model", "")[1:])
        if 0 < model < len(level.models):
            body["entity"], body["model"], body["contents"] = WORLD, model, Mask.LADDER
            body["origin"] = parse_vector(keys.get("origin", ""))
            body["mins"], body["maxs"] = (level.models[end][int(model)] for end in ("mins", "maxs"))
    return bodies


@routine
def _is_in(motion: Motion, body: Record) -> bool:
    box = box_in_use(motion)
    box = fit_box(motion.world, box.mins, box.maxs, box.mask | Mask.ANYTHING.value)
    return is_in_body(motion.world, body, box, triple(motion.player.origin))


@routine
def find_ladder(motion: Motion) -> int:
    """The first of the bodies that is a ladder within reach, if any."""
    for index in range(len(motion.bodies)):
        body = motion.bodies[index]
        if body.contents & Mask.LADDER.value and not motion.player.dead and _is_in(motion, body):
            return index
    return _NO_LADDER


@routine
def climb_ladder(motion: Motion, index: int) -> bool:
    """Climb it, and say so: that ends the tick. With jump down, push off from it instead."""
    player, keys = motion.player, motion.keys
    player.on_ladder = index != _NO_LADDER
    if not player.on_ladder:
        return False
    ladder, origin = motion.bodies[index], triple(player.origin)
    middle = advance(triple(ladder.origin), add(triple(ladder.mins), triple(ladder.maxs)), 0.5)
    point = fit_box(motion.world, NOWHERE, NOWHERE, Mask.ANYTHING.value)
    normal = trace_body(
        motion.world, ladder, point, raised(origin, middle_of(motion)), middle
    ).normal
    if keys.jump:
        store(
            player.velocity,
            scale(normal, _PUSH_OFF) if normal != NOWHERE else triple(player.velocity),
        )
        return False
    speed = motion.profile.ladder_speed
    forward, right, _ = angle_axes(keys.angles)
    wish = advance(scale(forward, np.sign(keys.forward)), right, np.sign(keys.side))
    wish = scale(wish, speed * (motion.profile.crouch_scale if player.ducked else 1.0))
    # What goes into the ladder is turned up along it.
    away, upward = dot(wish, normal), cross(normal, normalize(cross((0.0, 0.0, 1.0), normal)))
    velocity = advance(wish, add(normal, upward), -away)
    underfoot = raised(origin, FEET_LEVEL - 1.0)
    if away > 0.0 and contents(motion.world, motion.bodies[:0], underfoot, Mask.SOLID.value):
        velocity = advance(velocity, normal, speed)
    store(player.velocity, velocity)
    step_slide(motion, 0.0, 0.0)
    motion.report.context, motion.report.is_over = Context.FLY.value, True
    return True


@routine
def ride_conveyors(motion: Motion) -> None:
    """Be carried by the floor, and by volumes around. On leaving them their speed is kept."""
    player = motion.player
    carried: Triple = NOWHERE
    for index in range(len(motion.bodies)):
        body = motion.bodies[index]
        if triple(body.conveyor) != NOWHERE and (
            body.entity == player.ground_entity
            if body.contents & Mask.STOPS_PLAYERS.value
            else _is_in(motion, body)
        ):
            carried = add(carried, triple(body.conveyor))
    own = triple(player.velocity)
    if carried == NOWHERE:
        own = add(own, (player.base_velocity[0], player.base_velocity[1], 0.0))
    else:
        store(player.velocity, (carried[0], carried[1], 0.0))
        step_slide(motion, step_height(motion), 0.0)
    store(player.velocity, raised(own, carried[2] * motion.dt))  # upwards it is an acceleration
    store(player.base_velocity, carried)
