"""How deep the player is in water, and getting out of it."""

from engine.collision.trace import as_contents, contents, liquid_at
from engine.jit import routine
from engine.jit.vectors import advance, raised, scale, store, triple
from engine.movement.footing import WAIST
from engine.movement.motion import Motion, trace_line
from engine.movement.settings import WaterJump
from engine.movement.state import FEET_LEVEL
from engine.movement.wish import walking_axes
from engine.values.contents import Contents, Mask
from engine.values.vec import Triple

WATER_JUMP_SECONDS, WATER_JUMP_PUSH, CLIMB_SPEED = 2.0, 50.0, 225.0
PLUNGE_SPEED = 180.0  # a player who has just fallen in is not thrown straight out
QUAKE_WAIST, QUAKE_EYES = 4.0, 22.0
# A ledge is a wall this far ahead at the lower height above the origin, and none at the upper.
LEDGE_AHEAD, LEDGE_LOW, _LEDGE_HIGH = 24.0, 8.0, 32.0
_LEAP_SPEED = 310.0


@routine
def measure_water_to_eye(motion: Motion) -> None:
    eye = motion.player.eye
    measure_water(motion, (FEET_LEVEL + eye) / 2, eye)


@routine
def measure_water(motion: Motion, waist: float, eyes: float) -> None:
    """Look for liquid at the feet, and at two heights above the origin."""
    player, origin = motion.player, triple(motion.player.origin)
    player.water_level, player.water_type = 0, Contents.EMPTY.value
    for height in (FEET_LEVEL + 1.0, waist, eyes):
        liquid = liquid_at(motion.world, motion.bodies, motion.near[0], raised(origin, height))
        if not liquid:
            break
        if player.water_level == 0:
            player.water_type = as_contents(liquid)
        player.water_level += 1


@routine
def drag(motion: Motion) -> None:
    profile, player = motion.profile, motion.player
    if player.water_level > 0 and not player.water_jumping:
        kept = max(1.0 - profile.water_drag * player.water_level * motion.dt, 0.0)
        store(player.velocity, scale(triple(player.velocity), kept))


@routine
def is_leaping(motion: Motion) -> bool:
    return bool(motion.player.water_jumping and motion.profile.water_jump == WaterJump.LEAP)


@routine
def ride_water_jump(motion: Motion) -> bool:
    """Whether a water jump is steering in the player's stead. A climb pushes at the wall."""
    player, is_jumping = motion.player, bool(motion.player.water_jumping)
    if is_jumping and motion.profile.water_jump == WaterJump.CLIMB:
        player.velocity[0], player.velocity[1] = (
            player.water_jump_push[0],
            player.water_jump_push[1],
        )
        if player.time > player.water_jump_until or player.water_level == 0:
            player.water_jumping, player.water_jump_until = False, 0.0
    return is_jumping


@routine
def end_falling_leap(motion: Motion) -> None:
    """A water jump that is not a climb lasts only while it rises."""
    if motion.profile.water_jump != WaterJump.CLIMB and motion.player.velocity[2] < 0.0:
        motion.player.water_jumping, motion.player.water_jump_time = False, 0.0


@routine
def _may_jump_out(motion: Motion, how: WaterJump) -> bool:
    player = motion.player
    return bool(
        player.water_level == WAIST and motion.profile.water_jump == how and not player.dead
    )


@routine
def faces_ledge(motion: Motion, ledge: Triple) -> bool:
    """Whether a leap may start. `ledge` is how far ahead to look, and the two heights."""
    if not _may_jump_out(motion, WaterJump.LEAP) or motion.player.water_jumping:
        return False
    ahead = advance(triple(motion.player.origin), walking_axes(motion)[0], ledge[0])
    low = contents(motion.world, motion.bodies[:0], raised(ahead, ledge[1]), Mask.SOLID.value)
    high = contents(motion.world, motion.bodies[:0], raised(ahead, ledge[2]), Mask.ANYTHING.value)
    return low != 0 and high == 0


@routine
def leap_out(motion: Motion) -> None:
    """Start QuakeWorld's water jump, if there is cause."""
    player, ledge = motion.player, (LEDGE_AHEAD, LEDGE_LOW, _LEDGE_HIGH)
    if faces_ledge(motion, ledge) and player.velocity[2] >= -PLUNGE_SPEED:
        store(player.velocity, raised(scale(walking_axes(motion)[0], WATER_JUMP_PUSH), _LEAP_SPEED))
        player.water_jumping = player.jump_held = True
        player.water_jump_time = WATER_JUMP_SECONDS


@routine
def climb_out(motion: Motion) -> None:
    """Start Quake's water jump, if there is cause."""
    if not _may_jump_out(motion, WaterJump.CLIMB):
        return
    player, origin = motion.player, triple(motion.player.origin)
    forward, _ = walking_axes(motion)
    low, high = raised(origin, LEDGE_LOW), raised(origin, _LEDGE_HIGH)
    wall = trace_line(motion, low, advance(low, forward, LEDGE_AHEAD))
    if wall.fraction == 1.0:
        return
    store(player.water_jump_push, scale(wall.normal, -WATER_JUMP_PUSH))
    if trace_line(motion, high, advance(high, forward, LEDGE_AHEAD)).fraction == 1.0:
        player.velocity[2] = CLIMB_SPEED
        player.water_jumping = player.jump_held = True
        player.water_jump_until = player.time + WATER_JUMP_SECONDS
