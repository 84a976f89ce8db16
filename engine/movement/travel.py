"""Turning a velocity into a new position: on foot, falling, swimming or flying."""

from engine.jit import Record, routine
from engine.jit.vectors import (
    advance,
    flat_length,
    length,
    normalize,
    raised,
    scale,
    store,
    triple,
)
from engine.movement.footing import WAIST, land
from engine.movement.move import Move, leave_ground, sweep
from engine.movement.settings import Footing, Stepping, WaterJump
from engine.movement.slide import deflect
from engine.movement.state import Mode
from engine.movement.stepping import step_slide
from engine.values.vec import Triple


@routine
def travel(move: Move) -> None:
    profile, player = move.profile, move.player
    origin, velocity = triple(player.origin), _limited(profile, triple(player.velocity))
    if player.mode == Mode.NOCLIP:
        store(player.origin, advance(origin, velocity, move.dt))
        return

    was_on_ground, swimming = player.on_ground, player.water_level >= WAIST
    climbing = player.water_jumping and profile.water_jump == WaterJump.CLIMB
    fall = 0.0
    if swimming or climbing or player.mode == Mode.FLY:
        if swimming and profile.swim_step and _swim_over(move, advance(origin, velocity, move.dt)):
            return
    elif was_on_ground and profile.footing != Footing.CONTACT:
        velocity = _along_ground(profile, velocity, triple(player.ground_normal))
        if flat_length(velocity) == 0.0:
            store(player.velocity, velocity)
            return
    else:
        fall = profile.gravity * (player.gravity_scale or 1.0) * move.dt
        if not profile.midpoint_gravity:
            velocity, fall = raised(velocity, -fall), 0.0

    store(player.velocity, velocity)
    height = _step_height(profile, player)
    if profile.footing == Footing.CONTACT:
        leave_ground(player)
    step_slide(move, height, fall)
    if player.on_ground and not was_on_ground:
        land(profile, player, move.report)
    move.report.collision_loss = max(
        flat_length(velocity) - flat_length(triple(player.velocity)), 0.0
    )


@routine
def _limited(profile: Record, velocity: Triple) -> Triple:
    most: float = profile.max_velocity
    if most < 0.0:
        return velocity
    x, y, z = velocity
    return min(max(x, -most), most), min(max(y, -most), most), min(max(z, -most), most)


@routine
def _along_ground(profile: Record, velocity: Triple, ground: Triple) -> Triple:
    if profile.footing == Footing.SNAP:
        return velocity[0], velocity[1], 0.0
    # The length is kept, so what is left of a fall becomes running speed: the overbounce.
    return scale(normalize(deflect(velocity, ground, profile.overclip)), length(velocity))


@routine
def _step_height(profile: Record, player: Record) -> float:
    if profile.stepping == Stepping.WALLS:
        supported = player.on_ground or player.water_level > 0
    elif player.water_level >= WAIST:
        supported = not profile.swim_step
    else:
        supported = player.on_ground
    height: float = profile.step_height if supported else profile.air_step
    return height


@routine
def _swim_over(move: Move, goal: Triple) -> bool:
    """Come down on the goal from a step above it, if there is room, whatever lies between."""
    hit = sweep(move, raised(goal, move.profile.step_height + 1.0), goal)
    if not hit.start_solid:
        store(move.player.origin, hit.end)
    return not hit.start_solid
