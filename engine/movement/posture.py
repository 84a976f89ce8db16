"""Standing and crouching, and the timers that run whatever the player does."""

from engine.jit import routine
from engine.jit.vectors import store, triple
from engine.movement.footing import is_free, nudge
from engine.movement.motion import Motion, refit
from engine.values.vec import Triple

INSTANT = 1e-9  # what rounding leaves of a timer that has run out


@routine
def crouch(motion: Motion, is_wanted: bool) -> None:
    """Crouch or stand at once, if there is room: a map's low hull may stick out of its tall one."""
    player = motion.player
    if player.ducked != is_wanted or player.ducking:
        player.ducking = False
        change_box(motion, is_wanted, triple(player.origin))


@routine
def change_box(motion: Motion, is_ducked: bool, origin: Triple) -> bool:
    """Take up a posture at a place, unless that is in a wall; say whether it was done."""
    player = motion.player
    was_ducked, before, player.ducked = player.ducked, triple(player.origin), is_ducked
    store(player.origin, origin)
    refit(motion)
    if is_free(motion, origin) or (is_ducked and nudge(motion)):
        return True
    player.ducked = was_ducked
    store(player.origin, before)
    refit(motion)
    return False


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
