"""The jump button, on land and in water."""

from engine.jit import Record, routine
from engine.jit.vectors import flat_length, store, triple
from engine.movement.footing import WAIST, context_of, strength_of
from engine.movement.motion import Motion, leave_ground
from engine.movement.state import Context
from engine.values.contents import Contents

_SWIM_UP_WATER, _SWIM_UP_SLIME, _SWIM_UP_OTHER = 100.0, 80.0, 50.0
_SURFACE_SPEED = 30.0  # the most that surface tension lets through


@routine
def wants_jump(motion: Motion) -> bool:
    """Whether the button asks for a jump off the ground that the player can make."""
    player = motion.player
    is_fresh = motion.keys.jump and (motion.profile.autohop or not player.jump_held)
    return bool(
        is_fresh and player.on_ground and player.water_level < WAIST and not player.on_ladder
    )


@routine
def press_jump(motion: Motion) -> None:
    player, keys = motion.player, motion.keys
    player.jump_held &= keys.jump
    if not player.water_jumping:
        jump_or_swim(motion, int(keys.jump) - int(keys.crouch))
    elif keys.jump and player.water_jump_time > 0.0:  # which runs only while the button is down
        player.water_jump_time = max(player.water_jump_time - motion.dt, 0.0)
        player.water_jumping = player.water_jump_time > 0.0


@routine
def jump_or_swim(motion: Motion, way: int) -> None:
    if motion.player.water_level >= WAIST:
        swim_vertically(motion, way)
    elif wants_jump(motion):
        jump(motion, flat_length(triple(motion.player.velocity)))


@routine
def speed_up_ramp(player: Record) -> float:
    """The upward speed that following the ground would give."""
    (x, y, _), normal = triple(player.velocity), triple(player.ground_normal)
    return max(-(x * normal[0] + y * normal[1]) / normal[2], 0.0) if normal[2] > 0.0 else 0.0


@routine
def jump(motion: Motion, speed: float) -> None:
    """Leave the ground. `speed` is the one that `sv_hoplimit` limits."""
    profile, player, report = motion.profile, motion.player, motion.report
    x, y, rise = triple(player.velocity)
    kept = 0.0
    if rise > 0.0:
        up_ramp = min(speed_up_ramp(player), rise)
        kept = up_ramp * profile.ramp_jump_factor + (rise - up_ramp) * profile.double_jump_factor
    elif profile.jump_keeps_fall:
        kept = rise
    if player.double_jump_time > 0.0:
        kept += profile.double_jump_boost

    limit = profile.hop_limit * profile.max_speed[Context.GROUND.value]
    cut = profile.hop_cut * limit / speed if profile.hop_limit >= 0.0 and speed > limit else 1.0
    lift = profile.jump_speed * profile.up_scales[context_of(player)] * strength_of(player)
    store(player.velocity, (x * cut, y * cut, kept + lift))
    leave_ground(player)
    player.jump_held, player.double_jump_time = True, profile.double_jump_time
    player.stamina_time = profile.stamina
    report.jumped, report.ground_ticks = True, player.ground_ticks


@routine
def swim_vertically(motion: Motion, way: int) -> None:
    """`way` is 1 for jump and -1 for crouch."""
    profile, player = motion.profile, motion.player
    if way != 0 and profile.instant_water_z:
        if player.water_type == Contents.WATER:
            player.velocity[2] = way * _SWIM_UP_WATER
        else:
            is_slime = player.water_type == Contents.SLIME
            player.velocity[2] = way * (_SWIM_UP_SLIME if is_slime else _SWIM_UP_OTHER)
        if way > 0:
            leave_ground(player)
    if way > 0 and profile.surface_tension and player.water_level == WAIST:
        player.velocity[2] = min(player.velocity[2], _SURFACE_SPEED)
