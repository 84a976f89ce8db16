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
from engine.movement.footing import context_of, foot_context
from engine.movement.motion import Motion, sweep, trace_line
from engine.movement.settings import WaterJump
from engine.movement.state import PLAYER_MINS, Context
from engine.movement.wish import steers_vertically
from engine.values.vec import Triple

_EDGE_AHEAD, _EDGE_DROP = 16.0, 34.0
_AIR_CONTROL_UNIT = 32.0


@routine
def steering_context(motion: Motion) -> int:
    """The `Context` whose settings apply. With `sv_hopfriction`, a hop's is still the ground."""
    context = context_of(motion.player)
    has_hopped = context == Context.AIR and motion.report.stood
    return foot_context(motion.player) if has_hopped and motion.profile.hop_friction else context


@routine
def steer(motion: Motion, context: int, wish: Triple) -> None:
    """Slow the player by friction, then push towards the wish."""
    profile, player, report = motion.profile, motion.player, motion.report
    velocity = triple(player.velocity)
    report.context = context
    report.speed_before = report.speed_after_friction = flat_length(velocity)
    if player.water_jumping and profile.water_jump == WaterJump.CLIMB:
        velocity = (player.water_jump_push[0], player.water_jump_push[1], velocity[2])
        if player.time > player.water_jump_until or player.water_level == 0:
            player.water_jumping, player.water_jump_until = False, 0.0
    elif not player.water_jumping:
        velocity = _apply_friction(motion, context, velocity)
        report.speed_after_friction = flat_length(velocity)
        velocity = _accelerate(motion, context, velocity, wish)
        velocity = _cap_speed(velocity, profile.speed_cap[context], context)
    report.speed_after_acceleration = flat_length(velocity)
    store(player.velocity, velocity)


@routine
def _apply_friction(motion: Motion, context: int, velocity: Triple) -> Triple:
    profile, player = motion.profile, motion.player
    on_foot = context != Context.AIR and not steers_vertically(context)
    jump = velocity[2] if on_foot and not player.on_ground else 0.0  # which friction leaves whole
    velocity = raised(velocity, -jump)
    speed = flat_length(velocity) if on_foot and profile.flat_friction else length(velocity)
    if speed < profile.rest_speed or speed == 0.0:
        return 0.0, 0.0, velocity[2] + jump
    friction = profile.friction[context]
    if context == Context.WATER and profile.depth_friction:
        friction *= player.water_level
    if (
        on_foot
        and profile.edge_friction != 1.0
        and _nears_edge(motion, scale(velocity, 1.0 / speed))
    ):
        friction *= profile.edge_friction
    drop = max(speed, profile.stop_speed[context]) * friction * motion.dt
    return raised(scale(velocity, max(speed - drop, 0.0) / speed), jump)


@routine
def _nears_edge(motion: Motion, heading: Triple) -> bool:
    feet = raised(triple(motion.player.origin), PLAYER_MINS[2])
    ahead = advance(feet, (heading[0], heading[1], 0.0), _EDGE_AHEAD)
    below = raised(ahead, -_EDGE_DROP)
    if motion.profile.edge_box:
        return sweep(motion, ahead, below).fraction == 1.0
    return trace_line(motion, ahead, below).fraction == 1.0


@routine
def _accelerate(motion: Motion, context: int, velocity: Triple, wish: Triple) -> Triple:
    profile, report = motion.profile, motion.report
    direction, wish_speed = normalize(wish), length(wish)
    along = dot(velocity, direction)
    rate, limit = profile.accelerate[context], wish_speed
    if context == Context.AIR:
        if motion.keys.forward == 0.0 and profile.strafe_accelerate >= 0.0:
            rate = profile.strafe_accelerate
            limit = wish_speed = min(wish_speed, profile.strafe_limit)
        elif along < 0.0 and profile.air_brake >= 0.0:
            rate = profile.air_brake
        if profile.air_limit >= 0.0:
            limit = min(limit, profile.air_limit)
    elif context == Context.WATER and profile.swim_total:
        along = length(velocity)

    push = rate * wish_speed * motion.dt
    velocity = advance(velocity, direction, max(min(push, limit - along), 0.0))

    store(report.wish_direction, direction)
    report.wish_limit, report.wish_push = limit, push
    if context == Context.AIR and motion.keys.side == 0.0 and profile.air_control > 0.0:
        return _bend(velocity, direction, _AIR_CONTROL_UNIT * profile.air_control * motion.dt)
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
