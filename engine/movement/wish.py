"""From keys and view angles to the direction and speed that the player wishes for."""

import math

from engine.jit import Record, routine
from engine.jit.vectors import (
    NOWHERE,
    advance,
    angle_axes,
    dot,
    flat_length,
    length,
    raised,
    scale,
    store,
    triple,
)
from engine.movement.footing import FEET
from engine.movement.motion import Motion
from engine.movement.state import Context
from engine.values.vec import Triple

_SINK_SPEED = 60.0  # of a swimmer who presses nothing
_LEAN_PER_SPEED, _MAX_LEAN = 0.04, 8.0
_BODY_PITCH_SHARE = -1 / 3  # a model's positive pitch is up


@routine
def turn_body(motion: Motion) -> None:
    """Face the player's model along the view, leaning into its sideways speed."""
    player = motion.player
    _, right, _ = angle_axes(triple(player.body_angles))
    lean = min(max(dot(triple(player.velocity), right) * _LEAN_PER_SPEED, -_MAX_LEAN), _MAX_LEAN)
    store(
        player.body_angles, (motion.keys.angles[0] * _BODY_PITCH_SHARE, motion.keys.angles[1], lean)
    )


@routine
def walking_axes(motion: Motion) -> tuple[Triple, Triple]:
    """Forward and right, level. A body's pitch and lean make them shorter than 1."""
    if motion.profile.body_steering:
        forward, right, _ = angle_axes(triple(motion.player.body_angles))
        return (forward[0], forward[1], 0.0), (right[0], right[1], 0.0)
    yaw = math.radians(motion.keys.angles[1])
    east, north = math.cos(yaw), math.sin(yaw)
    return (east, north, 0.0), (north, -east, 0.0)


@routine
def steers_vertically(context: int) -> bool:
    return context == Context.WATER or context == Context.FLY


@routine
def wish_velocity(
    motion: Motion, context: int, axes: tuple[Triple, Triple], share: float
) -> Triple:
    """The wish direction times the wish speed, for a `share` of the moves. `axes` are for land."""
    profile, player = motion.profile, motion.player
    ahead, across, upward = motion.keys.forward, motion.keys.side, _vertical_move(motion, context)
    if steers_vertically(context):
        forward, right, _ = angle_axes(motion.keys.angles)
        rise = upward
    else:
        (forward, right), rise = axes, 0.0
        if ahead < 0.0 and player.time < player.water_jump_until:
            ahead = 0.0  # no backing into the teleporter that was just left

    size = length(raised(advance(scale(forward, ahead), right, across), rise))
    if size == 0.0:
        sink = _slowed(profile, _SINK_SPEED, profile.max_speed[context], profile.swim_scale)
        return (0.0, 0.0, -sink) if context == Context.WATER else NOWHERE
    share = _wish_speed(motion, context, size * share, upward) / size
    if ahead > 0.0:
        ahead *= profile.forward_scale * profile.forward_scales[context]
    else:
        ahead *= profile.back_scale * profile.back_scales[context]
    across *= profile.side_scale * profile.side_scales[context]
    rise *= profile.up_scale * profile.up_scales[context]
    return scale(raised(advance(scale(forward, ahead), right, across), rise), share)


@routine
def _vertical_move(motion: Motion, context: int) -> float:
    """The up move, for which jump and crouch stand in unless they have another job."""
    profile = motion.profile
    if motion.keys.up != 0.0 or (context == Context.WATER and profile.instant_water_z):
        return motion.keys.up
    key_move: float = profile.key_move
    return key_move * (int(motion.keys.jump) - int(motion.keys.crouch))


@routine
def _wish_speed(motion: Motion, context: int, size: float, upward: float) -> float:
    profile, player, keys = motion.profile, motion.player, motion.keys
    top: float = profile.max_speed[context]
    # Quake III shares the wish out among all three moves, though on land the third goes nowhere.
    wasted = profile.flawed_air_move and not steers_vertically(context)
    if player.on_ground:
        wasted = wasted and profile.stick_move and not keys.jump
    if not (wasted or steers_vertically(context)):
        upward = 0.0
    elif context == Context.AIR:
        upward *= profile.up_scale * profile.up_scales[context]
    moves = (keys.forward, keys.side, upward)
    if profile.stick_move:
        tilt = max(abs(keys.forward), abs(keys.side), abs(upward)) / profile.key_move
        speed = top * min(tilt, 1.0) * size / length(moves)
    else:
        speed = min(size, top) * (flat_length(moves) / length(moves) if wasted else 1.0)

    if context == Context.CROUCH:
        speed = min(speed, top * profile.crouch_scale)
    if context == Context.WATER:
        speed = _slowed(profile, speed, top, profile.swim_scale)
    elif player.on_ground and player.water_level == FEET:
        speed = _slowed(profile, speed, top, profile.wade_scale)
    return float(speed * (player.speed_scale or 1.0))


@routine
def _slowed(profile: Record, speed: float, top: float, factor: float) -> float:
    """Water scales the wish; but where moves are shares, it lowers only the top speed."""
    return min(speed, top * factor) if profile.stick_move and factor < 1.0 else speed * factor
