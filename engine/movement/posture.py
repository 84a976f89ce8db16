"""Standing and crouching, and the timers that run whatever the player does."""

from engine.jit import routine
from engine.movement.motion import Motion

_INSTANT = 1e-9  # what rounding leaves of a timer that has run out


@routine
def crouch(motion: Motion, is_wanted: bool) -> None:
    motion.player.ducked = is_wanted


@routine
def run_timers(motion: Motion) -> None:
    player, dt = motion.player, motion.dt
    player.skim_time = less(player.skim_time, dt)
    player.double_jump_time = less(player.double_jump_time, dt)
    if player.on_ground:
        player.slide_time = less(player.slide_time, dt) if player.ducked else 0.0
    else:
        player.fall_time = player.fall_time + dt if player.velocity[2] < 0.0 else 0.0
        if not motion.profile.easy_slide:
            player.slide_time = less(player.slide_time, dt)


@routine
def less(seconds: float, dt: float) -> float:
    return seconds - dt if seconds - dt > _INSTANT else 0.0
