"""Standing and crouching, and the timers that run whatever the player does."""

from engine.jit import routine
from engine.jit.vectors import triple
from engine.movement.footing import is_free
from engine.movement.motion import Motion, refit

INSTANT = 1e-9  # what rounding leaves of a timer that has run out


@routine
def crouch(motion: Motion, is_wanted: bool) -> None:
    """Crouch at once, or stand up if there is room."""
    player = motion.player
    if player.ducked != is_wanted or player.ducking:
        player.ducked, player.ducking = is_wanted, False
        refit(motion)
        if not (is_wanted or is_free(motion, triple(player.origin))):
            player.ducked = True
            refit(motion)


@routine
def run_timers(motion: Motion) -> None:
    player, dt = motion.player, motion.dt
    player.skim_time = less(player.skim_time, dt)
    player.knockback &= player.skim_time > 0.0
    player.duck_time, player.stamina_time = (
        less(player.duck_time, dt),
        less(player.stamina_time, dt),
    )
    player.double_jump_time = less(player.double_jump_time, dt)
    if player.on_ground:
        player.slide_time = less(player.slide_time, dt) if player.ducked else 0.0
    else:
        player.fall_time = player.fall_time + dt if player.velocity[2] < 0.0 else 0.0
        if not motion.profile.easy_slide:
            player.slide_time = less(player.slide_time, dt)


@routine
def less(seconds: float, dt: float) -> float:
    return seconds - dt if seconds - dt > INSTANT else 0.0
