"""How deep the player is in water, and getting out of it."""

from typing import NamedTuple

from engine.collision.flags import Mask
from engine.collision.trace import as_contents, contents
from engine.jit import routine
from engine.jit.vectors import advance, raised, scale, store, triple
from engine.movement.footing import WAIST
from engine.movement.motion import Motion, trace_line
from engine.movement.settings import WaterJump
from engine.movement.state import PLAYER_MINS
from engine.movement.wish import walking_axes
from engine.values.contents import Contents

WATER_JUMP_SECONDS, WATER_JUMP_PUSH, CLIMB_SPEED = 2.0, 50.0, 225.0
PLUNGE_SPEED = 180.0  # a player who has just fallen in is not thrown straight out


class Ledge(NamedTuple):
    """A wall this far ahead at the lower height above the origin, and none at the upper."""

    ahead: float
    low: float
    high: float
    leap_speed: float


QUAKE_LEDGE = Ledge(24.0, 8.0, 32.0, 310.0)


@routine
def measure_water(motion: Motion, waist: float = 4.0, eyes: float = 22.0) -> None:
    """Look for liquid at the feet, and at two heights above the origin."""
    player, origin = motion.player, triple(motion.player.origin)
    player.water_level, player.water_type = 0, Contents.EMPTY.value
    for height in (PLAYER_MINS[2] + 1.0, waist, eyes):
        liquid = contents(motion.world, motion.bodies, raised(origin, height), Mask.LIQUID.value)
        if not liquid:
            break
        if player.water_level == 0:
            player.water_type = as_contents(liquid)
        player.water_level += 1


@routine
def water_rules(motion: Motion, ledge: Ledge) -> None:
    """Drag, and the start of a water jump."""
    profile, player = motion.profile, motion.player
    if player.water_level > 0 and not player.water_jumping:
        kept = max(1.0 - profile.water_drag * player.water_level * motion.dt, 0.0)
        store(player.velocity, scale(triple(player.velocity), kept))
    if player.water_level == WAIST and not player.dead:
        if profile.water_jump == WaterJump.LEAP:
            _leap_out(motion, ledge)
        elif profile.water_jump == WaterJump.CLIMB:
            _climb_out(motion, ledge)
    end_falling_leap(motion)


@routine
def end_falling_leap(motion: Motion) -> None:
    """A water jump that is not a climb lasts only while it rises."""
    if motion.profile.water_jump != WaterJump.CLIMB and motion.player.velocity[2] < 0.0:
        motion.player.water_jumping, motion.player.water_jump_time = False, 0.0


@routine
def _leap_out(motion: Motion, ledge: Ledge) -> None:
    player, mask = motion.player, Mask.SOLID.value | Mask.LIQUID.value
    if player.water_jumping or player.velocity[2] < -PLUNGE_SPEED:
        return
    forward, _ = walking_axes(motion)
    ahead = advance(triple(player.origin), forward, ledge.ahead)
    low = contents(motion.world, motion.bodies[:0], raised(ahead, ledge.low), mask)
    high = contents(motion.world, motion.bodies[:0], raised(ahead, ledge.high), mask)
    if low & Mask.SOLID.value and not high:
        store(player.velocity, raised(scale(forward, WATER_JUMP_PUSH), ledge.leap_speed))
        player.water_jumping = player.jump_held = True
        player.water_jump_time = WATER_JUMP_SECONDS


@routine
def _climb_out(motion: Motion, ledge: Ledge) -> None:
    player, origin = motion.player, triple(motion.player.origin)
    forward, _ = walking_axes(motion)
    low, high = raised(origin, ledge.low), raised(origin, ledge.high)
    wall = trace_line(motion, low, advance(low, forward, ledge.ahead))
    if wall.fraction == 1.0:
        return
    store(player.water_jump_push, scale(wall.normal, -WATER_JUMP_PUSH))
    if trace_line(motion, high, advance(high, forward, ledge.ahead)).fraction == 1.0:
        player.velocity[2] = CLIMB_SPEED
        player.water_jumping = player.jump_held = True
        player.water_jump_until = player.time + WATER_JUMP_SECONDS
