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
from engine.movement.footing import context_of, foot_context, is_slipping, strength_of
from engine.movement.motion import Motion, middle_of, sweep, trace_line
from engine.movement.settings import Family
from engine.movement.state import FEET_LEVEL, Context
from engine.movement.wish import steers_vertically
from engine.values.vec import Triple

NO_CONTEXT = -1
_EDGE_AHEAD, _EDGE_DROP = 16.0, 34.0
_AIR_CONTROL_UNIT = 32.0


@routine
def steering_context(motion: Motion) -> int:
    """The `Context` whose settings apply. With `sv_hopfriction`, a hop's is still the ground."""
    player, report = motion.player, motion.report
    context = context_of(player)
    if context == Context.AIR and report.stood and motion.profile.hop_friction:
        context = foot_context(player)
    report.context = context
    return context


@routine
def steer(motion: Motion, context: int, wish: Triple, added: int) -> None:
    """Slow the player by friction, and that of the `added` context; then push towards the wish."""
    player, report = motion.player, motion.report
    velocity = triple(player.velocity)
    report.context, report.speed_before = context, flat_length(velocity)
    velocity = _apply_friction(motion, context, added, velocity)
    report.speed_after_friction = flat_length(velocity)
    velocity = _accelerate(motion, context, velocity, wish)
    velocity = _cap_speed(velocity, motion.profile.speed_cap[context], context)
    report.speed_after_acceleration = flat_length(velocity)
    store(player.velocity, velocity)


@routine
def _is_on_foot(context: int) -> bool:
    return context != Context.AIR and not steers_vertically(context)


@routine
def _apply_friction(motion: Motion, context: int, added: int, velocity: Triple) -> Triple:
    profile, player, on_foot = motion.profile, motion.player, _is_on_foot(context)
    jump = velocity[2] if on_foot and not player.on_ground else 0.0  # which friction leaves whole
    velocity = raised(velocity, -jump)
    is_level = on_foot or (player.on_ground and profile.family == Family.QUAKE3)
    speed = flat_length(velocity) if is_level and profile.flat_friction else length(velocity)
    # Half-Life stops a slow player later, in its tick.
    if speed == 0.0 or (speed < profile.rest_speed and profile.family != Family.HALF_LIFE):
        return 0.0, 0.0, velocity[2] + jump
    drop = _drop(motion, context, speed)
    if drop > 0.0 and on_foot and profile.edge_friction != 1.0:
        drop *= profile.edge_friction if _nears_edge(motion, scale(velocity, 1.0 / speed)) else 1.0
    drop += _drop(motion, added, speed) if added != NO_CONTEXT else 0.0
    x, y, z = scale(velocity, max(speed - drop, 0.0) / speed)
    kept = strength_of(player) if on_foot and player.on_ground else 1.0
    return x * kept, y * kept, z + jump


@routine
def _drop(motion: Motion, context: int, speed: float) -> float:
    """The speed that a context's friction takes in this tick."""
    profile, player = motion.profile, motion.player
    friction = 0.0 if _is_on_foot(context) and is_slipping(player) else profile.friction[context]
    if context == Context.WATER and profile.depth_friction:
        friction *= player.water_level
    return float(max(speed, profile.stop_speed[context]) * friction * motion.dt)


@routine
def _nears_edge(motion: Motion, heading: Triple) -> bool:
    """The trace begins with the game's own origin at the feet. Half-Life's is the box's centre."""
    profile = motion.profile
    sunk = middle_of(motion) if profile.edge_box and profile.family == Family.HALF_LIFE else 0.0
    feet = raised(triple(motion.player.origin), FEET_LEVEL - sunk)
    ahead = advance(feet, (heading[0], heading[1], 0.0), _EDGE_AHEAD)
    below = raised(ahead, -_EDGE_DROP)
    if profile.edge_box:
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
    elif _is_on_foot(context) and is_slipping(motion.player) and profile.slick_accelerate >= 0.0:
        rate = profile.slick_accelerate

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
