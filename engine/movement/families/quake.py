"""The original Quake, in which the ground is whatever stops a fall."""

from engine.jit import routine
from engine.jit.vectors import triple
from engine.movement.families.quakeworld import quake_rules, steer_as_quake
from engine.movement.footing import WAIST, escape_wall, land, retreat_from_solid
from engine.movement.jumping import wants_jump
from engine.movement.ladders import climb_ladder, find_ladder
from engine.movement.motion import MOVE, PREPARE, RULES, Motion, leave_ground
from engine.movement.posture import crouch, run_timers
from engine.movement.state import Context
from engine.movement.steering import steering_context
from engine.movement.travel import fall, step_height, swim
from engine.movement.water import QUAKE_EYES, QUAKE_WAIST, end_falling_leap, measure_water


@routine
def quake_tick(motion: Motion, phases: int) -> None:
    player = motion.player
    if phases & PREPARE:
        crouch(motion, motion.keys.crouch)
        run_timers(motion)
        is_climbing = climb_ladder(motion, find_ladder(motion))
        if player.on_ladder:
            leave_ground(player)
        if is_climbing:
            return
        # Steering comes before the jump, which is why a hop costs a tick of friction.
        is_free_hop = wants_jump(motion) and not motion.profile.hop_friction
        context = Context.AIR.value if is_free_hop else steering_context(motion)
        steer_as_quake(motion, context)
    if phases & RULES:
        quake_rules(motion)
    if phases & MOVE:
        end_falling_leap(motion)
        measure_water(motion, QUAKE_WAIST, QUAKE_EYES)
        if motion.profile.retreat:
            retreat_from_solid(motion)
        start, was_on_ground, height = triple(player.origin), player.on_ground, step_height(motion)
        leave_ground(player)  # until the slide meets a floor
        if player.water_level >= WAIST:
            swim(motion, height)
        else:
            fall(motion, height)
        if player.on_ground and not was_on_ground:
            land(motion)
        escape_wall(motion, start)
