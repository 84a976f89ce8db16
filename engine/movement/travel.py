"""Turning a velocity into a new position: on foot, falling, swimming or flying."""

from engine.jit import routine
from engine.jit.vectors import advance, flat_length, raised, store, triple
from engine.movement.footing import WAIST
from engine.movement.motion import Motion, sweep
from engine.movement.settings import Stepping, WaterJump
from engine.movement.state import Mode
from engine.movement.stepping import step_slide
from engine.values.vec import Triple


@routine
def run(motion: Motion) -> None:
    """Along the ground, with no gravity."""
    x, y, _ = velocity = limited_velocity(motion)
    store(motion.player.velocity, (x, y, 0.0))
    if flat_length(velocity) != 0.0:
        step_slide(motion, step_height(motion), 0.0)


@routine
def fall(motion: Motion, step: float) -> None:
    profile, player = motion.profile, motion.player
    velocity, pull = limited_velocity(motion), gravity_of(motion)
    if player.water_jumping and profile.water_jump == WaterJump.CLIMB:
        pull = 0.0
    if not profile.midpoint_gravity:
        velocity, pull = raised(velocity, -pull), 0.0
    store(player.velocity, velocity)
    step_slide(motion, step, pull)


@routine
def swim(motion: Motion, step: float) -> None:
    profile, player = motion.profile, motion.player
    store(player.velocity, limited_velocity(motion))
    if profile.swim_step:  # come down on the goal from above, whatever lies between
        goal = advance(triple(player.origin), triple(player.velocity), motion.dt)
        hit = sweep(motion, raised(goal, profile.step_height + 1.0), goal)
        if not hit.start_solid:
            return store(player.origin, hit.end)
    return step_slide(motion, step, 0.0)


@routine
def fly(motion: Motion) -> None:
    player = motion.player
    store(player.velocity, limited_velocity(motion))
    if player.mode == Mode.NOCLIP:
        store(player.origin, advance(triple(player.origin), triple(player.velocity), motion.dt))
    else:
        step_slide(motion, step_height(motion), 0.0)


@routine
def gravity_of(motion: Motion) -> float:
    """The speed that gravity adds in this tick."""
    return float(motion.profile.gravity * (motion.player.gravity_scale or 1.0) * motion.dt)


@routine
def limited_velocity(motion: Motion) -> Triple:
    most: float = motion.profile.max_velocity
    x, y, z = triple(motion.player.velocity)
    if most < 0.0:
        return x, y, z
    return min(max(x, -most), most), min(max(y, -most), most), min(max(z, -most), most)


@routine
def step_height(motion: Motion) -> float:
    """The ledge that the player can climb just now."""
    profile, player = motion.profile, motion.player
    if profile.stepping == Stepping.WALLS:
        supported = player.on_ground or player.water_level > 0
    elif player.water_level >= WAIST:
        supported = not profile.swim_step
    else:
        supported = player.on_ground
    height: float = profile.step_height if supported else profile.air_step
    return height
