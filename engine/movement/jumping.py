"""The jump button, on land and in water."""

from engine.jit import Record, routine
from engine.jit.vectors import flat_length, store, triple
from engine.movement.footing import WAIST, context_of
from engine.movement.motion import Motion, leave_ground
from engine.movement.settings import WaterJump
from engine.movement.state import Context
from engine.values.contents import Contents

_SWIM_UP_WATER, _SWIM_UP_SLIME, _SWIM_UP_OTHER = 100.0, 80.0, 50.0
_SURFACE_SPEED = 30.0  # the most that surface tension lets through


@routine
def wants_jump(motion: Motion) -> bool:
    """Whether the button asks for a jump off the ground that the player can make."""
    player = motion.player
    is_fresh = motion.keys.jump and (motion.profile.autohop or not player.jump_held)
    return bool(is_fresh and player.on_ground and player.water_level < WAIST)


@routine
def press_jump(motion: Motion) -> None:
    profile, player = motion.profile, motion.player
    player.jump_held &= motion.keys.jump
    if player.water_jumping:
        # As in QuakeWorld, a leap's timer runs only while the button is down.
        if motion.keys.jump and profile.water_jump == WaterJump.LEAP:
            player.water_jump_time = max(player.water_jump_time - motion.dt, 0.0)
            player.water_jumping = player.water_jump_time > 0.0
    elif player.water_level >= WAIST:
        _swim_vertically(profile, player, int(motion.keys.jump) - int(motion.keys.crouch))
    elif wants_jump(motion):
        _jump(profile, player, motion.report)


@routine
def _jump(profile: Record, player: Record, report: Record) -> None:
    x, y, rise = triple(player.velocity)
    normal = triple(player.ground_normal)
    kept = 0.0
    if rise > 0.0:
        following_ramp = -(x * normal[0] + y * normal[1]) / normal[2] if normal[2] > 0.0 else 0.0
        up_ramp = min(max(following_ramp, 0.0), rise)
        kept = up_ramp * profile.ramp_jump_factor + (rise - up_ramp) * profile.double_jump_factor
    elif profile.jump_keeps_fall:
        kept = rise
    if player.double_jump_time > 0.0:
        kept += profile.double_jump_boost

    speed, limit = (
        flat_length((x, y, 0.0)),
        profile.hop_limit * profile.max_speed[Context.GROUND.value],
    )
    cut = profile.hop_cut * limit / speed if profile.hop_limit >= 0.0 and speed > limit else 1.0
    lift = profile.jump_speed * profile.up_scales[context_of(player)]
    store(player.velocity, (x * cut, y * cut, kept + lift))
    leave_ground(player)
    player.jump_held, player.double_jump_time = True, profile.double_jump_time
    report.jumped, report.ground_ticks = True, player.ground_ticks


@routine
def _swim_vertically(profile: Record, player: Record, way: int) -> None:
    """`way` is 1 for jump and -1 for crouch."""
    if way != 0 and profile.instant_water_z:
        if player.water_type == Contents.WATER:
            player.velocity[2] = way * _SWIM_UP_WATER
        else:
            is_slime = player.water_type == Contents.SLIME
            player.velocity[2] = way * (_SWIM_UP_SLIME if is_slime else _SWIM_UP_OTHER)
    if way > 0:
        leave_ground(player)
        if profile.surface_tension and player.water_level == WAIST:
            player.velocity[2] = min(player.velocity[2], _SURFACE_SPEED)
