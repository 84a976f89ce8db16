"""Friction and acceleration.

Every trick of the trade comes from one line of `_accelerate`: only the speed *along the wish*
is limited, so a wish at an angle to the velocity goes on adding speed.
"""

from engine.jit import routine
from engine.jit.vectors import (
    advance,
    dot,
    flat_length,
    length,
    normalize,
    raised,
    scale,
    store,
    triple,
)
from engine.movement.footing import context_of
from engine.movement.move import Move, sweep, trace_line
from engine.movement.settings import WaterJump
from engine.movement.state import PLAYER_MINS, Context
from engine.movement.wish import steers_vertically, wish_velocity
from engine.values.vec import Triple

_EDGE_AHEAD, _EDGE_DROP = 16.0, 34.0
_AIR_CONTROL_UNIT = 32.0


@routine
def steer(move: Move) -> None:
    """Slow the player by friction, then push towards the wish."""
    profile, player, report = move.profile, move.player, move.report
    context = context_of(player)
    velocity = triple(player.velocity)
    report.context = context
    report.speed_before = report.speed_after_friction = flat_length(velocity)
    if player.water_jumping and profile.water_jump == WaterJump.CLIMB:
        velocity = (player.water_jump_push[0], player.water_jump_push[1], velocity[2])
        if player.time > player.water_jump_until or player.water_level == 0:
            player.water_jumping, player.water_jump_until = False, 0.0
    elif not player.water_jumping:
        velocity = _apply_friction(move, context, velocity)
        report.speed_after_friction = flat_length(velocity)
        velocity = _accelerate(move, context, velocity)
        velocity = _cap_speed(velocity, profile.speed_cap[context], context)
    report.speed_after_acceleration = flat_length(velocity)
    store(player.velocity, velocity)


@routine
def _apply_friction(move: Move, context: int, velocity: Triple) -> Triple:
    profile, player = move.profile, move.player
    on_foot = player.on_ground and context != Context.WATER
    speed = flat_length(velocity) if on_foot and profile.flat_friction else length(velocity)
    if speed < profile.rest_speed or speed == 0.0:
        return 0.0, 0.0, velocity[2]
    friction = profile.friction[context]
    if context == Context.WATER and profile.depth_friction:
        friction *= player.water_level
    if on_foot and profile.edge_friction != 1.0 and _nears_edge(move, scale(velocity, 1.0 / speed)):
        friction *= profile.edge_friction
    drop = max(speed, profile.stop_speed[context]) * friction * move.dt
    return scale(velocity, max(speed - drop, 0.0) / speed)


@routine
def _nears_edge(move: Move, heading: Triple) -> bool:
    feet = raised(triple(move.player.origin), PLAYER_MINS[2])
    ahead = advance(feet, (heading[0], heading[1], 0.0), _EDGE_AHEAD)
    below = raised(ahead, -_EDGE_DROP)
    if move.profile.edge_box:
        return sweep(move, ahead, below).fraction == 1.0
    return trace_line(move, ahead, below).fraction == 1.0


@routine
def _accelerate(move: Move, context: int, velocity: Triple) -> Triple:
    profile, report = move.profile, move.report
    wish = wish_velocity(move, context)
    direction, wish_speed = normalize(wish), length(wish)
    along = dot(velocity, direction)
    rate, limit = profile.accelerate[context], wish_speed
    if context == Context.AIR:
        if move.keys.forward == 0.0 and profile.strafe_accelerate >= 0.0:
            rate = profile.strafe_accelerate
            limit = wish_speed = min(wish_speed, profile.strafe_limit)
        elif along < 0.0 and profile.air_brake >= 0.0:
            rate = profile.air_brake
        if profile.air_limit >= 0.0:
            limit = min(limit, profile.air_limit)
    elif context == Context.WATER and profile.swim_total:
        along = length(velocity)

    push = rate * wish_speed * move.dt
    velocity = advance(velocity, direction, max(min(push, limit - along), 0.0))

    store(report.wish_direction, direction)
    report.wish_limit, report.wish_push = limit, push
    if context == Context.AIR and move.keys.side == 0.0 and profile.air_control > 0.0:
        return _bend(velocity, direction, _AIR_CONTROL_UNIT * profile.air_control * move.dt)
    return velocity


@routine
def _bend(velocity: Triple, direction: Triple, strength: float) -> Triple:
    """Turn the horizontal velocity towards a direction ahead of it, at no cost in speed."""
    level = (velocity[0], velocity[1], 0.0)
    agreement = dot(normalize(level), direction)
    if agreement <= 0.0:
        return velocity
    heading = normalize(advance(level, direction, strength * agreement * agreement))
    return raised(scale(heading, length(level)), velocity[2])


@routine
def _cap_speed(velocity: Triple, cap: float, context: int) -> Triple:
    """Limit the speed that the player steers: on land and in the air, the horizontal one."""
    if cap < 0.0:
        return velocity
    fall = 0.0 if steers_vertically(context) else velocity[2]
    steered = raised(velocity, -fall)
    return (
        raised(scale(steered, cap / length(steered)), fall) if length(steered) > cap else velocity
    )
